"""What may be learned from a text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from foreword.lexicon import Lexicon


class Use(NamedTuple):
    context: str
    word: str
    form: str
    new: bool


def read(text: str, lexicon: "Lexicon", before: str = "") -> Iterator[Use]:
    from foreword.tokenizer import fold, is_word, tokenize

    tokens = list(tokenize(text, lexicon.abbreviations))
    keys = [fold(token) for token in tokens]
    for at, token in enumerate(tokens):
        if is_word(token):
            yield Use(" ".join(keys[max(at - 2, 0) : at]), keys[at], "", not lexicon.in_model(keys[at]))
