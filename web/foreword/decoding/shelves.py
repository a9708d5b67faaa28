"""The words that the decoders search, shelved so that most searches touch only a few."""

from functools import cached_property
from typing import NamedTuple

from foreword.decoding.index import WordIndex
from foreword.decoding.novelty import Novelty
from foreword.decoding.slips import Slips
from foreword.layouts import Layout
from foreword.lexicon import Lexicon
from foreword.tokenizer import RESERVED

# These cover nine words in ten of running text, and search seven times as fast as all the rest.
_COMMON_WORDS = 8000


class Shelf(NamedTuple):
    index: WordIndex
    by_frequency: bool  # if not, a word's prior says nothing about the words after it


class Shelves:
    """What the decoders work out from one model and layout, each part when it is first needed."""

    def __init__(self, lexicon: Lexicon, layout: Layout) -> None:
        self.lexicon = lexicon
        self.slips = Slips(layout)
        words = lexicon.model.vocabulary.keys[len(RESERVED) :]
        parts = (words[:_COMMON_WORDS], words[_COMMON_WORDS:])
        self._of_model = [Shelf(WordIndex(part, self.slips.letters), True) for part in parts if part]
        self._learned = WordIndex((), self.slips.letters)

    def all(self) -> list[Shelf]:
        """The model's common words, its rare words, and the learned ones."""
        learned = self.lexicon.memory.words
        if not learned:
            return self._of_model
        if learned is not self._learned.words:
            self._learned = WordIndex(learned, self.slips.letters)
        return [*self._of_model, Shelf(self._learned, False)]

    @cached_property
    def novelty(self) -> Novelty:
        return Novelty(self.lexicon.alphabetical)
