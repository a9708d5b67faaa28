"""How well a finger's path fits a row of keys.

The path is cut into even steps. Each key of a word claims one step, in order, and the steps in between are
measured against the straight line from key to key. Dynamic programming finds the best such claim.
Points are complex numbers here, which makes the geometry short and quick.
"""

from cmath import phase
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import inf, log, log1p
from operator import add, sub

from foreword.decoding.parameters import SwipeFit
from foreword.layouts import Point

# A row is this many key widths high, as far as a finger's accuracy goes.
ROW_HEIGHT = 1.8

_STEP = 0.5  # key widths
_FEWEST_STEPS, _MOST_STEPS = 10, 64  # a long path says enough in longer steps


def to_plane(point: Point) -> complex:
    return complex(point[0], point[1] * ROW_HEIGHT)


def length_of(path: Sequence[complex]) -> float:
    return sum(abs(after - before) for before, after in pairwise(path))


class Trace:
    """One swipe. Its points are taken to come at a steady rate, so that they crowd where it is slow."""

    def __init__(self, path: Sequence[complex], keys: Mapping[str, complex], fit: SwipeFit) -> None:
        self._fit = fit
        self.length = length_of(path)
        self._keys = keys
        count = min(max(_FEWEST_STEPS, round(self.length / _STEP)), _MOST_STEPS)
        self._step = self.length / count
        self._points, times = _resample(path, count)
        moves = [after - before for before, after in pairwise(self._points)]
        self._headings = [_unit(a + b) for a, b in zip([0j, *moves], [*moves, 0j], strict=True)]
        self._pauses = _pauses(moves, times, fit)
        self._key_costs: dict[str, list[float]] = {}
        self._legs: dict[str, tuple[list[float], list[float]]] = {}
        self._reached: dict[str, list[float]] = {}

    def start_cost(self, key: str) -> float:
        return _miss(abs(self._points[0] - self._keys[key]), self._fit.start_weight, self._fit.start_spread)

    def end_cost(self, key: str) -> float:
        return _miss(abs(self._points[-1] - self._keys[key]), self._fit.end_weight, self._fit.end_spread)

    def key_costs(self, key: str) -> list[float]:
        """For each step, the cost of its being meant for this key."""
        if key not in self._key_costs:
            centre, fit = self._keys[key], self._fit
            self._key_costs[key] = [
                _miss(abs(point - centre), fit.key_weight, fit.key_spread) + fit.per_key - pause
                for point, pause in zip(self._points, self._pauses, strict=True)
            ]
        return self._key_costs[key]

    def keys_near(self, reach: float) -> list[frozenset[str]]:
        """For each step, the keys within reach of it."""
        keys = self._keys.items()
        return [frozenset([key for key, at in keys if abs(point - at) < reach]) for point in self._points]

    def corners(self, least: float, first: int = 0, last: int | None = None) -> list[tuple[int, float]]:
        """The steps that stand at least so far out from a straighter path, and how far (Douglas-Peucker)."""
        last = len(self._points) - 1 if last is None else last
        start, end = self._points[first], self._points[last]
        distances = [(_distance(self._points[step], start, end), step) for step in range(first + 1, last)]
        distance, step = max(distances, default=(0.0, 0))
        if distance < least:
            return []
        return [*self.corners(least, first, step), (step, distance), *self.corners(least, step, last)]

    def cost(self, keys: str) -> float:
        """The cost of this path as a swipe through these keys."""
        keys = keys.ljust(2, keys[0])  # a word on one key starts and ends there
        _, travelled = self._leg(keys[-2:])
        last_leg: float = min(map(sub, self._reach(keys[:-1])[:-1], travelled)) + travelled[-2]
        return last_leg + self.end_cost(keys[-1])

    def _reach(self, keys: str) -> list[float]:
        """For each step, the least cost of having passed these keys, the last of them at that step."""
        if keys not in self._reached:
            if len(keys) == 1:
                costs = [self.start_cost(keys), *[inf] * (len(self._points) - 1)]
            else:
                arriving, travelled = self._leg(keys[-2:])
                leaving = accumulate(map(sub, self._reach(keys[:-1]), travelled), min)
                costs = [inf, *map(add, leaving, arriving)]
            self._reached[keys] = costs
        return self._reached[keys]

    def _leg(self, pair: str) -> tuple[list[float], list[float]]:
        """The running cost of travel between two keys: with arrival at the next step, and without."""
        if pair not in self._legs:
            start, end = self._keys[pair[0]], self._keys[pair[1]]
            length, turn = abs(end - start), _unit(end - start).conjugate() or 1
            scale = (self._fit.stray_spread + self._fit.stray_per_length * length) ** -2
            stray, astray = self._fit.stray_weight * self._step, self._fit.heading_weight * self._step
            travelled, total = [], 0.0
            for point, heading in zip(self._points, self._headings, strict=True):
                offset = (point - start) * turn
                along, across = offset.real, offset.imag
                beyond = along if along < 0 else along - length if along > length else 0.0
                total += stray * log1p((across * across + beyond * beyond) * scale)
                total += astray * (1 - (heading * turn).real)
                travelled.append(total)
            self._legs[pair] = list(map(add, travelled, self.key_costs(pair[1])[1:])), travelled
        return self._legs[pair]


def _miss(distance: float, weight: float, spread: float) -> float:
    return weight * log1p(distance * distance / spread**2)


def _distance(point: complex, start: complex, end: complex) -> float:
    """From the line between the other two."""
    offset = (point - start) * (_unit(end - start).conjugate() or 1)
    return abs(offset - min(max(offset.real, 0.0), abs(end - start)))


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _resample(path: Sequence[complex], steps: int) -> tuple[list[complex], list[float]]:
    """Evenly spaced points from end to end, and when each was passed, counted in points of the path."""
    covered = list(accumulate(map(abs, map(sub, path[1:], path)), initial=0.0))
    points, times, i = [path[0]], [0.0], 0
    for step in range(1, steps):
        wanted = covered[-1] * step / steps
        while i < len(path) - 2 and covered[i + 1] < wanted:
            i += 1
        gap = covered[i + 1] - covered[i]
        share = (wanted - covered[i]) / gap if gap else 0.0
        points.append(path[i] + (path[i + 1] - path[i]) * share)
        times.append(i + share)
    return [*points, path[-1]], [*times, len(path) - 1.0]


def _pauses(moves: list[complex], times: list[float], fit: SwipeFit) -> list[float]:
    """For each step, how much it looks like a key that was meant."""
    spent = [after - before + 1e-9 for before, after in zip(times, times[2:], strict=False)]
    usual = sorted(spent)[len(spent) // 2]
    inner = [
        fit.slowing_weight * min(log(time / usual), 1.5)
        + fit.turning_weight * abs(phase(out * into.conjugate()))
        for time, (into, out) in zip(spent, pairwise(moves), strict=True)
    ]
    return [0.0, *inner, 0.0]
