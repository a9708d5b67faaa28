"""The company that words keep, which tells a slip from a rare word and a stray from a loanword."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from foreword_builder.corpus.store import Shard
from foreword_builder.runs import Array
from foreword_builder.workers import Workers

# A neighbour is one of the marks and commonest words, or else "any other".
KINDS = 128
# How many words beyond the next-door one are near. That one is not, or "foie" would make "gras" foreign.
_REACH = 2
_PAIR_BITS = 16


class _Questions(NamedTuple):
    profiled: Array  # ids, sorted
    pairs: Array  # keys, sorted
    strange: Array  # by id


class Neighbours:
    """Counts from one pass over the shards, for the words and pairs that were asked about."""

    def __init__(
        self,
        shards: Sequence[Shard],
        words: Iterable[int],
        pairs: Iterable[tuple[int, int]],
        strange: Array,
        workers: Workers,
    ) -> None:
        keys = [first << _PAIR_BITS | second for first, second in pairs]
        self._asked = _Questions(
            np.unique(np.fromiter(words, int)), np.unique(np.array(keys, np.uint32)), strange
        )
        self._profiles = np.zeros((len(self._asked.profiled), 2, KINDS))
        self._pairs = np.zeros(len(self._asked.pairs))
        self._strangers = np.zeros(len(strange))
        for profiles, pair_counts, strangers in workers.map(
            "Vetting words", partial(_look, self._asked), shards
        ):
            self._profiles += profiles
            self._pairs += pair_counts
            self._strangers += strangers

    def pair_count(self, first: int, second: int) -> float:
        return float(self._pairs[self._asked.pairs.searchsorted(np.uint32(first << _PAIR_BITS | second))])

    def strange_company(self) -> Array:
        """For each id, how many of its occurrences' worth of nearby words were strange."""
        return self._strangers / (2 * _REACH)

    def likeness(self, word: int, other: int) -> float:
        """From 0 to 1: the overlap of two words' neighbours, on the side where it is smaller."""
        one, two = self._profiles[self._asked.profiled.searchsorted([word, other])]
        overlap = np.sqrt(one * two).sum(axis=1) / np.sqrt(np.maximum(one.sum(axis=1) * two.sum(axis=1), 1))
        return float(overlap.min())


def _look(asked: _Questions, shard: Shard) -> tuple[Array, Array, Array]:
    tokens = np.pad(shard.tokens(), 1)
    size = len(asked.strange)

    places = np.flatnonzero(_is_among(asked.profiled, size)[tokens])
    rows = np.zeros(size, np.int32)
    rows[asked.profiled] = np.arange(len(asked.profiled)) * KINDS
    cells, kinds = rows[tokens[places]], np.minimum(tokens, KINDS - 1)
    sides = [
        np.bincount(cells + kinds[places + side], minlength=len(asked.profiled) * KINDS) for side in (-1, 1)
    ]
    profiles = np.stack([side.reshape(-1, KINDS) for side in sides], axis=1).astype(np.uint32)

    pairs = np.sort(tokens[:-1].astype(np.uint32) << _PAIR_BITS | tokens[1:])
    pair_counts = pairs.searchsorted(asked.pairs, "right") - pairs.searchsorted(asked.pairs)

    return profiles, pair_counts, np.bincount(_near_strangers(tokens, asked.strange), minlength=size)


def _near_strangers(tokens: Array, strange: Array) -> Array:
    """The tokens a little way from a strange word, with no mark or common word between.

    A list of drugs or dishes is full of strange words too, but it has commas and "and" between them.
    """
    nearby = []
    for direction in (-1, 1):
        places = np.flatnonzero(strange[tokens]) + direction
        for _ in range(_REACH):
            places = places[strange[tokens[places]] | (tokens[places] >= KINDS)] + direction
            nearby.append(tokens[places])
    return np.concatenate(nearby)


def _is_among(ids: Array, size: int) -> Array:
    among = np.zeros(size, bool)
    among[ids] = True
    return among
