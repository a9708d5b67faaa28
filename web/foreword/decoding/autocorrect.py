"""Whether to replace a typed word: the best other reading must beat the word itself by a margin.

Spoiling a right word is far worse than leaving a wrong one, so each sign of a deliberate word adds to it.
"""

import re
from math import exp, inf, log, log1p

from foreword.context import Context, Scored
from foreword.decoding.search import Margins, Search
from foreword.decoding.word_indexes import WordIndexes
from foreword.frequency import OBSCURE, RARE
from foreword.lexicon import Lexicon
from foreword.model.agreement import LONGEST_ENDING
from foreword.model.format import Standing
from foreword.tokenizer import NUMBER, UNKNOWN

# Against every other reading.
MARGIN_OF_STRENGTH = {1: 2.5, 2: 0.0, 3: -2.0}
_LONGEST_UNIT = 4  # letters, after a number

# A model that lacks a larger share of words than this lacks many that are one letter from a word it has.
_FEW_UNKNOWN, _MARGIN_OF_SMALL_MODEL = -4.5, 3.0
_BARELY_KNOWN, _WELL_KNOWN = -13.0, -9.5  # log frequencies
_LONG_WORD = 10  # past this, a neighbour is as likely another form or spelling: "hyponatraemia"
_LONG_NAME = 7  # a longer name has fewer neighbours by chance
_SHORTEST_STEM = 5

# "sooo" and "gooood" are meant; "offfer" is not.
_DRAWN_OUT = re.compile(r"(.)\1\1(\1|$)")


def correction(indexes: WordIndexes, search: Search, written: str, strength: int) -> Scored | None:
    """The folded word or two to put in place of the one `written`; None if that should stand."""
    lexicon, word = indexes.lexicon, search.typed.word
    if stem := _own_stem(lexicon, word):
        return _possessive(lexicon, search.context, stem, word)
    bar = bar_for(indexes, search, written, strength)
    reading = bar and search.correction(*bar)
    return reading if reading and is_acceptable(indexes, search, reading.word) else None


def by_near_taps(indexes: WordIndexes, search: Search, written: str, strength: int) -> Scored | None:
    """The word that taps beside their keys have made unknown. No other slip is allowed for."""
    may_be_wrong = search.typed.tapped and not indexes.lexicon.knows(search.typed.word)
    is_plain = written[1:].islower()
    if not (may_be_wrong and is_plain and (bar := bar_for(indexes, search, written, strength))):
        return None
    reading = search.correction(bar[0] + search.parameters.touch.margin_in_chunk, Margins(inf, inf))
    return reading if reading and is_acceptable(indexes, search, reading.word) else None


def bar_for(
    indexes: WordIndexes, search: Search, written: str, strength: int
) -> tuple[float, Margins] | None:
    """The score that another reading must beat, and what comes off its own. None if the word must stand."""
    lexicon, context, typed = indexes.lexicon, search.context, search.typed
    word, standing = typed.word, lexicon.model.vocabulary.standing(typed.word)
    # A physical key is sure, and so is a tap in the middle of one.
    is_sure = not typed.tapped or typed.aim > search.parameters.touch.sure_aim
    is_name = standing == Standing.SEEN and written.istitle() and lexicon.form(word) == written
    if (standing == Standing.IN_DICTIONARY or is_name) and is_sure:
        return None
    # A swear word is meant, unless stray taps have clearly made it of a word such as "like" or "how".
    if _is_protected(lexicon, word, swearing=is_sure or not lexicon.in_model(word)):
        return None
    foreign, is_foreign = indexes.foreign.chance(context.tokens), indexes.foreign.is_likely(context.tokens)
    # One loan word can make the text look foreign, and then each slip that is left would keep it so.
    if is_foreign and (is_sure or standing is not None or indexes.foreign.probability(word)):
        return None

    score = context.log_prob(word)
    if score == -inf:  # an unsmoothed model: a word unseen here is not thereby wrong
        score = max(lexicon.prior(word), RARE)
    margins = _margins(indexes, search, written, standing)
    # An unknown word has a score of its own only if it is already in the text.
    if standing is None and score == context.log_prob(UNKNOWN):
        fitted = search.parameters.evidence
        spelling = indexes.novelty.log_prob(word)
        cost = fitted.unknown_cost + fitted.unknown_cost_per_letter * min(len(word), _LONG_WORD)
        score += spelling + log1p(foreign * fitted.unknown_when_foreign)
        margins = margins._replace(slips=margins.slips - cost - spelling)
        if typed.tapped:  # a slip must not win over a near tap just because it has another bar
            score -= search.parameters.touch.unknown_tapped_cost
            margins = margins._replace(slips=max(margins.slips, 0.0))
        margins = margins._replace(marks=min(margins.marks, margins.slips + fitted.marks_beside_slip))
    if as_foreign := foreign * indexes.foreign.probability(word):
        margins = margins._replace(slips=max(margins.slips, log(as_foreign) - score))
        score = score if standing == Standing.SLIP else log(exp(score) + as_foreign)
    care = 0.0 if standing in (Standing.SLIP, Standing.STRAY) else _care(search, written)
    care += search.parameters.touch.margin_of_swearing * lexicon.is_profane(word)
    if is_foreign:
        care, margins = care + search.parameters.touch.margin_in_foreign_text, Margins(inf, inf)
    return score + MARGIN_OF_STRENGTH[strength] + care, margins


