"""What a text teaches: each word that may be learned, with its context and what its capitals show."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from foreword.learning.privacy import RARE, SecretFilter
from foreword.tokenizer import LINE, OPAQUE, START, fold, is_word, normalise, split_chunk

if TYPE_CHECKING:
    from foreword.lexicon import Lexicon

_CHARACTERS_OF_CONTEXT = 200
_INSIDE_SENTENCE = frozenset(",&/-")  # after any other mark, a capital may be a sentence's


class Use(NamedTuple):
    """One use of a word. It holds nothing secret, and can be counted without a model."""

    context: str  # the two folded tokens before it, joined by a space
    word: str
    form: str  # as written, or empty where the case shows nothing
    new: bool  # the model lacks it


def read(text: str, lexicon: "Lexicon", before: str = "") -> Iterator[Use]:
    """The uses of words in `text`. `before` is the text in front of it, and is only context."""
    secrets = SecretFilter(lexicon)
    earlier, previous = LINE, START
    for token in _tokens(before[-_CHARACTERS_OF_CONTEXT:], lexicon, secrets):
        earlier, previous = previous, token
    for token in _tokens(text, lexicon, secrets):
        if is_word(token):
            word = fold(token)
            new = not lexicon.in_model(word)
            # A common word with a capital is part of a name, as in "New York", and keeps its usual case.
            telling = (new or lexicon.prior(word) < RARE) and _shows_case(token, previous, new)
            yield Use(f"{fold(earlier)} {fold(previous)}", word, normalise(token) if telling else "", new)
        earlier, previous = previous, token


def _tokens(text: str, lexicon: "Lexicon", secrets: SecretFilter) -> Iterator[str]:
    """The tokens of a text that continues a line, with each secret made opaque."""
    for number, line in enumerate(f"{text} ".splitlines()):
        if number:
            yield from (LINE, START)
        for chunk in line.split():
            tokens = split_chunk(chunk, lexicon.model.abbreviations)
            if secrets.is_secret(chunk, tokens):
                tokens = (OPAQUE, *tokens[-2:]) if tokens[-1] == START and tokens[-2] in ".?!" else (OPAQUE,)
            yield from tokens


def _shows_case(word: str, previous: str, new: bool) -> bool:
    """Whether the case is the word's own, and not a sentence's capital or shouting."""
    if word.isupper():
        return new and not previous.isupper()
    return word[1:] != word[1:].lower() or word.islower() or is_word(previous) or previous in _INSIDE_SENTENCE
