"""The words that the decoders search, split by frequency so that most searches touch only a few."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import log
from typing import NamedTuple

from foreword.decoding.foreign import ForeignText
from foreword.decoding.index import WordIndex
from foreword.decoding.novelty import Novelty
from foreword.decoding.parameters import Parameters
from foreword.decoding.prefixes import Prefixes
from foreword.decoding.slips import Slips
from foreword.layouts import Layout
from foreword.lexicon import Lexicon
from foreword.tokenizer import RESERVED

# These cover nine words in ten of running text, and search seven times as fast as all the rest.
_COMMON_WORDS = 8000
_USUAL_LETTERS = 6
# Listed words are indexed by as many first letters as it takes to leave this few.
_MOST_LISTED_AT_ONCE = 1000
_CACHED_LISTED = 96
_LEAST_UNLISTED = 0.05
_SHORTEST_PART = 4


class Band(NamedTuple):
    word_index: WordIndex
    by_frequency: bool  # if not, a word's prior says nothing about the words after it
    ceiling: float  # no word's prior is higher


class WordIndexes:
    """What the decoders work out from one model and layout, each part when it is first needed."""

    def __init__(self, lexicon: Lexicon, layout: Layout, parameters: Parameters) -> None:
        self.parameters = parameters
        self.lexicon = lexicon
        self.slips = Slips(layout, parameters, lexicon.model.file.confusions)
        words = lexicon.model.vocabulary.keys[len(RESERVED) :]
        parts = (words[:_COMMON_WORDS], words[_COMMON_WORDS:])
        self._of_model = [
            Band(WordIndex(part, self.slips.letters), True, lexicon.prior(part[0])) for part in parts if part
        ]
        self._learned = WordIndex((), self.slips.letters)
        self._listed = lexicon.model.vocabulary.listed
        self._listed_with = lru_cache(_CACHED_LISTED)(self._index_listed)
        self.listed_ceiling = lexicon.model.vocabulary.unknown + self._listed.ceiling
        self.prefixes = Prefixes(lexicon.model.vocabulary)
        self.foreign = ForeignText(lexicon, layout.centres)

    def all(self) -> list[Band]:
        """The model's common words, its rare words, and the learned ones."""
        learned = self.lexicon.memory.words
        if not learned:
            return self._of_model
        if learned is not self._learned.words:
            self._learned = WordIndex(learned, self.slips.letters)
        return [*self._of_model, Band(self._learned, False, 0.0)]

    def listed(self, positions: Sequence[str], prefix: str = "") -> Iterator[Band]:
        """The listed words that begin as was typed, where each position may stand for several letters."""
        size = len(self._listed.span(prefix))
        if prefix and 0 < size <= _MOST_LISTED_AT_ONCE:
            yield self._listed_with(prefix)
        elif size and len(prefix) < len(positions):
            for letter in self.slips.letters.spellings(positions[len(prefix)]):
                yield from self.listed(positions, prefix + letter)

    def _index_listed(self, prefix: str) -> Band:
        words = self._listed.likeliest(prefix)
        return Band(WordIndex(words, self.slips.letters), True, self.lexicon.prior(words[0]))

    def is_compound(self, word: str) -> bool:
        """Whether it is two long known words in one, in a language that writes its compounds so."""
        lexicon, cuts = self.lexicon, range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        return lexicon.model.profile.compounds and any(
            lexicon.knows(word[cut:]) and (lexicon.knows(word[:cut]) or lexicon.knows(word[: cut - 1]))
            for cut in cuts
        )

    @cached_property
    def unlisted(self) -> float:
        """The log probability of all the words that the model does not know."""
        return self.lexicon.model.vocabulary.unknown + log(max(1 - self._listed.mass(), _LEAST_UNLISTED))

    def preparation(self) -> Iterator[object]:
        """Work out now, in small steps, what the first corrections would wait for."""
        yield self.novelty
        yield self.slips.confusions
        for band in self.all():
            yield band.word_index.having
            for position, key in product(range(_USUAL_LETTERS), self.slips.layout.centres):
                yield band.word_index.having[position, key]

    @cached_property
    def novelty(self) -> Novelty:
        return Novelty(sorted(self.lexicon.model.vocabulary.keys[len(RESERVED) :]))
