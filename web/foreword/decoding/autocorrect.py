"""Whether to replace a typed word: the best other reading must beat the word itself by a margin."""

from foreword.context import Scored
from foreword.decoding.search import Search
from foreword.decoding.shelves import Shelves
from foreword.tokenizer import UNKNOWN

# Gentle, normal and eager.
_MARGIN_OF_STRENGTH = {1: 2.5, 2: 0.0, 3: -2.0}
# With taps, these margins shrink as the aim worsens: careful taps are a sign of a deliberate word.
_MARGIN_OF_KNOWN = 4.5
_MARGIN_OF_UNKNOWN = 0.0
_MARGIN_OF_GOOD_AIM = 3.0
_MARGIN_OF_NAME = 3.0  # a capital where the sentence does not ask for one
# The model counts a common misspelling each time that it was made, but it is hardly ever meant.
_HIDDEN_PENALTY = 5.0


def correction(shelves: Shelves, search: Search, written: str, strength: int) -> Scored | None:
    """The folded word or two to put in place of the one `written`; None if that should stand."""
    lexicon, word = shelves.lexicon, search.typed.word
    if lexicon.is_profane(word) or lexicon.memory.blocks(word) or _is_users_own(shelves, word):
        return None
    margin = _MARGIN_OF_STRENGTH[strength]
    if written[0].isupper() and (written[1:].isupper() or not search.context.starts_sentence):
        margin += _MARGIN_OF_NAME
    reading = search.correction(_score_as_typed(shelves, search) + margin)
    if reading is None or not lexicon.may_offer(reading.word):
        return None
    # Nobody types an apostrophe or holds a key for an accent by accident.
    deliberate = set(word) - shelves.slips.layout.centres.keys()
    return reading if deliberate <= set(reading.word) else None


def _is_users_own(shelves: Shelves, word: str) -> bool:
    return shelves.lexicon.memory.knows(word) and not shelves.lexicon.in_model(word)


def _score_as_typed(shelves: Shelves, search: Search) -> float:
    lexicon, context, typed = shelves.lexicon, search.context, search.typed
    score = context.log_prob(typed.word)
    if lexicon.is_hidden(typed.word):
        return score - _HIDDEN_PENALTY + _MARGIN_OF_GOOD_AIM * typed.aim
    if lexicon.in_model(typed.word):
        return score + _MARGIN_OF_KNOWN * (typed.aim if typed.tapped else 1.0)
    any_unknown = context.log_prob(UNKNOWN)
    if score == any_unknown:  # else the word is already in the text, and has a score of its own
        score += shelves.novelty.log_prob(typed.word)
    return score + _MARGIN_OF_UNKNOWN + _MARGIN_OF_GOOD_AIM * typed.aim
