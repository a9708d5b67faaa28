"""The keyboard's public face: text in, words out."""

import os
from typing import NamedTuple

from foreword.casing import styled
from foreword.context import WINDOW, Context
from foreword.learning import Memory
from foreword.lexicon import Lexicon
from foreword.model import DEFAULT_MODEL, Model
from foreword.tokenizer import LONGEST_WORD, fold, trailing_word

_CACHED_CONTEXTS = 8


class Suggestion(NamedTuple):
    text: str  # as it would be typed
    word: str  # its folded key
    log_prob: float


class Predictor:
    def __init__(self, model: Model, memory: Memory | None = None) -> None:
        self.lexicon = Lexicon(model, memory or Memory())
        self._contexts: dict[tuple[object, ...], Context] = {}

    @classmethod
    def load(cls, source: str | os.PathLike[str] = DEFAULT_MODEL) -> "Predictor":
        """Open a shipped mode by its name, or a model file by its path."""
        return cls(Model.load(source))

    @property
    def model(self) -> Model:
        return self.lexicon.model

    @property
    def memory(self) -> Memory:
        return self.lexicon.memory

    def use_model(self, model: Model) -> None:
        """Change the model, and keep the settings and what was learned."""
        self.lexicon = Lexicon(model, self.memory, self.lexicon.filter_profanity)
        self._contexts.clear()

    def suggest(self, text: str, k: int = 5) -> list[str]:
        """The next words or, if `text` ends inside a word, whole words for it. Best first."""
        typed = trailing_word(text)
        end = len(text) - len(typed)
        return [each.text for each in self.rank(text[max(0, end - WINDOW) : end], typed, k)]

    def rank(self, before: str, typed: str, k: int = 5) -> list[Suggestion]:
        if len(typed) > LONGEST_WORD:
            return []
        context = self.context(before)
        return [
            Suggestion(styled(context.form(word), typed, context.starts_sentence), word, log_prob)
            for word, log_prob in context.completions(fold(typed), k)
        ]

    def learn(self, text: str) -> None:
        self.memory.learn(text, self.lexicon)

    def context(self, before: str) -> Context:
        """The scores of the words that may follow `before`."""
        key = (before[-WINDOW:], self.memory, self.memory.revision, self.lexicon.filter_profanity)
        if key not in self._contexts:
            if len(self._contexts) >= _CACHED_CONTEXTS:
                del self._contexts[next(iter(self._contexts))]
            self._contexts[key] = Context(self.lexicon, before)
        return self._contexts[key]
