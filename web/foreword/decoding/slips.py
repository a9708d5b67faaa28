"""The error model: what it costs to have typed one thing while meaning another.

Costs are by kind of slip and the letters beside it, never by word. A layout supplies what depends on the
language: which keys are neighbours, which letters are vowels, and which spellings sound alike.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import count, permutations
from math import dist, inf
from typing import NamedTuple

from foreword.decoding.confusions import Confusions
from foreword.decoding.index import Letters
from foreword.decoding.parameters import Parameters
from foreword.layouts import Layout, Point, Tap, Taps

_NEIGHBOUR_DISTANCE = 1.45
# A tap that costs more than this for its own letter says nothing about it.
_WILD_TAP = 18.0
# The mean cost of a tap's distance from the key that it lands on, at the usual spread.
_USUAL_MISS = 0.7
# The most that confusion counts take off a slip's cost.
_MOST_DISCOUNT = 2.5

Move = tuple[float, int, int]  # a cost, and the next positions in the typed word and the meant one


class Respelling(NamedTuple):
    typed: str
    meant: str
    shared: int  # letters in common at the start


class Slips:
    """The costs that follow from a layout."""

    def __init__(self, layout: Layout, parameters: Parameters, confusions: str = "") -> None:
        self.costs, self.spaces, self.touch = parameters.slips, parameters.spaces, parameters.touch
        self.cheapest_edit = min(
            self.costs.double_typed_once, self.costs.missed_vowel, self.costs.consonant_doubled
        )
        self.layout = layout
        self._confusions = confusions
        self.letters = Letters(layout)
        self.vowels = frozenset(layout.data["vowels"])
        # The space bar lies under the last row, but for the keys at its left end.
        last_row = layout.data["rows"][-1]["keys"]
        self.above_space = frozenset(last_row[len(last_row) // 4 :])
        self._substitutes: dict[str, dict[str, float]] = {}

    def are_neighbours(self, one: str, other: str) -> bool:
        return other in self._around.get(one, ())

    @cached_property
    def confusions(self) -> Confusions:
        return Confusions(self._confusions, self.costs)

    @cached_property
    def _around(self) -> dict[str, list[str]]:
        """For each key, itself and its neighbours."""
        centres = self.layout.centres
        letters = [key for key in centres if len(key) == 1]
        return {
            key: [other for other in letters if dist(centre, centres[other]) < _NEIGHBOUR_DISTANCE]
            for key, centre in centres.items()
        }

    def substitutes(self, typed: str) -> dict[str, float]:
        """The letters that a typed one stands for more readily than for any other."""
        if typed not in self._substitutes:
            costs = dict.fromkeys(self._around.get(typed, ()), self.costs.neighbouring_key)
            if typed in self.vowels:
                costs |= dict.fromkeys(self.vowels, self.costs.wrong_vowel)
            self._substitutes[typed] = costs
        return self._substitutes[typed]

    @cached_property
    def respellings(self) -> dict[tuple[str, str], list[Respelling]]:
        """By the first letters in which the two spellings differ; "" where one of them has ended."""
        found: dict[tuple[str, str], list[Respelling]] = {}
        for group in self.layout.data["sounds"]:
            for typed, meant in permutations(dict.fromkeys(group), 2):
                shared = next(i for i in count() if typed[i : i + 1] != meant[i : i + 1])
                differing = typed[shared : shared + 1], meant[shared : shared + 1]
                found.setdefault(differing, []).append(Respelling(typed, meant, shared))
        return found

    def respelled(self, word: str) -> list[str]:
        """The word with one spelling replaced by a like-sounding one that is more than an edit from it."""
        return [
            word[:at] + meant + word[at + len(typed) :]
            for typed, meant in self._far_spellings
            if (at := word.rfind(typed)) >= 0
        ]

    @cached_property
    def _far_spellings(self) -> list[tuple[str, str]]:
        return [
            (typed, meant)
            for group in self.layout.data["sounds"]
            for typed, meant in permutations(group, 2)
            if len(set(typed) ^ set(meant)) > 2
        ]

    def tap_costs(self, letter: str, tap: Tap | None) -> dict[str, float]:
        """How much worse than the letter's own key each key nearby explains a tap."""
        centres = self.layout.centres
        if tap is None or letter not in centres or not (own := self.miss(tap, centres[letter])) < _WILD_TAP:
            return {}
        costs = ((key, self.miss(tap, centres[key]) - own) for key in self._around.get(letter, ()))
        return {key: max(cost, 0.0) for key, cost in costs if cost < self.costs.neighbouring_key}

    def miss(self, tap: Tap, centre: Point) -> float:
        """The cost of a tap's distance from a key's centre."""
        x, y = (tap[0] - centre[0]) / self.touch.spread_x, (tap[1] - centre[1]) / self.touch.spread_y
        return (x * x + y * y) / (2 * tap[2] * tap[2] if len(tap) > 2 else 2)


