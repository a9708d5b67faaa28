"""The smoothing methods. Each turns one order's counts into the scores of its listed n-grams.

What a distribution leaves over in a context goes to the shorter context through a back-off weight, which
is fitted after pruning. So n-grams too rare to be listed give their whole share to the back-off.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from foreword_builder.runs import Array

ROUNDING = 1e-9  # a share of probability below this is nothing
KATZ_LIMIT = 5
STUPID_BACKOFF = 0.4
CAPSTONE_MIN_COUNT = 10
CAPSTONE_FOLLOWERS = 5
# Much of what a context leaves over belongs to its unlisted n-grams, so its listed ones get a half share.
INTERPOLATION = 0.5
LARGEST_DISCOUNT = 1.5
# For counts of one, two, and three or more, where a small text gives no usable estimate.
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


class Evidence(NamedTuple):
    """One order's listed n-grams; each array has an entry for each of them."""

    order: int
    highest: bool  # whether the model has no longer n-grams
    vocabulary_size: int
    context: Array  # the number of its context
    opens_line: Array
    offerable: Array
    seen: Array  # its count
    weighted: Array  # the same, with the sources' weights
    total: Array  # the weighted count of its context
    continuations: Array
    continuation_total: Array
    lower: Array  # its word's score after the shorter context; below single words, the uniform one
    spectrum: Counter[int]
    continuation_spectrum: Counter[int]

    def left_over(self, shares: Array) -> Array:
        """What each n-gram's context has left when its n-grams have taken their shares."""
        rest: Array = (1 - np.bincount(self.context, shares))[self.context]
        return rest


class Method(NamedTuple):
    score: Callable[[Evidence], Array]  # zero for an n-gram that is not to be listed
    backoff: float | None = None  # a fixed weight, where the scores are not probabilities


def maximum_likelihood(ngrams: Evidence) -> Array:
    scores: Array = ngrams.weighted / ngrams.total
    return scores


def laplace(ngrams: Evidence) -> Array:
    """Add one. An unseen n-gram owes nothing to shorter ones, so the orders below are uniform."""
    if ngrams.order == 1 and not ngrams.highest:
        return ngrams.lower
    scores = (ngrams.weighted + 1) / (ngrams.total + ngrams.vocabulary_size)
    return np.where(ngrams.highest | ngrams.opens_line, scores, 0)


def katz(ngrams: Evidence) -> Array:
    if ngrams.order == 1:
        return maximum_likelihood(ngrams)
    ratios = np.array([1, *good_turing_ratios(ngrams.spectrum), 1])
    scores: Array = ratios[np.minimum(ngrams.seen, KATZ_LIMIT + 1)] * maximum_likelihood(ngrams)
    # Where nothing was discounted, other words would be impossible, so the context counts as seen once more.
    return np.where(ngrams.left_over(scores) < ROUNDING, ngrams.weighted / (ngrams.total + 1), scores)


def kneser_ney(ngrams: Evidence) -> Array:
    """Modified and interpolated, after Chen and Goodman (1998)."""
    if ngrams.highest:
        shares = _discounted(ngrams.seen, discounts(ngrams.spectrum)) * maximum_likelihood(ngrams)
    else:
        kept = _discounted(ngrams.continuations, discounts(ngrams.continuation_spectrum))
        shares = kept * ngrams.continuations / ngrams.continuation_total
    scores: Array = shares + ngrams.left_over(shares) * ngrams.lower
    return scores


def absolute_discounting(ngrams: Evidence) -> Array:
    """Plain counts at every order. Unlike Kneser-Ney's, its short contexts rank well once pruned."""
    # A small text can suggest discounts that would leave next to nothing of a count of three.
    amounts = [min(amount, LARGEST_DISCOUNT) for amount in discounts(ngrams.spectrum)]
    shares = _discounted(ngrams.seen, amounts) * maximum_likelihood(ngrams)
    interpolation = INTERPOLATION if ngrams.order > 1 else 1
    scores: Array = shares + interpolation * ngrams.left_over(shares) * ngrams.lower
    return scores


def capstone(ngrams: Evidence) -> Array:
    """A context's five commonest followers, scored by rank alone. Single words score nothing."""
    scores = np.zeros(len(ngrams.seen))
    if ngrams.order > 1:
        frequent = np.flatnonzero((ngrams.seen >= CAPSTONE_MIN_COUNT) & ngrams.offerable)
        frequent = frequent[np.lexsort((-ngrams.weighted[frequent], ngrams.context[frequent]))]
        contexts = ngrams.context[frequent]
        ranks = np.arange(len(frequent)) - contexts.searchsorted(contexts)
        scores[frequent] = np.where(ranks < CAPSTONE_FOLLOWERS, np.exp(-1.0 - ranks), 0)
    return scores


METHODS = {
    "default": Method(absolute_discounting),
    "mle": Method(maximum_likelihood),
    "laplace": Method(laplace),
    "katz": Method(katz),
    "stupid-backoff": Method(maximum_likelihood, STUPID_BACKOFF),
    "kneser-ney": Method(kneser_ney),
    # Every follower of a longer context comes before any of a shorter one.
    "capstone": Method(capstone, math.exp(-CAPSTONE_FOLLOWERS - 1)),
}


def good_turing_ratios(spectrum: Counter[int]) -> list[float]:
    """The share of its count that an n-gram seen 1 to 5 times keeps (Katz, 1987)."""
    trusted = (KATZ_LIMIT + 1) * spectrum[KATZ_LIMIT + 1]
    ratios = []
    for count in range(1, KATZ_LIMIT + 1):
        ratio = 0.0
        if spectrum[count] and trusted < spectrum[1]:
            adjusted = (count + 1) * spectrum[count + 1] / spectrum[count]
            ratio = (adjusted / count * spectrum[1] - trusted) / (spectrum[1] - trusted)
        ratios.append(ratio if 0 < ratio <= 1 else 1 - FALLBACK_DISCOUNTS[0] / count)
    return ratios


def discounts(spectrum: Counter[int]) -> tuple[float, ...]:
    """What comes off a count of one, of two, and of three or more."""
    if not all(spectrum[count] for count in range(1, 5)):
        return FALLBACK_DISCOUNTS
    base = spectrum[1] / (spectrum[1] + 2 * spectrum[2])
    found = tuple(count - (count + 1) * base * spectrum[count + 1] / spectrum[count] for count in (1, 2, 3))
    return found if min(found) > 0 else FALLBACK_DISCOUNTS


def _discounted(counts: Array, amounts: Sequence[float]) -> Array:
    """The share of each count that is left after its discount."""
    shares: Array = 1 - np.array([0, *amounts])[np.minimum(counts, 3)] / np.maximum(counts, 1)
    return shares
