"""People repeat themselves: words already in the text are likelier than the model alone would say."""

from collections import Counter
from itertools import pairwise

from foreword.tokenizer import RESERVED, START

# The probability shared among the text's words, and among those that followed the latest token before.
_WORD_SHARE = 0.04
_PAIR_SHARE = 0.08
# A text of few words says little, so it counts as this much longer than it is.
_DOUBT = 15


def lifts(tokens: list[str]) -> dict[str, float]:
    """The probability to add to each word among folded `tokens`, for the word that comes next."""
    each_use = _WORD_SHARE / (len(tokens) + _DOUBT)
    lifted = {word: uses * each_use for word, uses in Counter(tokens).items()}
    latest = tokens[-1]
    if latest != START and (earlier := tokens.count(latest) - 1):
        for word in [second for first, second in pairwise(tokens) if first == latest]:
            lifted[word] += _PAIR_SHARE / earlier
    for mark in RESERVED:
        lifted.pop(mark, None)
    return lifted
