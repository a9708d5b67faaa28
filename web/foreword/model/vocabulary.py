"""A model's words: by id, by key and by prefix."""

from bisect import bisect_left
from functools import lru_cache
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
        # Sorting letter by letter spares the first suggestion most of the work.
        self._with_initial = lru_cache(256)(self._sort_initial)
        self.matches = lru_cache(1024)(self._match)

    def _starting_with(self, prefix: str) -> list[str]:
        words = self._with_initial(prefix[0])
        return words[bisect_left(words, prefix) : bisect_left(words, prefix + "\U0010ffff")]

    def _sort_initial(self, initial: str) -> list[str]:
        return sorted([key for key in self.keys[len(RESERVED) :] if key[:1] == initial])

    def _match(self, prefix: str) -> Matches:
        if prefix:
            ids = sorted(map(self.ids.__getitem__, self._starting_with(prefix)))
        else:
            ids = list(range(len(RESERVED), min(len(self.keys), _COMMON_WORDS)))
        return Matches(set(ids) if prefix else None, sorted(ids, key=self._costs.__getitem__))
