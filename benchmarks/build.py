"""`foreword build` on a tenth of the SwiftKey files and on the whole, beside KenLM's `lmplz`."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness import FOREWORD, Options, Row
from foreword_builder.corpus.sources import find_sources
from foreword_builder.evaluation.words import WORD

SOURCES = ("blogs", "news", "twitter")
LMPLZ_OPTIONS = ("-o", "4", "-S", "2G", "--prune", "0", "2", "5", "5")
_POLL_SECONDS = 0.1


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the most that all its processes held at one time


def measure(options: Options) -> Iterator[Row]:
    whole, tenth, words = (options.scratch / name for name in ("whole", "tenth", "words.txt"))
    _unpack(options.data / "corpus" / "train", whole, tenth)
    build = (*FOREWORD, "build", "--work-folder", options.scratch, "-o", options.scratch / "model.msgpack")
    small, large = _run([*build, tenth]), _run([*build, whole])

    peer = None
    if options.lmplz:
        _tokenise(whole, words)
        files = ("-T", options.scratch, "--text", words, "--arpa", options.scratch / "model.arpa")
        peer = _run([options.lmplz, *LMPLZ_OPTIONS, *files]).seconds
    yield Row("build: raw SwiftKey files to a model", "s", large.seconds, peer, "lmplz", 1 if peer else None)
    yield Row("build: the whole corpus", "s", large.seconds, small.seconds, "a tenth", 12)
    yield Row("build: memory of all processes, a tenth", "GB", small.gigabytes, limit=2)
    yield Row("build: memory of all processes, the whole", "GB", large.gigabytes, limit=2)


def _unpack(corpus: Path, whole: Path, tenth: Path) -> None:
    whole.mkdir()
    tenth.mkdir()
    for source in find_sources([corpus]):
        if source.name.endswith(SOURCES):
            name = f"{source.name}.txt"
            with (whole / name).open("w", encoding="utf-8") as file:
                file.writelines(source.blocks())
            with (whole / name).open("rb") as lines, (tenth / name).open("wb") as part:
                part.writelines(islice(lines, 0, None, 10))


def _tokenise(folder: Path, words: Path) -> None:
    """Lower-case words alone, which is the least that `lmplz` could be given to do."""
    with words.open("w", encoding="utf-8") as file:
        for source in find_sources([folder]):
            file.writelines(" ".join(WORD.findall(line.lower())) + "\n" for line in source.lines())


def _run(command: Sequence[str | Path]) -> Cost:
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        root = psutil.Process(process.pid)
        while True:
            try:
                _, errors = process.communicate(timeout=_POLL_SECONDS)
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(each.memory_info().rss for each in (root, *root.children(True))))
    if process.returncode:
        raise RuntimeError(f"{command[0]} failed: {errors.decode(errors='replace')[-500:]}")
    return Cost(time.perf_counter() - started, peak / 1e9)
