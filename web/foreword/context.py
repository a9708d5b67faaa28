"""The one combined score of a word after a text: n-grams, the text's own words, the network and learning."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, islice, repeat
from math import exp, inf
from typing import NamedTuple

from foreword.frequency import FUNCTION_WORD
from foreword.lexicon import Lexicon
from foreword.model.format import LONGEST_CONTEXT, UNKNOWN_ID
from foreword.model.network import Shifts
from foreword.model.ngrams import Distribution
from foreword.model.steps import anchored_run
from foreword.recent import RecentWords
from foreword.tokenizer import LINE, START, fold, is_word, last_chunk, split_chunk, starts_sentence

# Characters before the caret that count. Nothing earlier is read, so a long text costs no more.
WINDOW = 1000

# How many words each table proposes, beyond the number asked for.
_SPARE_NEXT_WORDS = 16
_SPARE_COMPLETIONS = 4
# Words without an id are rarer than any with one, so they reach the strip only among few rivals.
_FEW_COMPLETIONS = 24
# With fewer letters than this, a suggestion is more the keyboard's idea than the typist's.
_LETTERS_THAT_BEGIN_A_WORD = 2
# Far above any sound model's scores, and low enough that a nonsensical one cannot overflow `exp`.
_HIGHEST_SCORE = 30.0
# One particular unknown word is far less likely than all of them together.
_LOG_SHARE_OF_UNKNOWN = -12.0
# A capital in mid-sentence speaks for a name, and a little for a rare word, which may be part of one. A small
# letter speaks less against a name, as people leave capitals to the keyboard.
_NAME_TYPED_CAPITAL, _NAME_TYPED_SMALL = 2.7, 1.0
_WORD_TYPED_CAPITAL, _PER_RARITY = 1.5, 0.3
_NEARBY = 80  # characters
_SUMMED_WORDS, _SAMPLING_STEP = 2048, 32


class Scored(NamedTuple):
    word: str
    log_prob: float


class Context:
    """What may come next after a text. Words here are folded keys."""

    def __init__(self, lexicon: Lexicon, text: str, rough: bool = False) -> None:
        """A `rough` context does without the network."""
        self._lexicon, self._is_rough = lexicon, rough
        model = lexicon.model
        self._vocabulary, self._ids = model.vocabulary, model.vocabulary.ids
        self._text = text[-WINDOW:]
        lines = f"{self._text} ".splitlines()
        self._sees_start = len(lines) > 1 or len(text) < WINDOW
        tokens: list[str] = []
        # The network reads on across line ends: from the text's start if that is in view, or a paragraph's.
        self._passage = [LINE, START]
        is_whole = reads_on = len(text) < WINDOW
        for number, line in enumerate(lines, 1):
            self._line = lexicon.screened(
                [LINE, START, *chain.from_iterable(map(model.read_chunk, line.split()))]
            )
            tokens += self._line
            # The last line may be empty only because it has not been begun.
            if is_whole or (reads_on and (line.strip() or number == len(lines))):
                self._passage += self._line[2 if self._passage[-1] == START else 1 :]
            else:
                self._passage, reads_on = self._line.copy(), not line.strip()
        self.tokens = tokens  # all that are in view
        self.starts_sentence = starts_sentence(self._line) or self._text.rstrip().endswith(
            tuple(model.profile.sentence_ends)
        )
        self.history = tuple(self._line[-LONGEST_CONTEXT:])
        self._history_ids = self._ids_of(self._line[-LONGEST_CONTEXT:])
        self._ngrams = model.ngrams.after(self._history_ids)
        self._agreement = model.agreement and model.agreement.after(self.history)
        self._recent = RecentWords(
            lexicon.memory.without_forgotten(tokens) if model.file.favours_text else []
        )
        self._blend = lexicon.memory.blend(tokens, model, lexicon.is_hidden)
        self._scores: dict[str, float] = {}

    def log_prob(self, word: str) -> float:
        """An unknown word that is neither learned nor in the text gets the mass of all unknown words."""
        score = self._scores.get(word)
        if score is None:
            score = self._scores[word] = self._score(word, self._shifts)
        return score

    def rough_log_prob(self, word: str) -> float:
        """`log_prob` without the network, for shortlists."""
        return self._score(word, None)

    def ngram_log_prob(self, word: str) -> float:
        """The tables' score alone, which is a true probability if the model is `normalised`."""
        return self._in_tables(self._ngrams, word)

    def pair_log_prob(self, first: str, second: str) -> float:
        return self.log_prob(first) + self.continuation([first], [second])

    def probability(self, word: str) -> float:
        """`log_prob` as a share of the total over all words, which the network keeps only roughly at one."""
        return exp(self.log_prob(word)) / self._total

    def continuation(self, words: Sequence[str], following: Sequence[str]) -> float:
        """The tables' log probability of the words among the tokens `following`, if `words` come first."""
        history, total = [*self._history_ids, *self._ids_of(words)], 0.0
        for token in following:
            if is_word(token):
                total += self._in_tables(self._lexicon.model.ngrams.after(history), token)
            history += self._ids_of([token])
        return total

    def then(self, words: str) -> "Context":
        return Context(self._lexicon, f"{self._text}{words} ")

    def completions(self, typed: str, limit: int) -> list[Scored]:
        """The likeliest words that start as `typed` does and may be offered, best first."""
        prefix = fold(typed)
        spare = _SPARE_COMPLETIONS if prefix and not self._agreement else _SPARE_NEXT_WORDS
        words = self._candidates(prefix, limit + spare)
        if typed[:1].isupper() and self._capital_shows_name:
            words |= self._candidates(prefix, limit + spare, only_names=True)
            ranked = sorted([(-self.log_prob(word) - self._lift_of_capital(word), word) for word in words])
        elif typed[:1].islower():
            ranked = sorted([(self._cost_of_small(word) - self.log_prob(word), word) for word in words])
        else:
            ranked = sorted([(-self.log_prob(word), word) for word in words])
        begun = len(prefix) >= _LETTERS_THAT_BEGIN_A_WORD
        may_offer = self._lexicon.may_offer if begun else self._may_volunteer
        offered = (Scored(word, -cost) for cost, word in ranked if cost < inf and may_offer(word))
        return list(islice(offered, max(limit, 0)))

    def form(self, word: str) -> str:
        """The word in its usual case or, if only the text knows it, as it stands there."""
        if word not in self._ids and word in self._recent.uses and not self._lexicon.memory.knows(word):
            chunks = (chunk for chunk in self._text.split() if word in self._lexicon.model.read_chunk(chunk))
            return next(token for chunk in chunks for token in split_chunk(chunk, ()) if fold(token) == word)
        phrase = self.phrase(word)
        return phrase[1] if phrase else self._lexicon.form(word)

    def phrase(self, word: str) -> list[str] | None:
        """How the word before and this one are written together, if that is not as they are apart."""
        cases, previous = self._lexicon.model.cases, self.history[-1]
        pair = cases.of(previous, word) if is_word(previous) else None
        if not pair or pair[0].islower() or not all(map(self._lexicon.is_ordinary, (previous, word))):
            return pair
        # "New Jersey" is a shirt too, unless it was begun with a capital or follows a word like "in".
        begun_as_name = not starts_sentence(self._line[:-1]) and not last_chunk(self._text.rstrip()).islower()
        return pair if begun_as_name or cases.of(*self._line[-2:], word) else None

    def evidence(self, word: str) -> tuple[str, ...]:
        """The longest n-gram in the tables that ends in `word`; empty if the model lacks the word."""
        if word not in self._ids:
            return ()
        order = self._ngrams.order(self._ids[word])
        return (*self.history[len(self.history) - order + 1 :], word)

    @cached_property
    def _total(self) -> float:
        """Exact for every word that could be likely here; the rest, each very unlikely, are sampled."""
        keys = self._vocabulary.keys
        likely = {*keys[UNKNOWN_ID:_SUMMED_WORDS], *self._candidates("", len(keys)), *self._recent.uses}
        if self._shifts:
            favoured = self._lexicon.model.shortlists.likeliest(self._shifts.query, _SUMMED_WORDS)
            likely.update(keys[word] for word in favoured if word > UNKNOWN_ID)
        sampled = [word for word in keys[_SUMMED_WORDS::_SAMPLING_STEP] if word not in likely]
        exact, sample = (sum(map(exp, map(self.log_prob, words))) for words in (likely, sampled))
        return exact + _SAMPLING_STEP * sample or 1.0

    @cached_property
    def _may_volunteer(self) -> Callable[[str], bool]:
        return self._lexicon.guard(self._line)

    @cached_property
    def _shifts(self) -> Shifts | None:
        network = None if self._is_rough else self._lexicon.model.network
        return (
            network.shifts(anchored_run(self._ids_of(self._passage), self._sees_start)) if network else None
        )

    @cached_property
    def _capital_shows_name(self) -> bool:
        last_two = self._text[-_NEARBY:].split()[-2:]
        is_shouting = len(last_two) == 2 and "".join(last_two).isupper()
        return not (self.starts_sentence or is_shouting)

    def _lift_of_capital(self, word: str) -> float:
        if self.form(word)[0].isupper():
            return _NAME_TYPED_CAPITAL
        return min(max(0.0, _PER_RARITY * (FUNCTION_WORD - self._lexicon.prior(word))), _WORD_TYPED_CAPITAL)

    def _cost_of_small(self, word: str) -> float:
        return (
            _NAME_TYPED_SMALL if self._lexicon.needs_capital(word) and self.form(word)[0].isupper() else 0.0
        )

    def _ids_of(self, tokens: Sequence[str]) -> list[int]:
        return list(map(self._ids.get, tokens, repeat(UNKNOWN_ID)))

    def _in_tables(self, ngrams: Distribution, word: str) -> float:
        rare = None if word in self._ids else self._vocabulary.rare(word)
        return ngrams.log_prob(self._ids.get(word, UNKNOWN_ID)) + (rare.log_prob if rare else 0.0)

    def _score(self, word: str, shifts: Shifts | None) -> float:
        word_id = self._ids.get(word, UNKNOWN_ID)
        score = self._ngrams.log_prob(word_id) + (0.0 if shifts is None else shifts.of(word_id))
        if self._agreement and self._vocabulary.knows(word):
            score += self._agreement(word, 1 if word_id == UNKNOWN_ID else self._ngrams.order(word_id))
        score = own = score if score < _HIGHEST_SCORE else _HIGHEST_SCORE
        in_text = word in self._recent.uses
        if word_id == UNKNOWN_ID:
            if rare := self._vocabulary.rare(word):
                score = own = score + rare.log_prob
            elif in_text or self._lexicon.memory.knows(word):
                own += _LOG_SHARE_OF_UNKNOWN
            else:
                return score
        if in_text:
            # A model of a little text may give unknown words no probability at all, and so no fit.
            own = self._recent.lifted(word, own, score - self._lexicon.prior(word) if score > -inf else 0.0)
        return self._blend.log_prob(word, own) if self._blend else own

    def _candidates(self, prefix: str, limit: int, only_names: bool = False) -> set[str]:
        model, vocabulary = self._lexicon.model, self._lexicon.model.vocabulary
        among, ranked = vocabulary.names(prefix) if only_names else vocabulary.matches(prefix)
        ids = self._ngrams.propose(among, limit).union(ranked[:limit])
        if not prefix and self._shifts:
            ids.update(model.shortlists.next_words(self._shifts, limit))
        elif len(ranked) > limit and self._shifts and not only_names:
            ids.update(model.shortlists.completions(prefix, self._shifts, limit))
        words = {vocabulary.keys[word] for word in ids if word > UNKNOWN_ID}
        if len(ranked) < _FEW_COMPLETIONS and prefix:
            words.update(vocabulary.rare_completions(prefix, limit))
        words.update(self._recent.candidates(prefix))
        if self._blend:
            words.update(filter(self._lexicon.knows, self._blend.candidates(prefix, limit)))
        return words
