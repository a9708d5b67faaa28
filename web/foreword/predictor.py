"""The keyboard's public face: text in, words out."""

import os
from collections.abc import Sequence
from math import exp, log
from typing import TYPE_CHECKING

from foreword import bilingual
from foreword.bilingual import LanguagePair
from foreword.casing import styled
from foreword.context import WINDOW, Context, Scored
from foreword.decoding import parts
from foreword.decoding.correctable import (
    expansion,
    is_correctable,
    opens_chunk,
    with_apostrophe_mended,
    with_required_capital,
)
from foreword.decoding.search_depth import edits_worth_trying
from foreword.errors import ForewordError, check_text
from foreword.learning import Memory
from foreword.lexicon import Lexicon
from foreword.model import DEFAULT_MODEL, Model, shipped_models
from foreword.probability import log_probabilities
from foreword.suggestion import Suggestion
from foreword.tokenizer import LONGEST_WORD, fold, trailing_word

if TYPE_CHECKING:
    from foreword.decoding.decoder import Decoder
    from foreword.decoding.parameters import Parameters
    from foreword.decoding.revision import Reviser
    from foreword.layouts import Layout, Point, Taps

OFF, GENTLE, NORMAL, EAGER = STRENGTHS = range(4)
_CACHED_CONTEXTS = 8


