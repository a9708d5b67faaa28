"""The decoders for one model: correction, revision and swipes."""

from collections.abc import Sequence
from itertools import chain
from math import exp
from time import monotonic

from foreword import layouts
from foreword.context import Context, Scored
from foreword.decoding import autocorrect
from foreword.decoding.number_row import with_letter_for_digit
from foreword.decoding.parameters import Parameters
from foreword.decoding.revision import Reviser
from foreword.decoding.search import Search, folded
from foreword.decoding.slips import Typed
from foreword.decoding.swipe import Swipes
from foreword.decoding.word_indexes import WordIndexes
from foreword.layouts import Point, Taps
from foreword.lexicon import Lexicon
from foreword.tokenizer import fold

# Short enough that a key pressed meanwhile does not wait long.
_SECONDS_AT_ONCE = 0.003
_MUCH_COMMONER = 30.0
_SHORTEST_STEM = 4


class Decoder:
    def __init__(self, lexicon: Lexicon, parameters: Parameters | None = None) -> None:
        self.layout = layouts.for_model(lexicon.model.language, lexicon.layout)
        self._indexes = WordIndexes(lexicon, self.layout, parameters or Parameters())
        self._swipes = Swipes(self._indexes)
        self.reviser = Reviser(self._indexes)
        self._last: Search | None = None
        self._preparation = chain(self._indexes.preparation(), self._swipes.preparation())

    def prepare(self) -> bool:
        """Take some steps of the work that is otherwise done on first use. False once none is left."""
        deadline = monotonic() + _SECONDS_AT_ONCE
        return any(monotonic() > deadline for _ in self._preparation)

    def search(self, context: Context, written: str, taps: Taps | None) -> Search:
        """The page both ranks and corrects each keystroke, so the two share one search."""
        word, points = folded(written, taps)
        last = self._last
        if not (last and last.context is context and last.typed.word == word and last.typed.taps == points):
            last = self._last = Search(self._indexes, context, Typed(self._indexes.slips, word, points))
        return last

    def correction(self, context: Context, written: str, taps: Taps | None, strength: int) -> Scored | None:
        if any(map(str.isdigit, written)):
            return with_letter_for_digit(self._indexes.lexicon, self.layout, context, fold(written))
        meant = autocorrect.correction(self._indexes, self.search(context, written, taps), written, strength)
        return meant or self._with_stem_corrected(context, written, taps, strength)

    def by_near_taps(self, context: Context, written: str, taps: Taps | None, strength: int) -> Scored | None:
        return autocorrect.by_near_taps(self._indexes, self.search(context, written, taps), written, strength)

    def is_foreign(self, context: Context, word: str) -> bool:
        """Whether the text is in another language, or the word is much commoner in one."""
        foreign, prior = self._indexes.foreign, self._indexes.lexicon.prior(word)
        return foreign.is_likely(context.tokens) or foreign.probability(word) > _MUCH_COMMONER * exp(prior)

    def _with_stem_corrected(
        self, context: Context, written: str, taps: Taps | None, strength: int
    ) -> Scored | None:
        """Few words are in the indexes with a clitic or an elision: "Lovelnad's", "l'hoptial"."""
        lexicon, word = self._indexes.lexicon, fold(written)
        stem = lexicon.model.vocabulary.stem(word)
        if stem == word or len(stem) < _SHORTEST_STEM or len(word) != len(written) or lexicon.knows(word):
            return None
        start = 0 if word.startswith(f"{stem}'") else len(word) - len(stem)
        span = slice(start, start + len(stem))
        meant = self.correction(context, written[span], taps and taps[span], strength)
        if not meant or " " in meant.word or "'" in meant.word:
            return None
        return meant._replace(word=word[: span.start] + meant.word + word[span.stop :])

    def swipe(self, context: Context, points: Sequence[Point], k: int) -> list[Scored]:
        return self._swipes.readings(context, points, k)
