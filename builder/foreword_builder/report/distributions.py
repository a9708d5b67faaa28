"""The report's statistics, each computed from a tally of how often every value occurs."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from foreword_builder.runs import Array

COVERAGE_LEVELS = (50, 80, 90, 95)
_CURVE_POINTS = 160
# In decades. Short lengths are whole numbers far apart on a log scale; a finer kernel would draw each one.
_NARROWEST_KERNEL = 0.075


class Curve(NamedTuple):
    x: Array
    y: Array


class Spread(NamedTuple):
    shortest: int
    lower_quartile: int
    median: int
    upper_quartile: int
    longest: int
    mean: float


def spread(lengths: Counter[int]) -> Spread:
    values, times = _columns(lengths or Counter([0]))
    quantiles = np.quantile(values, [0, 0.25, 0.5, 0.75, 1], weights=times, method="inverted_cdf")
    shortest, lower, median, upper, longest = map(int, quantiles)
    return Spread(shortest, lower, median, upper, longest, float(np.average(values, weights=times)))


def density(lengths: Counter[int]) -> Curve:
    """A Gaussian kernel estimate over the logarithm of the length, with Silverman's bandwidth."""
    values, times = _columns(lengths)
    logs, times = np.log10(values[values > 0]), times[values > 0]
    if not len(logs):
        return Curve(logs, logs)
    deviation = np.sqrt(np.average((logs - np.average(logs, weights=times)) ** 2, weights=times))
    width = max(_NARROWEST_KERNEL, 1.06 * deviation * times.sum() ** -0.2)
    grid = np.linspace(max(0, logs[0] - 3 * width), logs[-1] + 3 * width, _CURVE_POINTS)
    kernels = np.exp(-0.5 * ((grid[:, None] - logs) / width) ** 2) / (width * np.sqrt(2 * np.pi))
    return Curve(10**grid, kernels @ times / times.sum())


def rank_frequency(spectrum: Counter[int]) -> Curve:
    """Count against rank. `spectrum` says how many distinct items have each count."""
    counts, items = (column[::-1] for column in _columns(+spectrum))
    last_ranks = np.cumsum(items)
    return Curve(np.stack([last_ranks - items + 1, last_ranks], axis=1).ravel(), np.repeat(counts, 2))


def coverage(words: Counter[str]) -> Curve:
    """The percentage of the text that the commonest words make up, by their number."""
    covered = _covered(words)
    ranks = np.unique(np.geomspace(1, len(covered), _CURVE_POINTS).round().astype(int)) if words else covered
    return Curve(ranks, 100 * covered[ranks - 1] / max(1, words.total()))


def words_to_cover(words: Counter[str]) -> list[int]:
    """How many of the commonest words make up each of COVERAGE_LEVELS of the text."""
    needed = np.searchsorted(100 * _covered(words), np.multiply(COVERAGE_LEVELS, words.total())) + 1
    return [min(int(each), len(words)) for each in needed]


def mutual_information(together: Array, first: Array, second: Array, total: float) -> Array:
    """Pointwise, in bits: how much more often two words meet than they would by chance."""
    bits: Array = np.log2(together * (total / first) / second)
    return bits


def log_likelihood(together: Array, first: Array, second: Array, total: float) -> Array:
    """Dunning's G²: how sure it is that two words do not meet by chance. Over 10.8 is p < 0.001."""
    seen = np.stack([together, first - together, second - together, total - first - second + together]).clip(
        0
    )
    rows, columns = seen[[0, 0, 2, 2]] + seen[[1, 1, 3, 3]], seen[[0, 1, 0, 1]] + seen[[2, 3, 2, 3]]
    expected = rows * (columns / seen.sum(axis=0))
    ratios = np.divide(seen, expected, out=np.ones(seen.shape), where=seen > 0)
    squared: Array = 2 * (seen * np.log(ratios)).sum(axis=0)
    return squared


def _covered(words: Counter[str]) -> Array:
    return np.cumsum(np.sort(np.fromiter(words.values(), np.int64, len(words)))[::-1])


def _columns(tally: Counter[int]) -> tuple[Array, Array]:
    values, times = np.array(sorted(tally.items()), np.int64).reshape(-1, 2).T
    return values, times
