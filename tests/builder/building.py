"""Texts and short cuts for the builder's tests."""

import random
from itertools import product

from foreword_builder.corpus.options import CorpusOptions
from foreword_builder.corpus.prepare import prepare
from foreword_builder.corpus.sources import text_source

# "qq" is no language, so it has no dictionary, abbreviations or profanity.
PLAIN = {"language": "qq", "filters": frozenset()}
WORDS = ["".join(letters) for letters in product("bdgklmnprs", "aeiou", "bdgklmnprs", "ao")]


def babble(lines, seed=0, words=60, marks=()):
    """Lines of made-up words, each tending to follow from the two before it."""
    chance = random.Random(seed)
    tokens = [*WORDS[:words], *marks]
    text = []
    for _ in range(lines):
        line = [0, 0]
        for _ in range(chance.randint(1, 12)):
            follows = (7 * line[-1] + line[-2] % 2) * (chance.random() < 0.7)
            line.append((follows + int(chance.paretovariate(0.7))) % len(tokens))
        text.append(" ".join(tokens[token] for token in line[2:]))
    return text


def in_lines(phrase, times):
    """Different lines that each end with `phrase`, after a word that no other has."""
    return [f"{word}x {phrase}" for word in WORDS[:times]]


def corpus_of(folder, *texts, **options):
    sources = [text_source(name, lines) for name, lines in zip("abcdefgh", texts, strict=False)]
    return prepare(sources, folder, CorpusOptions(**options))


def tokens_of(corpus):
    return [corpus.vocabulary.keys[token] for token in corpus.tokens()]
