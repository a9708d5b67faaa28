"""The one combined score of a word after a text: n-grams, network, the text's own words and learning."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise
from math import exp, inf, log
from typing import NamedTuple

from foreword.lexicon import Lexicon
from foreword.model.format import LONGEST_CONTEXT, UNKNOWN_ID
from foreword.tokenizer import LINE, START, UNKNOWN, fold, is_word, split_chunk, starts_sentence

# Characters before the caret that count. Nothing earlier is read, so a long text costs no more.
WINDOW = 1000

_TEXT_WEIGHT = 0.03
_PAIR_WEIGHT = 0.08
# A particular unknown word is far less likely than all of them together.
_LOG_SHARE_OF_UNKNOWN = -12.0


class Scored(NamedTuple):
    word: str
    log_prob: float


class Context:
    """What may come next after a text. Words here are folded keys."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon = lexicon
        model = lexicon.model
        self._ids = model.vocabulary.ids
        self._text = text[-WINDOW:]
        lines = [line.split() for line in f"{self._text} ".splitlines()]
        tokens: list[str] = []
        for line in lines:
            tokens += (LINE, START, *chain.from_iterable(map(model.read_chunk, line)))
        self.starts_sentence = starts_sentence(tokens)
        self.history = tuple(UNKNOWN if lexicon.is_filtered(t) else t for t in tokens[-LONGEST_CONTEXT:])
        self._history_ids = [self._ids.get(token, UNKNOWN_ID) for token in self.history]
        self._ngrams = model.ngrams.after(self._history_ids)
        self._blend = lexicon.memory.blend(self.history[-3:])
        self._lifts: dict[str, float] = {}
        if model.file.favours_text:
            for word, count in Counter(filter(is_word, tokens)).items():
                self._lifts[word] = _TEXT_WEIGHT * count / (len(tokens) + 10)
            for first, second in pairwise(tokens):
                if first == self.history[-1] != START and is_word(second):
                    self._lifts[second] += _PAIR_WEIGHT / tokens.count(first)

    def log_prob(self, word: str) -> float:
        """An unknown word that is neither learned nor in the text gets the mass of all unknown words."""
        return self.rough_log_prob(word)

    def rough_log_prob(self, word: str) -> float:
        """`log_prob` without the network, for shortlists."""
        score = self.ngram_log_prob(word)
        if word not in self._ids:
            if word not in self._lifts and not self._lexicon.memory.knows(word):
                return score
            score += _LOG_SHARE_OF_UNKNOWN
        if word in self._lifts:
            score = log(exp(score) + self._lifts[word])
        return self._blend.log_prob(word, score) if self._blend else score

    def ngram_log_prob(self, word: str) -> float:
        """The tables' score alone, which is a true probability if the model is `normalised`."""
        return self._ngrams.log_prob(self._ids.get(word, UNKNOWN_ID))

    def pair_log_prob(self, first: str, second: str) -> float:
        after_first = self._lexicon.model.ngrams.after([*self._history_ids, self._ids.get(first, UNKNOWN_ID)])
        return self.log_prob(first) + after_first.log_prob(self._ids.get(second, UNKNOWN_ID))

    def completions(self, prefix: str, limit: int) -> list[Scored]:
        """The likeliest words that start with `prefix` and may be offered, best first."""
        ranked = sorted((-self.log_prob(word), word) for word in self._candidates(prefix, limit + 8))
        offered = (
            Scored(word, -cost) for cost, word in ranked if cost < inf and self._lexicon.may_offer(word)
        )
        return list(offered)[:limit]

    def form(self, word: str) -> str:
        """The word in its usual case or, if only the text knows it, as it stands there."""
        if not self._lexicon.knows(word) and word in self._lifts:
            written = chain.from_iterable(split_chunk(chunk, ()) for chunk in self._text.split())
            return next((each for each in written if fold(each) == word), word)
        return self._lexicon.form(word)

    def evidence(self, word: str) -> tuple[str, ...]:
        """The longest n-gram in the tables that ends in `word`; empty if the model lacks the word."""
        if word not in self._ids:
            return ()
        order = self._ngrams.order(self._ids[word])
        return (*self.history[len(self.history) - order + 1 :], word)

    def _candidates(self, prefix: str, limit: int) -> Iterable[str]:
        vocabulary = self._lexicon.model.vocabulary
        among, ranked = vocabulary.matches(prefix)
        ids = self._ngrams.propose(among, limit).union(ranked[:limit]) - {UNKNOWN_ID}
        words = set(map(vocabulary.keys.__getitem__, ids))
        words.update(word for word in self._lifts if word.startswith(prefix))
        return words.union(self._blend.candidates(prefix, limit)) if self._blend else words
