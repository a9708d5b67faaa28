"""Suggestions through Python and the command line."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import presage
from benchmarks.harness import Options, Row
from foreword import Predictor

_LINES_OF_EACH_FILE = 40
_PROCESS_RUNS = 21


def measure(options: Options) -> Iterator[Row]:
    files = [path.read_text("utf-8").splitlines() for path in sorted(options.data.glob("corpus/dev/*.txt"))]
    lines = [line for file in files for line in file[:_LINES_OF_EACH_FILE]]
    peer = presage.Presage(options.scratch) if presage.installed() else None
    keyboard = Predictor.load()
    ours = theirs = 0.0
    for line in lines:  # in turns, so that the machine's noise falls on both
        ours += _typing(keyboard.suggest, "", [line]) * len(line)
        theirs += _typing(peer.suggest, "", [line]) * len(line) if peer else 0
    keys = sum(map(len, lines))
    if peer:
        yield Row("`suggest`, mean over every keystroke", "ms", ours / keys, theirs / keys, "Presage", 0.25)
    else:
        yield Row("`suggest`, mean over every keystroke (Presage is not installed)", "ms", ours / keys)
    yield from _long_texts(" ".join(line for file in files for line in file), lines[-_LINES_OF_EACH_FILE:])
    yield _whole_process(options.scratch)


def _long_texts(filler: str, notes: list[str]) -> Iterator[Row]:
    short = _typing(Predictor.load().suggest, "", notes)
    for what, before, typed in (
        ("the end of a 1 MB text", filler[:1_000_000] + " ", [" ".join(notes)]),
        ("a 10,000-letter word", "abcdefghij" * 1000, ["klmnopqrst" * 20]),
    ):
        long = _typing(Predictor.load().suggest, before, typed)
        yield Row(f"`suggest` at {what}", "ms", long, short, "a short note", 1.5)


def _typing(suggest: Callable[[str], object], before: str, lines: Iterable[str]) -> float:
    """The mean milliseconds of a call, typing each line after `before` one character at a time."""
    times = []
    for line in lines:
        for length in range(len(line)):
            text = before + line[:length]
            started = time.perf_counter()
            suggest(text)
            times.append(time.perf_counter() - started)
    return 1000 * sum(times) / len(times)


def _whole_process(scratch: Path) -> Row:
    commands = (
        [str(Path(sys.executable).with_name("foreword")), "suggest", "see you tom"],
        [sys.executable, "-c", "import msgpack"],
    )
    # Both run from cached bytecode, as installed programs do.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch)}
    times: tuple[list[float], ...] = ([], [])
    for _ in range(_PROCESS_RUNS):
        for command, taken in zip(commands, times, strict=True):
            started = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
            taken.append(1000 * (time.perf_counter() - started))
    ours, bare = map(median, times)
    return Row("`foreword suggest`, whole process", "ms", ours, bare, "`import msgpack`", 10)
