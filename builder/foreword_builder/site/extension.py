"""The browser extension, as paths and their bytes: the site's scripts, Python and models in a shell."""

import json
from collections.abc import Sequence
from importlib import metadata

from foreword.files import static_folder
from foreword_builder.site import page
from foreword_builder.site.assets import engine_assets, fingerprint, static_files

MANIFEST = "manifest.json"
OPTIONS_PAGE = "options.html"
# What a content script loads, which a browser allows only of files that pages could load too.
CONTENT_FILES = ("js/extension/fields.js", "icons/icon-192.png")


def assemble_extension(models: Sequence[str] = ()) -> dict[str, bytes]:
    """The extension's files, its manifest last."""
    engine = engine_assets(models)
    sources = static_files(static_folder(), without="emoji")
    sources["licences.txt"] += engine.notices
    files = {
        path.removeprefix("extension/"): data
        for path, data in sources.items()
        if ("/" in path and not path.startswith("labels/")) or path == "licences.txt"
    }
    version = fingerprint({"": json.dumps(engine.description).encode()})
    description = {"version": version, "live": False, "labels": [], **engine.description}
    files["assets/site.json"] = json.dumps(description).encode()
    files[OPTIONS_PAGE] = page.with_head(
        files[OPTIONS_PAGE].decode(), [page.description_tag(description)]
    ).encode()

    manifest = json.loads(files.pop(MANIFEST))
    manifest["version"] = metadata.version("foreword")
    manifest["web_accessible_resources"] = [
        {
            "resources": page.with_imports(CONTENT_FILES, files),
            "matches": manifest["content_scripts"][0]["matches"],
        }
    ]
    return engine.models | engine.python | files | {MANIFEST: json.dumps(manifest, indent=2).encode()}
