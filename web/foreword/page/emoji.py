"""The emoji that a word brings to mind. The tables are written by foreword_builder.emoji_tables."""

import pkgutil
from functools import cache

from foreword.languages import language_code

WORDS_FOLDER = "emoji_words"


@cache
def _table(language: str) -> dict[str, str]:
    try:
        fields = (pkgutil.get_data(__name__, f"{WORDS_FOLDER}/{language}.txt") or b"").decode().split()
    except OSError:
        return {}
    return dict(zip(fields[::2], fields[1::2], strict=True))


def emoji_for(word: str, language: str = "en") -> str | None:
    """The emoji for a folded word, if it has an obvious one."""
    return _table(language_code(language)).get(word)
