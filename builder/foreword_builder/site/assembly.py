"""The complete site, as paths and their bytes.

Everything but the entry files lies under `assets/` with a hash of its content in its path, so a page can
never load a file of another version, and an update downloads only what has changed.
"""

import json
from collections.abc import Sequence
from pathlib import Path

from foreword.files import static_folder
from foreword.languages import language_code
from foreword_builder.site import page
from foreword_builder.site.assets import engine_assets, file_entry, fingerprint, static_files
from foreword_builder.site.branding import Branding, branded

INDEX = page.INDEX
SERVICE_WORKER = "sw.js"
# The name by which an entry file asks for the site's description.
DESCRIPTION = "site.json"


def assemble(
    models: Sequence[str] = (),
    *,
    static: Path | None = None,
    live: bool = False,
    branding: Branding | None = None,
) -> dict[str, bytes]:
    """The site's files, with those that refer to others last.

    A `live` site is for development: its page comes from the server whenever the server answers.
    """
    shipped = static_files(static or static_folder(), without="extension")
    engine = engine_assets(models)
    shipped["licences.txt"] += engine.notices
    sources, labels = branded(shipped, branding or Branding())
    entries = {path: data.decode() for path, data in sources.items() if _is_entry(path)}
    assets = {path: data for path, data in sources.items() if path not in entries}
    folder = f"assets/app-{fingerprint(assets)}"
    files = engine.python | {f"{folder}/{path}": data for path, data in assets.items()}

    version = fingerprint(sources | {"": json.dumps([labels, engine.description]).encode()})
    description = {"version": version, "live": live, **labels, **engine.description}
    moves = {path: f"{folder}/{path}" for path in assets} | {DESCRIPTION: f"assets/site-{version}.json"}
    files[moves[DESCRIPTION]] = json.dumps(description, ensure_ascii=False).encode()

    worker = entries.pop(SERVICE_WORKER)
    texts = {path: page.relocated(text, moves) for path, text in entries.items()}
    texts[INDEX] = page.completed_index(texts.pop(INDEX), assets, folder, description)
    optional = {file["path"] for file in engine.description["readers"].values()}
    release = {
        "version": version,
        "live": live,
        "pages": {path: texts[path] for path in (page.MANIFEST, INDEX)},
        "files": [
            file_entry(path, data) | _language_of(path) | ({"optional": True} if path in optional else {})
            for path, data in files.items()
        ],
        "models": [
            mode["file"] | {"language": language_code(mode["model"]["language"])}
            for mode in engine.description["modes"]
        ],
    }
    texts[SERVICE_WORKER] = worker.replace('"%RELEASE%"', json.dumps(json.dumps(release)))
    return engine.models | files | {".nojekyll": b""} | {path: text.encode() for path, text in texts.items()}


def _is_entry(path: str) -> bool:
    """Whether a file keeps its address from one version to the next, because others link to it."""
    return "/" not in path and path != "licences.txt"


def _language_of(path: str) -> dict[str, str]:
    """The language of a file that only its speakers need offline. English emoji stand in for any other's."""
    file = Path(path)
    is_for_one = file.parent.name == "emoji" and file.suffix == ".json" and file.stem != "en"
    return {"language": file.stem} if is_for_one else {}
