"""Reading a word again with the help of what follows it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from heapq import nlargest
from math import inf
from typing import NamedTuple

from foreword.context import Context, Scored
from foreword.decoding import autocorrect
from foreword.decoding.search import Margins, Search, search_for
from foreword.decoding.segmentation import respacings
from foreword.decoding.word_indexes import WordIndexes
from foreword.decoding.written import Written
from foreword.model.format import Standing
from foreword.tokenizer import NUMBER, fold, is_word

# A word is doubted at once only for another whose log frequency is this close.
_AS_COMMON = 2.0
# The next word seldom favours one reading over another by more than this, and the network adds less.
_MOST_GAIN, _NETWORK_GAIN = 8.0, 1.5
_READINGS, _ALTERNATIVES = 4, 40


class Revision(NamedTuple):
    word: str
    is_sure: bool  # enough to replace the word, and not just to mark it


class Reviser:
    """Words are folded keys, and `following` is the folded tokens after a word."""

    def __init__(self, indexes: WordIndexes) -> None:
        self._indexes = indexes
        self._fitted, self._spaces = indexes.parameters.revision, indexes.parameters.spaces
        self._lexicon = indexes.lexicon

    def alternatives(
        self, context: Context, written: Written, following: Sequence[str], k: int
    ) -> list[Scored]:
        """What the user may have meant in place of a word that they have gone back to, best first."""
        word = fold(written.text)
        found = search_for(self._indexes, context, word, None).neighbours(_ALTERNATIVES)
        found += self._confusable(context, word)
        if written.taps or fold(written.typed) != word:
            found += search_for(self._indexes, context, written.typed, written.taps).neighbours(_ALTERNATIVES)
        begun = 0.0 if not self._lexicon.knows(word) else self._fitted.unfinished
        found += [Scored(each, score - begun) for each, score in context.completions(word, k)]
        if written.swiped:  # no key was pressed, so a slip comes on top of the word's own misfit
            misfit = dict(written.swiped).get(word, 0.0) - self._fitted.slip_in_swipe
            found = [Scored(each, score + misfit) for each, score in found] + self._swiped(context, written)
        best = _best_of_each(each for each in found if each.word != word and self._may_offer(each.word))
        shortlist = _best(k + _READINGS, (_with(each, context, following) for each in best))
        return _best(k, (_refined(each, context, following) for each in shortlist))

    def look_back(
        self, context: Context, written: Written, following: Sequence[str], strength: int
    ) -> Revision | None:
        """A better reading of the word that follows `context`, now that the next word is known."""
        word = fold(written.text)
        if " " in word:
            return None
        room = min(-context.continuation([word], following), _MOST_GAIN)
        if written.swiped:
            better = _best_rival(
                word,
                self._swiped(context, written),
                context,
                following,
                self._fitted.to_revise,
                self._fitted.weight_after_swipe,
            )
            return Revision(better.word, True) if better else None
        search = search_for(self._indexes, context, written.typed, written.taps)
        if search.typed.tapped or search.typed.word != word or not self._is_real(word):
            readings = self._readings(search, written.typed, strength, room)
            # Any word may follow a non-word, so an odd next word would always speak for the slip.
            readings = [each for each in readings if each.word == word or self._may_offer(each.word)]
            if better := _best_rival(word, readings, context, following, self._fitted.to_revise):
                return Revision(better.word, True)
        is_foreign = self._indexes.foreign.is_likely([*context.tokens, word, *following])
        if written.typed == written.text and self._may_question(context, written.typed) and not is_foreign:
            return self._question(search, following, room, strength)
        return None

    def doubt(self, context: Context, written: str) -> str | None:
        """The word that this one is often confused with, if the text before it alone speaks for that."""
        word, prior = fold(written), self._lexicon.prior
        rivals = [
            each for each in self._confusable(context, word) if prior(each.word) - prior(word) < _AS_COMMON
        ]
        if not rivals or context.starts_sentence:
            return None
        other, score = _best(1, self._against_rarer(word, rivals))[0]
        is_likelier = score > context.log_prob(word) + self._fitted.to_doubt_at_once
        return other if is_likelier and self._may_question(context, written) else None

    def respace(
        self, context: Context, first: Written, then: Context, second: Written, strength: int
    ) -> str | None:
        """The word or two that were meant, if the space between two typed words was a slip."""
        typed = fold(first.typed), fold(second.typed)
        best = _best(1, respacings(self._lexicon, self._indexes.slips, context, *typed))
        if not best:
            return None
        # A lone letter is no word, but is meant in "the y axis".
        are_real = all(self._is_real(word) or len(word) == 1 for word in typed)
        score = (
            best[0].log_prob
            - (self._spaces.to_respace_words if are_real else self._spaces.to_respace)
            - autocorrect.MARGIN_OF_STRENGTH[strength]
        )
        if all(map(self._lexicon.knows, typed)) and score < context.pair_log_prob(*typed):
            return None
        if any(map(partial(autocorrect.is_off_limits, self._indexes), (context, then), typed)):
            return None
        return (
            best[0].word
            if score > self._plausibility(context, first) + self._plausibility(then, second)
            else None
        )

    def _question(
        self, search: Search, following: Sequence[str], room: float, strength: int
    ) -> Revision | None:
        """Weigh a word that stands as typed. Only one that is known from text alone may be replaced."""
        context, word = search.context, search.typed.word
        if not self._lexicon.knows(word):
            return None  # autocorrect's own bar holds for it
        own = context.log_prob(word)
        near = search.one_slip_away(own - room + self._fitted.to_doubt, _READINGS)
        others = self._confusable(context, word) + [
            each for each in near if autocorrect.is_acceptable(self._indexes, search, each.word)
        ]
        standing = self._lexicon.model.vocabulary.standing(word)
        is_odd = standing in (Standing.SEEN, Standing.DOUBTFUL) or (
            standing == Standing.STRAY and len(word) == 1
        )
        if is_odd and self._lexicon.has_dictionary and word.isalpha() and context.history[-1] != NUMBER:
            margin = self._fitted.to_replace_odd + autocorrect.MARGIN_OF_STRENGTH[strength]
            if better := _best_rival(word, [Scored(word, own), *others], context, following, margin):
                return Revision(better.word, True)
        readings = [Scored(word, own), *self._against_rarer(word, others)]
        better = (
            _best_rival(word, readings, context, following, self._fitted.to_doubt)
            if self._is_real(word)
            else None
        )
        return Revision(better.word, False) if better else None

    def _as_typed(self, context: Context, word: str) -> float:
        return context.log_prob(word) + (
            0.0 if self._lexicon.knows(word) else self._indexes.novelty.log_prob(word)
        )

    def _readings(self, search: Search, written: str, strength: int, room: float) -> list[Scored]:
        """What autocorrect weighed, as far as `room` behind its choice. The word as typed is among them."""
        bar = autocorrect.bar_for(self._indexes, search, written, strength)
        if not bar:
            return []
        found = search.readings(bar[0] - room + self._fitted.to_revise, bar[1], _READINGS, room)
        acceptable = (each for each in found if autocorrect.is_acceptable(self._indexes, search, each.word))
        return [*acceptable, Scored(search.typed.word, bar[0])]

    def _plausibility(self, context: Context, written: Written) -> float:
        """The score of the best reading of these keys by themselves."""
        search = search_for(self._indexes, context, written.typed, written.taps)
        own = self._as_typed(context, search.typed.word)
        other = search.correction(own, Margins())
        return other.log_prob if other else own

    def _is_real(self, word: str) -> bool:
        """Whether it is a word, if perhaps not the one that was meant."""
        standing = self._lexicon.model.vocabulary.standing(word)
        return self._lexicon.knows(word) and standing not in (Standing.SLIP, Standing.DOUBTFUL)

    def _may_question(self, context: Context, written: str) -> bool:
        is_plain = (
            context.starts_sentence
            and self._lexicon.knows(fold(written))
            and self._lexicon.is_ordinary(fold(written))
        )
        is_name = written[0].isupper() and (written[1:].isupper() or not is_plain)
        return not is_name and not autocorrect.is_off_limits(self._indexes, context, fold(written))

    def _against_rarer(self, word: str, readings: list[Scored]) -> list[Scored]:
        """Fingers slip towards common words, so a rare word is seldom written for a common one."""
        prior = self._lexicon.prior
        return [
            Scored(each, score - self._fitted.rarer * max(prior(each) - prior(word), 0.0))
            for each, score in readings
        ]

    def _confusable(self, context: Context, word: str) -> list[Scored]:
        """These cost no slip: the model has learned from text that confuses them too."""
        others = filter(self._may_offer, self._confusions.get(word, ()))
        return [Scored(other, context.log_prob(other)) for other in others]

    def _swiped(self, context: Context, written: Written) -> list[Scored]:
        return [Scored(word, context.log_prob(word) + fit) for word, fit in written.swiped]

    def _may_offer(self, words: str) -> bool:
        return all(self._lexicon.knows(word) and self._lexicon.may_offer(word) for word in words.split(" "))

    @cached_property
    def _confusions(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for words in map(str.split, sorted(self._lexicon.model.profile.confusables)):
            for word in words:
                found.setdefault(word, []).extend(other for other in words if other != word)
        return found


def _best_rival(
    word: str,
    readings: list[Scored],
    context: Context,
    following: Sequence[str],
    margin: float,
    weight: float = 1.0,
) -> Scored | None:
    """The reading that beats `word` by a margin once the following words are counted, and its lead."""
    if len(readings) < 2:
        return None
    rough = {each.word: _with(each, context, following, weight) for each in _best_of_each(readings)}
    own = rough.pop(word, None)
    floor = own.log_prob + margin - _NETWORK_GAIN if own else inf
    rivals = [each for each in _best(2, rough.values()) if each.log_prob > floor]
    if not own or not rivals:
        return None
    best = _best(1, (_refined(each, context, following, weight) for each in rivals))[0]
    lead = best.log_prob - _refined(own, context, following, weight).log_prob
    return Scored(best.word, lead) if lead > margin else None


def _with(reading: Scored, context: Context, following: Sequence[str], weight: float = 1.0) -> Scored:
    """Add the tables' score of what follows."""
    return Scored(
        reading.word, reading.log_prob + weight * context.continuation(reading.word.split(" "), following)
    )


def _refined(reading: Scored, context: Context, following: Sequence[str], weight: float = 1.0) -> Scored:
    """Put the whole model's score of the next word for the tables'. It takes a step of the network."""
    if not following or not is_word(following[0]) or reading.log_prob == -inf:
        return reading
    after = context.then(reading.word)
    return Scored(
        reading.word,
        reading.log_prob + weight * (after.log_prob(following[0]) - after.ngram_log_prob(following[0])),
    )


def _best(count: int, readings: Iterable[Scored]) -> list[Scored]:
    return nlargest(count, readings, key=lambda reading: reading.log_prob)


def _best_of_each(readings: Iterable[Scored]) -> Iterable[Scored]:
    return {each.word: each for each in sorted(readings, key=lambda reading: reading.log_prob)}.values()
