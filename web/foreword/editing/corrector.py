"""What the text at the caret becomes when its word ends."""

import re
from itertools import zip_longest
from typing import NamedTuple

from foreword.decoding.correctable import ONE_DIGIT, expansion
from foreword.decoding.parts import is_loosely_joined
from foreword.decoding.written import Written
from foreword.editing import punctuation
from foreword.editing.capitals import Capitals, Case
from foreword.editing.current_word import CurrentWord, current_word
from foreword.editing.field import Field
from foreword.editing.going_back import in_place_of
from foreword.editing.state import Capital, Options, State
from foreword.predictor import OFF, Predictor
from foreword.tokenizer import LONGEST_WORD, fold, last_chunk, trailing_word, without_openers

# What numbers the items of a list, as in (b) and iv).
_ENUMERATOR = re.compile(r"[^\W\d_]|x?(?:i[vx]|v?i{1,3})", re.IGNORECASE)
_JOINED = re.compile(r"[^\W\d_]+(?:[-'’;]'?[^\W\d_]+)+")


class Correction(NamedTuple):
    """`text` is to take the place of what was `typed`. `tail` lies between that and the caret."""

    typed: str
    text: str
    tail: str = ""
    grown: int = 0  # by how much an earlier correction has lengthened what was typed

    @property
    def reach(self) -> int:
        """How far before the caret it starts."""
        return len(self.typed) + self.grown + len(self.tail)