def is_acceptable(indexes: WordIndexes, search: Search, reading: str) -> bool:
    """Whether the best reading may be put in. If not, no other was meant either."""
    lexicon, typed, letters = indexes.lexicon, search.typed, indexes.slips.letters
    # Nobody types an apostrophe or an accent by accident, unless it has a key that a thumb can stray to.
    keys = indexes.slips.layout.centres
    deliberate = {
        each for each in typed.word if each not in keys or (letters[ord(each)] != each and not typed.tapped)
    }
    if not (lexicon.may_offer(reading) and deliberate <= set(reading)):
        return False
    standing, only_marks = (
        lexicon.model.vocabulary.standing(typed.word),
        _only_marks(indexes, typed.word, reading),
    )
    may_be_right = standing == Standing.SEEN or (standing is None and not only_marks)
    if may_be_right and not typed.tapped and _is_other_form(lexicon, typed.word, reading):
        return False
    if standing == Standing.STRAY and only_marks:
        return (
            search.context.log_prob(reading) - lexicon.prior(reading)
            > -search.parameters.evidence.misfit_of_marks
        )
    return True


def _is_other_form(lexicon: Lexicon, word: str, reading: str) -> bool:
    """Whether only the ending differs. No list has all forms of a rare word, or in a language of many."""
    stem = max(len(word) - LONGEST_ENDING, _SHORTEST_STEM)
    if " " in reading or word[:stem] != reading[:stem]:
        return False
    return lexicon.model.agreement is not None or lexicon.prior(reading) < OBSCURE


def _only_marks(indexes: WordIndexes, word: str, reading: str) -> bool:
    return reading.translate(indexes.slips.letters) == word.translate(indexes.slips.letters)


def is_off_limits(indexes: WordIndexes, context: Context, word: str) -> bool:
    """Whether the word is to be neither changed nor questioned."""
    return _is_protected(indexes.lexicon, word) or indexes.foreign.is_likely(context.tokens)


def _is_protected(lexicon: Lexicon, word: str, swearing: bool = True) -> bool:
    return (
        (swearing and lexicon.is_profane(word))
        or lexicon.is_of_other_language(word)
        or lexicon.memory.blocks(word)
        or _is_users_own(lexicon, word)
        or _is_users_own(lexicon, lexicon.model.vocabulary.stem(word))
        or _own_stem(lexicon, word) is not None
    )


def _is_users_own(lexicon: Lexicon, word: str) -> bool:
    """A learned name or rare word. The everyday words get learned too, and can still be hit by accident."""
    return lexicon.memory.knows(word) and (not lexicon.in_model(word) or lexicon.prior(word) < RARE)


def _own_stem(lexicon: Lexicon, word: str) -> str | None:
    """The user's own word that this unknown one is a plural of."""
    if not lexicon.knows(word):
        for ending in lexicon.model.profile.plurals:
            if word.endswith(ending) and _is_users_own(lexicon, stem := word.removesuffix(ending)):
                return stem
    return None


def _possessive(lexicon: Lexicon, context: Context, stem: str, word: str) -> Scored | None:
    """ "in Zorblats car" has lost an apostrophe; "the Zorblats" and "two quindles" have not."""
    profile, ending = lexicon.model.profile, f"'{word[len(stem) :]}"
    is_counted = context.history[-1] in profile.determiners or context.history[-1] == NUMBER
    if ending in profile.clitics and profile.determiners and lexicon.form(stem).istitle() and not is_counted:
        return Scored(stem + ending, context.log_prob(stem))
    return None


def _care(search: Search, written: str) -> float:
    """The margin that the signs of a deliberate word earn."""
    fitted = search.parameters.evidence
    margin = search.parameters.touch.margin_of_good_aim * search.typed.aim
    if written[1:].isupper():
        margin += fitted.margin_of_acronym
    elif written[0].isupper() and not search.context.starts_sentence:
        margin += fitted.margin_of_tapped_name if search.typed.tapped else fitted.margin_of_name
    return margin


def _margins(indexes: WordIndexes, search: Search, written: str, standing: int | None) -> Margins:
    lexicon, context, word = indexes.lexicon, search.context, search.typed.word
    fitted = search.parameters.evidence
    if standing == Standing.SLIP:
        return Margins(fitted.margin_of_slip, fitted.margin_of_slip, taps=fitted.margin_of_slip)
    if standing == Standing.STRAY:
        return Margins(inf, fitted.margin_of_slip)
    if standing == Standing.IN_DICTIONARY:
        return Margins(inf, fitted.marks_for_tapped_word)
    if standing is None:
        slips = min(max(0.0, indexes.unlisted - _FEW_UNKNOWN), _MARGIN_OF_SMALL_MODEL)
        slips += fitted.margin_of_derived * indexes.prefixes.productivity(word)
        marks = fitted.marks_for_unknown
    else:
        trust = min(max(0.0, (lexicon.prior(word) - _BARELY_KNOWN) / (_WELL_KNOWN - _BARELY_KNOWN)), 1.0)
        slips = fitted.margin_of_barely_known + trust * (
            fitted.margin_of_well_known - fitted.margin_of_barely_known
        )
        # A name that was typed without its capital is hardly that name: "nino", "jai".
        is_itself = standing == Standing.SEEN and (written[0].isupper() or lexicon.form(word).islower())
        marks = fitted.marks_for_seen if is_itself else fitted.marks_for_unknown
    if written[0].isupper():
        slips += fitted.margin_of_known_name * (standing is not None and lexicon.form(word).istitle())
    if context.history[-1] == NUMBER and len(word) <= _LONGEST_UNIT:
        slips += fitted.margin_of_unit
    if _DRAWN_OUT.search(word) or (standing is None and indexes.is_compound(word)):
        slips = inf
    other_name = fitted.margin_of_other_name / (2 if len(word) >= _LONG_NAME else 1)
    return Margins(slips, marks, fitted.rarity, other_name * written[0].isupper())
