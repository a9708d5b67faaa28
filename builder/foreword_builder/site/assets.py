"""The files that the site and the extension share: the scripts, Python and the models."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from foreword_builder.site import library, pyodide
from foreword_builder.site.licences import licences, model_notices
from foreword_builder.site.modes import Mode, model_paths, read_modes

_JSDOC = re.compile(rb"/\*\*\s.*?\*/", re.DOTALL)


class EngineAssets(NamedTuple):
    python: dict[str, bytes]
    models: dict[str, bytes]
    description: dict[str, Any]
    notices: bytes


def engine_assets(models: Sequence[str]) -> EngineAssets:
    """What js/engine/ downloads, and the description from which it does."""
    modes = {_model_path(mode): mode for mode in read_modes(model_paths(models))}
    python_files, python, readers = _python()
    description = {
        # Whoever names the models has also said which one opens.
        "followsBrowser": not models,
        "python": python,
        "readers": readers,
        "modes": [
            {"file": _entry(path, len(mode.data), mode.sha256), "model": mode.description}
            for path, mode in modes.items()
        ],
    }
    data = {path: mode.data for path, mode in modes.items()}
    return EngineAssets(python_files, data, description, model_notices(modes.values()).encode())


def static_files(static: Path, without: str = "") -> dict[str, bytes]:
    """What `static` holds for a browser, but for models and folders named `without`; and the licences."""
    paths = sorted(path.relative_to(static) for path in static.rglob("*") if path.is_file())
    return {
        path.as_posix(): _published(static / path)
        for path in paths
        if not {"models", without} & set(path.parent.parts)
        and not path.name.startswith(".")
        and (path.suffix != ".ts" or len(path.parts) == 1)  # an entry's types are for its users
    } | {"licences.txt": licences(static).encode()}


def _published(path: Path) -> bytes:
    """A script loses its JSDoc, which is a fifth of the page's download. Its lines keep their numbers."""
    data = path.read_bytes()
    return _JSDOC.sub(lambda doc: b"\n" * doc[0].count(b"\n"), data) if path.suffix == ".js" else data


def _python() -> tuple[dict[str, bytes], dict[str, Any], dict[str, Any]]:
    """The files that make Python run in the page, and their descriptions: for typing and for reading."""
    runtime = pyodide.pyodide_files()
    engine = library.engine_sources()
    whole_stdlib = runtime.pop("python_stdlib.zip")
    folder = f"assets/pyodide-{pyodide.VERSION}"
    files = {f"{folder}/{name}": data for name, data in sorted(runtime.items())}
    description: dict[str, Any] = {
        "folder": f"{folder}/",
        "lock": pyodide.LOCK,
        "wasm": file_entry(f"{folder}/pyodide.asm.wasm", runtime["pyodide.asm.wasm"]),
    }

    def add(name: str, data: bytes) -> dict[str, Any]:
        path = f"assets/{name}-{fingerprint({name: data})}.zip"
        files[path] = data
        return file_entry(path, data)

    description["stdlib"] = add("stdlib", library.importable_zip(library.trimmed(whole_stdlib, engine)))
    description["engine"] = add("engine", library.importable_zip(engine))
    # Files may ask for any codec, and mail for much of the library, so the readers get all of it.
    readers = {
        "stdlib": add("readers-stdlib", whole_stdlib),
        "engine": add("readers", library.importable_zip(engine | library.reader_sources())),
    }
    return files, description, readers


def _model_path(mode: Mode) -> str:
    """The service worker knows a mode's earlier versions by the part before the first dot."""
    name = re.sub(r"[^A-Za-z0-9-]", lambda letter: f"_{ord(letter[0]):x}", mode.name)[:100]
    return f"assets/models/{name}.{mode.sha256.hex()[:12]}.msgpack"


def file_entry(path: str, data: bytes) -> dict[str, Any]:
    """What a browser needs to fetch a file and check it."""
    return _entry(path, len(data), hashlib.sha256(data).digest())


def _entry(path: str, size: int, sha256: bytes) -> dict[str, Any]:
    return {"path": path, "size": size, "integrity": f"sha256-{base64.b64encode(sha256).decode()}"}


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(f"{path}\0{len(files[path])}\0".encode())
        digest.update(files[path])
    return digest.hexdigest()[:12]
