"""Finding the text and its author among a table's columns or a record's fields."""

from collections.abc import Sequence

from foreword.readers.errors import NoTextError
from foreword.readers.passages import author_name

LISTED_COLUMNS = 20

_TEXT_COLUMNS = ("text", "full_text", "message", "body", "content", "tweet", "comment", "sentence")
_AUTHOR_COLUMNS = ("author", "sender", "sender_name", "from")


class ColumnNeededError(NoTextError):
    """The user must say which column holds the text."""

    def __init__(self, label: str, wanted: str | None, columns: Sequence[str]) -> None:
        self.columns = [author_name(name)[:40] for name in columns if name.strip()][:LISTED_COLUMNS]
        cause = f"has no column called {wanted}" if wanted else "has several columns"
        super().__init__(
            f"{label} {cause}; name the one with the text with --column: {', '.join(self.columns)}"
        )


def text_column(header: Sequence[str], chosen: str | None) -> int | None:
    return _find(header, [chosen] if chosen else _TEXT_COLUMNS)


def author_column(header: Sequence[str]) -> int | None:
    return _find(header, _AUTHOR_COLUMNS)


def _find(header: Sequence[str], names: Sequence[str]) -> int | None:
    """Where the first of `names` that the header holds is, whatever its case."""
    keys = [cell.strip().casefold() for cell in header]
    return next((keys.index(key) for name in names if (key := name.strip().casefold()) in keys), None)
