"""The words for a swipe: a rough fit picks a shortlist, and the full fit and the context rank it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import product
from math import inf, log

from foreword.context import Context, Scored
from foreword.decoding.templates import LENGTH_SLACK, Group, ListedWords, Routes, Templates
from foreword.decoding.trace import Trace, length_of, to_plane
from foreword.decoding.word_indexes import WordIndexes
from foreword.frequency import UNCOMMON
from foreword.layouts import Point

# No word's path is longer than this many key widths.
_LONGEST_PATH = 250.0
# The most that a word's first and last keys may cost together. Rare words must fit better.
_ENDS_OF_COMMON, _ENDS_OF_RARE, _END_OF_LISTED = 14.0, 10.0, 5.0
# How many words pass each stage: by their keys, by the keys' order, and by the context.
_BY_KEYS, _BY_ORDER, _BY_CONTEXT, _LISTED = 600, 150, 36, 10
_WORST_LENGTH = 12.0
# A key within this many key widths of the path is passed, and explains a corner there.
_REACH = 1.6
# A corner that none of a word's keys explains costs this much for each key width that it stands out.
_LEAST_CORNER, _CORNER_COST, _WORST_CORNER = 0.8, 2.0, 5.0
_KEY_OUT_OF_ORDER = 4.0
# How much better than the best word's a listed word's fit may well be.
_BETTER_FIT = 1.0

RoughFit = tuple[float, str, str, float]  # a score, the word, its route and its prior


class Swipes:
    def __init__(self, indexes: WordIndexes) -> None:
        self._indexes = indexes
        self._fit = indexes.parameters.swipe
        self._routes = Routes(indexes.slips.layout)
        self._keys = self._routes.centres
        self._templates: list[Templates] = []
        self._listed = ListedWords(indexes, self._routes)

    def readings(self, context: Context, points: Sequence[Point], k: int) -> list[Scored]:
        """The best `k` words that may be offered; none for a path that is nowhere near the keys."""
        path = list(map(to_plane, points))
        if len(path) < 2 or not length_of(path) <= _LONGEST_PATH:
            return []
        trace = Trace(path, self._keys, self._fit)
        passed = trace.keys_near(_REACH)
        scored = self._scored(context, trace, passed, self._by_ends(trace), max(k, _BY_CONTEXT))
        if all(each.log_prob < self._indexes.listed_ceiling + _BETTER_FIT for each in scored):
            scored += self._scored(context, trace, passed, self._listed_along(trace, passed), _LISTED)
        return nlargest(k, (each for each in scored if each.log_prob > -inf), key=lambda each: each.log_prob)

    def preparation(self) -> Iterator[object]:
        """Make every group of words now, one with each step."""
        for templates in self._current_templates():
            yield from map(templates.__getitem__, product(self._keys, self._keys))
        yield from map(self._listed.lines, self._keys)

    def _scored(
        self,
        context: Context,
        trace: Trace,
        passed: list[frozenset[str]],
        groups: Iterable[tuple[float, Group]],
        count: int,
    ) -> list[Scored]:
        share = self._fit.prior_share_at_start if context.starts_sentence else self._fit.prior_share
        may_offer = self._indexes.lexicon.may_offer
        fits = nlargest(_BY_KEYS, self._by_keys(trace, groups))
        in_context = [
            (score + (1 - share) * (context.rough_log_prob(word) - prior), word, route, prior)
            for score, word, route, prior in nlargest(_BY_ORDER, _by_order(trace, passed, fits))
            if may_offer(word)
        ]
        weight = self._fit.language_weight
        return [
            Scored(word, share * prior + (1 - share) * context.log_prob(word) - trace.cost(route) / weight)
            for _, word, route, prior in nlargest(count, in_context)
        ]

    def _by_keys(self, trace: Trace, groups: Iterable[tuple[float, Group]]) -> list[RoughFit]:
        """By the ends, the length and each key's distance from the path."""
        nearest = {key: max(0.0, min(trace.key_costs(key))) for key in self._keys}.__getitem__
        weight = self._fit.length_weight
        length = log(trace.length / self._fit.usual_detour + LENGTH_SLACK)
        return [
            (prior - ends_cost - length_cost - sum(map(nearest, route[1:-1])), word, route, prior)
            for ends_cost, (words, routes, lengths, priors) in groups
            for word, route, ideal, prior in zip(words, routes.split("\n"), lengths, priors, strict=False)
            if (length_cost := weight * (ideal - length) * (ideal - length)) < _WORST_LENGTH
        ]

    def _by_ends(self, trace: Trace) -> Iterator[tuple[float, Group]]:
        starts = [(key, trace.start_cost(key)) for key in self._keys]
        ends = [(key, trace.end_cost(key)) for key in self._keys]
        pairs = [(a + b, (first, last)) for first, a in starts for last, b in ends if a + b < _ENDS_OF_COMMON]
        for templates in self._current_templates():
            rare = templates.band.ceiling < UNCOMMON
            yield from ((cost, templates[keys]) for cost, keys in pairs if cost < _ENDS_OF_RARE or not rare)

    def _listed_along(self, trace: Trace, passed: list[frozenset[str]]) -> Iterator[tuple[float, Group]]:
        if ends := [key for key in self._keys if trace.end_cost(key) < _END_OF_LISTED]:
            starts = [key for key in self._keys if trace.start_cost(key) < _END_OF_LISTED]
            yield 0.0, self._listed.along(starts, passed, ends)

    def _current_templates(self) -> list[Templates]:
        """One for each band. The learned band is replaced when it changes."""
        known = {templates.band: templates for templates in self._templates}
        self._templates = [
            known[band] if band in known else Templates(self._indexes, band, self._routes)
            for band in self._indexes.all()
        ]
        return self._templates


def _by_order(trace: Trace, passed: list[frozenset[str]], fits: list[RoughFit]) -> list[RoughFit]:
    """The path should pass a word's keys in order, and the keys should explain its corners in order."""
    steps_near: defaultdict[str, int] = defaultdict(int)  # a bit for each step
    for step, keys in enumerate(passed):
        for key in keys:
            steps_near[key] |= 1 << step
    corners = [
        (passed[step], min(_CORNER_COST * distance, _WORST_CORNER))
        for step, distance in trace.corners(_LEAST_CORNER)
    ]
    ordered = []
    for score, word, route, prior in fits:
        ahead = -1
        for key in route[1:-1]:
            if steps := steps_near[key] & ahead:
                ahead = -(steps & -steps)  # the first of them, and all later steps
            else:
                score -= _KEY_OUT_OF_ORDER
        rest = route
        for keys, cost in corners:
            for place, key in enumerate(rest):
                if key in keys:
                    rest = rest[place:]
                    break
            else:
                score -= cost
        ordered.append((score, word, route, prior))
    return ordered
