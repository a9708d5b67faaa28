"""How likely a string is as a word that the model lacks: a name, slang, or a new form of a known word."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import exp, log

# Words sampled for the letter statistics. More would lengthen the first correction and gain little.
_SAMPLE = 6000
# What the estimate from less context is worth against a context's own counts.
_BACKOFF = 6.0
_ALPHABET = 50
# The share of unknown words that carry on from the start of a known one.
_DERIVED = 0.3
_SHORTEST_STEM = 3


class Novelty:
    """Letter trigrams of the vocabulary, mixed with its stems."""

    def __init__(self, alphabetical: Sequence[str]) -> None:
        self._words = alphabetical
        text = f"  {'  '.join(alphabetical[:: len(alphabetical) // _SAMPLE + 1])} "
        self._triples = Counter(zip(text, text[1:], text[2:], strict=False))
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._singles: Counter[str] = Counter()
        for (first, second, _), count in self._triples.items():
            self._pairs[first, second] += count
            self._singles[second] += count
        self._length = len(text)

    def log_prob(self, word: str) -> float:
        """The word's share of the probability of all unknown words."""
        padded = f"  {word} "
        letters = list(map(self._letter_log_prob, padded, padded[1:], padded[2:]))
        spelled = sum(letters)
        derived = spelled
        for length in range(_SHORTEST_STEM, len(word)):
            stem = word[:length]
            sharing = bisect_left(self._words, stem + "\U0010ffff") - bisect_left(self._words, stem)
            if not sharing:
                break
            derived = max(derived, log(sharing / len(self._words)) + sum(letters[length:]))
        return derived + log(_DERIVED + (1 - _DERIVED) * exp(spelled - derived))

    def _letter_log_prob(self, first: str, second: str, letter: str) -> float:
        single = (self._singles[letter] + 1) / (self._length + _ALPHABET)
        pair = (self._pairs[second, letter] + _BACKOFF * single) / (self._singles[second] + _BACKOFF)
        return log(
            (self._triples[first, second, letter] + _BACKOFF * pair) / (self._pairs[first, second] + _BACKOFF)
        )
