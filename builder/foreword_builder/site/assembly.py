"""The complete site, as paths and their bytes.

Everything but the entry files lies under `assets/` with a hash of its content in its path, so a page can
never load a file of another version, and an update downloads only what has changed.
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from foreword.files import static_folder
from foreword_builder.site import library, page, pyodide
from foreword_builder.site.licences import licences
from foreword_builder.site.modes import Mode, model_paths, read_modes

INDEX = "index.html"
MANIFEST = "manifest.webmanifest"
SERVICE_WORKER = "sw.js"
ENTRY_FILES = (MANIFEST, INDEX, SERVICE_WORKER)


def assemble(
    models: Sequence[str] = (), *, static: Path | None = None, live: bool = False
) -> dict[str, bytes]:
    """The site's files, with those that refer to others last.

    A `live` site is for development: its page comes from the server whenever the server answers.
    """
    static = static or static_folder()
    modes = read_modes(model_paths(models))
    model_files = {_model_path(mode): mode.data for mode in modes}
    python_files, python = _python()

    assets = _static_files(static) | {"licences.txt": licences(static).encode()}
    entries = {name: assets.pop(name).decode() for name in ENTRY_FILES}
    folder = f"assets/app-{_fingerprint(assets)}"
    files = python_files | {f"{folder}/{path}": data for path, data in assets.items()}

    model_downloads = [_download(path, data) for path, data in model_files.items()]
    version = _fingerprint(files | model_files | {name: text.encode() for name, text in entries.items()})
    description = {
        "version": version,
        "live": live,
        "python": python,
        "modes": [
            {"file": file, "model": mode.description}
            for mode, file in zip(modes, model_downloads, strict=True)
        ],
    }
    pages = {
        MANIFEST: page.relocated(entries[MANIFEST], assets, folder),
        INDEX: page.completed(entries[INDEX], assets, folder, description),
    }
    release = {
        "version": version,
        "live": live,
        "pages": pages,
        "files": [_download(path, data) for path, data in files.items()],
        "models": model_downloads,
    }
    worker = entries[SERVICE_WORKER].replace('"%RELEASE%"', json.dumps(json.dumps(release)))
    texts = {".nojekyll": "", **pages, SERVICE_WORKER: worker}
    return model_files | files | {name: text.encode() for name, text in texts.items()}


def _python() -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files that make Python run in the page, and their description for the worker."""
    runtime = pyodide.pyodide_files()
    engine = library.engine_sources()
    stdlib = library.trimmed(runtime.pop("python_stdlib.zip"), engine)
    folder = f"assets/pyodide-{pyodide.VERSION}"
    files = {f"{folder}/{name}": data for name, data in sorted(runtime.items())}
    description: dict[str, Any] = {
        "folder": f"{folder}/",
        "lock": pyodide.LOCK,
        "wasm": _download(f"{folder}/pyodide.asm.wasm", runtime["pyodide.asm.wasm"]),
    }
    for name, sources in {"stdlib": stdlib, "engine": engine}.items():
        data = library.importable_zip(sources)
        path = f"assets/{name}-{_fingerprint({name: data})}.zip"
        files[path] = data
        description[name] = _download(path, data)
    return files, description


def _static_files(static: Path) -> dict[str, bytes]:
    paths = sorted(path.relative_to(static) for path in static.rglob("*") if path.is_file())
    return {
        path.as_posix(): (static / path).read_bytes()
        for path in paths
        if path.parts[0] != "models" and not path.name.startswith(".") and path.suffix != ".ts"
    }


def _model_path(mode: Mode) -> str:
    """The service worker knows a mode's earlier versions by the part before the first dot."""
    name = re.sub(r"[^A-Za-z0-9-]", lambda letter: f"_{ord(letter[0]):x}", mode.name)[:100]
    return f"assets/models/{name}.{_fingerprint({mode.name: mode.data})}.msgpack"


def _download(path: str, data: bytes) -> dict[str, Any]:
    digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
    return {"path": path, "size": len(data), "integrity": f"sha256-{digest}"}


def _fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(f"{path}\0{len(files[path])}\0".encode())
        digest.update(files[path])
    return digest.hexdigest()[:12]
