"""Completing static/index.html: its policy, the site's description, and the modules to load early."""

import html
import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import Any

# The page may reach its own origin and nothing else. Python's worker inherits this policy.
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; "
    "style-src 'self'; img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
INDEX = "index.html"
MANIFEST = "manifest.webmanifest"
ENTRY = "js/pad/main.js"
HEAD_START = "js/pad/head-start.js"

_CHARSET = re.compile(r"<meta charset[^>]*>")
_QUOTED_PATH = re.compile(r'(?<=")(\./)?([\w./-]+)(?=["#])')
_STATIC_IMPORT = re.compile(r'^(?:(?:import|export)\b[^"();]*\bfrom |import )"(\.[^"]+)"', re.MULTILINE)


def relocated(text: str, moves: Mapping[str, str]) -> str:
    """`text`, with each quoted path that is among `moves` replaced by its new one."""
    return _QUOTED_PATH.sub(lambda path: (path[1] or "") + moves.get(path[2], path[2]), text)


def completed_index(
    index: str, assets: Mapping[str, bytes], folder: str, description: Mapping[str, Any]
) -> str:
    additions = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        description_tag(description),
        f'<script type="module" async src="{folder}/{HEAD_START}"></script>',
        # Named up front, they load in one round trip, not one a level.
        *(
            f'<link rel="modulepreload" href="{folder}/{html.escape(path)}">'
            for path in with_imports([HEAD_START, ENTRY], assets)
        ),
    ]
    return with_head(index, additions)


def description_tag(description: Mapping[str, Any]) -> str:
    data = json.dumps(description, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="site-description">{data}</script>'


def with_head(page: str, additions: Iterable[str]) -> str:
    return _CHARSET.sub(lambda charset: "\n".join([charset[0], *additions]), page, count=1)


def with_imports(entries: Iterable[str], assets: Mapping[str, bytes]) -> list[str]:
    """The entry modules, and all that they import as they load."""
    modules = list(entries)
    for module in modules:
        for relative in _STATIC_IMPORT.findall(
            assets.get(module, b"").decode() if module.endswith(".js") else ""
        ):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if path not in modules:
                modules.append(path)
    return modules
