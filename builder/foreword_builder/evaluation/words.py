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
    marks = frozenset() if line.isascii() else frozenset(filter(_is_mark, line))
    return _pattern("".join(sorted(marks))).finditer(line)


def select_lines(lines: Iterable[str], skip_words: int = 0, max_words: int | None = None) -> Iterator[str]:
    """Whole lines: drop those that hold the first `skip_words`, and stop once `max_words` are reached."""
    skipped = taken = 0
    for line in lines:
        words = sum(1 for _ in find_words(line))
        if skipped < skip_words:
            skipped += words
            continue
        yield line
        taken += words
        if max_words is not None and taken >= max_words:
            return


def _is_mark(character: str) -> bool:
    # Variation selectors are marks too, but belong to emoji.
    return unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"


@lru_cache(1024)
def _pattern(marks: str) -> re.Pattern[str]:
    letters = rf"(?:[^\W\d_][{marks}]*)+"
    return re.compile(rf"{letters}(?:['’]{letters})*") if marks else WORD
