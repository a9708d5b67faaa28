"""Text in one column of a CSV or TSV file."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from foreword.readers.columns import ColumnNeededError, author_column, text_column
from foreword.readers.errors import InputError
from foreword.readers.passages import Passage, author_name, passage

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_SAMPLED_ROWS, _SHARE_OF_FULL_ROWS = 50, 0.8
_LONGEST_CELL = 64 * 2**20


def is_table(lines: list[str], column: str | None) -> bool:
    """Whether a file that is not named as a table opens with a header that names the text's column."""
    headers = ((_cells(line, delimiter), delimiter) for line in lines[:1] for delimiter in _DELIMITERS)
    return any(
        len(header) > 1
        and text_column(header, column) is not None
        and (column or not _is_title(header, lines, delimiter))
        for header, delimiter in headers
    )


def _is_title(header: list[str], lines: list[str], delimiter: str) -> bool:
    """Prose may open with "Body, mind". It has a space after the comma, and no columns below."""
    if any(len(cell.split()) > 2 for cell in header):
        return True
    rows = csv.reader(lines[1:_SAMPLED_ROWS], delimiter=delimiter, skipinitialspace=True)
    fitting = [len(row) == len(header) for row in rows]
    return f"{delimiter} " in lines[0] and sum(fitting) < _SHARE_OF_FULL_ROWS * len(fitting)


def read_table(label: str, lines: Iterator[str], column: str | None) -> Iterator[Passage]:
    """A spreadsheet's CSV or TSV. Its header is the first row that names the text's column."""
    head = list(islice(lines, _ROWS_ABOVE_HEADER))
    found = [
        (number, -len(row), delimiter)
        for delimiter in _DELIMITERS
        for number, row in enumerate(_cells(line, delimiter) for line in head)
        if text_column(row, column) is not None
    ]
    if not found:
        rows = (
            _cells(line, delimiter) for line in head[:5] for delimiter in _DELIMITERS if line[:4] != "sep="
        )
        raise ColumnNeededError(label, column, max(rows, key=len, default=[]))
    above, _, delimiter = min(found)
    header = _cells(head[above], delimiter)
    text, author = text_column(header, column) or 0, author_column(header)
    below = chain(head[above + 1 :], lines)
    for row in _rows(label, below, above + 2, delimiter, len(header)):
        if row[text].strip() and row != header:
            yield passage(row[text], "" if author in (None, text) else author_name(row[author or 0]))


def _rows(
    label: str, lines: Iterable[str], first_line: int, delimiter: str, width: int
) -> Iterator[list[str]]:
    """Each has `width` cells."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    # Decoded text has no NUL, so a cell that takes in this last line was never closed.
    ended = chain((f"{line}\n" for line in lines), ["\0"])
    reader, line = csv.reader(ended, delimiter=delimiter, skipinitialspace=True), first_line
    try:
        for row in reader:
            if row == ["\0"]:
                return
            if row and row[-1].endswith("\0"):
                raise csv.Error("a cell opens with a quotation mark that is never closed")
            if width == 1:
                row = [delimiter.join(row)]
            elif any(map(str.strip, row[width:])):
                raise csv.Error(f"it has {len(row)} cells, and the header {width}")
            yield row + [""] * (width - len(row))
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"{label}, line {line:,}: {error}") from error


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), [])
