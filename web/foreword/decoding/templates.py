"""Words as swipes, grouped by the keys that they start and end on. A group is made when first needed."""

import re
from collections.abc import Mapping
from itertools import pairwise, product
from math import log
from typing import NamedTuple

from foreword.decoding.index import LAST
from foreword.decoding.shelves import Shelf, Shelves
from foreword.layouts import Layout

# Lengths are compared as ratios once this is added, since short paths vary most.
LENGTH_SLACK = 3.0
_LEARNED_PRIOR = -9.0
_REPEATED_KEY = re.compile(r"(.)(?=\1)")


class Template(NamedTuple):
    word: str
    keys: str  # two or more; a doubled letter is one key
    inner: str  # all but the first and last
    log_length: float
    prior: float


class _Keys(dict[int, str]):
    """A `str.translate` table from letters to the keys that they are on."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self[ord("\n")] = "\n"

    def __missing__(self, code: int) -> str:
        self[code] = self._layout.key_for(chr(code)) or ""
        return self[code]


class Templates(dict[tuple[str, str], list[Template]]):
    """One shelf's words, by first and last key."""

    def __init__(self, shelves: Shelves, shelf: Shelf, centres: Mapping[str, complex]) -> None:
        self._lexicon, self._letters, self._shelf = shelves.lexicon, shelves.slips.letters, shelf
        self._keys = _Keys(shelves.slips.layout)
        self._distances = {(a, b): abs(centres[a] - centres[b]) for a, b in product(centres, repeat=2)}

    def __missing__(self, ends: tuple[str, str]) -> list[Template]:
        index, in_model = self._shelf.index, self._lexicon.in_model
        first, last = (self._letters[ord(key)] or key for key in ends)
        words = list(index.members(index.having[0, first] & index.having[LAST, last]))
        if not self._shelf.by_frequency:
            words = [word for word in words if not in_model(word)]
        routes = _REPEATED_KEY.sub("", "\n".join(words).translate(self._keys)).split("\n")
        self[ends] = [
            self._template(word, keys)
            for word, keys in zip(words, routes, strict=False)
            if (keys[:1], keys[-1:]) == ends
        ]
        return self[ends]

    def _template(self, word: str, keys: str) -> Template:
        length = sum(map(self._distances.__getitem__, pairwise(keys)))
        prior = self._lexicon.prior(word) if self._shelf.by_frequency else _LEARNED_PRIOR
        return Template(word, keys.ljust(2, keys[0]), keys[1:-1], log(length + LENGTH_SLACK), prior)
