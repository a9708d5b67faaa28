"""The checkout's own virtual environment, made on first use. Needs nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> None:
    """Run a command in the checkout, and stop if it fails."""
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def run_if_changed(source: str, stamp: Path, *command: object) -> None:
    """Run an installing command, unless it has already succeeded with this version of `source`."""
    digest = hashlib.sha256((ROOT / source).read_bytes()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != digest:
        run(*command)
        stamp.write_text(digest)


def install(extra: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip has checked the version)
        sys.exit(f"Foreword needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not PYTHON.with_name("pip" + PYTHON.suffix).exists():
        print(f"Setting up {VENV}, which takes a minute or two.", flush=True)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run_if_changed("pyproject.toml", VENV / f".installed{extra}", *pip, "-e", f".[{extra}]" if extra else ".")
