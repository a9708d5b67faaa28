"""People repeat themselves: words already in the text are likelier than the model alone would say.

The constants were fitted by likelihood on development text.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import exp, log

from foreword.tokenizer import RESERVED, START

# The probability that each use adds to a word which suits the context no better than it suits any other.
_EACH_USE = 0.0013
# How much of a word's fit to the context carries over to what is added.
_FIT_POWER = 0.44
_FOLLOWED_BEFORE = 8.8
_JUST_USED = 0.18
# With no letter to go by, older words seldom reach the strip, and scoring them all would slow long texts.
_LATEST_TOKENS = 30


class RecentWords:
    """The words among a text's folded tokens, as candidates for the next."""

    def __init__(self, tokens: list[str]) -> None:
        self.uses = Counter(tokens)
        for mark in RESERVED:
            self.uses.pop(mark, None)
        self._tokens = tokens
        latest = tokens[-1] if tokens else START
        repeated = latest != START and tokens.count(latest) > 1
        self._followers = (
            {second for first, second in pairwise(tokens) if first == latest} if repeated else set()
        )

    def candidates(self, prefix: str) -> Iterable[str]:
        if prefix:
            return [word for word in self.uses if word.startswith(prefix)]
        return self.uses.keys() & self._followers.union(self._tokens[-_LATEST_TOKENS:])

    def lifted(self, word: str, log_prob: float, fit: float) -> float:
        """`fit` is the log of how much likelier the word is here than out of context."""
        lift = _EACH_USE * self.uses[word] * exp(_FIT_POWER * fit)
        if word in self._followers:
            lift *= _FOLLOWED_BEFORE
        if word in self._tokens[-2:]:
            lift *= _JUST_USED
        probability = exp(log_prob) + lift
        return log(probability) if probability else log_prob
