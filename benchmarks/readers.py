"""Each kind of file: reading it in Python, and `foreword learn` as a whole process. All in CPU time."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Options, Row, blog_lines, cpu_seconds
from benchmarks.samples import ME, samples
from foreword_builder.corpus.sources import find_sources

SMALL, LARGE = 100_000, 1_000_000


def measure(options: Options) -> Iterator[Row]:
    lines = (blog_lines(options, words) for words in (SMALL, LARGE))
    output = options.scratch / "mine.json"
    for (name, small), (_, large) in zip(*map(samples, lines), strict=True):
        path, reading, learning = options.scratch / name, [], []
        for data in (large, small):
            path.write_bytes(data)
            reading.append(_seconds_to_read(path))
            learning.append(cpu_seconds("learn", path, "--me", ME, "-o", output))
        yield Row(f"Reading a million words in {name}", "s", reading[0], reading[1], "a tenth of them")
        yield Row("`learn` of the same", "s", learning[0], learning[1], "a tenth of them", 12)


def _seconds_to_read(path: Path) -> float:
    start = time.process_time()
    for source in find_sources([path], me=[ME]):
        deque(source.blocks(), 0)
    return time.process_time() - start
