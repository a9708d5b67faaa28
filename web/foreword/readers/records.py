"""Text in the rows of a table, in JSON Lines, and in Telegram's JSON."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from foreword.json_depth import is_deeper_than
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.passages import Passage, author_name, passage

_TEXT_COLUMNS = ("text", "full_text", "message", "body", "content", "tweet", "comment", "sentence")
_AUTHOR_COLUMNS = ("author", "sender", "sender_name", "from")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_SAMPLED_ROWS, _SHARE_OF_FULL_ROWS = 50, 0.8
_LISTED_COLUMNS = 20
_LONGEST_CELL = 64 * 2**20
_NOT_TYPED = frozenset({"blockquote", "code", "pre", "bot_command"})

_DEEPEST = 100


class ColumnNeededError(NoTextError):
    """The user must say which column holds the text."""

    def __init__(self, label: str, wanted: str | None, columns: Sequence[str]) -> None:
        self.columns = [author_name(name)[:40] for name in columns if name.strip()][:_LISTED_COLUMNS]
        cause = f"has no column called {wanted}" if wanted else "has several columns"
        super().__init__(
            f"{label} {cause}; name the one with the text with --column: {', '.join(self.columns)}"
        )


def is_table(lines: list[str], column: str | None) -> bool:
    """Whether a file that is not named as a table opens with a header that names the text's column."""
    headers = ((_cells(line, delimiter), delimiter) for line in lines[:1] for delimiter in _DELIMITERS)
    return any(
        len(header) > 1
        and _find(header, [column] if column else _TEXT_COLUMNS) is not None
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
        if _find(row, [column] if column else _TEXT_COLUMNS) is not None
    ]
    if not found:
        rows = (
            _cells(line, delimiter) for line in head[:5] for delimiter in _DELIMITERS if line[:4] != "sep="
        )
        raise ColumnNeededError(label, column, max(rows, key=len, default=[]))
    above, _, delimiter = min(found)
    header = _cells(head[above], delimiter)
    text, author = _find(header, [column] if column else _TEXT_COLUMNS) or 0, _find(header, _AUTHOR_COLUMNS)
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


def read_json_lines(label: str, lines: Iterable[str], column: str | None) -> Iterator[Passage]:
    values = (_parse(label, line, number) for number, line in enumerate(lines, 1) if line.strip())
    return _records(label, values, column)


def read_json(label: str, text: str, column: str | None) -> tuple[str, Iterator[Passage]]:
    """What kind of file it is, and its passages."""
    document = _parse(label, text)
    if isinstance(document, list):
        return "JSON", _records(label, document, column)
    chats = [document, *_list_at(document, "chats", "list"), *_list_at(document, "left_chats", "list")]
    messages = [each for chat in chats for each in _list_at(chat, "messages") if isinstance(each, dict)]
    if any("text" in each and "type" in each for each in messages):
        return "Telegram chat", _telegram(messages)
    return "JSON", _records(label, messages or [document], column)


def _records(label: str, records: Iterable[Any], column: str | None) -> Iterator[Passage]:
    names, has_text = dict[str, None](), False
    for record in records:
        if isinstance(record, dict):
            keys = list(record)
            place, author = _find(keys, [column] if column else _TEXT_COLUMNS), _find(keys, _AUTHOR_COLUMNS)
            text = None if place is None else record[keys[place]]
            if isinstance(text, str):
                has_text = True
                yield passage(text, "" if author in (None, place) else _name_in(record[keys[author or 0]]))
            elif len(names) < _LISTED_COLUMNS:
                names |= dict.fromkeys(key for key in keys if isinstance(record[key], str))
        elif isinstance(record, str):
            has_text = True
            yield passage(record)
    if names and not has_text:
        raise ColumnNeededError(label, column, list(names))
    if not has_text:
        raise NoTextError(f"{label} is JSON, but neither a Telegram export nor a list of records with text")


def _name_in(author: object) -> str:
    return author_name(author.get("name") if isinstance(author, dict) else author)


def _telegram(messages: list[dict[str, Any]]) -> Iterator[Passage]:
    for message in messages:
        if message.get("type") == "message" and message.keys().isdisjoint({"forwarded_from", "via_bot"}):
            text = message.get("text")
            pieces = map(_typed, text if isinstance(text, list) else [text])
            yield passage("".join(pieces), author_name(message.get("from")))


def _typed(piece: object) -> str:
    if isinstance(piece, dict):
        piece = "\n" if str(piece.get("type")) in _NOT_TYPED else piece.get("text")
    return piece if isinstance(piece, str) else ""


def _list_at(value: Any, *keys: str) -> list[Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, list) else []


def _parse(label: str, text: str, line: int = 1) -> Any:
    if is_deeper_than(_DEEPEST, text):
        raise InputError(f"{label} is damaged: its JSON is nested too deeply")
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{label}, line {line + error.lineno - 1:,}: not valid JSON ({error.msg})"
        ) from error


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), [])


def _find(header: Sequence[str], names: Sequence[str]) -> int | None:
    """Where the first of `names` that the header holds is, whatever its case."""
    keys = [cell.strip().casefold() for cell in header]
    return next((keys.index(key) for name in names if (key := name.strip().casefold()) in keys), None)
