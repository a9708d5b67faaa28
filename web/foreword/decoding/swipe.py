"""The words for a swipe: a rough fit picks a shortlist, and the full fit and the context rank it."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from math import inf, log
from typing import NamedTuple

from foreword.context import Context, Scored
from foreword.decoding.index import WordIndex
from foreword.decoding.shelves import Shelf, Shelves
from foreword.decoding.trace import Trace, length_of, to_plane
from foreword.layouts import Point

# No word's path is longer than this many key widths.
_LONGEST_PATH = 250.0
# Keys that cost more than this are not where the swipe began or ended.
_FARTHEST_START, _FARTHEST_END = 8.0, 6.5
_SHORTLIST = 70
_LENGTH_WEIGHT = 25.0
# A finger's path is a little longer than the straight lines, and short ones vary most.
_USUAL_DETOUR, _LENGTH_SLACK = 1.07, 3.0
# A swipe often opens a text or follows words that say little, so a word's frequency has a say of its own.
_PRIOR_SHARE = 0.4
_LEARNED_PRIOR = -9.0


class Template(NamedTuple):
    """A word as a swipe."""

    word: str
    keys: str  # two or more; a doubled letter is one key
    inner: str  # all but the first and last
    log_length: float
    prior: float


class Swipes:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves = shelves
        self._layout = shelves.slips.layout
        self._keys = {key: to_plane(centre) for key, centre in self._layout.centres.items()}
        self._templates: dict[WordIndex, dict[str, list[Template]]] = {}

    def readings(self, context: Context, points: Sequence[Point], k: int) -> list[Scored]:
        """The best `k` words that may be offered; none for a path that is nowhere near the keys."""
        path = list(map(to_plane, points))
        if len(path) < 2 or not length_of(path) <= _LONGEST_PATH:
            return []
        trace = Trace(path, self._keys)
        scored = (
            Scored(
                word, _PRIOR_SHARE * prior + (1 - _PRIOR_SHARE) * context.log_prob(word) - trace.cost(keys)
            )
            for word, keys, _, _, prior in self._shortlist(trace, context, max(k, _SHORTLIST))
        )
        return nlargest(k, (each for each in scored if each.log_prob > -inf), key=lambda each: each.log_prob)

    def _shortlist(self, trace: Trace, context: Context, size: int) -> list[Template]:
        """By the ends, the length and how close the path comes to each key, in whatever order."""
        nearest = {key: max(0.0, min(trace.key_costs(key))) for key in self._keys}.__getitem__
        log_length = log(trace.length / _USUAL_DETOUR + _LENGTH_SLACK)
        rough = []
        for ends_cost, templates in self._by_ends(trace):
            for template in templates:
                cost = _LENGTH_WEIGHT * (template.log_length - log_length) ** 2
                if cost < 2 * _FARTHEST_START:
                    rough.append(
                        (template.prior - cost - ends_cost - sum(map(nearest, template.inner)), template)
                    )
        may_offer = self._shelves.lexicon.may_offer
        in_context = [
            (score + (1 - _PRIOR_SHARE) * (context.rough_log_prob(template.word) - template.prior), template)
            for score, template in nlargest(4 * size, rough)
            if may_offer(template.word)
        ]
        return [template for _, template in nlargest(size, in_context)]

    def _by_ends(self, trace: Trace) -> Iterator[tuple[float, list[Template]]]:
        starts = {key: cost for key in self._keys if (cost := trace.start_cost(key)) < _FARTHEST_START}
        ends = {key: cost for key in self._keys if (cost := trace.end_cost(key)) < _FARTHEST_END}
        shelves = self._shelves.all()
        self._templates = {shelf.index: self._templates.get(shelf.index, {}) for shelf in shelves}
        for shelf in shelves:
            known = self._templates[shelf.index]
            for first, start_cost in starts.items():
                for last, end_cost in ends.items():
                    if first + last not in known:
                        known[first + last] = list(self._templates_between(shelf, first, last))
                    yield start_cost + end_cost, known[first + last]

    def _templates_between(self, shelf: Shelf, first: str, last: str) -> Iterator[Template]:
        index, letters, lexicon = shelf.index, self._shelves.slips.letters, self._shelves.lexicon
        words = index.having(0, letters[ord(first)]) & index.having(-1, letters[ord(last)])
        for word in index.members(words):
            keys = "".join([key for key, _ in groupby(filter(None, map(self._layout.key_for, word)))])
            if keys[:1] == first and keys[-1:] == last and (shelf.by_frequency or not lexicon.in_model(word)):
                length = length_of([self._keys[key] for key in keys])
                prior = lexicon.prior(word) if shelf.by_frequency else _LEARNED_PRIOR
                yield Template(word, keys.ljust(2, last), keys[1:-1], log(length + _LENGTH_SLACK), prior)
