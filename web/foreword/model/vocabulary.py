"""A model's words: by id, by key and by prefix."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from typing import NamedTuple

from foreword.model.format import ModelFile
from foreword.tokenizer import RESERVED, fold

# Ids follow frequency, so the likeliest words of all are among the first few.
_COMMON_WORDS = 2048


class Matches(NamedTuple):
    """The words that start with a prefix."""

    ids: set[int] | None  # None for the empty prefix: every word
    ranked: list[int]  # the likeliest first, out of context


class Vocabulary:
    def __init__(self, model: ModelFile) -> None:
        self.forms = model.words
        self.keys = fold("\n".join(model.words)).split("\n")
        self.ids = dict(zip(self.keys, range(len(self.keys)), strict=True))
        self._costs = model.unigrams
        self.matches = lru_cache(1024)(self._match)

    @cached_property
    def alphabetical(self) -> list[str]:
        return sorted(self.keys[len(RESERVED) :])

    def starting_with(self, prefix: str) -> list[str]:
        words = self.alphabetical
        return words[bisect_left(words, prefix) : bisect_left(words, prefix + "\U0010ffff")]

    def _match(self, prefix: str) -> Matches:
        if prefix:
            ids = sorted(map(self.ids.__getitem__, self.starting_with(prefix)))
        else:
            ids = list(range(len(RESERVED), min(len(self.keys), _COMMON_WORDS)))
        return Matches(set(ids) if prefix else None, sorted(ids, key=self._costs.__getitem__))
