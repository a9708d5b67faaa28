"""Choosing the n-grams that do most for ranking, and fitting back-off weights to what is left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword_builder.ngrams.estimation import Estimate, Table
from foreword_builder.ngrams.smoothing import ROUNDING
from foreword_builder.runs import Array

# Below about this probability a word is seldom among the suggestions, so its score matters less.
VISIBLE = 0.01
# A context's bytes, as a multiple of those of one of its followers.
CONTEXT_COST = 1.5
# Words that are never offered still help to tell a slip from a rare word.
UNOFFERED_WORTH = 0.1


class Pruned(NamedTuple):
    """What is kept of a table."""

    ngrams: Array  # their places in the table
    scores: Array
    backoffs: Array  # for each of the table's contexts


def worth(estimate: Estimate) -> list[Array]:
    """For each table, what each n-gram adds for its bytes; negative for one that is never to be listed."""
    values, lower = [], estimate.unigrams
    word_worth = np.where(estimate.offerable, 1, UNOFFERED_WORTH).astype(np.float32)
    for table in estimate.tables:
        scores = table.scores.astype(np.float32)
        value = np.square(np.sqrt(scores) - np.sqrt(lower[table.shorter], dtype=np.float32))
        value *= np.sqrt(scores / (scores + VISIBLE)) * word_worth[table.words]
        value *= table.totals.astype(np.float32)[table.contexts]
        value = np.minimum(value, _context_worth(table, value)[table.contexts])
        value[table.scores == 0] = -1
        values.append(value)
        lower = table.scores
    return values


def prune(estimate: Estimate, kept: Sequence[Array]) -> list[Pruned]:
    """Keep the n-grams at the given places of each table."""
    result: list[Pruned] = []
    for table, ngrams in zip(estimate.tables, kept, strict=True):
        contexts, scores = table.contexts[ngrams], table.scores[ngrams]
        if estimate.method.backoff is not None:
            result.append(Pruned(ngrams, scores, np.full(len(table.tokens), estimate.method.backoff)))
            continue
        lower = _probabilities(estimate, result, table.shorter[ngrams])
        taken, covered = (np.bincount(contexts, each, len(table.tokens)) for each in (scores, lower))
        left, room = 1 - taken, 1 - covered
        # Where the shorter context knows no other word, the listed ones must share everything.
        closed = room < ROUNDING
        scores = scores / np.where(closed, taken, 1)[contexts]
        backoffs = np.where(closed | (left < ROUNDING), 0, left / np.maximum(room, ROUNDING))
        result.append(Pruned(ngrams, scores, backoffs))
    return result


def _probabilities(estimate: Estimate, pruned: Sequence[Pruned], ngrams: Array) -> Array:
    """What the pruned model gives to some n-grams of its highest order so far, kept or not."""
    if not pruned:
        unigrams: Array = estimate.unigrams[ngrams]
        return unigrams
    table, top = estimate.tables[len(pruned) - 1], pruned[-1]
    listed = np.zeros(len(table.words))
    listed[top.ngrams] = top.scores
    probabilities: Array = listed[ngrams]
    missing = probabilities == 0
    dropped = ngrams[missing]
    lower = _probabilities(estimate, pruned[:-1], table.shorter[dropped])
    probabilities[missing] = top.backoffs[table.contexts[dropped]] * lower
    return probabilities


def _context_worth(table: Table, values: Array) -> Array:
    """The best worth per byte that any choice of a context's followers reaches, its own bytes included."""
    best = np.zeros(len(table.tokens), np.float32)
    np.maximum.at(best, table.contexts, values)
    best /= 1 + CONTEXT_COST
    # Each round takes in the followers that beat the average so far; it has all but settled after two.
    for _ in range(2):
        good = np.flatnonzero(values >= best[table.contexts])
        contexts = table.contexts[good]
        sums, sizes = np.bincount(contexts, values[good], len(best)), np.bincount(contexts, None, len(best))
        best = (sums / (sizes + CONTEXT_COST)).astype(np.float32)
    return best
