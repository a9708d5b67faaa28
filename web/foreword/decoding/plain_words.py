"""What can be said of a finished word from its look alone."""

from foreword.casing import capitalise
from foreword.lexicon import Lexicon
from foreword.tokenizer import LONGEST_WORD, fold, is_word, split_chunk

# A letter as common as this is a word, and not the B of "plan B".
_EVERYDAY_WORD = -6.0


def is_correctable(before: str, typed: str) -> bool:
    """Whether this is a plain word: no number, no part of an address or tag, and no "macOS"."""
    if not 0 < len(typed) <= LONGEST_WORD or not is_word(typed):
        return False
    if typed[1:] != typed[1:].lower() and not typed.isupper():
        return False
    tail = before[-4 * LONGEST_WORD :]
    joined = "" if not tail or tail[-1].isspace() else tail.rsplit(None, 1)[-1]
    return split_chunk(joined + typed, ())[-1:] == (typed,)


def with_required_capital(lexicon: Lexicon, written: str) -> str:
    """Give its capital to a word like "I" or "I'm". Other words may well be meant in lower case."""
    stem = fold(written).partition("'")[0]
    if len(stem) == 1 and lexicon.in_model(stem) and lexicon.prior(stem) > _EVERYDAY_WORD:
        return written if lexicon.form(stem).islower() else capitalise(written)
    return written
