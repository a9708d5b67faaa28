"""The notices that must travel with the site."""

from importlib import metadata
from pathlib import Path


def licences(static: Path) -> str:
    """One text with the licence of Foreword and of everything that the site bundles."""
    notices = sorted([*Path(__file__).with_name("notices").glob("*.txt"), *static.rglob("LICENSE.txt")])
    sections = [_installed("foreword"), _installed("msgpack"), *(file.read_text("utf-8") for file in notices)]
    return f"\n\n{'=' * 79}\n\n".join(section.strip() for section in sections) + "\n"


def _installed(name: str) -> str:
    package = metadata.distribution(name)
    texts = (file.read_text("utf-8") for file in package.files or () if "licenses" in file.parts)
    return "\n\n".join([f"{name} {package.version}", *texts])
