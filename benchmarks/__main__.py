"""`python -m benchmarks DATA`: each figure beside its peer's from the same run, as a Markdown table."""

import argparse
import pkgutil
import shutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Options, Row


def main() -> None:
    modules = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    available = [name for name in modules if hasattr(import_module(f"benchmarks.{name}"), "measure")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder holding corpus/train, corpus/dev and eval")
    parser.add_argument("--only", nargs="+", choices=available, default=available)
    parser.add_argument("--lmplz", type=Path, default=shutil.which("lmplz"), help="KenLM's estimator")
    args = parser.parse_args()
    print("| What | Ours | Beside | Ratio | Limit |\n|---|---|---|---|---|")
    for name in args.only:
        with TemporaryDirectory() as scratch:
            options = Options(args.data.resolve(), Path(scratch), args.lmplz)
            for row in import_module(f"benchmarks.{name}").measure(options):
                print(_table_row(row), flush=True)


def _table_row(row: Row) -> str:
    held = row.ours / row.peer if row.peer else row.ours
    beside = f"{row.peer_name}: {_rounded(row.peer)} {row.unit}" if row.peer else ""
    limit = "" if row.limit is None else f"{row.limit:g}, {'met' if held <= row.limit else '**missed**'}"
    cells = (row.what, f"{_rounded(row.ours)} {row.unit}", beside, f"{held:.2f}" if row.peer else "", limit)
    return f"| {' | '.join(cells)} |"


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
