"""Correcting a chunk that holds more than a word, part by part."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from foreword.lexicon import Lexicon
from foreword.tokenizer import fold, trailing_word

if TYPE_CHECKING:
    from foreword.layouts import Taps

# From the text before a word, the word and its taps, to the text that it should be.
Correct = Callable[[str, str, "Taps | None"], str]

_LETTERS = r"[^\W\d_]+(?:['’][^\W\d_]+)?"
_PART = rf"(?:{_LETTERS}|[0-9]+)"
_HYPHENATED = rf"{_PART}(?:-{_PART})*"
# A tag, "24-hour", "and/or" or "self-". A second slash would make it a path.
_JOINED = rf"#[^\W\d_]+|{_HYPHENATED}(?:/{_HYPHENATED}|-{_PART}|-)"
# A word with *emphasis*, or against a heart or a smiley that does not end it.
_DECORATED = rf"([*_~]{{1,2}}){_LETTERS}\1|{_LETTERS}(?:\*+|<+3+|\()"
_LOOSELY_JOINED = re.compile(f"{_JOINED}|{_DECORATED}")
_WORD = re.compile(rf"(?=[^\W\d_]{{3}}){_LETTERS}")


def is_hyphenated(typed: str) -> bool:
    parts = typed.split("-")
    return len(parts) > 1 and all(trailing_word(part) == part != "" for part in parts)


def is_loosely_joined(typed: str) -> bool:
    """Whether its words may be meant letter for letter, so that only a tap beside its key is put right."""
    return _LOOSELY_JOINED.fullmatch(typed) is not None and not is_hyphenated(typed)


def is_plural_possessive(lexicon: Lexicon, typed: str, taps: "Taps | None") -> bool:
    """Whether it may be one. A tap may have missed the s."""
    ends_so = typed.endswith(("s'", "s’")) or (
        bool(taps) and typed.endswith(("'", "’")) and not lexicon.knows(fold(typed[:-1]))
    )
    return ends_so and "'s" in lexicon.model.profile.clitics


def correct_plural_possessive(correct: Correct, before: str, typed: str, taps: "Taps | None") -> str:
    plural = correct(before, typed[:-1], taps and taps[:-1])
    had_its_s = typed[-2:-1] == "s" or len(plural) == len(typed) - 1
    return plural + typed[-1] if plural.endswith("s") and plural.isalpha() and had_its_s else typed


def correct_hyphenated(
    lexicon: Lexicon, correct: Correct, before: str, typed: str, taps: "Taps | None"
) -> str:
    corrected: list[str] = []
    start = 0
    for part in typed.split("-"):
        own_taps = taps and taps[start : start + len(part)]
        text = correct(before + "".join(f"{each}-" for each in corrected), part, own_taps)
        is_letter = len(part) == 1 and text.lower() == part  # as in i-beam
        corrected.append(part if " " in text or is_letter else text)
        start += len(part) + 1
    # Where one part stays unknown, the whole is more likely a name or a term than a slip.
    is_sound = all(lexicon.knows(fold(part)) for part in corrected) or (taps and any(taps))
    return "-".join(corrected) if is_sound else typed


def correct_loosely_joined(mend_taps: Correct, before: str, typed: str, taps: "Taps") -> str:
    def mended(word: re.Match[str]) -> str:
        return mend_taps(
            before + typed[: word.start()].lstrip("#*_~"), word[0], taps[word.start() : word.end()]
        )

    return _WORD.sub(mended, typed)
