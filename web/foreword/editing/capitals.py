"""Which case the next letter or word takes."""

import re
from enum import Enum, auto

from foreword.casing import capitalise, in_capitals, is_verbatim, without_capital
from foreword.editing import punctuation
from foreword.editing.field import Edit, Field
from foreword.editing.state import Capital, Options, State
from foreword.predictor import Predictor
from foreword.suggestion import Suggestion
from foreword.tokenizer import OPAQUE, fold, last_chunk, split_chunk, without_openers

# A question or a cry in quotes or brackets is often part of a longer sentence: "Why?" she asked.
_QUOTED_CRY = re.compile(r"[?!](?:[\"”“’'«]|\s?»)+[ \t]*\Z")
_BRACKETED_CRY = re.compile(r"[(\[][^(\[\n]*[?!][\"”’'»]*[)\]]+[ \t]*\Z")
# A line this long that ends in a comma was wrapped. A shorter one may be a greeting.
_WRAPPED_LINE = 30
_NEARBY = 200
_LETTERS = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
# Alone, a shorter word in capitals is more likely "LOL" than the start of a text in capitals.
_SHORTEST_SHOUT = 4


class Case(Enum):
    USUAL = auto()
    CAPITAL = auto()
    UPPER = auto()


class Capitals:
    def __init__(self, predictor: Predictor, options: Options) -> None:
        self._predictor = predictor
        self._options = options

    def in_case(self, form: str, case: Case) -> str:
        """A word, given in its usual case, in another."""
        if case is Case.USUAL:
            return form
        return (capitalise if case is Case.CAPITAL else in_capitals)(
            form, self._predictor.model.profile.capitals
        )

    def whole_words(self, before: str, ranked: list[Suggestion], case: Case) -> list[str]:
        """Suggestions for a word not yet begun, in the editor's choice of case."""
        form = self._predictor.context(before).form
        return [punctuation.curled(self.in_case(form(each.word), case), before) for each in ranked]

    def of_key(self, char: str, case: Case) -> str:
        """What a key gives with shift. It may hold two letters, but ß must not become two."""
        shifted = self.in_case(char, case)
        return shifted if len(shifted) == len(char) else char

    def without_capital(self, text: str) -> str:
        return without_capital(text, self._predictor.model.profile.capitals)

    def for_address(self, before: str) -> Edit | None:
        """Take an automatic capital off the last chunk, if that has turned out to be an address."""
        chunk = without_openers(last_chunk(before))
        if chunk[:1].isupper() and is_verbatim(chunk):
            tokens = split_chunk(chunk, ())
            if tokens[0] == OPAQUE or (tokens[1:2] == ("/",) and (OPAQUE in tokens or tokens.count("/") > 1)):
                return Edit(self.without_capital(chunk), left=len(chunk))
        return None

    def is_due(self, state: State, field: Field) -> bool:
        """Whether a letter typed now opens a sentence."""
        return (
            self._options.auto_capitalize
            and state.capital is not Capital.REFUSED
            and punctuation.only_opens(last_chunk(field.before))
            and not replaces_small_letter(field.before, field.selected)
            and self._starts_sentence(field.before)
            and not _is_inside_wrapped_sentence(field)
        )

    def case_of_word(self, state: State, field: Field) -> Case:
        """The case of a whole word that is put in at the caret."""
        if state.shift == "lock" or (state.shift != "off" and self.is_shouting(field.before)):
            return Case.UPPER
        if state.shift != "auto":
            return Case.CAPITAL if state.shift == "on" else Case.USUAL
        spaced = field._replace(
            before=field.before + punctuation.space_before_word(field.before, self._predictor.model.profile)
        )
        return Case.CAPITAL if self.is_due(state, spaced) else Case.USUAL

    def is_shouting(self, before: str) -> bool:
        """Whether the line has been in capitals of late, and not only for names such as NASA."""
        if not before[-_NEARBY:].rstrip().rpartition(" ")[2].isupper():
            return False
        form, shouted = self._predictor.lexicon.form, []
        words = _LETTERS.findall(before[-_NEARBY:].rpartition("\n")[2])
        whole_line = all(map(str.isupper, words))
        while words and words[-1].isupper():
            word = words.pop()
            if len(word) > 1 and self._predictor.lexicon.knows(fold(word)) and not form(fold(word)).isupper():
                shouted.append(word)
        if whole_line and len(shouted) == 1:
            return len(shouted[0]) >= _SHORTEST_SHOUT or before.split()[-2:-1] not in ([], shouted)
        return len(shouted) > 1

    def _starts_sentence(self, before: str) -> bool:
        if not self._predictor.context(before).starts_sentence:
            return False
        tail = before[-_NEARBY:]
        if aside := _BRACKETED_CRY.search(tail):
            return self._predictor.context(before[: len(before) - len(aside[0])]).starts_sentence
        return not _QUOTED_CRY.search(tail)


def replaces_small_letter(before: str, removed: str) -> bool:
    """Whether what stood here began with a small letter, which shows that a sentence was under way."""
    return removed[:1].islower() and bool(before.removesuffix("\n").rpartition("\n")[2].strip())


def _is_inside_wrapped_sentence(field: Field) -> bool:
    """Whether the caret opens a line that carries on from the one above, as in a pasted e-mail."""
    rest = field.after.partition("\n")[0]
    if not rest.strip() or (field.selected or rest)[0].isupper():
        return False
    above, newline, indent = field.before[-_NEARBY:].rpartition("\n")
    line = above.rpartition("\n")[2].rstrip()
    unfinished = line[-1:].isalnum() or (line.endswith((",", ";")) and len(line) >= _WRAPPED_LINE)
    return bool(newline) and not indent.strip() and unfinished
