"""The optional network. It reads a longer context than the n-grams, and says how far to move their scores.

It is trained on top of the tables, so it stores only what they miss. Each block adds to a running vector:
LSTMs carry the context, and layers of experts, of which two run at a time, hold most of the weights.
"""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import count, takewhile
from math import tanh
from operator import add

from foreword.model.format import UNKNOWN_ID, Weights, require
from foreword.model.matrix import Matrix, dot, normalised
from foreword.model.steps import LONGEST_RUN, MARKS_PER_STEP, Step
from foreword.tokenizer import MARKS

ACTIVE_EXPERTS = 2
# One table of embeddings serves for reading and for scoring; reading needs them larger.
INPUT_GAIN = 8.0
# Added to an LSTM's forget gate, so that cells keep what they hold until trained otherwise.
KEEP_BIAS = 1.5

_WIDEST = 2048
_CACHED_STATES = 2 * LONGEST_RUN

Vector = list[float]
Memories = tuple[tuple[Vector, Vector], ...]  # each LSTM's output and cells


class _Lstm:
    def __init__(self, from_input: Matrix, from_hidden: Matrix, out: Matrix) -> None:
        self._from_input, self._from_hidden, self.out = from_input, from_hidden, out
        self.size = out.width

    def step(self, vector: Vector, hidden: Vector, cells: Vector) -> tuple[Vector, Vector]:
        sums = list(map(add, self._from_input.times(normalised(vector)), self._from_hidden.times(hidden)))
        admit, keep, news, emit = (sums[n * self.size : (n + 1) * self.size] for n in range(4))
        # The logistic function is (1 + tanh(x / 2)) / 2, which cannot overflow.
        cells = [
            0.5 * ((1.0 + tanh(0.5 * (k + KEEP_BIAS))) * cell + (1.0 + tanh(0.5 * a)) * tanh(new))
            for a, k, new, cell in zip(admit, keep, news, cells, strict=True)
        ]
        return [(0.5 + 0.5 * tanh(0.5 * e)) * tanh(cell) for e, cell in zip(emit, cells, strict=True)], cells


class _Experts:
    def __init__(self, router: Matrix, up: Matrix, down: Matrix) -> None:
        self._router = router
        self._ups, self._downs = up.split(router.height), down.split(router.height)

    def add_to(self, vector: Vector) -> Vector:
        reading = normalised(vector)
        votes = self._router.times(reading)
        for expert in nlargest(ACTIVE_EXPERTS, range(len(votes)), key=votes.__getitem__):
            gate = 0.5 + 0.5 * tanh(0.5 * votes[expert])
            hidden = [gate * x * x if x > 0.0 else 0.0 for x in self._ups[expert].times(reading)]
            vector = list(map(add, vector, self._downs[expert].times(hidden)))
        return vector


class _Embeddings:
    """Tiers of consecutive ids, narrower as words get rarer. Words past the last share UNKNOWN's row."""

    def __init__(self, tiers: list[Matrix]) -> None:
        self.tiers = tiers

    def row(self, word: int) -> tuple[float, Sequence[int]]:
        for tier in self.tiers:
            if word < tier.height:
                return tier.row(word)
            word -= tier.height
        return self.tiers[0].row(UNKNOWN_ID)


class Shifts(dict[int, float]):
    """By word id, what to add to the n-grams' log probability after one context."""

    def __init__(self, embeddings: _Embeddings, query: Vector) -> None:
        self._embeddings = embeddings
        self._queries = {tier.width: query[: tier.width] for tier in embeddings.tiers}
        # Most candidates are common words, and scoring their whole tier at once is cheaper.
        self._common, self._unit = embeddings.tiers[0].sums(query)
        self._scales = embeddings.tiers[0].scales

    def __missing__(self, word: int) -> float:
        if word < len(self._scales):
            shift = self._common[word] * self._scales[word] * self._unit
        else:
            scale, weights = self._embeddings.row(word)
            shift = scale * dot(weights, self._queries[len(weights)])
        self[word] = shift
        return shift


