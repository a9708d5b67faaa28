"""What the benchmarks share: their options, the shape of a result, and ways to time a command."""

import lzma
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from foreword_builder.evaluation.words import select_lines

FOREWORD = (sys.executable, "-c", "import sys, foreword_builder.cli as cli; sys.exit(cli.main())")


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


def cpu_seconds(*arguments: str | Path) -> float:
    """Of a `foreword` command, with all its processes."""
    before = os.times()
    subprocess.run([*FOREWORD, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def blog_lines(options: Options, words: int) -> list[str]:
    with lzma.open(options.data / "corpus/train/en_US.blogs.txt.xz", "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in select_lines(file, max_words=words)]
