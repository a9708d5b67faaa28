"""Joining the lines of text that was wrapped at a fixed width."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise

from foreword.tokenizer import fold

Knows = Callable[[str], bool]

_NARROWEST, _WIDEST = 36, 135
_SLACK = 0.15  # of the width: editing, and type that is not monospaced, leave the margin ragged
_FEWEST_FULL_LINES = 3
_LIST_ITEM = re.compile(r"\s*(?:[-*•>]|\d{1,3}[.)])\s")
_SENTENCE_INSIDE = re.compile(r"\w[.!?][\"'”’)]* +[\"“]?\w")
_SENTENCE_ENDS = (".", "!", "?", "…", '"', "”", "»", ")")
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,48})[-‐\u00ad]\Z")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def wrapped_width(text: str) -> int | None:
    """The width that a text was wrapped at, or None if its lines are paragraphs or messages."""
    lines = _lines(text)
    lengths = sorted(map(len, filter(None, lines)))
    width = lengths[len(lengths) * 95 // 100] if lengths else 0
    if not _NARROWEST <= width <= _WIDEST:
        return None
    followed = [(line, following) for line, following in pairwise(lines) if line and following]
    full = [line for line, following in followed if _is_full(line, following, width)]
    is_wrapped = (
        len(full) >= max(_FEWEST_FULL_LINES, 0.6 * len(followed))
        and sum(line.endswith(_SENTENCE_ENDS) for line in full) < 0.4 * len(full)
        and sum(bool(_SENTENCE_INSIDE.search(line)) for line in full) > 0.1 * len(full)
    )
    return width if is_wrapped else None


def unwrap(text: str, width: int, knows: Knows) -> str:
    """`knows` says whether a folded word exists, which tells the two kinds of hyphen at a line's end."""
    lines = _lines(text.removesuffix("\n"))
    seen = set(_WORD.findall(fold(" ".join(_whole_words(lines))))) if any(map(_broken, lines)) else set()
    pieces = []
    for line, following in pairwise([*lines, ""]):
        if not (following and _is_full(line, following, width)):
            pieces.append(f"{line.lstrip()}\n")
        elif (first := _broken(line)) and (second := _WORD.match(following.lstrip())):
            is_one = line.endswith("\u00ad") or _is_one_word(first[1], second[0], seen, knows)
            pieces.append(line.lstrip()[:-1] if is_one else line.lstrip())
        else:
            pieces.append(f"{line.lstrip()} ")
    return "".join(pieces)


def _lines(text: str) -> list[str]:
    """With composed accents, which take no room of their own."""
    return [line.rstrip() for line in unicodedata.normalize("NFC", text).split("\n")]


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word went below for want of room."""
    if not line or line.startswith(">") or following.startswith(">") or _LIST_ITEM.match(following):
        return False
    return len(line) + 1 + len(following.split(None, 1)[0]) > width * (1 - _SLACK)


def _broken(line: str) -> re.Match[str] | None:
    return _BROKEN_WORD.search(line[-49:]) if line.endswith(("-", "‐", "\u00ad")) else None


def _whole_words(lines: Sequence[str]) -> list[str]:
    """The lines without the pieces of any word that is broken between two."""
    kept = []
    for before, line in pairwise(["", *lines]):
        words = line.split()
        kept += words[bool(_broken(before)) : -1 if _broken(line) else None]
    return kept


def _is_one_word(first: str, second: str, seen: set[str], knows: Knows) -> bool:
    if second[0].isupper() and not first.isupper():
        return False
    first, second = fold(first), fold(second).partition("-")[0]
    if f"{first}-{second}" in seen:
        return False
    if first + second in seen or knows(first + second):
        return True
    return not all(part in seen or knows(part) for part in (first, second))
