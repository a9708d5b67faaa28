"""Mixing a person's own counts into the model's probabilities."""

from collections.abc import Iterable
from math import exp, log

from foreword.learning.choices import Choices
from foreword.learning.vocabulary import FADING, Vocabulary

# Word counts earn their share gradually: half of it after this many words.
WORD_SHARE = 0.15
WORDS_FOR_HALF_SHARE = 500

# Against a context's own counts, the estimate from less context is worth this many uses, and this many
# more for each different follower: a context that is followed by anything says little (Witten and Bell).
BACKOFF_USES = 2.0
BACKOFF_USES_PER_FOLLOWER = 1.5

# However long ago a word was last used, its first letters still find it.
LEAST_WEIGHT = 0.25
ADDED_WEIGHT = 3.0


class Blend:
    """The model's distribution for one context, interpolated with words, pairs and triples of the user's."""

    def __init__(self, vocabulary: Vocabulary, choices: Choices, rows: list[dict[str, float]]) -> None:
        """`rows` holds the followers of each context that matches, longest context first."""
        self._vocabulary = vocabulary
        self._choices = choices
        self._now = vocabulary.clock * FADING
        self._followers: dict[str, float] = {}
        share = 1.0
        for row in rows:
            backoff = BACKOFF_USES + BACKOFF_USES_PER_FOLLOWER * len(row)
            per_use = share / (sum(row.values()) + backoff)
            for word, weight in row.items():
                self._followers[word] = self._followers.get(word, 0.0) + weight * per_use
            share = backoff * per_use
        self._per_use = share * WORD_SHARE / (vocabulary.total + WORDS_FOR_HALF_SHARE)
        self._model_share = share - self._per_use * vocabulary.total
        self._log_model_share = log(self._model_share)

    def log_prob(self, word: str, model_log_prob: float) -> float:
        score = self._vocabulary.scores.get(word)
        if score is None and word not in self._choices.added:
            return model_log_prob + self._log_model_share
        weight = ADDED_WEIGHT if word in self._choices.added else LEAST_WEIGHT
        if score is not None:
            weight = max(weight, exp(score - self._now))
        own = weight * self._per_use + self._followers.get(word, 0.0)
        return log(self._model_share * exp(model_log_prob) + own)

    def candidates(self, prefix: str, limit: int) -> Iterable[str]:
        """Words that the model may not think of: up to `limit` each of followers, used and added words."""
        followers = [word for word in self._followers if word.startswith(prefix)]
        followers.sort(key=self._followers.__getitem__, reverse=True)
        words = {*followers[:limit], *self._vocabulary.most_used(prefix, limit)}
        words -= words & self._vocabulary.once & self._vocabulary.new  # one slip is not a word
        return words.union(self._choices.added_starting_with(prefix, limit))
