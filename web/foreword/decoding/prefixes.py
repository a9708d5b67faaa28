"""Prefixes that make new words, such as "non" and "un". A model's rare words show which they are."""

from functools import lru_cache

from foreword.model.vocabulary import Vocabulary

_LENGTHS = range(2, 6)
_SHORTEST_BASE = 4
_FEWEST_WORDS, _SAMPLE = 150, 40
# Up to this share of the words with any beginning go on as another word by chance.
_BY_CHANCE = 0.3


class Prefixes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._productivity = lru_cache(256)(self._share_of_derived)

    def productivity(self, word: str) -> float:
        """If it is a prefix and a common word, the share of rare words with that prefix that are so made."""
        ids = self._vocabulary.ids
        cuts = (cut for cut in _LENGTHS if len(word) - cut >= _SHORTEST_BASE and word[cut:] in ids)
        return max((self._productivity(word[:cut]) for cut in cuts), default=0.0)

    def _share_of_derived(self, prefix: str) -> float:
        listed, ids = self._vocabulary.listed, self._vocabulary.ids
        if len(listed.span(prefix)) < _FEWEST_WORDS:
            return 0.0
        rests = [word.removeprefix(prefix) for word in listed.sample(prefix, _SAMPLE)]
        bases = [rest in ids for rest in rests if len(rest) >= _SHORTEST_BASE]
        share = sum(bases) / max(len(bases), 1)
        return share if share > _BY_CHANCE else 0.0
