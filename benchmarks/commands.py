"""The corpus tools and `site`, as whole processes, on small and on large input."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import FOREWORD, Options, Row
from foreword.model import shipped_models


def measure(options: Options) -> Iterator[Row]:
    development, training = options.data / "corpus" / "dev", options.data / "corpus" / "train"
    small = min(development.glob("*.txt"))
    page, site = options.scratch / "report.html", options.scratch / "site"
    runs: dict[str, list[str | Path]] = {
        "`evaluate`, 1,000 words": ["evaluate", small, "--max-words=1000"],
        "`evaluate`, 10,000 words of each development file": ["evaluate", development, "--max-words=10000"],
        "`compare`, 21 models of one development file": ["compare", small],
        "`compare`, 21 models of a tenth of the corpus": ["compare", training, "--sample=0.1"],
        "`report`, one development file": ["report", small, "-o", page],
        "`report`, the whole corpus": ["report", training, "-o", page],
        "`kwic`, one development file": ["kwic", "coffee", small],
        "`kwic`, the whole corpus": ["kwic", "coffee", training],
        "`kwic` of the commonest word, the whole corpus": ["kwic", "the", training],
        "`site`, one model": ["site", site / "one", "--model=general"],
        f"`site`, all {len(shipped_models())} modes": ["site", site / "all"],
    }
    _seconds(["site", site / "first"])  # Pyodide is downloaded once for each user, and that is not timed
    for what, arguments in runs.items():
        yield Row(what, "s", _seconds(arguments))


def _seconds(arguments: list[str | Path]) -> float:
    started = time.perf_counter()
    subprocess.run([*FOREWORD, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started
