"""What counts as a word when a keyboard is measured.

This is not the keyboard's tokenizer: a measure must not move when the thing that it measures changes.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def find_words(line: str) -> Iterator[re.Match[str]]:
    """Runs of letters, with their inner apostrophes and their combining marks."""
    return _pattern_for(line).finditer(line)


def words_in(line: str) -> list[str]:
    return _pattern_for(line).findall(line)


def select_lines(lines: Iterable[str], skip_words: int = 0, max_words: int | None = None) -> Iterator[str]:
    """Whole lines: drop those that hold the first `skip_words`, and stop once `max_words` are reached."""
    skipped = taken = 0
    for line in lines:
        words = len(words_in(line))
        if skipped < skip_words:
            skipped += words
            continue
        yield line
        taken += words
        if max_words is not None and taken >= max_words:
            return


def in_batches(lines: Iterable[str], words: int) -> Iterator[list[str]]:
    """Whole lines, about `words` at a time."""
    remaining = iter(lines)
    while batch := list(select_lines(remaining, max_words=words)):
        yield batch


def _pattern_for(line: str) -> re.Pattern[str]:
    """`re` has no class for marks, so the pattern names those that the line holds."""
    return WORD if line.isascii() else _pattern("".join(sorted(filter(_is_mark, set(line)))))


def _is_mark(character: str) -> bool:
    # Variation selectors are marks too, but belong to emoji.
    return unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"


@lru_cache(1024)
def _pattern(marks: str) -> re.Pattern[str]:
    letters = rf"(?:[^\W\d_][{marks}]*)+"
    return re.compile(rf"{letters}(?:['’]{letters})*") if marks else WORD
