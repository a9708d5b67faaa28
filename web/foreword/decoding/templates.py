"""Words as swipes, grouped by the keys that they start and end on. A group is made when first needed."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, groupby, pairwise, product
from math import log
from typing import NamedTuple

from foreword.decoding.index import LAST
from foreword.decoding.trace import to_plane
from foreword.decoding.word_indexes import Band, WordIndexes
from foreword.layouts import Layout
from foreword.model.wordlist import LEVEL_STEP

# Lengths are compared as ratios once this is added, since short paths vary most.
LENGTH_SLACK = 3.0
_LEARNED_PRIOR = -9.0
_MOST_LISTED = 150_000
_FIRST_LEVEL = ord("A")
_PRIVATE_USE = 0xE000
_REPEATED_KEY = re.compile(r"(.)(?=\1)")


class Group(NamedTuple):
    """In columns, since objects for each word would take ten times the memory."""

    words: list[str]
    routes: str  # a line for each word: the keys that it passes, a doubled letter counting once
    log_lengths: Sequence[float]
    priors: Sequence[float]


class Routes(dict[int, str]):
    """From letters to the keys that they are on. A route has a character for each key, even for "ng"."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        longest_first = sorted((key for key in layout.centres if len(key) > 1), key=len, reverse=True)
        self._stand_ins = {key: chr(_PRIVATE_USE + number) for number, key in enumerate(longest_first)}
        self.keys_by_step = {self._stand_ins.get(key, key): key for key in layout.centres}
        self.centres = {step: to_plane(layout.centres[key]) for step, key in self.keys_by_step.items()}
        self._distances = {(a, b): abs(p - q) for (a, p), (b, q) in product(self.centres.items(), repeat=2)}
        self.update({ord(step): step for step in ("\n", *self._stand_ins.values())})

    def of(self, words: list[str]) -> list[str]:
        text = "\n".join(words)
        for key, stand_in in self._stand_ins.items():
            text = text.replace(key, stand_in)
        return _REPEATED_KEY.sub("", text.translate(self)).split("\n")

    def group(self, words: list[str], routes: list[str], priors: Iterable[float]) -> Group:
        distance = self._distances.__getitem__
        lengths = [log(sum(map(distance, pairwise(route))) + LENGTH_SLACK) for route in routes]
        return Group(words, "\n".join(routes), array("f", lengths), array("f", priors))

    def __missing__(self, code: int) -> str:
        key = self._layout.key_for(chr(code)) or ""
        self[code] = self._stand_ins.get(key, key)
        return self[code]


class Templates(dict[tuple[str, str], Group]):
    """One band's words, by first and last key."""

    def __init__(self, indexes: WordIndexes, band: Band, routes: Routes) -> None:
        self._lexicon, self._letters, self.band = indexes.lexicon, indexes.slips.letters, band
        self._routes = routes

    def __missing__(self, ends: tuple[str, str]) -> Group:
        index, lexicon = self.band.word_index, self._lexicon
        keys = [self._routes.keys_by_step[end] for end in ends]
        first, last = (
            (key.translate(self._letters) or key)[at] for key, at in zip(keys, (0, -1), strict=True)
        )
        words = list(index.members(index.having[0, first] & index.having[LAST, last]))
        if not self.band.by_frequency:
            words = [word for word in words if word not in lexicon.model.vocabulary.ids]
        routes = self._routes.of(words)
        fits = [(route[:1], route[-1:]) == ends for route in routes]
        words, routes = list(compress(words, fits)), list(compress(routes, fits))
        priors = map(lexicon.prior, words) if self.band.by_frequency else [_LEARNED_PRIOR] * len(words)
        self[ends] = self._routes.group(words, routes, priors)
        return self[ends]


class ListedWords:
    """The words without ids are too many for templates. A pattern finds those whose keys a path passes."""

    def __init__(self, indexes: WordIndexes, routes: Routes) -> None:
        self._lexicon, self._letters, self._routes = indexes.lexicon, indexes.slips.letters, routes
        self.lines = cache(self._lines)

    def along(self, starts: Iterable[str], passed: Sequence[frozenset[str]], ends: Iterable[str]) -> Group:
        """The words that start and end on such keys, and in between take the `passed` ones in order."""
        inner = "".join(f"[{self._class(keys)}']*+" for keys, _ in groupby(passed) if keys)
        pattern = re.compile(f"\n(.{inner})(?<=[{self._class(ends)}]) (.)")
        found = [entry for key in starts for entry in pattern.findall(self.lines(key))]
        words, unknown = [word for word, _ in found], self._lexicon.model.vocabulary.unknown
        priors = [unknown - LEVEL_STEP * (ord(level) - _FIRST_LEVEL) for _, level in found]
        return self._routes.group(words, self._routes.of(words), priors)

    def _spellings(self, keys: Iterable[str]) -> list[str]:
        return self._letters.spellings("".join(map(self._routes.keys_by_step.__getitem__, sorted(keys))))

    def _class(self, keys: Iterable[str]) -> str:
        return re.escape("".join(self._spellings(keys)))

    def _lines(self, key: str) -> str:
        """A line for each word, with a character for its level, since looking that up would be slow."""
        starting_with = self._lexicon.model.vocabulary.listed.starting_with
        entries = (entry for each in self._spellings([key]) for entry in starting_with(each, _MOST_LISTED))
        return "".join([f"\n{word} {chr(_FIRST_LEVEL + level)}" for word, level in entries])
