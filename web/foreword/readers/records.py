"""Text in JSON Lines, in a JSON list, and in Telegram's JSON export."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from foreword.json_depth import is_deeper_than
from foreword.readers.columns import LISTED_COLUMNS, ColumnNeededError, author_column, text_column
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.passages import Passage, author_name, passage

_NOT_TYPED = frozenset({"blockquote", "code", "pre", "bot_command"})  # of Telegram's kinds of text
_DEEPEST = 100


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
    return "JSON", _records(label, map(_repaired, messages) if messages else [document], column)


def _repaired(message: dict[str, Any]) -> dict[str, Any]:
    """Messenger and Instagram write each byte of UTF-8 as a character."""
    for key in ("sender_name", "content") if "timestamp_ms" in message else ():
        with suppress(UnicodeError):
            if isinstance(value := message.get(key), str):
                message[key] = value.encode("latin-1").decode()
    return message


def _records(label: str, records: Iterable[Any], column: str | None) -> Iterator[Passage]:
    names, has_text = dict[str, None](), False
    for record in records:
        if isinstance(record, dict):
            keys = list(record)
            place, author = text_column(keys, column), author_column(keys)
            text = None if place is None else record[keys[place]]
            if isinstance(text, str):
                has_text = True
                yield passage(text, "" if author in (None, place) else _name_in(record[keys[author or 0]]))
            elif len(names) < LISTED_COLUMNS:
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
