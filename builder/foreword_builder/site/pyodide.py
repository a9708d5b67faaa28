"""Fetching the pinned Pyodide once per user."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from foreword.files import write_atomically
from foreword_builder.site import CACHE, SiteError

# This release guards against a WebKit crash on iOS (Pyodide's issues 5428 and 5670); 314.0.8 does not.
VERSION = "314.0.7"
PYTHON = (3, 14)
# Stands in for Pyodide's lock file, since the page installs no packages.
LOCK = {"info": {"abi_version": "2026_0"}, "packages": {}}
SHA256 = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}
MIRROR = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
STALL_SECONDS = 60


def pyodide_files() -> dict[str, bytes]:
    """Pyodide's files by name, each checked against its pinned hash."""
    folder = CACHE / f"pyodide-{VERSION}"
    files = {name: (folder / name).read_bytes() for name in SHA256 if (folder / name).is_file()}
    if not _wrong(files):
        return files
    print(f"Fetching Pyodide {VERSION} into {folder}", file=sys.stderr)
    npm = shutil.which("npm")
    files = _from_npm(npm) if npm else _from_mirror()
    if wrong := _wrong(files):
        raise SiteError(f"the download of Pyodide {VERSION} does not match its pinned SHA-256: {wrong[0]}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_atomically(folder / name, data)
    return files


def _wrong(files: dict[str, bytes]) -> list[str]:
    return [name for name, sha in SHA256.items() if hashlib.sha256(files.get(name, b"")).hexdigest() != sha]


def _from_npm(npm: str) -> dict[str, bytes]:
    """Go through the client, so that the user's own registry settings hold."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--pack-destination", scratch]
        packed = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if packed.returncode:
            reason = " ".join(packed.stderr.splitlines()[:2])
            raise SiteError(f"npm could not fetch Pyodide {VERSION}: {reason}")
        with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
            members = {member.name.removeprefix("package/"): member for member in archive}
            return {
                name: file.read()
                for name, member in members.items()
                if name in SHA256 and (file := archive.extractfile(member))
            }


def _from_mirror() -> dict[str, bytes]:
    files = {}
    for name in SHA256:
        try:
            with urlopen(MIRROR + name, timeout=STALL_SECONDS) as response:
                files[name] = response.read()
        except (OSError, HTTPException) as error:
            raise SiteError(f"could not fetch {MIRROR}{name}: {error}") from error
    return files
