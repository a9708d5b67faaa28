"""The engine's network in NumPy, many words at a time, for measures that know their text beforehand.

Vectors are rounded just as `foreword.model.matrix` rounds them, so the suggestions are the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import pairwise
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from foreword.context import WINDOW
from foreword.lexicon import Lexicon
from foreword.model import Model
from foreword.model.format import SCALES, UNKNOWN_ID, Weights
from foreword.model.matrix import LARGEST_PROBE_ENTRY, TINY, rounded_length
from foreword.model.network import COMMON_WORDS, Network, Shifts
from foreword.model.ngrams import log_probs_by_cost
from foreword.model.shape import ACTIVE_EXPERTS, FORGET_BIAS, INPUT_GAIN
from foreword.model.shortlists import Shortlists
from foreword.model.steps import NO_MARK, Step, run_starts, steps_of
from foreword.tokenizer import MARKS, fold, tokenize
from foreword_builder.training.stored import levels_of

Floats = NDArray[np.float64]
Run = tuple[Step, ...]

_MOST_RUNS = 4096  # kept between two calls of `read_ahead`


def _rounded(vectors: Floats, normalise: bool = False) -> tuple[NDArray[np.float32], Floats | float]:
    """Each vector as whole numbers, whose sums are exact in 32 bits, and the worth of one."""
    width = vectors.shape[-1]
    length = rounded_length(width)
    gains = length / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + TINY)
    return np.rint(vectors * gains).astype(np.float32), sqrt(width) / length if normalise else 1 / gains


class _Matrix:
    def __init__(self, weights: Weights) -> None:
        self.levels, self.scales = levels_of(weights), np.take(SCALES, list(weights.scales))
        self.height, self.width = weights.shape

    def times(self, vectors: Floats, normalise: bool = False, rows: slice = slice(None)) -> Floats:
        whole, units = _rounded(vectors[..., : self.width], normalise)
        return units * self.scales[rows] * (whole @ self.levels[rows].T)  # type: ignore[no-any-return]

    def band(self, number: int, bands: int) -> slice:
        return slice(number * self.height // bands, (number + 1) * self.height // bands)


class _Shifts(Shifts):
    def __init__(self, network: "BatchedNetwork", query: Floats, common: Floats) -> None:
        super().__init__(network.tiers, network.common, query.tolist())
        self._network, self.vector, self.common = network, query, common
        self._unit = float(np.abs(query).max() + TINY) / LARGEST_PROBE_ENTRY
        self._entries = np.rint(query / self._unit).astype(np.float32)

    def of(self, word: int) -> float:
        if word < len(self.common):
            return self.common.item(word)
        if word >= self._network.classes:
            return self._unknown
        return self._probed(word)

    @cached_property
    def _unknown(self) -> float:
        return self._probed(UNKNOWN_ID)

    def _probed(self, word: int) -> float:
        network = self._network
        return float(float(network.levels[word].dot(self._entries)) * network.scales.item(word) * self._unit)


class BatchedNetwork(Network):
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        super().__init__(weights)
        self._matrices = {name: _Matrix(each) for name, each in weights.items()}
        self._tiers = tiers = [self._matrices[f"embedding.{n}"] for n in range(len(self.tiers))]
        self.levels = np.concatenate(
            [np.pad(tier.levels, [(0, 0), (0, self.shape.width - tier.width)]) for tier in tiers]
        )
        self.scales, self.classes = np.concatenate([tier.scales for tier in tiers]), self.shape.classes
        self._known: dict[Run, _Shifts] = {}
        self._memories: dict[Run, Floats] = {}  # each LSTM's output and cells, end to end
        self.shifts = self._look_up  # type: ignore[assignment]

    def read_ahead(self, runs: Iterable[Run]) -> None:
        """Work out the shifts after each step of these runs, in place of those that were kept."""
        self._known, self._memories = {}, {(): np.zeros(2 * sum(self.shape.lstms))}
        self._compute(runs)

    def _look_up(self, run: Run) -> Shifts:
        if run not in self._known:
            if not 0 < len(self._known) < _MOST_RUNS:
                self.read_ahead([run])
            else:
                self._compute([run])
        return self._known[run]

    def _compute(self, runs: Iterable[Run]) -> None:
        by_length: dict[int, dict[Run, None]] = defaultdict(dict)
        for run in runs:
            while run not in self._memories:
                by_length[len(run)][run] = None
                run = run[:-1]
        if not by_length:
            return
        batches = [list(by_length[length]) for length in sorted(by_length)]
        vectors = np.concatenate([self._last_steps(batch) for batch in batches])
        for n, (experts, _) in enumerate(self.shape.experts):
            vectors = vectors + self._experts_change(vectors, n, experts)
        queries = self._matrices["output"].times(vectors, normalise=True)
        first, *second = self._tiers[:2]
        more = slice(max(0, COMMON_WORDS - first.height))
        common = np.hstack([first.times(queries), *(tier.times(queries, rows=more) for tier in second)])
        for run, query, shifts in zip(
            (run for batch in batches for run in batch), queries, common, strict=True
        ):
            self._known[run] = _Shifts(self, query, shifts)

    def _last_steps(self, runs: Sequence[Run]) -> Floats:
        """The vector after the LSTMs, for runs whose earlier steps are done."""
        vectors = self._embedded(np.array([run[-1] for run in runs]))
        memories = np.array([self._memories[run[:-1]] for run in runs])
        start = 0
        for n, units in enumerate(self.shape.lstms):
            hidden, cells = memories[:, start : start + units], memories[:, start + units : start + 2 * units]
            gates = self._matrices[f"from_input.{n}"].times(vectors, normalise=True)
            gates += self._matrices[f"from_hidden.{n}"].times(hidden)
            input_gate, forget_gate, candidate, output_gate = gates.reshape(-1, 4, units).swapaxes(0, 1)
            cells[:] = _logistic(forget_gate + FORGET_BIAS) * cells + _logistic(input_gate) * np.tanh(
                candidate
            )
            hidden[:] = _logistic(output_gate) * np.tanh(cells)
            vectors = vectors + self._matrices[f"out.{n}"].times(hidden)
            start += 2 * units
        self._memories.update(zip(runs, memories, strict=True))
        return vectors

    def _embedded(self, steps: NDArray[np.int64]) -> Floats:
        words = np.where(steps[:, 0] < self.classes, steps[:, 0], UNKNOWN_ID)
        vectors, table = self.levels[words] * self.scales[words, None], self._matrices["marks"]
        for slot, marks in enumerate(steps[:, 1:].T):
            rows = slot * len(MARKS) + marks
            vectors += table.levels[rows] * (table.scales[rows] * (marks != NO_MARK))[:, None]
        return INPUT_GAIN * vectors  # type: ignore[no-any-return]

    def _experts_change(self, vectors: Floats, n: int, experts: int) -> Floats:
        router, up, down = (self._matrices[f"{part}.{n}"] for part in ("router", "up", "down"))
        votes = router.times(vectors, normalise=True)
        chosen = votes.argsort(1, kind="stable")[:, -ACTIVE_EXPERTS:]
        change = np.zeros_like(vectors)
        for expert in set(chosen.ravel().tolist()):
            rows = np.flatnonzero((chosen == expert).any(1))
            hidden = np.maximum(up.times(vectors[rows], True, up.band(expert, experts)), 0) ** 2
            hidden *= _logistic(votes[rows, expert, None])
            change[rows] += down.times(hidden, rows=down.band(expert, experts))
        return change


def _logistic(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * values)


class _Shortlists(Shortlists):
    def __init__(self, model: Model, network: BatchedNetwork) -> None:
        super().__init__(model.file, model.vocabulary, network.tiers)
        self._network = network
        self._log_probs = np.take(log_probs_by_cost(model.file.step), list(model.file.unigrams))
        self._rows_matching = lru_cache(4096)(self._gather_rows)
        self._unpacked = lru_cache(256)(_Matrix)

    def next_words(self, shifts: Shifts, limit: int) -> list[int]:
        if not isinstance(shifts, _Shifts):
            return super().next_words(shifts, limit)
        scores = shifts.common + self._log_probs[: len(shifts.common)]
        rank = max(0, len(scores) - limit)
        words = np.flatnonzero(scores >= np.partition(scores, rank)[rank])
        return _best_first(words, scores[words])[:limit]

    def completions(self, prefix: str, shifts: Shifts, limit: int) -> list[int]:
        if not isinstance(shifts, _Shifts) or not self.matching(prefix):
            return super().completions(prefix, shifts, limit)
        words, priors, bands = self._rows_matching(prefix)
        scores = priors + np.concatenate([matrix.times(shifts.vector, rows=rows) for matrix, rows in bands])
        rank = max(0, len(scores) - limit)
        return words[scores >= np.partition(scores, rank)[rank]].tolist()  # type: ignore[no-any-return]

    def _gather_rows(self, prefix: str) -> tuple[NDArray[np.int64], Floats, list[tuple[_Matrix, slice]]]:
        bands = self.matching(prefix)
        words = np.array([word for band, rows in bands for word in band.words[rows]], np.int64)
        return (
            words,
            self._log_probs[words],
            [(self._unpacked(band.embeddings.weights), rows) for band, rows in bands],
        )


def _best_first(words: NDArray[np.int64], scores: Floats) -> list[int]:
    return words[(-scores).argsort(kind="stable")].tolist()  # type: ignore[no-any-return]


class Batching:
    """Lends a model this network for a while."""

    def __init__(self, lexicon: Lexicon) -> None:
        assert lexicon.model.file.network
        self._lexicon, self._network = lexicon, BatchedNetwork(lexicon.model.file.network)
        self._shortlists = _Shortlists(lexicon.model, self._network)

    @contextmanager
    def over(self, lines: Iterable[str]) -> Iterator[None]:
        """Contexts that these lines did not foretell are worked out singly."""
        model = self._lexicon.model
        own = model.network, model.shortlists
        model.network, model.shortlists = self._network, self._shortlists
        try:
            # On products this small, more threads only wait for each other and for the other workers.
            with threadpool_limits(1, "blas"):
                self._network.read_ahead(run for line in lines for run in self._runs(line))
                yield
        finally:
            model.network, model.shortlists = own

    def _runs(self, line: str) -> list[Run]:
        model = self._lexicon.model
        tokens = self._lexicon.screened(list(map(fold, tokenize(line[:WINDOW], model.abbreviations))))
        steps = steps_of([model.vocabulary.ids.get(token, UNKNOWN_ID) for token in tokens])[:-1]
        return [tuple(steps[start:end]) for start, end in pairwise([*run_starts(steps), len(steps)])]
