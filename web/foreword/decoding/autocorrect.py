"""Whether to replace a typed word: the best other reading must beat the word itself by a margin."""

import re
from math import inf

from foreword.context import Scored
from foreword.decoding.search import Margins, Search
from foreword.decoding.shelves import Shelves
from foreword.lexicon import Lexicon
from foreword.tokenizer import UNKNOWN

# Against every other reading.
_MARGIN_OF_STRENGTH = {1: 2.5, 2: 0.0, 3: -2.0}
_MARGIN_OF_GOOD_AIM = 2.0  # careful taps are a sign of a deliberate word
_MARGIN_OF_NAME = 6.0  # a capital where the sentence does not ask for one

# Against a reading that needs a slip, and not just a tap near the edge of a key. A known word earns its
# margin between these log frequencies, since the rarest may be misspellings that the builder did not hide.
_MARGIN_OF_UNKNOWN, _MARGIN_OF_BARELY_KNOWN, _MARGIN_OF_WELL_KNOWN = 1.0, 2.0, 7.0
_BARELY_KNOWN, _WELL_KNOWN = -15.5, -12.5
# A model that lacks a larger share of words than this lacks many that are one letter from a word it has.
_FEW_UNKNOWN, _MARGIN_OF_SMALL_MODEL = -4.0, 2.0

# The model counts a common misspelling each time that it was made, but it is hardly ever meant.
# Short hidden words are as often letters, or words of another language.
_MARGIN_OF_HIDDEN, _MARGIN_OF_SHORT_HIDDEN = -6.5, -1.0
_SHORT = 3

_RARE = -11.0  # a log frequency: outside the commonest five thousand words or so

# "sooo" and "gooood" are meant; "offfer" is not.
_DRAWN_OUT = re.compile(r"(.)\1\1(\1|$)")


def correction(shelves: Shelves, search: Search, written: str, strength: int) -> Scored | None:
    """The folded word or two to put in place of the one `written`; None if that should stand."""
    lexicon, word = shelves.lexicon, search.typed.word
    if lexicon.is_profane(word) or lexicon.memory.blocks(word) or _is_users_own(lexicon, word):
        return None
    margin = _MARGIN_OF_STRENGTH[strength] + (0.0 if lexicon.is_hidden(word) else _care(search, written))
    reading = search.correction(_score_as_typed(shelves, search) + margin, _margins(lexicon, word))
    if reading is None or not lexicon.may_offer(reading.word):
        return None
    # Nobody types an apostrophe or holds a key for an accent by accident.
    deliberate = set(word) - shelves.slips.layout.centres.keys()
    return reading if deliberate <= set(reading.word) else None


def _is_users_own(lexicon: Lexicon, word: str) -> bool:
    """A learned name or rare word. The everyday words get learned too, and can still be hit by accident."""
    return lexicon.memory.knows(word) and (not lexicon.in_model(word) or lexicon.prior(word) < _RARE)


def _care(search: Search, written: str) -> float:
    """The margin that the signs of a deliberate word earn."""
    named = written[0].isupper() and (written[1:].isupper() or not search.context.starts_sentence)
    return _MARGIN_OF_GOOD_AIM * search.typed.aim + _MARGIN_OF_NAME * named


def _score_as_typed(shelves: Shelves, search: Search) -> float:
    context, word = search.context, search.typed.word
    score = context.log_prob(word)
    if score == -inf:  # an unsmoothed model: a word unseen here is not thereby wrong
        score = max(shelves.lexicon.prior(word), _RARE)
    # An unknown word has a score of its own only if it is already in the text.
    if not shelves.lexicon.in_model(word) and context.log_prob(word) == context.log_prob(UNKNOWN):
        return score + shelves.novelty.log_prob(word)
    return score


def _margins(lexicon: Lexicon, word: str) -> Margins:
    if _DRAWN_OUT.search(word):
        return Margins(inf, _MARGIN_OF_UNKNOWN)
    if lexicon.is_hidden(word):
        return Margins(
            _MARGIN_OF_HIDDEN if len(word) > _SHORT else _MARGIN_OF_SHORT_HIDDEN, _MARGIN_OF_HIDDEN
        )
    if not lexicon.in_model(word):
        gaps = min(max(0.0, lexicon.prior(word) - _FEW_UNKNOWN), _MARGIN_OF_SMALL_MODEL)
        return Margins(_MARGIN_OF_UNKNOWN + gaps, _MARGIN_OF_UNKNOWN)
    trust = min(1.0, max(0.0, (lexicon.prior(word) - _BARELY_KNOWN) / (_WELL_KNOWN - _BARELY_KNOWN)))
    margin = _MARGIN_OF_BARELY_KNOWN + trust * (_MARGIN_OF_WELL_KNOWN - _MARGIN_OF_BARELY_KNOWN)
    return Margins(margin, margin)
