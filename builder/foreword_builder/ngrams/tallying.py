"""Counting every order at once, over a range of contexts.

The counts of a shorter context are sums over the longer ones that end in it. A range holds all there is
of the contexts inside it, which are closed; those at its edges stay open, to be added to the next range's.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from foreword.tokenizer import LINE, RESERVED
from foreword_builder.ngrams.counts import ID_BITS, Level
from foreword_builder.runs import Array, run_starts

_LINE_ID = RESERVED.index(LINE)
_ROW_BITS = 24


class Rows(NamedTuple):
    """N-grams of one order in the order of their contexts; one may have several rows."""

    contexts: Array
    words: Array
    counts: Array  # [group of sources and then continuations, row]

    def take(self, rows: slice | Array) -> "Rows":
        return Rows(self.contexts[rows], self.words[rows], self.counts[:, rows])


def merge(parts: list[Rows]) -> Rows:
    if len(parts) == 1:
        return parts[0]
    rows = Rows(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))
    return rows.take(np.argsort(rows.contexts, kind="stable"))


def settle(
    pending: list[list[Rows]], first: int | None, last: int | None, floor: int, line_starts: bool
) -> tuple[list[Level], list[list[Rows]]]:
    """The closed contexts as levels, and the rows of the open ones. All lists are by order.

    `first` and `last` are the longest contexts at the range's edges, or None where nothing lies beyond.
    """
    levels, still_open = [], []
    from_above: list[Rows] = []
    for order in range(len(pending), 0, -1):
        rows = _sum_duplicates(merge(pending.pop() + from_above))
        start = 0 if first is None else rows.contexts.searchsorted(np.uint64(first), "right")
        end = len(rows.words) if last is None else max(start, rows.contexts.searchsorted(np.uint64(last)))
        still_open.append([rows.take(np.r_[:start, end : len(rows.words)])])
        rows = rows.take(slice(start, end))
        levels.append(_summarise(order, rows, floor if order > 1 else 1, line_starts))

        rows.contexts[:] >>= ID_BITS
        rows.counts[-1] = 1
        from_above = [rows]
        first, last = (None if edge is None else edge >> ID_BITS for edge in (first, last))
    return levels[::-1], still_open[::-1]


def _sum_duplicates(rows: Rows) -> Rows:
    # Sorting plain integers is several times quicker than finding their order, so each carries its row.
    keys = np.cumsum(run_starts(rows.contexts), dtype=np.int64)
    keys <<= ID_BITS
    keys |= rows.words
    keys <<= _ROW_BITS
    keys |= np.arange(len(keys), dtype=np.int32)
    keys.view(np.uint64).sort()
    order = keys & (2**_ROW_BITS - 1)
    keys >>= _ROW_BITS
    starts = np.flatnonzero(run_starts(keys))
    counts = _sums(rows.counts.take(order, axis=1), starts, np.uint32)
    return Rows(rows.contexts[starts], keys[starts].astype(np.uint16), counts)


def _summarise(order: int, rows: Rows, floor: int, line_starts: bool) -> Level:
    tokens = rows.contexts.view(np.uint16).reshape(-1, 4)
    pooled = rows.counts[:-1].sum(axis=0, dtype=np.uint32)
    if order > 1:
        # What stands before a line is another line: it says nothing, and nothing comes after it.
        np.copyto(rows.counts[-1], pooled, where=tokens[:, 0] == _LINE_ID)
    continuations = rows.counts[-1].copy()
    for place in range(int(line_starts), order - 1):
        in_line = tokens[:, place] != _LINE_ID
        pooled *= in_line
        continuations *= in_line

    kept = np.flatnonzero(pooled >= floor)
    opens = np.flatnonzero(run_starts(rows.contexts[kept]))
    contexts = rows.contexts[kept[opens]]
    bounds = np.stack([rows.contexts.searchsorted(contexts, side) for side in ("left", "right")], axis=1)
    # A column of zeros, since `reduceat` takes no bound at the very end.
    totals = np.add.reduceat(np.pad(rows.counts, ((0, 0), (0, 1))), bounds.ravel(), axis=1, dtype=float)[
        :, ::2
    ]
    return Level(
        order,
        contexts,
        sizes=np.diff(opens, append=len(kept)).astype(np.int32),
        totals=totals[:-1].copy(),
        continuation_totals=totals[-1].copy(),
        words=rows.words[kept],
        counts=rows.counts[:-1].take(kept, axis=1),
        continuations=continuations[kept],
        spectrum=_spectrum(pooled),
        continuation_spectrum=_spectrum(continuations),
    )


def _sums(counts: Array, starts: Array, dtype: type) -> Array:
    """The sum of each row from one start to the next. It is right even where the running sum wraps."""
    running = np.zeros((len(counts), counts.shape[1] + 1), dtype)
    np.cumsum(counts, axis=1, dtype=dtype, out=running[:, 1:])
    return np.diff(running.take(np.concatenate([starts, [counts.shape[1]]]), axis=1))


def _spectrum(counts: Array) -> Counter[int]:
    values, times = np.unique(counts[counts > 1], return_counts=True)
    spectrum = Counter(dict(zip(values.tolist(), times.tolist(), strict=True)))
    return spectrum + Counter({1: int(np.count_nonzero(counts == 1))})
