"""Which words are known and which may be offered, from the model and the user together."""

from collections.abc import Callable, Sequence

from foreword.learning import Memory
from foreword.model import Model
from foreword.model.format import Standing
from foreword.tokenizer import UNKNOWN

# A hostile word is held back if one of this many tokens before it names a group of people.
_REACH_OF_GROUP = 6


class Lexicon:
    """Words here are folded keys."""

    def __init__(self, model: Model, memory: Memory) -> None:
        self.model = model
        self.other: Model | None = None  # a language that the user writes beside this one
        self.layout = model.profile.layout
        self.memory = memory
        self.filter_profanity = True
        self.in_model, self.prior = model.knows, model.prior
        self._vocabulary, self._profile = model.vocabulary, model.profile
        self.has_dictionary = Standing.IN_DICTIONARY in model.file.standings
        self._profanity = model.profile.profanity

    def knows(self, word: str) -> bool:
        return self.in_model(word) or self.memory.knows(word)

    def is_hidden(self, word: str) -> bool:
        """Whether the builder took it for a slip or a fragment, and the user has not made it theirs."""
        return self._vocabulary.is_hidden(word) and not self.memory.knows(word)

    def is_ordinary(self, word: str) -> bool:
        """Whether it is right in lower case, as "march" is and "paris" is not."""
        is_plain = self._vocabulary.standing(word) == Standing.IN_DICTIONARY
        return is_plain or not self.has_dictionary or self._vocabulary.form(word).islower()

    def needs_capital(self, word: str) -> bool:
        """Whether it is a name that the user has not used, and not "I" or "I'm"."""
        is_name = self._vocabulary.form(word)[0].isupper() and word[1:2] not in ("", "'")
        return is_name and word not in self.memory.vocabulary.scores and not self.memory.knows(word)

    def is_of_other_language(self, word: str) -> bool:
        """Whether it is a sound word there, and likelier there than here."""
        other = self.other
        if not other or not other.knows(word) or other.vocabulary.is_hidden(word):
            return False
        return not self.in_model(word) or other.prior(word) > self.prior(word)

    def is_profane(self, word: str) -> bool:
        return word in self._profanity or ("'" in word and self._vocabulary.stem(word) in self._profanity)

    def is_filtered(self, word: str) -> bool:
        return self.filter_profanity and self.is_profane(word)

    def screened(self, tokens: list[str]) -> list[str]:
        """The tokens with filtered words made unknown, so that nothing is predicted from them."""
        if not self.filter_profanity or (self._profanity.isdisjoint(tokens) and "'" not in "".join(tokens)):
            return tokens
        return [UNKNOWN if self.is_profane(token) else token for token in tokens]

    def may_offer(self, word: str) -> bool:
        return not (self.is_filtered(word) or self.is_hidden(word) or self.memory.blocks(word))

    def guard(self, sentence: Sequence[str]) -> Callable[[str], bool]:
        """Whether to offer a word before it is begun: "stupid" is a fine word, but not to put in a mouth."""
        if not self.filter_profanity:
            return self.may_offer
        stem, guarded, previous = self._vocabulary.stem, self._profile.guarded, sentence[-1]
        near_group = not self._profile.groups.isdisjoint(map(stem, sentence[-_REACH_OF_GROUP:]))
        hostile = self._profile.hostile if near_group else ()

        def may_volunteer(word: str) -> bool:
            bare = stem(word) if "'" in word else word
            held = bare in guarded or bare in hostile or f"{previous} {word}" in guarded
            return not held and self.may_offer(word)

        return may_volunteer

    def form(self, word: str) -> str:
        """The word in its usual case."""
        if own := self.memory.form(word):
            return own
        stem = self._vocabulary.stem(word)
        if stem != word and word.startswith(stem) and not self.in_model(stem):
            return self.form(stem) + word[len(stem) :]
        return self._vocabulary.form(word)
