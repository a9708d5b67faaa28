"""What picks and swipes do to the text: each writes a whole word."""

from foreword.context import Scored
from foreword.decoding.written import Written
from foreword.editing import events, punctuation
from foreword.editing.capitals import Capitals
from foreword.editing.corrector import Corrector
from foreword.editing.current_word import CurrentWord, current_word
from foreword.editing.field import Edit, Field, Mark
from foreword.editing.going_back import GoingBack
from foreword.editing.keys import Keys
from foreword.editing.looking_back import LookingBack
from foreword.editing.offers import begun_compound
from foreword.editing.restoring import commit_of_restored
from foreword.editing.state import Options, Replacement, Spacing, State
from foreword.editing.step import Step
from foreword.predictor import Predictor
from foreword.tokenizer import fold

# The words that come later may favour a reading that was far down the list.
_READINGS_KEPT = 16


class Picks:
    def __init__(
        self,
        predictor: Predictor,
        options: Options,
        capitals: Capitals,
        corrector: Corrector,
        keys: Keys,
        looking_back: LookingBack,
        going_back: GoingBack,
    ) -> None:
        self._predictor = predictor
        self._options = options
        self._capitals = capitals
        self._corrector = corrector
        self._keys = keys
        self._looking_back = looking_back
        self._going_back = going_back

    def pick(self, state: State, field: Field, pick: events.Pick, mark: Mark | None) -> Step:
        state, last = _shift_used(state), state.last
        if pick.kind in ("revert", "alternative"):
            if last and last.revised and pick == (last.revised.typed, "revert") and pick.text != last.typed:
                return _restore_revised(state, last, last.revised)
            if last and pick.text in (last.alternatives if last.kind in ("swipe", "pick") else (last.typed,)):
                return _replace_last(state, last, pick.text)
            if mark and pick.text == mark.offer:
                return self._replace_marked(state, field, mark)
            return Step(state)  # keys that were still on their way have overtaken the offer
        if pick.kind == "emoji":
            finished = self._keys.finish_word(state, field)
            field = finished.applied_to(field)
            return finished.then(self._write(finished.state, field, CurrentWord(field.before), pick.text))
        word = self._replaced_by(state, field, pick)
        if pick.kind == "typed":
            return self._write(state.keeping(fold(pick.text)), field, word, pick.text)
        written = self._with_alternatives(state, field, self._write(state, field, word, pick.text))
        return self._revising(state.previous, field, written)

    def swipe(self, state: State, field: Field, swipe: events.Swipe) -> Step:
        """A swipe ends the word before it as a space would. Inside a word, it takes that word's place."""
        finished = self._keys.finish_word(state._replace(shift=swipe.shift), field)
        if state.borrowed == 1 and punctuation.is_stray_quote(field.before):
            finished = Step(finished.state, Edit(f" {field.before[-1]}", left=1))
        field = finished.applied_to(field)
        word = current_word(finished.state, field)
        if not (word.rest or field.selected) or self._is_next_word(state, word, ""):
            word = CurrentWord(field.before)
        place = Field(word.context, field.selected, field.after)
        before = word.context + (
            "" if word.typed else punctuation.space_before_word(word.context, self._predictor.model.profile)
        )
        readings = self._predictor.rank_swipe(before, swipe.points, _READINGS_KEPT)
        if not readings:
            return Step(state)
        case = self._capitals.case_of_word(finished.state, place)
        text, *others = self._capitals.whole_words(before, readings[: self._options.suggestions + 1], case)
        written = self._write(_shift_used(finished.state), field, word, text)
        assert written.state.last
        last = written.state.last._replace(kind="swipe", alternatives=tuple(others))
        log_prob = self._predictor.context(before).log_prob
        fits = tuple(Scored(each.word, each.log_prob - log_prob(each.word)) for each in readings)
        previous = finished.state.previous if current_word(state, field).typed else state.previous
        written = self._revising(previous, field, written._replace(state=written.state._replace(last=last)))
        after = written.state.having_written(
            written.applied_to(field).before[: -last.length], Written(text, text, None, fits)
        )
        return finished.then(written._replace(state=after))

    def _with_alternatives(self, state: State, field: Field, written: Step) -> Step:
        """A word that was gone back to in mid-text keeps its alternatives, for a change of mind."""
        word, last = self._going_back.word(state, field), written.state.last
        if not (word and last and field.after[len(word.rest) :].strip()):
            return written
        offered = self._going_back.alternatives(state, field, word)
        if last.text not in offered:
            return written
        others = tuple(last.typed.rstrip() if each == last.text else each for each in offered)
        return written._replace(state=written.state._replace(last=last._replace(alternatives=others)))

    def _revising(self, previous: Written | None, field: Field, done: Step) -> Step:
        """A whole word has been written, which may show the one before it in another light."""
        last = done.state.last
        assert last
        before = done.applied_to(field).before
        return done.then(self._looking_back.revise(done.state, before, previous, last.text + last.tail))

    def _write(self, state: State, field: Field, word: CurrentWord, text: str) -> Step:
        """Put a whole word in place of `word` and the selection, with the spaces that it needs."""
        replaced = word.typed + field.selected + word.rest
        lead = "" if replaced else punctuation.space_before_word(field.before, self._predictor.model.profile)
        tail = punctuation.space_after_word(field.after[len(word.rest) :])
        saved = max(len(lead + text + tail) - len(replaced) - 1, 0)
        after = state.settled()._replace(
            spacing=Spacing.AUTOMATIC if tail else Spacing.OWED,
            last=Replacement("pick", replaced, text, tail, saved),
        )
        return Step(after, Edit(lead + text + tail, len(word.typed), len(word.rest), apart=True), saved)

    def _replaced_by(self, state: State, field: Field, pick: events.Pick) -> CurrentWord:
        """What a picked word takes the place of, which may be more than the letters at the caret."""
        gone_back_to = self._going_back.word(state, field)
        if gone_back_to and pick.text in self._going_back.alternatives(state, field, gone_back_to):
            return gone_back_to
        word = current_word(state, field)
        correction = self._corrector.correction(state, field) if pick.kind != "word" else None
        if correction:
            return word._replace(typed=field.before[-correction.reach :])
        begun = begun_compound(word, field)
        if begun and fold(pick.text).startswith(fold(begun)):
            return word._replace(typed=begun)
        return word._replace(rest="") if self._is_next_word(state, word, pick.text) else word

    def _is_next_word(self, state: State, word: CurrentWord, picked: str) -> bool:
        """Whether the letters after the caret are a word of their own, and a new one was begun before it."""
        begun_here = len(state.taps) >= len(word.typed) > 0
        rest = fold(word.rest)
        return begun_here and self._predictor.lexicon.knows(rest) and not fold(picked).endswith(rest)

    def _replace_marked(self, state: State, field: Field, mark: Mark) -> Step:
        right = mark.end - len(field.selected)
        after = state.settled()
        if field.after[right : right + 1] == " ":
            after = after._replace(spacing=Spacing.OWED)
        edit = Edit(mark.offer, -mark.start, right, apart=True)
        if mark.kind != "revert":
            return Step(after, edit)
        before = field.before[: len(field.before) + mark.start]
        commit = commit_of_restored(self._predictor.lexicon, before, mark.offer)
        return Step(after.keeping(fold(mark.offer)), edit, commit=commit)


