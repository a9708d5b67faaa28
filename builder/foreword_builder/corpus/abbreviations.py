"""Words whose period ends no sentence: Punkt proposes them from a sample, and the full counts decide."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from foreword.tokenizer import fold
from foreword_builder.corpus.store import Shard
from foreword_builder.workers import Workers

# A word that likes to end sentences, such as "too", has a period at most half the time.
MIN_DOTTED_SHARE = 0.8
MIN_DOTTED = 5
LONGEST = 7
_SMALLEST_SAMPLE = 2_000  # characters: Punkt learns nothing from less, and nltk is slow to import


def learn_abbreviations(sample: str, shards: Sequence[Shard], workers: Workers) -> frozenset[str]:
    proposed = _propose(sample)
    if not proposed:
        return frozenset()
    wanted = proposed | {f"{word}." for word in proposed}
    seen = sum(workers.map("Vetting abbreviations", partial(_count, wanted), shards), Counter[str]())
    return frozenset(
        word
        for word in proposed
        if seen[f"{word}."] >= max(MIN_DOTTED, MIN_DOTTED_SHARE * (seen[word] + seen[f"{word}."]))
    )


def _propose(sample: str) -> frozenset[str]:
    if len(sample) < _SMALLEST_SAMPLE:
        return frozenset()
    from nltk.tokenize.punkt import PunktTrainer

    words = map(fold, PunktTrainer(sample).get_params().abbrev_types)
    return frozenset(word for word in words if word.isalpha() and 1 < len(word) <= LONGEST)


def _count(wanted: frozenset[str], shard: Shard) -> Counter[str]:
    seen = np.load(shard.file("seen.npy"))
    counts: Counter[str] = Counter()
    for number, chunk in enumerate(map(str.lower, shard.read_list("chunks"))):
        if chunk in wanted:
            counts[chunk] += int(seen[number])
    return counts
