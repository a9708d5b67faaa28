"""The optional network. It reads a longer context than the n-grams, and says how far to move their scores.

It is trained on top of the tables, so it stores only what they miss. Each block adds to a running vector:
LSTMs carry the context, and layers of experts, of which two run at a time, hold most of the weights.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from math import tanh
from operator import add

from foreword.model.format import UNKNOWN_ID, Weights
from foreword.model.matrix import Matrix, Probe, Rounded
from foreword.model.shape import ACTIVE_EXPERTS, FORGET_BIAS, INPUT_GAIN, Shape
from foreword.model.steps import LONGEST_RUN, NO_MARK, Step
from foreword.tokenizer import MARKS

COMMON_WORDS = 2048

_CACHED_STATES = LONGEST_RUN + 16
_CACHED_READINGS = 768
_CACHED_SHIFTS = 6

Vector = list[float]
Product = tuple[memoryview, float]  # sums, and their unit
Memory = tuple[Rounded, Vector]  # an LSTM's output and cells
Memories = tuple[Memory, ...]


class _Lstm:
    def __init__(self, from_input: Matrix, from_hidden: Matrix, out: Matrix) -> None:
        self.from_input, self._from_hidden, self.out = from_input, from_hidden, out
        self.size = out.width

    def read(self, vector: Vector) -> Product:
        rounded = Rounded(vector, normalise=True)
        return self.from_input.sums(rounded), rounded.unit

    def step(self, reading: Product, hidden: Rounded, cells: Vector) -> Memory:
        # Halved, since the logistic function is (1 + tanh(x / 2)) / 2, which cannot overflow.
        read_unit, held_unit, bias = reading[1] / 2, hidden.unit / 2, FORGET_BIAS / 2
        held = self._from_hidden.sums(hidden)
        terms = zip(reading[0], self.from_input.scales, held, self._from_hidden.scales, strict=True)
        halves = [read_unit * a_scale * a + held_unit * b_scale * b for a, a_scale, b, b_scale in terms]
        input_gate, forget_gate, candidate, output_gate = (
            halves[n * self.size : (n + 1) * self.size] for n in range(4)
        )
        cells = [
            0.5 * ((1.0 + tanh(f + bias)) * cell + (1.0 + tanh(i)) * tanh(g + g))
            for i, f, g, cell in zip(input_gate, forget_gate, candidate, cells, strict=True)
        ]
        outputs = [(0.5 + 0.5 * tanh(o)) * tanh(cell) for o, cell in zip(output_gate, cells, strict=True)]
        return Rounded(outputs), cells


class _Experts:
    def __init__(self, router: Matrix, up: Matrix, down: Matrix) -> None:
        self._router = router
        self._ups, self._downs = up.split(router.height), down.split(router.height)

    def add_to(self, vector: Vector) -> Vector:
        reading = Rounded(vector, normalise=True)
        votes = self._router.times(reading)
        for expert in sorted(range(len(votes)), key=votes.__getitem__)[-ACTIVE_EXPERTS:]:
            up = self._ups[expert]
            gate = (0.5 + 0.5 * tanh(0.5 * votes[expert])) * reading.unit * reading.unit
            terms = zip(up.sums(reading), up.scales, strict=True)
            hidden = [gate * (s * x) * (s * x) if x > 0 else 0.0 for x, s in terms]
            vector = self._downs[expert].add_product(vector, Rounded(hidden))
        return vector


def _embedding(tiers: list[Matrix], word: int) -> tuple[Matrix, int]:
    """A word's tier and row. Tiers narrow as words get rarer; words past the last share UNKNOWN's row."""
    for tier in tiers:
        if word < tier.height:
            return tier, word
        word -= tier.height
    return tiers[0], UNKNOWN_ID


class Shifts:
    """What to add to the n-grams' log probability of each word after one context."""

    def __init__(self, tiers: list[Matrix], common: list[Matrix], query: Vector) -> None:
        self.query = query
        self._tiers, self._common = tiers, common
        self._rounded: dict[int, Rounded] = {}
        self._products: dict[Matrix, Product] = {}

    def product(self, rows: Matrix) -> Product:
        """With some embeddings. Narrow ones meet only the query's first entries."""
        if rows not in self._products:
            if rows.width not in self._rounded:
                self._rounded[rows.width] = Rounded(self.query[: rows.width])
            self._products[rows] = rows.sums(self._rounded[rows.width]), self._rounded[rows.width].unit
        return self._products[rows]

    @cached_property
    def products(self) -> list[tuple[memoryview, float, Matrix]]:
        """Sums, their unit and rows. Most candidates are common words, which are cheaper scored together."""
        return [(*self.product(rows), rows) for rows in self._common]

    @cached_property
    def _probe(self) -> Probe:
        return Probe(self.query)

    def of(self, word: int) -> float:
        row = word
        for sums, unit, rows in self.products:
            if row < rows.height:
                return unit * rows.scales[row] * sums[row]
            row -= rows.height
        return self._probe.times_row(*_embedding(self._tiers, word))


class Network:
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        self.shape = shape = Shape.of(weights)
        matrices = {name: Matrix(each) for name, each in weights.items()}

        def layers(count: int, *parts: str) -> list[list[Matrix]]:
            return [[matrices[f"{part}.{n}"] for part in parts] for n in range(count)]

        self.tiers = [tier for (tier,) in layers(len(shape.tiers), "embedding")]
        more = range(COMMON_WORDS - self.tiers[0].height)
        self.common = [
            self.tiers[0],
            *(tier.select(more[: tier.height]) for tier in self.tiers[1:2] if more),
        ]
        self._marks, self._output = matrices["marks"], matrices["output"]
        self._lstms = [
            _Lstm(*parts) for parts in layers(len(shape.lstms), "from_input", "from_hidden", "out")
        ]
        self._experts = [_Experts(*parts) for parts in layers(len(shape.experts), "router", "up", "down")]
        self._blank: Memories = tuple((Rounded([0.0] * each.size), [0.0] * each.size) for each in self._lstms)
        self._states: dict[tuple[Step, ...], tuple[Memories, Vector]] = {}
        # What the first LSTM reads depends on the step alone, and common words come round again.
        self._first_reading = lru_cache(_CACHED_READINGS)(lambda step: self._lstms[0].read(self._embed(step)))
        # Looking back returns to the last few contexts.
        self.shifts = lru_cache(_CACHED_SHIFTS)(self._shifts)

    def _shifts(self, run: tuple[Step, ...]) -> Shifts:
        """The shifts after a run of steps. Only steps that no recent run began with are computed."""
        memories, vector = self._state(run)
        vector = self._lstms[-1].out.add_product(vector, memories[-1][0])
        for experts in self._experts:
            vector = experts.add_to(vector)
        return Shifts(self.tiers, self.common, self._output.times(Rounded(vector, normalise=True)))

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
        vector = self._embed(step)
        advanced = [self._lstms[0].step(self._first_reading(step), *memories[0])]
        for (below, lstm), memory in zip(pairwise(self._lstms), memories[1:], strict=True):
            vector = below.out.add_product(vector, advanced[-1][0])
            advanced.append(lstm.step(lstm.read(vector), *memory))
        return tuple(advanced), vector

    def _embed(self, step: Step) -> Vector:
        word, *marks = step
        tier, row = _embedding(self.tiers, word)
        vector = tier.row(row) + [0.0] * (self._output.width - tier.width)
        for slot, mark in enumerate(marks):
            if mark != NO_MARK:
                vector = list(map(add, vector, self._marks.row(slot * len(MARKS) + mark)))
        return [INPUT_GAIN * value for value in vector]
