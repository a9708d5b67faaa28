"""The models that a site offers, and what the page shows of each before Python is up."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from foreword import languages
from foreword.model import shipped_models
from foreword.page.models import open_model
from foreword.page.session import Session
from foreword_builder.site import SiteError


class Mode(NamedTuple):
    name: str
    data: bytes
    sha256: bytes
    description: dict[str, Any]
    notice: str


def model_paths(models: Sequence[str]) -> list[Path]:
    """The files for `models` (paths, or names of shipped modes); without any, all that are shipped."""
    shipped = shipped_models()
    if not models and not shipped:
        raise SiteError("there is no model in static/models; name one with --model")
    return [shipped.get(name, Path(name)) for name in models or shipped]


def read_modes(paths: Sequence[Path]) -> list[Mode]:
    names = [path.stem for path in paths]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise SiteError(f"two models would both be the mode {repeated!r}; rename one of the files")
    return [_read_mode(path, path.stat().st_mtime_ns) for path in paths]


@lru_cache(maxsize=32)
def _read_mode(path: Path, _modified: int) -> Mode:
    session = Session()
    opened = open_model(session, str(path))
    file = session.predictor.model.file
    description = opened | {
        "mode": path.stem,
        "opening": session.predictor.suggest(""),
        "numberEndings": sorted(languages.built_in(file.language).words("number_endings")),
    }
    data = path.read_bytes()
    return Mode(path.stem, data, hashlib.sha256(data).digest(), description, file.notice)
