"""Describing a corpus: the HTML report, its CSV tables, and words in context."""

from importlib.util import find_spec

from foreword.errors import ForewordError


def require_extra(purpose: str) -> None:
    """Say before any work is done that the libraries for charts are missing."""
    if not all(map(find_spec, ("matplotlib", "stopwords"))):
        raise ForewordError(f"{purpose} needs the report extra: in a checkout, pip install '.[report]'")
