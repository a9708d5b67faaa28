"""A mark takes the place of an automatic space at once. The next keys may show that it opened a word."""

from foreword.editing import punctuation
from foreword.frequency import OBSCURE
from foreword.predictor import Predictor
from foreword.tokenizer import fold, trailing_word


def opens_word(predictor: Predictor, head: str, since: str, char: str) -> bool:
    """Whether the mark that starts `since` needs its space back, now that `char` follows.

    `head` is the text before the mark.
    """
    mark, next_to_mark = since[0], len(since) == 1
    if predictor.memory.choices.begins_compound(fold(since + char)):
        return True
    if mark in ":;":
        is_wry = since + char in (":/", ";/") and not head.lower().endswith(("http", "https"))
        return is_wry or punctuation.is_smiley(since + char)
    if mark in "-–":
        # A number joins a name, as in COVID-19.
        is_name = not predictor.lexicon.form(fold(trailing_word(head))).islower()
        return next_to_mark and (char in "-. " or (char.isdigit() and not is_name))
    if mark == ".":
        return next_to_mark and char.isdigit()
    if mark == '"':
        return next_to_mark and char.isalnum()
    if mark == "/":
        return not char.isalnum() and (next_to_mark or _is_path(predictor, head, since[1:], char))
    if mark in punctuation.APOSTROPHES and not punctuation.is_in_single_quotes(head):
        return _opens_quotation(predictor, head, since[1:], char)
    return False


def _is_path(predictor: Predictor, head: str, part: str, char: str) -> bool:
    """Whether "check/etc" is "check /etc", and not a choice such as "and/or"."""
    word = fold(part)
    if not word.isalpha() or len(predictor.context(f"{head}/").evidence(word)) > 2:
        return False
    return char == "/" or not predictor.lexicon.in_model(word) or predictor.lexicon.prior(word) < OBSCURE


def _opens_quotation(predictor: Predictor, head: str, letters: str, char: str) -> bool:
    """Whether what follows an apostrophe is no ending, like 's, and makes no word, like o'clock."""
    lexicon, stem = predictor.lexicon, trailing_word(head)
    profile = predictor.model.profile
    if fold(f"{stem}'") in profile.elisions:
        return False
    if not char.isalpha():
        ending = fold(letters.partition("'")[0])
        return char.isdigit() or not (
            not ending or f"'{ending}" in profile.clitics or lexicon.knows(fold(f"{stem}'{ending}"))
        )
    begun = fold(letters + char).partition("'")[0]
    if any(clitic.startswith(f"'{begun}") for clitic in profile.clitics):
        return False
    best = predictor.context(head.removesuffix(stem)).completions(fold(f"{stem}'{begun}"), 1)
    return not (best and (lexicon.memory.knows(best[0].word) or lexicon.prior(best[0].word) > OBSCURE))
