"""Telling passwords, numbers and addresses from words. Only what came earlier counts, as when typing."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from foreword.tokenizer import EMOJI, OPAQUE, START, fold, is_word

if TYPE_CHECKING:
    from foreword.lexicon import Lexicon

# A model gives a word less than this log probability if it is outside the commonest two thousand or so.
RARE = -10.0

_PASSWORD_CUES = frozenset(
    {"password", "passwords", "passcode", "passphrase", "passwd", "pwd", "pw", "pin", "login", "username"}
    | {"passwort", "kennwort", "salasana", "salasanani", "пароль"}
)
_CHUNKS_AFTER_CUE = 8  # room for "password for the guest wifi is ..."

# A street's name follows a house number or one of these words, or has one of these endings.
_HOUSE_NUMBER = re.compile(r"\d{1,6}\w?,?")
_STREET_CUES = frozenset({"ул", "улица", "улице", "проспект", "переулок"})
_STREET_ENDINGS = ("straße", "strasse", "gasse", "weg", "platz", "allee", "katu", "ntie", "kuja")
_CHUNKS_OF_ADDRESS = 6

_PROSE = frozenset([*".?!,:;…—()“”", START, EMOJI])
_JOINERS = frozenset("-,…—")
_MOST_JOINED = 3  # as in "mother-in-law"; more looks like a passphrase or a path
_LONGEST_NEW_WORD = 32


class SecretFilter:
    """Shown each chunk of a text in turn, it says which ones must not be learned."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self._password_chunks = 0
        self._address_chunks = 0

    def is_secret(self, chunk: str, tokens: tuple[str, ...]) -> bool:
        words = [token for token in tokens if is_word(token)]
        keys = [fold(word) for word in words]
        in_address = self._address_chunks > 0 and any(map(self._could_name_a_place, words))
        secret = self._password_chunks > 0 or in_address or self._looks_secret(chunk, tokens, words)

        cued = not _PASSWORD_CUES.isdisjoint(keys)
        self._password_chunks = _CHUNKS_AFTER_CUE if cued else self._password_chunks - 1
        if _HOUSE_NUMBER.fullmatch(chunk) or not _STREET_CUES.isdisjoint(keys):
            self._address_chunks = _CHUNKS_OF_ADDRESS
        else:
            self._address_chunks = self._address_chunks - 1 if in_address else 0
        return secret and bool(words)

    def _could_name_a_place(self, word: str) -> bool:
        key = fold(word)
        if word[0].isupper() and word[1:2].isalpha():  # but not "I" or "I'm"
            return True
        return not self._lexicon.in_model(key) or self._lexicon.prior(key) < RARE

    def _looks_secret(self, chunk: str, tokens: tuple[str, ...], words: list[str]) -> bool:
        if OPAQUE in tokens or len(words) > _MOST_JOINED or any(map(str.isdigit, chunk)):
            return True
        new = [word for word in words if not self._lexicon.in_model(fold(word))]
        if not new:
            return False
        first, last = tokens.index(words[0]), len(tokens) - tokens[::-1].index(words[-1])
        return (
            not _PROSE.issuperset(tokens[:first] + tokens[last:])
            or not all(is_word(token) or token in _JOINERS for token in tokens[first:last])
            or any(map(_is_odd, new))
        )


def _is_odd(word: str) -> bool:
    """Whether a word that the model lacks is a street, or random. One hump, as in "McZorb", is a name."""
    humps = sum(first.islower() and second.isupper() for first, second in pairwise(word))
    return humps > 1 or len(word) > _LONGEST_NEW_WORD or word.lower().endswith(_STREET_ENDINGS)
