"""Choosing the words of a model, and the case that each is usually written in."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError
from foreword.model.format import MOST_TOKENS
from foreword.tokenizer import RESERVED, fold, normalise
from foreword_builder import languages
from foreword_builder.corpus.dictionary import Dictionary
from foreword_builder.corpus.options import CorpusOptions
from foreword_builder.runs import Array

MOST_WORDS = MOST_TOKENS - len(RESERVED)
# Past this many spellings the rarer half is forgotten, which bounds memory. That can only lower counts,
# and only those of words far too rare for a vocabulary drawn from so much text.
MAX_FORMS = 1_200_000
# Headlines and titles capitalise ordinary words, so capitals need more than a bare majority.
CAPITALS_SHARE = 2 / 3
# After the commonest words, those of about the same count stand in alphabetical order, which packs smaller.
RANKED_WORDS = 32768
COUNT_BAND = 0.25  # in natural logs


class Vocabulary(NamedTuple):
    """Tokens by id: the marks, UNKNOWN, and then the words, the commoner ones first."""

    language: str
    keys: Sequence[str]  # folded
    forms: Sequence[str]  # in their usual case
    counts: Sequence[int]  # zero for the marks
    abbreviations: Sequence[str]
    profane: Sequence[str]  # folded, and not only the vocabulary's
    hidden: Sequence[int] = ()  # the ids of words that are context, but never offered


class FormCounts(NamedTuple):
    """Words as they were written."""

    forms: list[str]
    seen: Array
    mid_sentence: Array


class FormTally:
    """The sum of the shards' counts."""

    _counts: Array

    def __init__(self) -> None:
        self._start([], np.zeros((2, 0), np.int64))

    def add(self, counts: FormCounts) -> None:
        places = np.fromiter(map(self._places.__getitem__, counts.forms), np.int64, len(counts.forms))
        self._counts = np.pad(self._counts, ((0, 0), (0, len(self._places) - self._counts.shape[1])))
        self._counts[:, places] += (counts.seen, counts.mid_sentence)
        if len(self._places) > MAX_FORMS:
            kept = self._counts[0] > np.median(self._counts[0])
            self._start(list(compress(self._places, kept)), self._counts[:, kept])

    def total(self) -> FormCounts:
        return FormCounts(list(self._places), *self._counts)

    def _start(self, forms: list[str], counts: Array) -> None:
        self._places = defaultdict(count(len(forms)).__next__, zip(forms, count(), strict=False))
        self._counts = counts


def choose_vocabulary(counts: FormCounts, learned: Iterable[str], options: CorpusOptions) -> Vocabulary:
    """`learned` are the abbreviations found in the text."""
    places = defaultdict[str, int](count().__next__)
    key_of_form = np.fromiter(map(places.__getitem__, fold_all(counts.forms)), np.int64, len(counts.forms))
    seen = np.bincount(key_of_form, counts.seen).astype(np.int64)
    total = int(seen.sum())
    words = _commonest(list(places), seen, options)
    chosen = [places[word] for word in words]
    word_counts = seen[chosen].tolist()

    spellings = defaultdict[int, list[tuple[str, int, int]]](list)
    for form in np.flatnonzero(np.isin(key_of_form, chosen) & (counts.seen > 0)).tolist():
        spelling = normalise(counts.forms[form]), int(counts.seen[form]), int(counts.mid_sentence[form])
        spellings[int(key_of_form[form])].append(spelling)
    return Vocabulary(
        options.language,
        [*RESERVED, *words],
        [*RESERVED, *(_usual_form(spellings[place], options.language) for place in chosen)],
        [0] * (len(RESERVED) - 1) + [total - sum(word_counts), *word_counts],
        # A learned abbreviation is a word of the text, and as private as any other.
        sorted(languages.abbreviations(options.language) | set(learned).intersection(words)),
        sorted(_profanity(words, options)),
    )


def fold_all(words: Sequence[str]) -> list[str]:
    return fold("\n".join(words)).split("\n") if words else []


def commonest_names(vocabulary: Vocabulary, limit: int) -> list[str]:
    """Words written with a capital. Those that the dictionary lacks come first, as the most personal."""
    known = Dictionary(vocabulary.language)
    names = [form for form in vocabulary.forms if _is_name(form)]
    unusual = [name for name in names if fold(name) not in known][: limit // 2]
    return list(dict.fromkeys(unusual + names))[:limit]


def _is_name(form: str) -> bool:
    """Not a contraction such as I'm, nor a possessive, which goes when its name is excluded."""
    return len(form) > 2 and form[0].isupper() and not form.isupper() and form.rpartition("'")[2][0].isupper()


def _commonest(keys: list[str], seen: Array, options: CorpusOptions) -> list[str]:
    if not seen.any():
        raise ForewordError("the input holds no words")
    frequent = np.flatnonzero(seen >= options.min_count)
    ranked = sorted(
        (-times, keys[place])
        for place, times in zip(frequent.tolist(), seen[frequent].tolist(), strict=True)
        if options.exclude.isdisjoint((keys[place], keys[place].rpartition("'")[0]))
    )[: min(options.vocabulary_size or MOST_WORDS, MOST_WORDS)]
    if not ranked:
        raise ForewordError(
            f"no word is seen {options.min_count} times (a repeated line counts once): "
            "give more text, or lower --min-count"
        )
    if options.coverage:
        covered = np.cumsum([-times for times, _ in ranked])
        ranked = ranked[: np.searchsorted(covered, options.coverage * seen.sum()) + 1]
    rare = sorted(ranked[RANKED_WORDS:], key=lambda each: (-int(math.log(-each[0]) / COUNT_BAND), each[1]))
    return [word for _, word in ranked[:RANKED_WORDS] + rare]


def _usual_form(spellings: list[tuple[str, int, int]], language: str) -> str:
    in_mid_sentence = any(mid_sentence for _, _, mid_sentence in spellings)
    votes: Counter[str] = Counter()
    for form, seen, mid_sentence in spellings:
        votes[form] += mid_sentence if in_mid_sentence else seen
    usual = min(votes, key=lambda form: (-votes[form], form))
    plain = min((form for form in votes if form == form.lower()), default=None)
    if plain and (not in_mid_sentence or votes[plain] > (1 - CAPITALS_SHARE) * votes.total()):
        return plain
    if not in_mid_sentence and len(usual) > 1 and usual[1:].islower() and usual[1] != "'":
        # It only ever opened sentences, so it is a name only if the dictionary says that it is no word.
        known = Dictionary(language)
        return usual if known and fold(usual) not in known else usual.lower()
    return usual


def _profanity(words: list[str], options: CorpusOptions) -> frozenset[str]:
    if options.profanity is not None:
        return options.profanity
    return languages.profanity(options.language, words) if "profanity" in options.filters else frozenset()