class Corrector:
    def __init__(self, predictor: Predictor, options: Options, capitals: Capitals) -> None:
        self._predictor = predictor
        self._options = options
        self._capitals = capitals
        self._asked: tuple[CurrentWord, int] | None = None
        self._answer = ""

    def correction(self, state: State, field: Field, ending: str = " ") -> Correction | None:
        """The change to make if `ending` is typed now. Only what our keys typed in one go is changed."""
        word = current_word(state, field)
        if not state.taps or word.rest or self.continues_compound(field.before, ending):
            return None
        if shortcut := self.shortcut(state, field.before, len(state.taps)):
            return shortcut
        word = _whole_chunk(state, word)
        if self._options.device_keyboard or not 0 < len(word.typed) <= min(len(state.taps), LONGEST_WORD):
            return None
        tail = ""
        if word.typed[-1] in punctuation.APOSTROPHES and punctuation.is_in_single_quotes(word.context):
            tail = word.typed[-1]
            word = word._replace(typed=word.typed[:-1], taps=word.taps and word.taps[:-1])
        elif respaced := self._respaced(state, word):
            return respaced
        if fold(word.typed) in state.kept:
            return None
        text = self._corrected(state, word, tail or ending)
        if text == word.typed:
            return None
        # Of a hyphenated word, only the parts from the first wrong one on are marked.
        same = next(at for at, pair in enumerate(zip_longest(word.typed, text)) if pair[0] != pair[1])
        start = text.rfind("-", 0, same) + 1
        return Correction(word.typed[start:], text[start:], tail)

    def continues_compound(self, before: str, char: str) -> bool:
        """Whether a mark ends no word, since it carries on an added word or a shortcut such as "node.js"."""
        chunk = without_openers(last_chunk(before))
        return not char.isspace() and self._predictor.memory.choices.begins_compound(fold(chunk + char))

    def shortcut(self, state: State, before: str, typed_here: int) -> Correction | None:
        """The expansion of a shortcut that lies within the last `typed_here` characters."""
        if not self._predictor.memory.choices.shortcuts:
            return None
        chunk = last_chunk(before)
        for typed in (chunk, without_openers(chunk), trailing_word(chunk)):
            context = before[: len(before) - len(typed)]
            phrase = 0 < len(typed) <= typed_here and expansion(self._predictor.lexicon, context, typed)
            if phrase and fold(typed) not in state.kept:
                # The shortcut itself may have had no letter to give the capital to, or lost it as a code.
                opens = not typed.isalpha() and self._capitals.is_due(state, Field(context))
                phrase = self._capitals.in_case(phrase, Case.CAPITAL if opens else Case.USUAL)
                return Correction(typed, punctuation.curled(phrase, before))
        return None

    def _respaced(self, state: State, word: CurrentWord) -> Correction | None:
        """The word before and this one, if the space between them was a slip."""
        first, predictor = state.previous, self._predictor
        if (
            not first
            or first.swiped
            or not word.context.endswith(f"{first.text} ")
            or not word.typed[0].islower()
        ):
            return None
        head, typed = word.context[: -len(first.text) - 1], f"{first.typed} {word.typed}"
        if predictor.strength == OFF or not {fold(first.typed), fold(word.typed), fold(typed)}.isdisjoint(
            state.kept
        ):
            return None
        second = Written(word.typed, word.typed, word.taps)
        words = predictor.reviser.respace(
            predictor.context(head), first, predictor.context(word.context), second, predictor.strength
        )
        if not (
            words
            and predictor.may_correct(head, first.typed)
            and predictor.may_correct(word.context, word.typed)
        ):
            return None
        text = in_place_of(predictor, head, first.typed, words)
        return Correction(typed, text, grown=len(first.text) - len(first.typed))

    def _corrected(self, state: State, word: CurrentWord, ending: str) -> str:
        typed, automatic = word.typed, state.capital in (Capital.FRESH, Capital.AUTOMATIC)
        if _is_label(word, ending):
            return self._capitals.without_capital(typed) if automatic and not typed[1:].isupper() else typed
        if automatic and self._starts_small(typed):
            return self._capitals.without_capital(typed)
        # The strip asks after each letter, so the space bar finds the answer ready.
        question = (word, self._predictor.memory.revision)
        if question != self._asked:
            answer = self._predictor.correct(word.context, typed, taps=word.taps)
            self._answer = answer if answer == typed else punctuation.curled(answer, word.context + typed)
            self._asked = question
        if self._answer == typed:
            return typed
        if automatic and not typed.isalpha() and punctuation.only_opens(last_chunk(word.context)):
            return self._capitals.in_case(self._answer, Case.CAPITAL)  # "w0rld" lost its capital as a code
        is_name = self._answer.lower() == typed and len(typed.partition("'")[0]) > 1
        return typed if is_name and not self._options.auto_capitalize else self._answer

    def _starts_small(self, typed: str) -> bool:
        """Whether a word such as macOS is better without the capital that it got for opening a sentence."""
        inner = typed[1:]
        mixed = inner not in (inner.lower(), inner.upper())
        usual = self._predictor.lexicon.form(fold(typed))
        return usual[0].islower() and (
            mixed or usual == self._capitals.without_capital(typed) != usual.lower()
        )


def _whole_chunk(state: State, word: CurrentWord) -> CurrentWord:
    """The whole chunk, if it was typed in one go and its parts are corrected together."""
    text = word.context + word.typed
    chunk = without_openers(last_chunk(text))
    if chunk == word.typed or not 0 < len(chunk) <= len(state.taps):
        return word
    taps = list(state.taps[-len(chunk) :])
    is_compound = (word.typed and _JOINED.fullmatch(chunk)) or (any(taps) and is_loosely_joined(chunk))
    if not (is_compound or ONE_DIGIT.fullmatch(chunk)):
        return word
    return CurrentWord(text[: -len(chunk)], chunk, word.rest, taps if any(taps) else None)


def _is_label(word: CurrentWord, ending: str) -> bool:
    """Whether it is a letter that is only named, as in "i", or that numbers an item, as in (i) or ii)."""
    if ending not in ")]\"”'’" or not _ENUMERATOR.fullmatch(word.typed):
        return False
    opener = word.context[-1:]
    if ending in ")]":
        line = word.context.rpartition("\n")[2]
        return opener in ("(", "[") or line.count("(") + line.count("[") <= line.count(")") + line.count("]")
    return opener in ('"', "“", "'", "‘")
