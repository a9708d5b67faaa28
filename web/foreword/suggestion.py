"""A word for the strip."""

from typing import NamedTuple


class Suggestion(NamedTuple):
    text: str  # as it would be typed
    word: str  # its folded key; two keys with a space between them where a space was missed
    log_prob: float  # less the cost of any slips, or of a swipe's misfit
