"""Which slips people make beside which letters: confusion counts, after Kernighan, Church and Gale (1990).

A model may carry them. They move a slip's cost from that of its kind.
"""

import re
from collections.abc import Mapping
from math import exp, log

from foreword.decoding.parameters import SlipCosts

LONGEST_PLACE = 3  # letters, with the neighbour
_ENTRY = re.compile(r"^(\S+) ([0-9]{1,9})$", re.MULTILINE)


def places(meant: str, start: int, end: int) -> tuple[str, str]:
    """The letters meant[start:end] with their left neighbour, and with their right one."""
    padded = f"^{meant}$"
    return padded[start : end + 1], padded[start + 1 : end + 2]


def slip_keys(left: str, right: str, typed: str) -> tuple[str, str]:
    """For having typed `typed` in those two places."""
    return f"{left}<{typed}", f"{right}>{typed}"


def to_text(counts: Mapping[str, int]) -> str:
    return "\n".join(f"{key} {counts[key]}" for key in sorted(counts))


class Confusions:
    """How often each place occurs in a list of misspelt words, and how often each slip is made there."""

    def __init__(self, text: str, costs: SlipCosts) -> None:
        self._counts = {key: int(count) for key, count in _ENTRY.findall(text)}
        self._costs = costs

    def __bool__(self) -> bool:
        return bool(self._counts)

    def cost(self, usual: float, meant: str, start: int, end: int, typed: str) -> float:
        """Of typing `typed` for meant[start:end], where the `usual` cost is that of the slip's kind."""
        left, right = places(meant, start, end)
        if len(left) > LONGEST_PLACE:
            return usual
        count, costs = self._counts.get, self._costs
        rate, smoothing, odds = exp(costs.listed_slips_gain - usual), costs.confusion_smoothing, 1.0
        for place, slip in zip((left, right), slip_keys(left, right, typed), strict=True):
            odds *= (count(slip, 0) + smoothing) / (count(place, 0) * rate + smoothing)
        return usual - costs.confusion_weight * log(odds)
