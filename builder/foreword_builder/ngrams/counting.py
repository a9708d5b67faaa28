"""Counting n-grams by map and reduce, in bounded memory.

Map: each shard's words are sorted by the tokens before them. Reduce: each task tallies one range of
contexts from every shard. The ranges are cut to be equally full, however common a context is.
"""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError
from foreword.model.format import UNKNOWN_ID
from foreword_builder.corpus.options import PRIVACY_FLOOR
from foreword_builder.corpus.store import Corpus, Shard
from foreword_builder.ngrams.counts import ID_BITS, MAX_ORDER, Counts, Level
from foreword_builder.ngrams.tallying import Rows, settle
from foreword_builder.runs import Array, open_run, write_run
from foreword_builder.workers import Workers

WORDS_PER_TASK = 500_000
# Past this many n-grams the minimum count rises, which bounds memory. A model holds far fewer.
MAX_NGRAMS = 12_000_000
# Both limits shrink when more groups of sources than this are counted apart.
_ROOMY_GROUPS = 5
_SAMPLES_PER_TASK = 128


class _Run(NamedTuple):
    path: Path
    group: int


class _Cut(NamedTuple):
    """A place in every run: `share` of the way through the entries of `context`."""

    context: int
    share: float

    def find(self, contexts: Array) -> int:
        start, end = (int(contexts.searchsorted(np.uint64(self.context), side)) for side in ("left", "right"))
        return start + int(self.share * (end - start))


def count(
    corpus: Corpus,
    order: int = MAX_ORDER,
    min_count: int = PRIVACY_FLOOR,
    workers: Workers | None = None,
    groups: Iterable[Iterable[str]] | None = None,
    line_starts: bool = True,
) -> Counts:
    """The n-grams seen `min_count` times in all, counted apart for each source or each group of them.

    Without `line_starts`, those that open with LINE are left out.
    """
    if not 1 <= order <= MAX_ORDER:
        raise ForewordError(f"the order must be from 1 to {MAX_ORDER}")
    workers = workers or Workers(1)
    names = [list(group) for group in groups or ([name] for name in corpus.source_names)]
    group_of = {name: number for number, group in enumerate(names) for name in group}
    shards = [shard for shard in corpus.parts if shard.source in group_of]
    room = min(1, _ROOMY_GROUPS / len(names))
    stride = max(1, int(room * WORDS_PER_TASK / _SAMPLES_PER_TASK))
    with tempfile.TemporaryDirectory(dir=corpus.folder, ignore_cleanup_errors=True) as folder:
        runs = [_Run(Path(folder, shard.path.name), group_of[shard.source]) for shard in shards]
        samples = workers.map("Sorting", partial(_sort_shard, order, stride, Path(folder)), shards)
        ranges = list(pairwise([None, *_cuts(np.sort(np.concatenate(list(samples)))), None]))
        tally = partial(_tally_range, runs, len(names), order, min_count, line_starts)
        results = workers.map("Counting", tally, ranges)

        spill = _Spill(Path(folder))
        pending: list[list[Rows]] = [[] for _ in range(order)]
        for (_, end), (inside, edges) in zip(ranges, results, strict=True):
            pending = [earlier + later for earlier, later in zip(pending, edges, strict=True)]
            closed, pending = settle(pending, None, end and end.context, min_count, line_starts)
            spill.add(closed)
            spill.add(inside)
        workers.release()
        floor = spill.floor_for(room * MAX_NGRAMS, min_count)
        return Counts(names, floor, [spill.level(n, floor if n > 1 else 1) for n in range(1, order + 1)])


class _Spill:
    """The ranges' results, which wait on disk until it is known how many of their n-grams fit in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parts = 0
        self._spectrum: Counter[int] = Counter()

    def add(self, levels: list[Level]) -> None:
        self._parts += 1
        for level in levels:
            with self._file(level.order).open("ab") as file:
                pickle.dump(level, file)
            self._spectrum.update(level.spectrum if level.order > 1 else ())

    def floor_for(self, most: float, floor: int) -> int:
        """The lowest minimum count, from `floor` up, that leaves at most `most` n-grams."""
        for times in sorted(self._spectrum, reverse=True):
            most -= self._spectrum[times]
            if most < 0:
                return max(floor, times + 1)
        return floor

    def level(self, order: int, floor: int) -> Level:
        with self._file(order).open("rb") as file:
            return Level.join([pickle.load(file).at_least(floor) for _ in range(self._parts)])

    def _file(self, order: int) -> Path:
        return self._folder / f"order{order}"


def _sort_shard(order: int, stride: int, folder: Path, shard: Shard) -> Array:
    """Write the shard's run, and return one in `stride` of its contexts."""
    tokens = shard.tokens()
    padded = np.concatenate([np.zeros(MAX_ORDER - 1, "<u2"), tokens])
    # Little-endian ids, read eight bytes at a time, are the keys of their contexts already.
    windows = np.ndarray(len(tokens), "<u8", padded, strides=(2,))
    is_word = tokens >= UNKNOWN_ID
    contexts = windows[is_word] >> ID_BITS * (MAX_ORDER - order)
    contexts = write_run(folder / shard.path.name, contexts, tokens[is_word])
    # Each shard starts at another place, or small ones would all give their lowest context.
    return contexts[shard.number * 997 % stride :: stride].copy()


def _cuts(sample: Array) -> list[_Cut]:
    places = np.arange(_SAMPLES_PER_TASK, len(sample), _SAMPLES_PER_TASK)
    starts, ends = sample.searchsorted(sample[places]), sample.searchsorted(sample[places], "right")
    return list(map(_Cut, sample[places].tolist(), ((places - starts) / (ends - starts)).tolist()))


def _tally_range(
    runs: Sequence[_Run],
    groups: int,
    order: int,
    floor: int,
    line_starts: bool,
    cuts: tuple[_Cut | None, _Cut | None],
) -> tuple[list[Level], list[list[Rows]]]:
    start, end = cuts
    pending: list[list[Rows]] = [[] for _ in range(order)]
    for run in runs:
        contexts, words = open_run(run.path)
        part = slice(start and start.find(contexts), end and end.find(contexts))
        counts = np.zeros((groups + 1, len(words[part])), np.uint32)
        counts[run.group] = 1
        pending[-1].append(Rows(np.array(contexts[part]), np.array(words[part]), counts))
    return settle(pending, start and start.context, end and end.context, floor, line_starts)
