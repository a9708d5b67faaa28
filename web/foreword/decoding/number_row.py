"""A digit that was hit for a letter below it, as in "w0rld"."""

from foreword.context import Context, Scored
from foreword.decoding.correctable import ONE_DIGIT
from foreword.frequency import EVERYDAY
from foreword.layouts import Layout
from foreword.lexicon import Lexicon

_DIGITS = "1234567890"
# Most strings this short are codes and shorthand ("b2b", "l8r"), so only an everyday word will do for one.
_SHORT = 3
_SHORTEST_WITH_DIGIT_AT_END = 6
# The word must be at least this likely in its place.
_LEAST_LOG_PROB = -12.5


def with_letter_for_digit(lexicon: Lexicon, layout: Layout, context: Context, word: str) -> Scored | None:
    """The likeliest word with one of the two keys under the digit in its place, or hit along with it."""
    match = ONE_DIGIT.fullmatch(word)
    if not match or lexicon.memory.knows(word):
        return None
    head, digit, tail = match.groups()
    # "plan3" and "2days" are a word and a number.
    if not (head and tail) and (len(word) < _SHORTEST_WITH_DIGIT_AT_END or lexicon.knows(head + tail)):
        return None
    column = _DIGITS.index(digit)
    keys = layout.data["rows"][0]["keys"][max(column - 1, 0) : column + 1]
    words = [head + key + tail for key in keys]
    if head[-1:] in keys or tail[:1] in keys:
        words.append(head + tail)
    words = [
        each
        for each in words
        if len(word) > _SHORT or (len(each) == _SHORT and lexicon.prior(each) > EVERYDAY)
    ]
    scored = [Scored(each, context.log_prob(each)) for each in words if lexicon.knows(each)]
    best = max(scored, key=lambda reading: reading.log_prob, default=None)
    return best if best and best.log_prob > _LEAST_LOG_PROB and lexicon.may_offer(best.word) else None