def _shift_used(state: State) -> State:
    return state if state.shift == "lock" else state._replace(shift="auto")


def _restore_revised(state: State, last: Replacement, revised: Replacement) -> Step:
    """Put back the word before the last one, which stays as it is."""
    rest = f" {last.text}{last.tail}"
    after = state.keeping(fold(revised.typed))._replace(last=last._replace(revised=None))
    mark = Mark(-last.length, -len(last.tail), last.typed)
    edit = Edit(revised.typed + rest, left=len(revised.text + rest), apart=True)
    return Step(after, edit, marks=(mark,) if last.kind == "correction" else ())


def _replace_last(state: State, last: Replacement, text: str) -> Step:
    edit = Edit(text + last.tail, left=last.length, apart=True)
    if not last.alternatives:
        # The word was picked, so its space gives way to punctuation as any pick's does.
        spacing = Spacing.AUTOMATIC if last.tail == " " else state.spacing
        return Step(
            state.keeping(fold(last.typed))._replace(last=None, spacing=spacing, previous=None),
            edit,
            -last.saved,
        )
    # The two words trade places, so that no other slot moves.
    others = tuple(last.text if each == text else each for each in last.alternatives)
    saved = max(last.saved + len(text) - len(last.text) - 1, 0)
    swapped = last._replace(text=text, alternatives=others, saved=saved)
    return Step(state._replace(last=swapped, previous=None), edit, saved - last.saved)
