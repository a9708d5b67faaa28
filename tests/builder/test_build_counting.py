from collections import Counter, defaultdict

import pytest
from building import PLAIN, babble, corpus_of

from foreword.model.format import UNKNOWN_ID
from foreword.tokenizer import LINE, RESERVED
from foreword_builder.ngrams import counting
from foreword_builder.ngrams.counting import count

LINE_ID = RESERVED.index(LINE)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    texts = [babble(300, seed, words=40, marks=[",", ".", "7"]) for seed in (1, 2)]
    return corpus_of(tmp_path_factory.mktemp("corpus"), *texts, vocabulary_size=30, **PLAIN)


def plainly_counted(tokens, order):
    ngrams = zip(*(tokens.tolist()[start:] for start in range(order)), strict=False)
    return Counter(ngram for ngram in ngrams if ngram[-1] >= UNKNOWN_ID and LINE_ID not in ngram[1:])


def listed(level, values):
    return dict(zip(map(tuple, level.ngrams().tolist()), values.tolist(), strict=True))


@pytest.mark.parametrize("words_per_task", [128, 10**6])
@pytest.mark.parametrize(("highest", "floor"), [(1, 3), (2, 1), (5, 1), (5, 3)])
def test_counts_are_exact_wherever_the_ranges_are_cut(corpus, monkeypatch, words_per_task, highest, floor):
    monkeypatch.setattr(counting, "WORDS_PER_TASK", words_per_task)
    for order, level in enumerate(count(corpus, highest, floor).levels, 1):
        everything = plainly_counted(corpus.tokens(), order)
        frequent = {ngram: times for ngram, times in everything.items() if times >= floor}
        assert listed(level, level.pooled) == frequent
        assert level.spectrum == Counter(everything.values())

        second = plainly_counted(corpus.tokens("b"), order)
        assert listed(level, level.counts[1]) == {ngram: second[ngram] for ngram in frequent}

        followers = defaultdict(list)
        for ngram, times in everything.items():
            followers[ngram[:-1]].append(times)
        totals = level.totals.sum(axis=0)[level.context_numbers()]
        assert listed(level, totals) == {ngram: sum(followers[ngram[:-1]]) for ngram in frequent}

        if order < highest:
            before = Counter(ngram[1:] for ngram in plainly_counted(corpus.tokens(), order + 1))
            expected = {ngram: before[ngram] or times for ngram, times in frequent.items()}
            assert listed(level, level.continuations) == expected


def test_too_many_ngrams_raise_the_minimum_count(corpus, monkeypatch):
    monkeypatch.setattr(counting, "WORDS_PER_TASK", 512)
    monkeypatch.setattr(counting, "MAX_NGRAMS", 300)
    bounded = count(corpus, 3, 1)
    monkeypatch.undo()
    assert bounded.min_count > 1
    assert 200 < sum(len(level.words) for level in bounded.levels[1:]) <= 300
    for ours, expected in zip(
        bounded.levels[1:], count(corpus, 3, bounded.min_count).levels[1:], strict=True
    ):
        assert listed(ours, ours.pooled) == listed(expected, expected.pooled)
        assert ours.totals.tolist() == expected.totals.tolist()
