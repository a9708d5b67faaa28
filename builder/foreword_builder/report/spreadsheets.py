"""The report's tables as CSV files that a spreadsheet opens as they are."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from foreword.files import write_atomically
from foreword_builder.report.survey import ORDER, Survey, commonest, ranked_ngrams

# A sheet holds 1,048,576 rows.
MOST_ROWS = 1_000_000


def table_paths(folder: Path) -> list[Path]:
    return [folder / "words.csv", *(folder / f"{order}-grams.csv" for order in range(2, ORDER + 1))]


def write_tables(survey: Survey, folder: Path) -> None:
    """Each word's and n-gram's count, in all and in every source."""
    words_path, *ngram_paths = table_paths(folder)
    words = (
        (word, [source.terms[word] for source in survey.sources])
        for word, _ in commonest(survey.overall.terms, MOST_ROWS)
    )
    _write(words_path, "word", [source.name for source in survey.sources], words)
    names = [name for (name,) in survey.counts.groups]
    for path, level in zip(ngram_paths, survey.counts.levels[1:], strict=True):
        _write(path, "n-gram", names, ranked_ngrams(level, survey.terms_by_id, MOST_ROWS))


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, a number or a truth value."""
    return cell if cell[:1].isalpha() and cell.lower() not in ("true", "false") else f"'{cell}"


def _write(path: Path, kind: str, sources: Sequence[str], rows: Iterable[tuple[str, list[int]]]) -> None:
    text = io.StringIO()
    # Quoted, since where the separator is a semicolon, one inside a name would start a new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([kind, "total", *map(as_text, sources)])
    writer.writerows([as_text(item), sum(counts), *counts] for item, counts in rows)
    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    write_atomically(path, codecs.BOM_UTF8 + text.getvalue().encode())
