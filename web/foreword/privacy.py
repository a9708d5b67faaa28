"""Telling passwords, paths and street addresses from ordinary words, for learning and the builder alike."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from foreword.frequency import EVERYDAY, OBSCURE, UNCOMMON
from foreword.languages import Profile
from foreword.tokenizer import EMOJI, NUMBER, OPAQUE, START, YEAR, fold, is_word

# How many chunks a cue reaches: "password for the guest wifi is ...", "... is my new wifi password".
REACH_AFTER, REACH_BEFORE = 8, 5

CACHED_CHUNKS = 2**15

_PROSE = frozenset([*".?!,:;…-—()“”", START, EMOJI])
_JOINERS = frozenset("-,…—")
MOST_JOINED = 3  # as in "mother-in-law"; more looks like a passphrase
_LONGEST_UNFAMILIAR = 32
_PATH = re.compile(r"\w\\+\w|(?<![\w/])~?/[^\W\d][^/]*/\w")
_HOUSE_NUMBER = re.compile(r"\W?\d{1,6}(?:-\d{1,4})?[^\W\d]?[,.!?)]*")
_PART_OF_STREET = re.compile(r"\d+[a-z]{2}|(?:[NSEW]\.?){1,2}")  # 12 W. 5th Street


def is_house_number(chunk: str) -> bool:
    return _HOUSE_NUMBER.fullmatch(chunk) is not None


def looks_random(word: str) -> bool:
    """One hump, as in "McZorb", is a name."""
    if len(word) > _LONGEST_UNFAMILIAR:
        return True
    return not word[1:].islower() and sum(one.islower() and two.isupper() for one, two in pairwise(word)) > 1


class _Chunk(NamedTuple):
    text: str
    keys: list[str]
    prior: float  # of its rarest word; zero if it has none
    capitalised: bool
    ends_sentence: bool
    has_secret_shape: bool
    is_cue: bool  # or a house number

    @property
    def could_be_name(self) -> bool:
        return self.capitalised or self.prior < UNCOMMON


class SecretFilter:
    """Shown the chunks of a text in turn, it says which must not be kept.

    A line break is a chunk with no text. `prior` gives a folded word's log probability, which is minus
    infinity for an unknown word.
    """

    def __init__(self, cues: Profile, prior: Callable[[str], float]) -> None:
        self._cues, self._prior = cues, prior
        self._cue_words = cues.password_cues | cues.login_cues | cues.streets_after
        self._described = lru_cache(CACHED_CHUNKS)(self._describe)
        self.reset()

    def reset(self) -> None:
        """Start on another text."""
        self._sentence: deque[_Chunk] = deque(maxlen=REACH_BEFORE)  # the latest first
        self._cue_reach = self._address_reach = 0
        self._is_password = False
        self._since_link: int | None = None

    def read(self, text: str, tokens: Sequence[str]) -> int:
        """How many of the latest chunks, counting this one, are secret. A cue may come after its secret."""
        chunk = self._described(text, tuple(tokens))
        secret = int(chunk.has_secret_shape)
        if chunk.is_cue or self._cue_reach > 0 or self._address_reach > 0 or self._follows_street_word():
            secret = max(secret, self._credentials(chunk), self._address(chunk))
        self._sentence.appendleft(chunk)
        if chunk.ends_sentence:
            self._end_sentence(chunk)
        return secret

    def has_secret_shape(self, text: str, tokens: Sequence[str]) -> bool:
        """Whether a chunk is secret wherever it stands."""
        words = list(filter(is_word, tokens))
        if not words:
            return False
        prior = min(map(self._prior, map(fold, words)))
        if len(tokens) > 1:
            if OPAQUE in tokens or _PATH.search(text) or (len(words) > MOST_JOINED and prior < UNCOMMON):
                return True
            if NUMBER in tokens or YEAR in tokens:  # but "20-year-old" is prose
                return prior < OBSCURE or NUMBER not in tokens[: tokens.index(words[0])]
        if prior >= OBSCURE:
            return False
        first, last = tokens.index(words[0]), len(tokens) - tokens[::-1].index(words[-1])
        return (
            not _PROSE.issuperset([*tokens[:first], *tokens[last:]])
            or not all(is_word(token) or token in _JOINERS for token in tokens[first:last])
            or any(map(looks_random, words))
        )

    def _describe(self, text: str, tokens: tuple[str, ...]) -> _Chunk:
        words = list(filter(is_word, tokens))
        keys = list(map(fold, words))
        prior = min(map(self._prior, keys), default=0.0)
        # "I" and "I'm" name nothing.
        capitalised = any(word[0].isupper() and word[1:2].isalpha() for word in words)
        is_cue = any(key.removesuffix("'s") in self._cue_words for key in keys) or is_house_number(text)
        has_secret_shape = self.has_secret_shape(text, tokens)
        return _Chunk(text, keys, prior, capitalised, START in tokens[-1:], has_secret_shape, is_cue)

    def _follows_street_word(self) -> bool:
        return bool(self._sentence) and not self._cues.streets_before.isdisjoint(self._sentence[0].keys)

    def _end_sentence(self, last: _Chunk) -> None:
        is_abbreviation = len(last.text) <= 3 and not self._cues.streets_before.isdisjoint(last.keys)  # "ул."
        if not is_abbreviation:
            self._sentence.clear()
        if self._since_link:
            self._since_link = None

    def _credentials(self, chunk: _Chunk) -> int:
        secret = self._cue_reach > 0 and self._follows_cue(chunk)
        self._cue_reach -= 1
        is_password = self._has_cue(chunk, self._cues.password_cues)
        if not is_password and not self._has_cue(chunk, self._cues.login_cues):
            return secret
        self._is_password = is_password or (self._is_password and self._cue_reach > 0)
        self._cue_reach = REACH_AFTER
        self._since_link = 0 if chunk.text.endswith((":", "=", "'s", "’s")) else None
        # "Zorblat is my password", "password:zorblat"
        for count, (link, named) in enumerate(pairwise(self._sentence), 3):
            if not self._cues.cue_links.isdisjoint(link.keys):
                if named.prior < (EVERYDAY if is_password else UNCOMMON):
                    return count
                break
        return secret or (len(chunk.keys) > 1 and ":" in chunk.text[:-1]) or "=" in chunk.text

    def _follows_cue(self, chunk: _Chunk) -> bool:
        if self._since_link is None:
            if self._is_link(chunk):
                self._since_link = 0
                self._cue_reach = max(self._cue_reach, REACH_BEFORE)
                return False
            if self._is_password:
                return chunk.prior < UNCOMMON
            return self._cue_reach == REACH_AFTER and chunk.prior < OBSCURE
        self._since_link += bool(chunk.keys)
        if self._is_password:
            return bool(chunk.keys)
        return self._since_link == 1 and chunk.prior < EVERYDAY

    def _has_cue(self, chunk: _Chunk, cues: frozenset[str]) -> bool:
        return not cues.isdisjoint([key.removesuffix("'s") for key in chunk.keys])

    def _is_link(self, chunk: _Chunk) -> bool:
        return not self._cues.cue_links.isdisjoint(chunk.keys) or chunk.text.endswith((":", "="))

    def _address(self, chunk: _Chunk) -> int:
        """A street's name, and the names of places that follow it."""
        secret = self._street(chunk)
        if secret:
            self._address_reach = REACH_BEFORE
        elif self._address_reach > 0:
            secret = int(chunk.could_be_name)
            goes_on = (secret or not chunk.keys) and not chunk.ends_sentence
            self._address_reach = self._address_reach - 1 if goes_on else 0
        return secret

    def _street(self, chunk: _Chunk) -> int:
        cues, earlier = self._cues, self._sentence
        if not earlier:
            return 0
        if not cues.streets_after.isdisjoint(chunk.keys) and (names := self._names_since_number()):
            return names + 1
        if chunk.capitalised and self._follows_street_word():
            return 1
        if not (earlier[0].could_be_name and is_house_number(chunk.text)):
            return 0
        is_compound = earlier[0].text.lower()[1:].endswith(tuple(cues.street_endings))
        return 2 * (is_compound or (len(earlier) > 1 and not cues.streets_before.isdisjoint(earlier[1].keys)))

    def _names_since_number(self) -> int:
        for count, chunk in enumerate(self._sentence):
            if is_house_number(chunk.text):
                return count
            if not (chunk.could_be_name or _PART_OF_STREET.fullmatch(chunk.text)):
                break
        return 0
