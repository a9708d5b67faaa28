"""Two languages at once: which one the text is in, and the keys that they share."""

import json
from collections.abc import Container
from functools import lru_cache
from math import exp

from foreword.lexicon import Lexicon
from foreword.model import Model
from foreword.suggestion import Suggestion
from foreword.tokenizer import is_word

# A hidden Markov model: the chance of the second language in an empty text, and of a change at each word.
AT_START, SWITCH = 0.3, 0.015
CHARACTERS_JUDGED = 120
# With less of a chance than this, a language offers only completions, and without its network.
REMOTE = 0.15
# Each list holds some of the other language's words, and lacks some of its own.
_UNKNOWN, _STRONGEST_SIGN = -20.0, 7.0
# How much likelier than it is anywhere a word may be in a text of the other language.
_LIFT = 1.5


class LanguagePair:
    def __init__(self, first: Model, second: Model) -> None:
        self.first, self._second = first, second
        self._odds = lru_cache(4096)(self._odds_of)
        self._chance = lru_cache(8)(self._chance_after)

    def chance_of_second(self, before: str) -> float:
        """That the next word is in the second language."""
        return self._chance(before[-CHARACTERS_JUDGED:])

    def layouts(self) -> tuple[str, str]:
        """Both layouts on the first one's keys, with every accent. Another script keeps its own keys."""
        from foreword import layouts

        own, other = (
            layouts.for_model(each.language, each.profile.layout) for each in (self.first, self._second)
        )
        if 2 * sum(own.key_for(key) is None for key in other.centres) > len(other.centres):
            return own.to_json(), other.to_json()
        accents = {key: list(held) for key, held in own.data["accents"].items()}
        for key in other.centres:
            _hold(accents, own.key_for(key), [key, *other.data["accents"].get(key, ())], own.centres)
        keys = {"rows": own.data["rows"], "accents": accents}
        return json.dumps({**own.data, **keys}), json.dumps({**other.data, **keys})

    def _chance_after(self, text: str) -> float:
        chance = AT_START
        for chunk in text.split()[len(text) == CHARACTERS_JUDGED :]:  # the first may be cut
            if odds := self._odds(chunk):
                chance = odds * chance / (odds * chance + 1 - chance)
                chance += SWITCH * (1 - 2 * chance)
        return chance

    def _odds_of(self, chunk: str) -> float | None:
        """How many times likelier it is in the second language; None if it holds no word."""
        words = list(filter(is_word, self.first.read_chunk(chunk)))
        sign = sum(_prior(self._second, word) - _prior(self.first, word) for word in words)
        return exp(min(max(sign, -_STRONGEST_SIGN), _STRONGEST_SIGN)) if words else None


def may_compete(model: Model, prefix: str, log_prob: float) -> bool:
    """Whether one of the model's words with this prefix could score so much. It spares most look-ups."""
    vocabulary = model.vocabulary
    ranked = vocabulary.matches(prefix).ranked
    best = (
        model.prior(vocabulary.keys[ranked[0]]) if ranked else vocabulary.unknown + vocabulary.listed.ceiling
    )
    return best + _LIFT > log_prob


def merged(
    own: list[Suggestion], others: list[Suggestion], odds: float, lexicon: Lexicon, k: int
) -> list[Suggestion]:
    """The best of two languages' suggestions. `odds` is the log of the other's chance over this one's."""
    weighed = [
        each._replace(log_prob=each.log_prob + odds) for each in others if not lexicon.is_filtered(each.word)
    ]
    best: dict[str, Suggestion] = {}
    for each in sorted(own + weighed, key=lambda each: -each.log_prob):
        best.setdefault(each.word, each)
    return list(best.values())[:k]


def _prior(model: Model, word: str) -> float:
    return max(model.prior(word), _UNKNOWN) if model.knows(word) else _UNKNOWN


def _hold(accents: dict[str, list[str]], key: str | None, letters: list[str], keys: Container[str]) -> None:
    from foreword.layouts.validation import MAX_ACCENTS

    if key and (new := [letter for letter in letters if letter not in keys]):
        accents[key] = list(dict.fromkeys([*new, *accents.get(key, ())]))[:MAX_ACCENTS]
