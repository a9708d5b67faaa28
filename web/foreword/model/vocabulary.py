"""A model's words. The commonest have ids and n-grams; the rest are listed, or derived from another word."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from foreword.model.format import UNKNOWN_ID, ModelFile, Standing
from foreword.model.ngrams import log_probs_by_cost
from foreword.model.wordlist import Listed, WordList
from foreword.tokenizer import RESERVED, fold

# Ids follow frequency, so the likeliest words of all are among the first few.
_COMMON_WORDS = 2048
# The log of how often a word comes with a given elision or clitic, where the two were not seen together.
_WITH_ELISION, _WITH_CLITIC = -3.0, -6.0
_UNOFFERED = frozenset({Standing.SLIP, Standing.DOUBTFUL, Standing.STRAY})


class Matches(NamedTuple):
    """The words that start with a prefix."""

    ids: set[int] | None  # None for the empty prefix: every word
    ranked: list[int]  # the likeliest first, out of context


class Vocabulary:
    """Words here are folded keys."""

    def __init__(self, model: ModelFile) -> None:
        self.forms = model.words
        self.keys = fold("\n".join(model.words)).split("\n")
        self.ids = dict(zip(self.keys, range(len(self.keys)), strict=True))
        self.listed = WordList(model.listed)
        self._costs, self._log_probs = model.unigrams, log_probs_by_cost(model.step)
        self._standings = model.standings.ljust(len(self.keys), bytes([Standing.SEEN]))
        self._profile = model.profile
        self.unknown = self._log_probs[self._costs[UNKNOWN_ID]]  # of all words without an id, together
        # Sorting letter by letter spares the first suggestion most of the work.
        self._with_initial = lru_cache(256)(self._sort_initial)
        self.names = lru_cache(256)(self._match_names)
        self.matches = lru_cache(1024)(self._match)

    def knows(self, word: str) -> bool:
        return self.ids.get(word, 0) > UNKNOWN_ID or self.rare(word) is not None

    def rare(self, word: str) -> Listed | None:
        """A known word that has no id. Its probability is a share of UNKNOWN's."""
        return self.listed.get(word) or (self._derived(word) if "'" in word else None)

    def prior(self, word: str) -> float:
        """The log probability out of context; for an unknown word, that of all words without an id."""
        if word in self.ids:
            return self._log_probs[self._costs[self.ids[word]]]
        rare = self.rare(word)
        return self.unknown + rare.log_prob if rare else self.unknown

    def form(self, word: str) -> str:
        """The word in its usual case."""
        if word in self.ids:
            return self.forms[self.ids[word]]
        rare = self.rare(word)
        return rare.form if rare else word

    def standing(self, word: str) -> int | None:
        if word in self.ids:
            return self._standings[self.ids[word]]
        rare = self.rare(word)
        return rare and (Standing.IN_DICTIONARY if rare.in_dictionary else Standing.SEEN)

    def is_hidden(self, word: str) -> bool:
        """Whether the word is known but not to be offered.

        Any word may take a clitic, but unless the two were seen together only a name is sure to: "thank's".
        """
        if word in self.ids:
            return self._standings[self.ids[word]] in _UNOFFERED
        if "'" not in word or (stem := self.stem(word)) == word or self.listed.get(word):
            return False
        return self.is_hidden(stem) or (
            word.startswith(stem) and self.knows(stem) and self.form(stem).islower()
        )

    def stem(self, word: str) -> str:
        """The word without an elision before it or else a clitic after it: "hôtel" for "l'hôtel"."""
        head, mark, rest = word.partition("'")
        if rest and head + mark in self._profile.elisions:
            return rest
        rest, mark, tail = word.rpartition("'")
        return rest if rest and mark + tail in self._profile.clitics else word

    def rare_completions(self, prefix: str, limit: int) -> list[str]:
        """The likeliest words without an id that start with `prefix`."""
        words = self.listed.likeliest(prefix, limit)
        head, mark, rest = prefix.partition("'")
        if head + mark in self._profile.elisions and rest:
            stems = [self.keys[word] for word in self.matches(rest).ranked[:limit]]
            words += [head + mark + stem for stem in stems + self.listed.likeliest(rest, limit)]
        elif mark and self.knows(head):
            possessives = self._profile.clitics.intersection(mark + each for each in self._profile.plurals)
            words += [head + each for each in possessives if each.startswith(mark + rest)]
        return words

    def _derived(self, word: str) -> Listed | None:
        stem = self.stem(word)
        if stem == word or not self.knows(stem):
            return None
        form, elided = self.form(stem), not word.startswith(f"{stem}'")
        return Listed(
            word[: -len(stem)] + form if elided else form + word[len(stem) :],
            min(self.prior(stem) + (_WITH_ELISION if elided else _WITH_CLITIC) - self.unknown, _WITH_CLITIC),
            self.standing(stem) == Standing.IN_DICTIONARY,
        )

    def _starting_with(self, prefix: str) -> list[str]:
        words = self._with_initial(prefix[0])
        return words[bisect_left(words, prefix) : bisect_left(words, prefix + "\U0010ffff")]

    def _sort_initial(self, initial: str) -> list[str]:
        return sorted([key for key in self.keys[len(RESERVED) :] if key[:1] == initial])

    def _match_names(self, prefix: str) -> Matches:
        """Those of the matches that are usually written with a capital."""
        ranked = [word for word in self.matches(prefix).ranked if self.forms[word][0].isupper()]
        return Matches(set(ranked), ranked)

    def _match(self, prefix: str) -> Matches:
        if prefix:
            ids = sorted(map(self.ids.__getitem__, self._starting_with(prefix)))
        else:
            ids = list(range(len(RESERVED), min(len(self.keys), _COMMON_WORDS)))
        return Matches(set(ids) if prefix else None, sorted(ids, key=self._costs.__getitem__))
