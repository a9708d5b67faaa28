"""Words keep their usual case, and follow the typist's."""

from foreword.tokenizer import fold


def capitalise(word: str) -> str:
    """Give a capital to a word that has none; "iPhone" stays as it is."""
    return word[:1].title() + word[1:] if word == word.lower() else word


def styled(form: str, typed: str, starts_sentence: bool) -> str:
    """How to show a word, given in its usual case, in place of what has been typed of it."""
    if not typed:
        return capitalise(form) if starts_sentence else form
    if typed.isupper() and sum(map(str.isupper, typed)) > 1:
        return form if form.startswith(typed) else form.upper()
    inner = typed[1:]
    if inner != inner.lower() and form == form.lower() and fold(form[: len(typed)]) == fold(typed):
        return typed + form[len(typed) :]
    return capitalise(form) if typed[0].isupper() else form