class Predictor:
    def __init__(self, model: Model, memory: Memory | None = None, second: Model | None = None) -> None:
        self.strength = NORMAL
        self._open(Lexicon(model, memory or Memory()))
        self.other: Predictor | None = None  # for the second language; this one is its `other`
        self._pair: LanguagePair | None = None
        if second and second is not model:
            self.other = other = Predictor(second, self.memory)
            other.other = self
            self.lexicon.other, other.lexicon.other = second, model
            self._pair = other._pair = LanguagePair(model, second)
            self.lexicon.layout, other.lexicon.layout = self._pair.layouts()

    @classmethod
    def load(
        cls, source: str | os.PathLike[str] = DEFAULT_MODEL, second: str | os.PathLike[str] | None = None
    ) -> "Predictor":
        """Open a shipped model by its name, or a file by its path; and another for a second language."""
        return cls(_checked(source), second=None if second is None else _checked(second))

    @property
    def model(self) -> Model:
        return self.lexicon.model

    @property
    def memory(self) -> Memory:
        return self.lexicon.memory

    @property
    def layout(self) -> "Layout":
        """The keys that taps and swipes are measured against."""
        return self._decoders().layout

    @property
    def reviser(self) -> "Reviser":
        """Reads a word again, with the help of what follows it."""
        return self._decoders().reviser

    @property
    def strength(self) -> int:
        """How readily `correct` replaces a word: 0 never, 1 gentle, 2 normal, 3 eager."""
        return self._strength

    @strength.setter
    def strength(self, strength: int) -> None:
        if strength not in STRENGTHS:
            raise ForewordError(f"the strength of correction is 0, 1, 2 or 3, not {strength!r}")
        self._strength = strength

    def use_model(self, model: Model, second: Model | None = None) -> None:
        """Change the model or models, and keep the settings and what was learned."""
        opened = Predictor(model, self.memory, second)
        opened.lexicon.filter_profanity = self.lexicon.filter_profanity
        self._open(opened.lexicon, opened._decoders())  # a bad layout fails here, and changes nothing
        self.other, self._pair = opened.other, opened._pair
        if self.other:
            self.other.other = self

    def leading(self, before: str) -> "Predictor":
        """The predictor of the language that the text is now in."""
        return self._by_chance(before)[0][0]

    def use_parameters(self, parameters: "Parameters") -> None:
        """Decode with other constants than the fitted ones, until the model is changed."""
        self._open(self.lexicon, _decoder_for(self.lexicon, parameters))

    def suggest(self, text: str, k: int = 5) -> list[str]:
        """The next words or, if `text` ends inside a word, words that complete or correct it. Best first."""
        check_text("the text", text)
        typed = trailing_word(text)
        end = len(text) - len(typed)
        return [each.text for each in self.rank(text[max(0, end - WINDOW) : end], typed, k)]

    def rank(self, before: str, typed: str, k: int = 5, taps: "Taps | None" = None) -> list[Suggestion]:
        """`suggest` with the word so far apart from the text before it, and with scores."""
        if len(typed) > LONGEST_WORD or k < 1:
            return []
        (leader, chance), *others = self._by_chance(before)
        context, word = leader.context(before), fold(typed)
        shown = leader._ranked(context, typed, k, taps)
        for other, other_chance in others:
            odds = log(other_chance / chance)
            if len(shown) < k or bilingual.may_compete(other.model, word, shown[-1].log_prob - odds):
                is_remote = other_chance < bilingual.REMOTE
                found = other._ranked(other.context(before, is_remote), typed, k, taps, not is_remote)
                shown = bilingual.merged(shown, found, odds, leader.lexicon, k)
        if phrase := self.memory.shortcut(word):
            return [Suggestion(styled(phrase, typed, context.starts_sentence), fold(phrase), 0.0), *shown][:k]
        return shown

    def correct(self, before: str, typed: str, taps: "Taps | None" = None) -> str:
        """The text to commit for a finished word: `typed` itself if it should stand.

        `taps` holds one point for each character, or None for a character that was not tapped.
        """
        check_text("the text before", before)
        check_text("the typed word", typed)
        if (leader := self.leading(before)) is not self:
            return leader.correct(before, typed, taps)
        if phrase := expansion(self.lexicon, before, typed):
            return phrase
        if (mended := with_apostrophe_mended(self.lexicon, typed)) and self.may_correct(before, mended):
            return self.correct(before, mended)
        if parts.is_plural_possessive(self.lexicon, typed, taps):
            return parts.correct_plural_possessive(self.correct, before, typed, taps)
        if parts.is_hyphenated(typed) and not self.memory.knows(fold(typed)):
            return parts.correct_hyphenated(self.lexicon, self.correct, before, typed, taps)
        if taps and parts.is_loosely_joined(typed) and not self.memory.knows(fold(typed)):
            may_mend = self.strength != OFF and opens_chunk(self.lexicon, before)
            return (
                parts.correct_loosely_joined(self._with_taps_mended, before, typed, taps)
                if may_mend
                else typed
            )
        if "-" in typed or not self.may_correct(before, typed):
            return typed
        context = self.context(before)
        meant = self._decoders().correction(context, typed, taps, self.strength)
        if meant is None:
            text = with_required_capital(self.lexicon, context, typed)
            return typed if text == typed or self._decoders().is_foreign(context, fold(typed)) else text
        return self.shown(meant, typed, context).text

    def may_correct(self, before: str, typed: str) -> bool:
        return self.strength != OFF and is_correctable(self.lexicon, before, typed)

    def swipe(self, before: str, points: "Sequence[Point]", k: int = 5) -> list[str]:
        """The words for a finger's path, best first."""
        return [each.text for each in self.rank_swipe(before, points, k)]

    def rank_swipe(self, before: str, points: "Sequence[Point]", k: int = 5) -> list[Suggestion]:
        (leader, chance), *others = self._by_chance(before)
        shown = leader._swiped(leader.context(before), points, k)
        for other, other_chance in others:
            found = other._swiped(other.context(before, other_chance < bilingual.REMOTE), points, k)
            shown = bilingual.merged(shown, found, log(other_chance / chance), leader.lexicon, k)
        return shown

    def prepare(self) -> bool:
        """Do a little of what the first corrections and swipes would wait for. False once all is done.

        It changes no answer. The page calls it while idle.
        """
        return self._decoders().prepare() or bool(self.other and self.other._decoders().prepare())

    def learn(self, text: str, before: str = "") -> None:
        """Learn the words and phrases of `text`, in memory. `before` is only its context."""
        check_text("the text to learn", text)
        self.memory.learn(text, self.leading(text).model, before)

    def save_learned(self, path: str | os.PathLike[str]) -> None:
        """Write what was learned in the page's export format."""
        from foreword.learning import exports

        exports.save(self.memory, path)

    def load_learned(self, path: str | os.PathLike[str]) -> None:
        """Merge an export into what was learned."""
        from foreword.learning import exports

        exports.load(self.memory, path)

    def probability(self, before: str, word: str) -> float:
        """The n-gram tables' probability of `word` after a text; for an unknown word, that of any unknown."""
        scores = log_probabilities(self.model, before, word)
        if len(scores) != 1:
            raise ForewordError(f"{word!r} is not one word")
        return exp(scores[0])

    def sentence_log_probability(self, sentence: str, before: str = "") -> float:
        """The natural log of the probability of a sentence's words, by the chain rule."""
        return sum(log_probabilities(self.model, before, sentence))

    def context(self, before: str, rough: bool = False) -> Context:
        """The scores of the words that may follow `before`."""
        check_text("the text before", before)
        key = (before[-WINDOW:], self.memory, self.memory.revision, self.lexicon.filter_profanity, rough)
        if key not in self._contexts:
            if len(self._contexts) >= _CACHED_CONTEXTS:
                del self._contexts[next(iter(self._contexts))]
            self._contexts[key] = Context(self.lexicon, before, rough)
        return self._contexts[key]

    def _by_chance(self, before: str) -> "list[tuple[Predictor, float]]":
        """Each language's predictor with its chance after this text, the likelier first."""
        if not (self.other and self._pair):
            return [(self, 1.0)]
        check_text("the text before", before)
        self.other.strength, self.other.lexicon.filter_profanity = (
            self.strength,
            self.lexicon.filter_profanity,
        )
        first, second = (self, self.other) if self.lexicon.model is self._pair.first else (self.other, self)
        chance = self._pair.chance_of_second(before)
        return [(second, chance), (first, 1 - chance)][:: 1 if chance > 0.5 else -1]

    def _ranked(
        self, context: Context, typed: str, k: int, taps: "Taps | None", correcting: bool = True
    ) -> list[Suggestion]:
        word = fold(typed)
        readings = context.completions(typed, k)
        tapped = taps is not None and any(tap is not None for tap in taps)
        if word and correcting and (edits := edits_worth_trying(word, readings, tapped)):
            readings = self._decoders().search(context, typed, taps).suggestions(readings, edits, k)
        return [self.shown(each, typed, context) for each in readings]

    def _swiped(self, context: Context, points: "Sequence[Point]", k: int) -> list[Suggestion]:
        return [self.shown(each, "", context) for each in self._decoders().swipe(context, points, k)]

    def _with_taps_mended(self, before: str, typed: str, taps: "Taps | None") -> str:
        context = self.context(before)
        meant = self._decoders().by_near_taps(context, typed, taps, self.strength)
        return styled(meant.word, typed, False, self.model.profile.capitals) if meant else typed

    def _open(self, lexicon: Lexicon, decoder: "Decoder | None" = None) -> None:
        self._decoder = decoder
        self.lexicon: Lexicon = lexicon
        self._contexts: dict[tuple[object, ...], Context] = {}

    def _decoders(self) -> "Decoder":
        self._decoder = self._decoder or _decoder_for(self.lexicon)
        return self._decoder

    def shown(self, reading: Scored, typed: str, context: Context) -> Suggestion:
        """A reading in the case that suits what was typed."""
        form = " ".join(map(context.form, reading.word.split(" ")))
        return Suggestion(styled(form, typed, context.starts_sentence, self.model.profile.capitals), *reading)


def _checked(source: str | os.PathLike[str]) -> Model:
    """A file's layout is parsed at once, so that a bad one is not first met in mid-sentence."""
    model = Model.load(source)
    if source not in shipped_models():
        from foreword import layouts

        layouts.for_model(model.language, model.profile.layout)
    return model


def _decoder_for(lexicon: Lexicon, parameters: "Parameters | None" = None) -> "Decoder":
    # Imported late, like the exports: most runs of `foreword suggest` need neither.
    from foreword.decoding.decoder import Decoder

    return Decoder(lexicon, parameters)
