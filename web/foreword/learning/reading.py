"""What a text teaches: each word that may be learned, with its context and what its capitals show."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from foreword.frequency import UNCOMMON
from foreword.model import Model
from foreword.privacy import CACHED_CHUNKS, SecretFilter
from foreword.tokenizer import LINE, OPAQUE, START, fold, is_word, normalise, split_chunk

# Under this log probability a word is as much the user's own as one that the model lacks.
_OBSCURE = -15.0
CHARACTERS_OF_CONTEXT = 200
_INSIDE_SENTENCE = frozenset(",&/-")  # after any other mark, a capital may be a sentence's


class Use(NamedTuple):
    """One use of a word. It holds nothing secret, and can be counted without a model."""

    context: str  # the two folded tokens before it, joined by a space
    word: str
    form: str  # as written, or empty where the case shows nothing
    new: bool  # the model lacks it, or hardly expects it

    @property
    def has_doubtful_capital(self) -> bool:
        return _may_be_capitalised_by_place(self.form, self.context.rpartition(" ")[2])


class Reading(NamedTuple):
    withdrawn: list[Use]  # uses in the text before, which this text shows to have been secret
    uses: list[Use]


class _Token(NamedTuple):
    written: str
    key: str
    prior: float | None  # for a word


class _Chunk(NamedTuple):
    text: str  # empty for a line break
    is_secret: bool


def read(text: str, model: Model, before: str = "") -> Reading:
    """The uses of words in `text`. `before` is the text in front of it."""
    return Reader(model).read(text, before)


class Reader:
    """Quicker than `read` for many texts, as it remembers the chunks that it has met."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._secrets = SecretFilter(model.profile, self._prior)
        self._split = lru_cache(CACHED_CHUNKS)(self._split_chunk)
        self._tokens = lru_cache(CACHED_CHUNKS)(self._tokens_of)

    def read(self, text: str, before: str = "") -> Reading:
        self._secrets.reset()
        chunks: list[_Chunk] = []
        self._extend(chunks, before[-CHARACTERS_OF_CONTEXT:])
        earlier = chunks.copy()
        self._extend(chunks, text)
        changed = next((at for at, chunk in enumerate(earlier) if chunk != chunks[at]), len(earlier))
        return Reading(list(self._uses(earlier, changed)), list(self._uses(chunks, len(earlier))))

    def _extend(self, chunks: list[_Chunk], text: str) -> None:
        """Add the chunks of a text that continues a line."""
        for number, line in enumerate(f"{text} ".splitlines()):
            for chunk in ["", *line.split()] if number else line.split():
                chunks.append(_Chunk(chunk, False))
                if count := self._secrets.read(chunk, self._split(chunk)):
                    chunks[-count:] = [_Chunk(each.text, True) for each in chunks[-count:]]

    def _uses(self, chunks: list[_Chunk], start: int) -> Iterator[Use]:
        earlier, previous = _Token(LINE, LINE, None), _Token(START, START, None)
        for number in range(max(start - 2, 0), len(chunks)):
            for token in self._tokens(chunks[number]):
                written, word, prior = token
                if prior is not None and number >= start:
                    form = normalise(written) if _shows_case(written, previous.written, prior) else ""
                    yield Use(f"{earlier.key} {previous.key}", word, form, prior < _OBSCURE)
                earlier, previous = previous, token

    def _split_chunk(self, chunk: str) -> tuple[str, ...]:
        return split_chunk(chunk, self._model.abbreviations) if chunk else (LINE, START)

    def _tokens_of(self, chunk: _Chunk) -> list[_Token]:
        tokens = _masked(self._split(chunk.text)) if chunk.is_secret else self._split(chunk.text)
        return [
            _Token(each, key := fold(each), self._prior(key) if is_word(each) else None) for each in tokens
        ]

    def _prior(self, word: str) -> float:
        return self._model.prior(word) if self._model.knows(word) else -inf


def _masked(tokens: tuple[str, ...]) -> tuple[str, ...]:
    if not any(map(is_word, tokens)):
        return tokens
    return (OPAQUE, *tokens[-2:]) if tokens[-1] == START and tokens[-2] in ".?!" else (OPAQUE,)


def _shows_case(word: str, previous: str, prior: float) -> bool:
    """Whether the case may be the word's own, and not a sentence's capital or shouting."""
    if prior >= UNCOMMON:  # with a capital it is part of a name, as in "New York", and keeps its usual case
        return False
    if word.isupper():
        return prior < _OBSCURE and not previous.isupper()
    return prior == -inf or not _may_be_capitalised_by_place(word, previous)


def _may_be_capitalised_by_place(word: str, previous: str) -> bool:
    has_one_capital = word[:1].isupper() and word[1:].islower()
    return has_one_capital and not is_word(previous) and previous not in _INSIDE_SENTENCE
