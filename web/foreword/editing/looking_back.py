"""What becomes of the word before, once the next one is written."""

from foreword.decoding.correctable import is_pronoun_after_all
from foreword.decoding.written import Written
from foreword.editing.capitals import Capitals, Case
from foreword.editing.field import Edit, Mark
from foreword.editing.going_back import in_place_of
from foreword.editing.restoring import noting_original
from foreword.editing.state import Options, Replacement, State
from foreword.editing.step import Step
from foreword.frequency import FUNCTION_WORD
from foreword.predictor import OFF, Predictor
from foreword.tokenizer import fold


class LookingBack:
    def __init__(self, predictor: Predictor, options: Options, capitals: Capitals) -> None:
        self._predictor = predictor
        self._options = options
        self._capitals = capitals

    def revise(
        self, state: State, before: str, previous: Written | None, current: str, cased_by_us: bool = True
    ) -> Step:
        """`before` ends in the word before, a space, and `current`: a word and what came with it."""
        if not previous or self._options.strength == OFF or fold(previous.typed) in state.kept:
            return Step(state)
        tail = f" {current}"
        if not before.endswith(previous.text + tail):
            return Step(state)
        head = before[: -len(previous.text + tail)]
        following = [token for chunk in current.split() for token in self._predictor.model.read_chunk(chunk)][
            :1
        ]
        if not following:
            return Step(state)
        if self._needs_capital(head, previous.text, following[0], cased_by_us and current[0].isupper()):
            return self._replace(
                state, head, previous, self._capitals.in_case(previous.text, Case.CAPITAL), tail
            )
        if not previous.swiped and not self._predictor.may_correct(head, previous.typed):
            return Step(state)
        revision = self._predictor.reviser.look_back(
            self._predictor.context(head), previous, following, self._options.strength
        )
        if not revision:
            return Step(state)
        as_typed = revision.word == fold(previous.typed) and not previous.swiped
        text = (
            previous.typed if as_typed else in_place_of(self._predictor, head, previous.typed, revision.word)
        )
        if revision.is_sure:
            return self._replace(state, head, previous, text, tail)
        return Step(state, marks=(Mark(-len(previous.text + tail), -len(tail), text, "doubt"),))

    def doubt(self, state: State, before: str, typed: str) -> Step:
        """Mark a real word that has just ended, if the words before it already speak for another."""
        head = before[: -len(typed)]
        if self._options.strength == OFF or fold(typed) in state.kept:
            return Step(state)
        word = self._predictor.reviser.doubt(self._predictor.context(head), typed)
        if not word or not self._predictor.may_correct(head, typed):
            return Step(state)
        return Step(
            state, marks=(Mark(-len(typed), 0, in_place_of(self._predictor, head, typed, word), "doubt"),)
        )

    def _needs_capital(self, head: str, text: str, following: str, next_is_name: bool) -> bool:
        """Whether the next word shows it to be "I" and not a letter, or the "New" of New York."""
        if not text.islower():
            return False
        if (
            next_is_name
            and self._options.auto_capitalize
            and self._predictor.lexicon.prior(text) < FUNCTION_WORD  # "The" begins titles, but no name
        ):
            phrase = self._predictor.context(f"{head}{text} ").phrase(following)
            if phrase and phrase[0][0].isupper():
                return True
        return is_pronoun_after_all(self._predictor.lexicon, text, following)

    def _replace(self, state: State, head: str, previous: Written, text: str, tail: str) -> Step:
        edit = Edit(text + tail, len(previous.text + tail), apart=True)
        offer = previous.typed
        if text == offer:  # a correction is taken back, which leaves nothing to mark
            return Step(state, edit)
        after = noting_original(state, head, offer)
        revision = Replacement("revision", offer, text, tail)
        after = after._replace(last=after.last._replace(revised=revision) if after.last else revision)
        return Step(after, edit, marks=(Mark(-len(text + tail), -len(tail), offer),))
