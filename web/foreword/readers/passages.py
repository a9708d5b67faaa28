"""What every reader gives: passages of prose, each with its author if the file names one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

# Phones put these around names and numbers to set the direction of writing.
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
UNNAMED = "(no name)"

_NAME_AND_ADDRESS = re.compile(r"(.*) <([^<>]*)>")


class Passage(NamedTuple):
    text: str  # whole lines, a paragraph or a message to each
    author: str = ""  # empty in a document that is all one person's

    def may_be_by(self, names: Iterable[str] | None) -> bool:
        """None stands for everyone."""
        return not self.author or names is None or is_by(self.author, names)


def passage(text: str, author: str = "") -> Passage:
    """With text as a decoded file would have it, whatever escapes the format allows."""
    if not text.isascii():  # join the halves of an emoji, and replace any half that is alone
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    lines = text.replace("\0", " ").replace("\ufeff", " ").splitlines()
    return Passage("".join(f"{line}\n" for line in lines), author)


def author_name(written: object) -> str:
    name = " ".join(DIRECTION_MARKS.sub("", str(written or "")).split())
    return (name if name.isprintable() else "".join(filter(str.isprintable, name))) or UNNAMED


def is_by(author: str, names: Iterable[str]) -> bool:
    """Whether one of the names is the author's. A mail's sender goes by a name and by an address."""
    return not _keys_of(author).isdisjoint(map(_key, names))


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for piece in pieces:
        *lines, rest = piece.split("\n")
        if lines:
            lines[0], unfinished = "".join([*unfinished, lines[0]]), []
        unfinished.append(rest)
        yield from lines
    if last := "".join(unfinished):
        yield last


@lru_cache(1024)
def _keys_of(author: str) -> frozenset[str]:
    parts = _NAME_AND_ADDRESS.fullmatch(author)
    return frozenset(map(_key, (author, *(parts.groups() if parts else ()))))


@lru_cache(1024)
def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", author_name(name)).casefold()
