"""What counting yields: for each order, the frequent n-grams and the totals of their contexts.

A context is one 64-bit key of 16-bit ids, the latest token highest. Shifting it right drops its earliest
token, and keys in order are the model's trie in order.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from foreword_builder.runs import Array

ID_BITS = 16
MAX_ORDER = 1 + 64 // ID_BITS


class Level(NamedTuple):
    """The n-grams of one order, sorted by context and then word.

    Totals and spectra take in every n-gram, also those too rare to be listed. An n-gram's continuations
    are the distinct tokens seen before it.
    """

    order: int
    # For each context:
    contexts: Array
    sizes: Array  # its listed n-grams
    totals: Array  # [group of sources, context]
    continuation_totals: Array
    # For each n-gram:
    words: Array
    counts: Array  # [group of sources, n-gram]
    continuations: Array
    # How many distinct n-grams have each count, and each number of continuations:
    spectrum: Counter[int]
    continuation_spectrum: Counter[int]

    @property
    def pooled(self) -> Array:
        """Each n-gram's count over all sources."""
        pooled: Array = self.counts.sum(axis=0, dtype=np.uint32)
        return pooled

    def context_numbers(self) -> Array:
        """For each n-gram, the place of its context."""
        return np.repeat(np.arange(len(self.sizes), dtype=np.int32), self.sizes)

    def ngrams(self) -> Array:
        """A row of ids for each n-gram, in reading order."""
        contexts = np.repeat(self.contexts, self.sizes)
        earlier = [(contexts >> ID_BITS * place).astype(np.uint16) for place in range(self.order - 1)]
        return np.stack([*earlier, self.words], axis=1)

    def at_least(self, floor: int) -> Self:
        """The same without the n-grams seen fewer than `floor` times."""
        kept = np.flatnonzero(self.pooled >= floor)
        if len(kept) == len(self.words):
            return self
        sizes = np.bincount(self.context_numbers()[kept], minlength=len(self.sizes)).astype(np.int32)
        used = np.flatnonzero(sizes)
        return self._replace(
            sizes=sizes[used],
            **{name: getattr(self, name).take(used, axis=-1) for name in _FOR_CONTEXTS},
            **{name: getattr(self, name).take(kept, axis=-1) for name in _FOR_NGRAMS},
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """One level from parts whose contexts follow each other."""
        arrays = {name: np.concatenate([getattr(part, name) for part in parts], axis=-1) for name in _ARRAYS}
        spectra = {name: sum((getattr(part, name) for part in parts), Counter[int]()) for name in _SPECTRA}
        return parts[0]._replace(**arrays, **spectra)  # type: ignore[arg-type]


_FOR_CONTEXTS = ("contexts", "totals", "continuation_totals")
_FOR_NGRAMS = ("words", "counts", "continuations")
_ARRAYS = ("sizes", *_FOR_CONTEXTS, *_FOR_NGRAMS)
_SPECTRA = ("spectrum", "continuation_spectrum")


class Counts(NamedTuple):
    groups: list[list[str]]  # the names of the sources behind each row of counts
    min_count: int  # of the listed n-grams beyond single words
    levels: list[Level]

    @property
    def order(self) -> int:
        return len(self.levels)

    def level(self, order: int) -> Level:
        return self.levels[order - 1]
