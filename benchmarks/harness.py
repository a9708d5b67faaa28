"""What the benchmarks share: their options and the shape of a result."""

from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    data: Path  # holds corpus/train, corpus/dev and eval
    scratch: Path  # an empty folder, removed afterwards
    lmplz: Path | None  # KenLM's estimator, when it is installed


class Row(NamedTuple):
    """Our figure beside the one it is held against, both from this run. Lower is better."""

    what: str
    unit: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    limit: float | None = None  # on ours / peer, or on ours where there is no peer
