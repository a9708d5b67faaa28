"""What may be done to a finished word, judged from its look and its place. The editor has no other rule."""

import re

from foreword.casing import capitalise, styled
from foreword.context import Context
from foreword.frequency import OBSCURE
from foreword.lexicon import Lexicon
from foreword.tokenizer import LONGEST_WORD, fold, is_word, last_chunk, split_chunk, tokenize, without_openers

# A letter as common as this is a word, and not the B of "plan B".
_EVERYDAY_WORD = -6.0
# A word that can follow "I" is at most this much rarer there than anywhere.
_FOLLOWS_PRONOUN = -1.8

ONE_DIGIT = re.compile(r"([^\W\d_]*)([0-9])([^\W\d_]*(?:'[^\W\d_]+)?)")

# What may stand before a word in its chunk when the chunk is no address, number, handle, flag or code.
_PROSE = re.compile(r"(?:[^\d@#/\\_=&+~.:$%^|<>`\-‐‑]|\.{2,}|(?<=[^\W\d])(?:--|[-‐‑]))*")


def is_correctable(lexicon: Lexicon, before: str, typed: str) -> bool:
    """Whether this is a plain word: no number, no part of an address or tag, and no "macOS"."""
    if not 0 < len(typed) <= LONGEST_WORD or not is_word(typed):
        return False
    if typed[1:] != typed[1:].lower() and not typed.isupper():
        return False
    joined = last_chunk(before)
    if ONE_DIGIT.fullmatch(typed):
        return opens_chunk(lexicon, before) and not typed.isupper()
    return (
        _PROSE.fullmatch(joined) is not None
        and split_chunk(joined + typed, ())[-1:] == (typed,)
        and not lexicon.memory.choices.begins_compound(fold(without_openers(joined + typed)), whole=True)
    )


def opens_chunk(lexicon: Lexicon, before: str) -> bool:
    """Whether what follows is a chunk of its own, and not one that a cue shows to be a password."""
    cues = lexicon.model.profile.password_cues
    return not without_openers(last_chunk(before)) and cues.isdisjoint(map(fold, tokenize(before[-80:], ())))


def expansion(lexicon: Lexicon, before: str, typed: str) -> str | None:
    """The phrase that a shortcut stands for, unless the shortcut is only the end of an address or a tag."""
    phrase = lexicon.memory.shortcut(fold(typed))
    if phrase is None or not _PROSE.fullmatch(last_chunk(before)):
        return None
    # A shortcut such as "B4" or "EM2" may be written in capitals without shouting.
    return styled(phrase, typed if typed.isalpha() else typed[0], False, lexicon.model.profile.capitals)


def with_apostrophe_mended(lexicon: Lexicon, typed: str) -> str | None:
    """The contraction that was typed with the key beside the apostrophe, or with that a letter late."""
    if ";" in typed:
        mended = typed.replace(";'", "'").replace("';", "'").replace(";", "'")
    elif typed.endswith("'") and lexicon.is_hidden(fold(typed[:-1])) and not typed.endswith("s'"):
        mended = f"{typed[:-2]}'{typed[-2:-1]}"
    else:
        return None
    return (
        mended if fold(mended) in lexicon.model.vocabulary.ids and lexicon.may_offer(fold(mended)) else None
    )


def with_required_capital(lexicon: Lexicon, context: Context, written: str) -> str:
    """Give its capital to "I", "I'm" or a name. An ordinary word may well be meant in lower case."""
    word = fold(written)
    if _is_pronoun(lexicon, word.partition("'")[0]):
        may_be_letter = len(word) == 1 and context.history[-1] in lexicon.model.profile.letter_cues
        return written if may_be_letter else capitalise(written)
    form = context.form(word)
    if not (written.islower() and form[0].isupper() and form[1:].islower() and lexicon.in_model(word)):
        return written
    phrase = context.phrase(word)
    # An obscure word that is mostly seen with a capital is as likely a command or a foreign word.
    is_familiar = lexicon.model.profile.compounds or (len(word) > 2 and lexicon.prior(word) > OBSCURE)
    is_name = (phrase and phrase[0][0].isupper()) or (is_familiar and not lexicon.is_ordinary(word))
    return (
        capitalise(written, lexicon.model.profile.capitals)
        if is_name and lexicon.may_offer(word)
        else written
    )


def is_pronoun_after_all(lexicon: Lexicon, written: str, following: str) -> bool:
    """Whether the "i" of "the letter i" is "I", to judge by the next word: "wrote" says so, "is" does not."""
    if not (written.islower() and _is_pronoun(lexicon, written) and is_word(following)):
        return False
    after_pronoun = Context(lexicon, f"@_ {written} ").ngram_log_prob(following)
    return after_pronoun - lexicon.prior(following) > _FOLLOWS_PRONOUN


def _is_pronoun(lexicon: Lexicon, word: str) -> bool:
    is_everyday = len(word) == 1 and lexicon.in_model(word) and lexicon.prior(word) > _EVERYDAY_WORD
    return is_everyday and not lexicon.form(word).islower()
