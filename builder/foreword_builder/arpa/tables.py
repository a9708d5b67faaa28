"""An ARPA file's n-grams as a model's tables."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foreword.model.format import NEUTRAL_BACKOFF, NEVER, UNKNOWN_ID, Level
from foreword_builder.arpa import LN_10, ZERO
from foreword_builder.arpa.reading import Ngrams
from foreword_builder.ngrams.counts import ID_BITS
from foreword_builder.ngrams.packing import column, gaps
from foreword_builder.runs import Array

_WITHOUT_FOLLOWERS = 1e-6  # the weight of a context that has only a back-off


class _Table(NamedTuple):
    """The contexts of one length, in the model's ids. Logarithms are to base 10."""

    contexts: Array  # a row of ids for each
    backoffs: Array
    # For each n-gram:
    owners: Array  # its context's place
    words: Array
    log_probs: Array


def make_levels(orders: Sequence[Ngrams], ids: Array, step: float) -> list[Level]:
    """`ids` gives the model's id for each of the file's words, or -1 for one that it cannot hold."""
    tables = [_table(shorter, longer, ids) for shorter, longer in pairwise(orders)]
    levels, keys = [], list[Array]()
    # Of each context: the sum of the back-off penalties down to single words, in steps, and the same rounded.
    exact, rounded = np.zeros(1), np.zeros(1)
    for depth, table in enumerate(tables, 1):
        needed = np.concatenate([each.contexts[:, -depth:] for each in tables[depth - 1 :]])
        if not len(needed):
            break
        keys.append(np.unique(_keys(needed, keys)))
        parents, places = keys[-1] >> ID_BITS, keys[-1].searchsorted(_keys(table.contexts, keys[:-1]))
        penalties, is_closed = np.zeros(len(parents)), np.zeros(len(parents), bool)
        is_closed[places] = table.backoffs < ZERO + 1
        penalties[places] = np.where(is_closed[places], 0, -table.backoffs * LN_10 / step)
        penalties = np.clip(penalties, 1 - NEUTRAL_BACKOFF, NEVER - 2 - NEUTRAL_BACKOFF)
        # Rounding the sums, and not each weight, keeps every score within one step however far it backs off.
        children, exact = np.bincount(parents, minlength=len(exact)), exact[parents] + penalties
        stored = np.rint(exact) - rounded[parents]
        rounded = rounded[parents] + stored

        ngrams, same = np.unique(places[table.owners] << ID_BITS | table.words, return_inverse=True)
        owners, probabilities = ngrams >> ID_BITS, np.bincount(same, 10**table.log_probs, len(ngrams))
        costs = np.rint(-np.log(probabilities) / step - exact[owners]) + rounded[owners]
        levels.append(
            Level(
                children=column(children),
                tokens=gaps(keys[-1].astype(np.uint16), parents),
                backoffs=np.where(is_closed, NEVER, stored + NEUTRAL_BACKOFF).astype(np.uint8).tobytes(),
                sizes=column(np.bincount(owners, minlength=len(parents))),
                words=gaps(ngrams.astype(np.uint16), owners),
                costs=np.clip(costs, 0, NEVER - 1).astype(np.uint8).tobytes(),
            )
        )
    return levels


def _table(shorter: Ngrams, longer: Ngrams, ids: Array) -> _Table:
    """Contexts that differ only in case are mixed, each in proportion to its number of followers."""
    rows = np.concatenate([shorter.tokens, longer.tokens[:, :-1]])
    firsts, numbers = _distinct(rows)
    contexts, owners = ids[rows[firsts]], numbers[len(shorter.tokens) :]
    backoffs = np.zeros(len(firsts))
    backoffs[numbers[: len(shorter.tokens)]] = shorter.backoffs
    sizes = np.bincount(owners, minlength=len(firsts))

    usable = np.flatnonzero((contexts >= 0).all(axis=1) & ((sizes > 0) | (backoffs != 0)))
    merged, folded = _distinct(contexts[usable])
    places, shares = np.full(len(firsts), -1), np.zeros(len(firsts))
    weights = np.maximum(sizes[usable], _WITHOUT_FOLLOWERS)
    places[usable], shares[usable] = folded, weights / np.bincount(folded, weights)[folded]
    mixed_backoffs = np.log10(np.bincount(folded, shares[usable] * 10 ** backoffs[usable], len(merged)))

    words = ids[longer.tokens[:, -1]]
    kept = (places[owners] >= 0) & (words >= UNKNOWN_ID)
    log_probs = longer.log_probs[kept] + np.log10(shares[owners[kept]])
    return _Table(contexts[usable[merged]], mixed_backoffs, places[owners[kept]], words[kept], log_probs)


def _distinct(rows: Array) -> tuple[Array, Array]:
    """Where each distinct row first stands, and the number of every row among those."""
    firsts = numbers = np.zeros(len(rows), np.int64)
    for each in rows.T:
        _, firsts, numbers = np.unique(numbers << 32 | each, return_index=True, return_inverse=True)
    return firsts, numbers


def _keys(contexts: Array, shorter_keys: Sequence[Array]) -> Array:
    """A context's key is its parent's place in the level before, and then its earliest token."""
    parents = np.zeros(len(contexts), np.int64)
    for depth, keys in enumerate(shorter_keys, 1):
        parents = keys.searchsorted(parents << ID_BITS | contexts[:, -depth])
    found: Array = parents << ID_BITS | contexts[:, 0]
    return found