class Network:
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        _check_shapes(weights)
        matrices = {name: Matrix(each) for name, each in weights.items()}

        def layers(*parts: str) -> list[list[Matrix]]:
            return [[matrices[f"{part}.{n}"] for part in parts] for n in _numbers(weights, parts[0])]

        self._embeddings = _Embeddings([tier for (tier,) in layers("embedding")])
        self._marks, self._output = matrices["marks"], matrices["output"]
        self._lstms = [_Lstm(*parts) for parts in layers("from_input", "from_hidden", "out")]
        self._experts = [_Experts(*parts) for parts in layers("router", "up", "down")]
        self._blank: Memories = tuple(([0.0] * lstm.size,) * 2 for lstm in self._lstms)  # type: ignore[misc]
        self._states: dict[tuple[Step, ...], tuple[Memories, Vector]] = {}
        self._latest: tuple[tuple[Step, ...], Shifts] | None = None

    def shifts(self, run: tuple[Step, ...]) -> Shifts:
        """The shifts after a run of steps. Only steps that no recent run began with are computed."""
        if not self._latest or self._latest[0] != run:
            memories, vector = self._state(run)
            vector = list(map(add, vector, self._lstms[-1].out.times(memories[-1][0])))
            for experts in self._experts:
                vector = experts.add_to(vector)
            self._latest = run, Shifts(self._embeddings, self._output.times(normalised(vector)))
        return self._latest[1]

    def _state(self, run: tuple[Step, ...]) -> tuple[Memories, Vector]:
        state = self._states.pop(run, None)
        if state is None:
            state = self._advance(self._state(run[:-1])[0] if len(run) > 1 else self._blank, run[-1])
            if len(self._states) >= _CACHED_STATES:
                del self._states[next(iter(self._states))]
        self._states[run] = state
        return state

    def _advance(self, memories: Memories, step: Step) -> tuple[Memories, Vector]:
        """The LSTMs' memories after a step, and the last one's input. A replay needs no more than this."""
        vector = self._read(step)
        advanced = []
        for lstm, memory in zip(self._lstms, memories, strict=True):
            advanced.append(lstm.step(vector, *memory))
            if lstm is not self._lstms[-1]:
                vector = list(map(add, vector, lstm.out.times(advanced[-1][0])))
        return tuple(advanced), vector

    def _read(self, step: Step) -> Vector:
        word, *marks = step
        rows = [self._marks.row(slot * len(MARKS) + mark) for slot, mark in enumerate(marks) if mark]
        scale, weights = self._embeddings.row(word)
        vector = [INPUT_GAIN * scale * weight for weight in weights]
        vector += [0.0] * (self._output.width - len(vector))
        for scale, weights in rows:
            vector = [x + INPUT_GAIN * scale * weight for x, weight in zip(vector, weights, strict=True)]
        return vector


def _numbers(weights: Mapping[str, Weights], part: str) -> list[int]:
    return list(takewhile(lambda n: f"{part}.{n}" in weights, count()))


def _check_shapes(weights: Mapping[str, Weights]) -> None:
    fault = "its network's parts do not fit together"
    require(
        all(each.scales and len(each.nibbles) % len(each.scales) == 0 for each in weights.values()), fault
    )
    shapes = {name: each.shape for name, each in weights.items()}
    require(all(0 < width <= _WIDEST for _, width in shapes.values()), fault)
    common, width = shapes.get("embedding.0", (0, 0))
    expected = {"marks": (MARKS_PER_STEP * len(MARKS), width), "output": (width, width)}
    for n in _numbers(weights, "embedding"):
        height, tier_width = shapes[f"embedding.{n}"]
        expected[f"embedding.{n}"] = height, min(tier_width, width)
    for n in _numbers(weights, "out"):
        size = shapes[f"out.{n}"][1]
        expected[f"from_input.{n}"], expected[f"from_hidden.{n}"] = (4 * size, width), (4 * size, size)
        expected[f"out.{n}"] = width, size
    for n in _numbers(weights, "router"):
        experts, size = shapes[f"router.{n}"][0], shapes.get(f"down.{n}", (0, 0))[1]
        expected[f"up.{n}"], expected[f"down.{n}"] = (experts * size, width), (experts * width, size)
        expected[f"router.{n}"] = experts, width
    require(shapes == expected and common > UNKNOWN_ID and "out.0" in shapes, fault)
