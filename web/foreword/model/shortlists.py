"""Words that the network favours and the n-grams would not think of.

After a letter or two there are too many words to score singly, so all with that initial are scored at once.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import compress
from math import inf
from operator import add
from typing import NamedTuple

from foreword.model.format import ModelFile
from foreword.model.matrix import Matrix, Rounded, may_reach
from foreword.model.network import COMMON_WORDS, Shifts
from foreword.model.ngrams import log_probs_by_cost
from foreword.model.vocabulary import Vocabulary

# Rarer words seldom reach the strip so early.
_WORDS_AFTER_ONE_LETTER = 16384
_FIRST_STRETCH = 128


class Band(NamedTuple):
    """The words of one tier that share an initial, in alphabetical order."""

    keys: list[str]
    words: list[int]
    priors: list[float]
    embeddings: Matrix


class _Stretch(NamedTuple):
    """Common words of about one frequency, with the bounds of their priors and scales."""

    tier: int
    start: int  # the id of the tier's first word
    rows: range
    top_prior: float
    least_scale: float
    top_scale: float


class Shortlists:
    def __init__(self, model: ModelFile, vocabulary: Vocabulary, tiers: Sequence[Matrix]) -> None:
        self._model, self._vocabulary, self._tiers = model, vocabulary, tiers
        self._priors = list(map(log_probs_by_cost(model.step).__getitem__, model.unigrams[:COMMON_WORDS]))
        self._with_initial = lru_cache(64)(self._gather)
        self.matching = lru_cache(512)(self._matching)

    def next_words(self, shifts: Shifts, limit: int) -> list[int]:
        """The common words that are likeliest by their frequency and the network's shifts."""
        best: list[tuple[float, int]] = []
        bar, priors = -inf, self._priors
        for tier, start, rows, top_prior, least_scale, top_scale in self._stretches:
            sums, unit, matrix = shifts.products[tier]
            # The commoner words set a bar, and few of the rest have a sum that could lift them over it.
            lift = bar - top_prior if bar > -inf else bar
            least, scales = lift / (unit * (top_scale if lift > 0 else least_scale)) - 1, matrix.scales
            best += [
                (-score, start + row)
                for row in compress(rows, may_reach(sums[rows.start : rows.stop], least))
                if (score := priors[start + row] + unit * scales[row] * sums[row]) >= bar
            ]
            best = sorted(best)[:limit]
            bar = -best[-1][0] if best and len(best) == limit else -inf
        return [word for _, word in best]

    def likeliest(self, query: Sequence[float], limit: int) -> list[int]:
        """The same as `next_words` among all words that the network knows, which takes a while."""
        shifts = [shift for tier in self._tiers for shift in tier.times(Rounded(query[: tier.width]))]
        scores = list(
            map(add, map(log_probs_by_cost(self._model.step).__getitem__, self._model.unigrams), shifts)
        )
        return nlargest(limit, range(len(scores)), key=scores.__getitem__)

    def completions(self, prefix: str, shifts: Shifts, limit: int) -> list[int]:
        """The best words with this prefix, by their frequency and their fit to the network's query."""
        words: list[int] = []
        scores: list[float] = []
        for band, rows in self.matching(prefix):
            sums, unit = shifts.product(band.embeddings)
            terms = zip(band.priors[rows], band.embeddings.scales[rows], sums[rows], strict=True)
            words += band.words[rows]
            scores += [prior + unit * scale * total for prior, scale, total in terms]
        bar = sorted(scores)[-limit] if len(scores) > limit else -inf
        return [word for word, score in zip(words, scores, strict=True) if score >= bar]

    def _matching(self, prefix: str) -> list[tuple[Band, slice]]:
        found = []
        for band in self._with_initial(prefix[0]):
            start, end = bisect_left(band.keys, prefix), bisect_left(band.keys, prefix + "\U0010ffff")
            if start < end and (len(prefix) > 1 or band.words[0] < _WORDS_AFTER_ONE_LETTER):
                found.append((band, slice(start, end)))
        return found

    @cached_property
    def _stretches(self) -> list[_Stretch]:
        stretches, start = [], 0
        for number, tier in enumerate(self._tiers[:2]):
            first, height = 0, min(tier.height, len(self._priors) - start)
            while first < height:
                rows = range(first, min(height, max(_FIRST_STRETCH, 2 * first + start)))
                scales, priors = list(map(tier.scale, rows)), self._priors[start + first : start + rows.stop]
                stretches.append(_Stretch(number, start, rows, max(priors), min(scales), max(scales)))
                first = rows.stop
            start += tier.height
        return stretches

    def _gather(self, initial: str) -> list[Band]:
        matching, keys = sorted(self._vocabulary.matches(initial).ranked), self._vocabulary.keys
        log_probs = log_probs_by_cost(self._model.step)
        bands, start = [], 0
        for tier in self._tiers:
            if words := matching[bisect_left(matching, start) : bisect_left(matching, start + tier.height)]:
                words.sort(key=keys.__getitem__)
                priors = [log_probs[self._model.unigrams[word]] for word in words]
                rows = tier.select([word - start for word in words])
                bands.append(Band([keys[word] for word in words], words, priors, rows))
            start += tier.height
        return bands
