"""Seeded samples and splits. A line's lot is drawn from its text, so its repeats all share it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from foreword.files import write_atomically
from foreword_builder.corpus.sources import Source

_LINES_PER_BLOCK = 4096


def sample(sources: Sequence[Source], fraction: float, seed: int = 0) -> list[Source]:
    """About `fraction` of each source's lines. With one seed, a larger sample holds every smaller one."""
    if fraction >= 1:
        return list(sources)
    return [_select(source, f"sample {seed}", 0, fraction) for source in sources]


def split(
    sources: Sequence[Source], test_fraction: float, seed: int = 0
) -> tuple[list[Source], list[Source]]:
    """The lines to train on, and about `test_fraction` of them held out."""
    train = [_select(source, f"split {seed}", test_fraction, 1) for source in sources]
    test = [_select(source, f"split {seed}", 0, test_fraction) for source in sources]
    return train, test


def save(sources: Iterable[Source], path: str | Path) -> None:
    """Write the sources' lines to one UTF-8 file."""
    write_atomically(path, (block.encode() for source in sources for block in source.blocks()))


def _select(source: Source, salt: str, low: float, high: float) -> Source:
    def is_drawn(line: str) -> bool:
        digest = blake2b(f"{salt} {line.lower()}".encode(errors="replace"), digest_size=6).digest()
        return low <= int.from_bytes(digest) / 2**48 < high

    def blocks() -> Iterator[str]:
        lines = filter(is_drawn, source.lines())
        while batch := list(islice(lines, _LINES_PER_BLOCK)):
            yield "\n".join(batch) + "\n"

    return source._replace(blocks=blocks)