class Typed:
    """A folded word as it was typed, with a tap or None for each letter."""

    def __init__(self, slips: Slips, word: str, taps: Taps = ()) -> None:
        self.word = word
        self._slips = slips
        self.taps = taps
        self._near_taps: list[dict[str, float]] = [{}] * len(word)
        # For the index: the bare letters that each position may stand for without an edit.
        self.positions: Sequence[str] = word.translate(slips.letters)
        if taps:
            self._near_taps = list(map(slips.tap_costs, word, taps))
            reach = slips.touch.near_tap + slips.touch.reach_of_poor_aim * (1 - self.aim)
            self.positions = [
                ("".join([key for key in near if near[key] < reach]) or letter).translate(slips.letters)
                for letter, near in zip(word, self._near_taps, strict=True)
                if slips.letters[ord(letter)]
            ]
        self.tapped = any(self._near_taps)

    @cached_property
    def aim(self) -> float:
        """From 1 for taps dead in the centres of their keys to 0 for a thumb's usual spread, or no taps."""
        centres = self._slips.layout.centres
        misses = [
            self._slips.miss(tap, centres[letter])
            for letter, tap, near in zip(self.word, self.taps, self._near_taps, strict=False)
            if tap and near
        ]
        return max(0.0, 1 - sum(misses) / len(misses) / _USUAL_MISS) if misses else 0.0

    def as_space(self, at: int) -> float:
        """The cost of a letter's having been meant for the space bar."""
        return (
            self._slips.spaces.letter_for_space + self._slips.touch.extra_with_good_aim * self.aim
            if self.word[at] in self._slips.above_space
            else inf
        )

    def cost(self, meant: str, edits: int, limit: float, unfinished: float = inf) -> float:
        """The cheapest way to have typed this for `meant`, or for its start at the cost `unfinished`.

        Infinite where that takes more than `edits` edits, or costs `limit` or more. Near taps and marks left
        out are not edits.
        """
        cost = self._cost_from(0, 0, meant, edits, limit, unfinished)
        if edits > 1 and len(meant) == len(self.word) and sorted(meant) == sorted(self.word):
            cost = min(cost, self._slips.costs.reordered)
        return cost if cost < limit else inf

    def _cost_from(self, i: int, j: int, meant: str, edits: int, limit: float, unfinished: float) -> float:
        typed = self.word
        while i < len(typed) and j < len(meant) and typed[i] == meant[j]:
            i += 1
            j += 1
        if i == len(typed) and j == len(meant):
            return 0.0
        best = unfinished if i == len(typed) else inf
        limit = min(limit, best)
        for cost, next_i, next_j in self._near_misses(i, j, meant):
            if cost < limit:
                cost += self._cost_from(next_i, next_j, meant, edits, limit - cost, unfinished)
                if cost < limit:
                    best = limit = cost
        if not edits or limit <= self._slips.cheapest_edit:
            return best
        return min(best, self._cost_with_edit(i, j, meant, edits, limit, unfinished))

    def _cost_with_edit(
        self, i: int, j: int, meant: str, edits: int, limit: float, unfinished: float
    ) -> float:
        typed, cheapest, best = self.word, self._slips.cheapest_edit, inf
        # The counts are of physical keys, and would make slips win over taps beside a key.
        confusions = None if self.tapped else self._slips.confusions
        for usual, next_i, next_j in self.edits(i, j, meant):
            # Few edits lead to the word's end, so the counts are looked up only for those.
            cost = max(usual - _MOST_DISCOUNT, cheapest) if confusions else usual
            if cost < limit:
                rest = self._cost_from(next_i, next_j, meant, edits - 1, limit - cost, unfinished)
                if confusions and cost + rest < limit:
                    cost = max(cost, confusions.cost(usual, meant, j, next_j, typed[i:next_i]))
                if cost + rest < limit:
                    best = limit = cost + rest
        return best

    def _near_misses(self, i: int, j: int, meant: str) -> Sequence[Move]:
        """The ways past a difference at typed[i] and meant[j] that the index does not count as edits."""
        costs = self._slips.costs
        letters, got, wanted = self._slips.letters, self.word[i : i + 1], meant[j : j + 1]
        bare = wanted and letters[ord(wanted)]
        if wanted and not bare:
            return ((costs.mark_left_out, i, j + 1),)
        if not got:
            return ()
        near = self._near_taps[i]
        if wanted in near:
            return ((near[wanted], i + 1, j + 1),)
        if bare == got or bare in near:
            return ((costs.mark_left_out + near.get(bare, 0.0), i + 1, j + 1),)
        if not letters[ord(got)]:
            return ((costs.wrong_mark, i + 1, j),)
        return ((costs.wrong_mark, i + 1, j + 1),) if letters[ord(got)] == bare else ()

    def edits(self, i: int, j: int, meant: str) -> list[Move]:
        """The slips that may explain a difference at typed[i] and meant[j]."""
        slips, got, wanted = self._slips, self.word[i : i + 1], meant[j : j + 1]
        costs = slips.costs
        first = 0.0 if i and j else costs.at_first_letter
        moves = []
        if got and wanted:
            if meant.startswith(got, j + 1) and self.word.startswith(wanted, i + 1):
                moves.append((costs.swapped, i + 2, j + 2))
            moves.append((slips.substitutes(got).get(wanted, costs.wrong_letter) + first, i + 1, j + 1))
        if wanted:
            missed = costs.missed_vowel if wanted in slips.vowels else costs.missed_letter
            moves.append(
                (costs.double_typed_once if j and meant[j - 1] == wanted else missed + first, i, j + 1)
            )
        if got:
            moves.append((self._extra_costs[i] + first, i + 1, j))
        for differing in ((got, wanted), (got, ""), ("", wanted)):
            for written, sounded, shared in slips.respellings.get(differing, ()):
                if self.word.startswith(written, i - shared) and meant.startswith(sounded, j - shared):
                    moves.append((costs.sounds_alike, i - shared + len(written), j - shared + len(sounded)))
        return moves

    @cached_property
    def _extra_costs(self) -> list[float]:
        slips, costs, extra = self._slips, self._slips.costs, []
        care = self._slips.touch.extra_with_good_aim * self.aim
        for previous, letter, following in zip(f" {self.word}", self.word, f"{self.word[1:]} ", strict=False):
            if letter in slips.vowels:
                extra.append((costs.extra_letter if letter == previous else costs.extra_vowel) + care)
            elif letter == previous:
                extra.append(costs.consonant_doubled)
            elif slips.are_neighbours(letter, previous) or slips.are_neighbours(letter, following):
                extra.append(costs.extra_neighbour + care)
            else:
                extra.append(costs.extra_letter + care)
        return extra
