"""What the suggestion strip shows."""

from typing import NamedTuple

from foreword.editing import punctuation
from foreword.editing.capitals import Capitals, Case
from foreword.editing.corrector import Correction, Corrector
from foreword.editing.current_word import CurrentWord, current_word
from foreword.editing.events import OfferKind
from foreword.editing.field import Field, Mark
from foreword.editing.going_back import GoingBack
from foreword.editing.state import Options, Replacement, Spacing, State
from foreword.predictor import Predictor
from foreword.tokenizer import LONGEST_WORD, fold, last_chunk, trailing_word, without_openers


class Offer(NamedTuple):
    text: str
    kind: OfferKind = "word"
    inline: str = ""  # what a pick would add after the caret, where that is all it would do


class Strip(NamedTuple):
    offers: list[Offer]
    context: str  # the text that the offers would follow
    topic: str  # the word being written or just finished, for an emoji
    capital: bool  # the next letter gets one
    spaced: bool  # the text ends in an automatic space


class Offers:
    def __init__(
        self,
        predictor: Predictor,
        options: Options,
        capitals: Capitals,
        corrector: Corrector,
        going_back: GoingBack,
    ) -> None:
        self._predictor = predictor
        self._count = options.suggestions
        self._capitals = capitals
        self._corrector = corrector
        self._going_back = going_back

    def strip(self, state: State, field: Field, mark: Mark | None) -> Strip:
        spaced = state.spacing is Spacing.AUTOMATIC
        last = state.last
        reverts = [Offer(each.typed, "revert") for each in _revertible(last)]
        if last and last.alternatives:
            offers = self._ending_in([Offer(text, "alternative") for text in last.alternatives], reverts)
            return Strip(offers, field.before[: -last.length], last.text, False, spaced)
        word = current_word(state, field)
        offers = self._offers(state, field, word)
        if reverts:
            offers = self._ending_in(offers, reverts)
        elif mark:
            first = Offer(mark.offer, "revert" if mark.kind == "revert" else "alternative")
            offers = [first, *(offer for offer in offers if offer.text != first.text)][: self._count]
        place = field._replace(before=word.context)
        capital = not word.typed and self._capitals.is_due(state, place)
        return Strip(offers, word.context, _topic(word, field), capital, spaced)

    def _ending_in(self, offers: list[Offer], reverts: list[Offer]) -> list[Offer]:
        others = [offer for offer in offers if all(offer.text != each.text for each in reverts)]
        return [*others[: max(self._count - len(reverts), 0)], *reverts]

    def _offers(self, state: State, field: Field, word: CurrentWord) -> list[Offer]:
        if gone_back_to := self._going_back.word(state, field):
            return list(map(Offer, self._going_back.alternatives(state, field, gone_back_to)))
        if field.selected or word.rest:
            return [] if field.selected else list(map(Offer, self._inside_word(word)[: self._count]))
        begun = begun_compound(word, field)
        added = self._added_words(begun) if begun else []
        offers = [Offer(text, "word", _remainder(begun, text)) for text in added]
        if len(word.typed) <= LONGEST_WORD and not (word.typed and punctuation.is_address(word.context)):
            texts = [text for text in self._completions(state, field, word) if text not in added]
            offers += [Offer(text, "word", self._inline(field.before, word, text)) for text in texts]
        correction = self._corrector.correction(state, field)
        return self._with_pending(offers, correction) if correction else offers[: self._count]

    def _completions(self, state: State, field: Field, word: CurrentWord) -> list[str]:
        ranked = self._predictor.rank(word.context, word.typed, self._count, word.taps)
        if not word.typed:
            case = self._capitals.case_of_word(state, field._replace(before=word.context))
            return self._capitals.whole_words(word.context, ranked, case)
        shouted = word.typed.isupper() and (state.shift == "lock" or self._capitals.is_shouting(word.context))
        case = Case.UPPER if shouted else Case.USUAL
        return [punctuation.curled(self._capitals.in_case(each.text, case), field.before) for each in ranked]

    def _inline(self, before: str, word: CurrentWord, text: str) -> str:
        if word.typed:
            return _remainder(word.typed, text)
        return punctuation.space_before_word(before, self._predictor.model.profile) + text

    def _added_words(self, begun: str) -> list[str]:
        lexicon = self._predictor.lexicon
        words = lexicon.memory.choices.added_starting_with(fold(begun), self._count)
        return [lexicon.form(word) for word in words if lexicon.may_offer(word)]

    def _with_pending(self, offers: list[Offer], correction: Correction) -> list[Offer]:
        """Mark what the space bar would write, and offer the word as typed last."""
        typed, text = correction.typed + correction.tail, correction.text + correction.tail
        offers = [offer for offer in offers if offer.text != typed][: self._count - 1]
        if all(offer.text != text for offer in offers):
            # Beside the typed word, so that the best completion keeps its slot and its key.
            offers = [*offers[: self._count - 2], Offer(text, "word", _remainder(typed, text))]
        marked = [offer._replace(kind="correction") if offer.text == text else offer for offer in offers]
        return [*marked, Offer(typed, "typed")]

    def _inside_word(self, word: CurrentWord) -> list[str]:
        """While typing in front of letters, which may be the rest of this word or the next one."""
        whole, rank = word.typed + word.rest, self._predictor.rank
        if len(whole) > LONGEST_WORD or punctuation.is_address(word.context):
            return []
        ranked = rank(word.context, word.typed, self._count, word.taps)
        if not self._predictor.lexicon.knows(fold(whole)):
            ranked = rank(word.context, whole, 2) + ranked
        return list(dict.fromkeys(punctuation.curled(each.text, word.context + whole) for each in ranked))


def _revertible(last: Replacement | None) -> list[Replacement]:
    """The editor's own changes in the last step, in the order of the text."""
    return [
        each for each in (last and last.revised, last) if each and each.kind in ("correction", "revision")
    ]


def begun_compound(word: CurrentWord, field: Field) -> str:
    """The chunk at the caret if it holds more than a word, and so may begin an added one like "x86"."""
    chunk = without_openers(last_chunk(field.before))
    return chunk if chunk != word.typed and last_chunk(word.context) else ""


def _remainder(typed: str, text: str) -> str:
    return text[len(typed) :] if fold(text[: len(typed)]) == fold(typed) else ""


def _topic(word: CurrentWord, field: Field) -> str:
    if field.selected or word.rest:
        return ""
    return trailing_word(field.before.removesuffix(" "))
