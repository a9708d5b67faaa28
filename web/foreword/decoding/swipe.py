"""The words for a swipe: a rough fit picks a shortlist, and the full fit and the context rank it."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import product
from math import inf, log

from foreword.context import Context, Scored
from foreword.decoding.shelves import Shelves
from foreword.decoding.templates import LENGTH_SLACK, Group, Templates
from foreword.decoding.trace import Trace, length_of, to_plane
from foreword.layouts import Point

# No word's path is longer than this many key widths.
_LONGEST_PATH = 250.0
# The most that a word's first and last keys may cost together. Rare words must fit better.
_ENDS_OF_COMMON, _ENDS_OF_RARE = 14.0, 10.0
_RARE = -10.0
_SHORTLIST = 60
_LENGTH_WEIGHT, _WORST_LENGTH = 25.0, 12.0
# A finger's path is a little longer than the straight lines.
_USUAL_DETOUR = 1.07
# A word's frequency has a say beside the context. It has more at a sentence's start, where replies, lists and
# lone words are commoner than in the model's prose.
_PRIOR_SHARE, _PRIOR_SHARE_AT_START = 0.25, 0.6


class Swipes:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves = shelves
        self._keys = {key: to_plane(centre) for key, centre in shelves.slips.layout.centres.items()}
        self._templates: list[Templates] = []

    def readings(self, context: Context, points: Sequence[Point], k: int) -> list[Scored]:
        """The best `k` words that may be offered; none for a path that is nowhere near the keys."""
        path = list(map(to_plane, points))
        if len(path) < 2 or not length_of(path) <= _LONGEST_PATH:
            return []
        trace = Trace(path, self._keys)
        share = _PRIOR_SHARE_AT_START if context.starts_sentence else _PRIOR_SHARE
        may_offer = self._shelves.lexicon.may_offer
        in_context = [
            (score + (1 - share) * (context.rough_log_prob(word) - prior), word, route, prior)
            for score, word, route, prior in nlargest(4 * _SHORTLIST, self._rough_fits(trace))
            if may_offer(word)
        ]
        scored = [
            Scored(word, share * prior + (1 - share) * context.log_prob(word) - trace.cost(route))
            for _, word, route, prior in nlargest(max(k, _SHORTLIST), in_context)
        ]
        return nlargest(k, (each for each in scored if each.log_prob > -inf), key=lambda each: each.log_prob)

    def preparation(self) -> Iterator[object]:
        """Make every group of words now, one with each step."""
        for templates in self._current_templates():
            yield from map(templates.__getitem__, product(self._keys, self._keys))

    def _rough_fits(self, trace: Trace) -> list[tuple[float, str, str, float]]:
        """Score, word, route and prior: by the ends, the length and each key's distance from the path."""
        nearest = {key: max(0.0, min(trace.key_costs(key))) for key in self._keys}.__getitem__
        length = log(trace.length / _USUAL_DETOUR + LENGTH_SLACK)
        return [
            (prior - ends_cost - length_cost - sum(map(nearest, route[1:-1])), word, route, prior)
            for ends_cost, (words, routes, lengths, priors) in self._by_ends(trace)
            for word, route, ideal, prior in zip(words, routes.split("\n"), lengths, priors, strict=False)
            if (length_cost := _LENGTH_WEIGHT * (ideal - length) * (ideal - length)) < _WORST_LENGTH
        ]

    def _by_ends(self, trace: Trace) -> Iterator[tuple[float, Group]]:
        starts = [(key, trace.start_cost(key)) for key in self._keys]
        ends = [(key, trace.end_cost(key)) for key in self._keys]
        pairs = [(a + b, (first, last)) for first, a in starts for last, b in ends if a + b < _ENDS_OF_COMMON]
        for templates in self._current_templates():
            rare = templates.shelf.ceiling < _RARE
            yield from ((cost, templates[keys]) for cost, keys in pairs if cost < _ENDS_OF_RARE or not rare)

    def _current_templates(self) -> list[Templates]:
        """One for each shelf. The learned shelf is replaced when it changes."""
        known = {templates.shelf: templates for templates in self._templates}
        self._templates = [
            known[shelf] if shelf in known else Templates(self._shelves, shelf, self._keys)
            for shelf in self._shelves.all()
        ]
        return self._templates
