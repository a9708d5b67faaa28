"""Reading each kind of file in Python, in CPU time. What `learn` then does is the same for all of them."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Options, Row, blog_lines
from benchmarks.samples import ME, samples
from foreword_builder.corpus.sources import find_sources

SMALL, LARGE = 100_000, 1_000_000


def measure(options: Options) -> Iterator[Row]:
    lines = (blog_lines(options, words) for words in (SMALL, LARGE))
    for (name, small), (_, large) in zip(*map(samples, lines), strict=True):
        tenth, whole = (_seconds(options.scratch / name, data) for data in (small, large))
        yield Row(f"Reading a million words in {name}", "s", whole, tenth, "a tenth of them")


def _seconds(path: Path, data: bytes) -> float:
    path.write_bytes(data)
    start = time.process_time()
    for source in find_sources([path], me=[ME]):
        deque(source.blocks(), 0)
    return time.process_time() - start
