from collections import Counter
from math import exp, inf, log

import numpy as np
import pytest
from building import PLAIN, WORDS, babble, corpus_of, in_lines, tokens_of
from nltk import lm

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.model import Model
from foreword.model.format import UNKNOWN_ID, decode, encode
from foreword.tokenizer import LINE, START, UNKNOWN
from foreword_builder.ngrams import smoothing
from foreword_builder.ngrams.counting import count
from foreword_builder.ngrams.estimation import estimate
from foreword_builder.ngrams.models import ModelOptions, make_model
from foreword_builder.ngrams.pruning import prune, worth
from foreword_builder.pipeline import model_from_lines

DISTRIBUTIONS = ["default", "mle", "laplace", "katz", "kneser-ney"]


class Exact:
    """A model before quantising, read by the definition of back-off."""

    def __init__(self, corpus, method, order, floor=1, weights=None, least_worth=0):
        self.keys = corpus.vocabulary.keys
        self.words = self.keys[UNKNOWN_ID:]
        self.counts = count(corpus, order, floor)
        scored = estimate(corpus.vocabulary, self.counts, smoothing.METHODS[method], order, weights or {})
        pruned = prune(scored, [np.flatnonzero(values >= least_worth) for values in worth(scored)])
        self.scores = {(key,): score for key, score in zip(self.keys, scored.unigrams, strict=True)}
        self.backoffs = {}
        for level, kept in zip(self.counts.levels[1:], pruned, strict=True):
            ngrams = [tuple(self.keys[token] for token in ngram) for ngram in level.ngrams()]
            self.scores |= zip([ngrams[place] for place in kept.ngrams], kept.scores, strict=True)
            backoffs = kept.backoffs[level.context_numbers()]
            self.backoffs |= zip([ngram[:-1] for ngram in ngrams], backoffs, strict=True)

    def __call__(self, *ngram):
        return (
            self.scores[ngram]
            if ngram in self.scores
            else self.backoffs.get(ngram[:-1], 1) * self(*ngram[1:])
        )

    def contexts(self, length):
        return [context for context in self.backoffs if len(context) == length]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    texts = [babble(150, seed, words=20) for seed in (1, 2)]
    return corpus_of(tmp_path_factory.mktemp("corpus"), *texts, vocabulary_size=17, **PLAIN)


def fitted(model, corpus):
    """An nltk model that has seen the same n-grams, and knows the same words."""
    tokens = tokens_of(corpus)
    ngrams = [
        tuple(tokens[end - length : end])
        for end in range(1, len(tokens) + 1)
        for length in range(1, min(model.order, end) + 1)
        if tokens[end - 1] not in (LINE, START) and LINE not in tokens[end - length + 1 : end]
    ]
    model.vocab = lm.Vocabulary(corpus.vocabulary.keys[UNKNOWN_ID:], unk_label=UNKNOWN)
    model.counts.update([ngrams])
    return model


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize(("method", "peer"), [("mle", lm.MLE), ("stupid-backoff", lm.StupidBackoff)])
def test_relative_frequencies_agree_with_nltk(corpus, method, peer, order):
    ours, theirs = Exact(corpus, method, order), fitted(peer(order=order), corpus)
    for context in ours.contexts(order - 1) or [()]:
        expected = [theirs.unmasked_score(word, context) for word in ours.words]
        assert [ours(*context, word) for word in ours.words] == pytest.approx(expected)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_laplace_agrees_with_nltk_even_after_an_unseen_context(corpus, order):
    ours, theirs = Exact(corpus, "laplace", order), fitted(lm.Laplace(order), corpus)
    # nltk counts its label for unknown words a second time when that is among the words.
    theirs.vocab = ours.words
    for context in [*ours.contexts(order - 1), (",",) * (order - 1)]:
        expected = [theirs.unmasked_score(word, context) for word in ours.words]
        assert [ours(*context, word) for word in ours.words] == pytest.approx(expected)


def test_kneser_ney_with_one_discount_agrees_with_nltk(corpus, monkeypatch):
    # nltk discounts every count alike, and leaves single words undiscounted.
    monkeypatch.setattr(smoothing, "discounts", lambda spectrum: (0.75,) * 3)
    ours, theirs = Exact(corpus, "kneser-ney", 3), fitted(lm.KneserNeyInterpolated(3, 0.75), corpus)
    monkeypatch.setattr(theirs.estimator, "unigram_score", ours)
    for context in ours.contexts(2)[::7]:
        expected = [theirs.unmasked_score(word, context) for word in ours.words]
        assert [ours(*context, word) for word in ours.words] == pytest.approx(expected)


def test_modified_kneser_ney_by_hand(tmp_path):
    # Y = 100 / (100 + 2 * 40) = 5/9, and D(k) = k - (k + 1) Y n(k+1) / n(k).
    assert smoothing.discounts(Counter({1: 100, 2: 40, 3: 20, 4: 10})) == pytest.approx(
        (5 / 9, 7 / 6, 17 / 9)
    )

    # Too small a text to estimate from, so the discounts are 0.5, 1 and 1.5.
    model = Exact(corpus_of(tmp_path, ["a b"] * 3 + ["a c", "c b"], min_count=1, **PLAIN), "kneser-ney", 2)
    # Of five kinds of bigram, one ends in "a" and two each in "b" and "c". UNKNOWN makes four words.
    spread = (0.5 + 1 + 1) / 5 / 4
    assert [model(word) for word in "abc"] == pytest.approx(
        [0.5 / 5 + spread, 1 / 5 + spread, 1 / 5 + spread]
    )
    left = (1.5 + 0.5) / 4
    assert model("a", "b") == pytest.approx(1.5 / 4 + left * model("b"))
    assert model("a", "a") == pytest.approx(left * model("a"))


def test_good_turing_ratios_by_hand():
    spectrum = Counter({1: 1200, 2: 400, 3: 200, 4: 120, 5: 80, 6: 60})
    # d(r) = (r*/r - A) / (1 - A), where r* = (r + 1) n(r+1) / n(r), and A = 6 n(6) / n(1) = 0.3.
    expected = [(share - 0.3) / 0.7 for share in (2 / 3, 3 / 4, 4 / 5, 5 / 6, 9 / 10)]
    assert smoothing.good_turing_ratios(spectrum) == pytest.approx(expected)


def test_katz_by_hand(tmp_path, monkeypatch):
    monkeypatch.setattr(smoothing, "good_turing_ratios", lambda spectrum: [0.5, 0.6, 0.7, 0.8, 0.9])
    lines = ["a b"] * 6 + ["a c"] * 2 + ["d"] * 4
    model = Exact(corpus_of(tmp_path, lines, min_count=1, **PLAIN), "katz", 2)
    assert (model("a", "b"), model("a", "c")) == pytest.approx((6 / 8, 0.6 * 2 / 8))
    # The 0.1 that is left goes to "a" and "d", which were seen 8 and 4 times.
    assert (model("a", "a"), model("a", "d")) == pytest.approx((0.1 * 8 / 12, 0.1 * 4 / 12))


def test_katz_leaves_something_for_other_words_after_a_sure_context(tmp_path):
    model = Exact(corpus_of(tmp_path, ["a b"] * 9, **PLAIN), "katz", 2)
    assert (model("a", "b"), model("a", "a")) == pytest.approx((9 / 10, 1 / 10))


@pytest.mark.parametrize("method", DISTRIBUTIONS)
@pytest.mark.parametrize(
    "choices", [{}, {"floor": 3, "weights": {"a": 0.2, "b": 3}}, {"least_worth": 0.05}], ids=str
)
def test_distributions_sum_to_one(corpus, method, choices):
    model = Exact(corpus, method, 4, **choices)
    for context in [(), *model.backoffs]:
        assert sum(model(*context, word) for word in model.words) == pytest.approx(1)


@pytest.mark.parametrize("method", smoothing.METHODS)
def test_the_file_gives_the_exact_scores_to_within_its_steps(corpus, method):
    exact, step = Exact(corpus, method, 4, floor=2), 0.1
    file = make_model(corpus.vocabulary, exact.counts, ModelOptions(method, size=None, step=step))
    model = Model(decode(encode(file)))
    assert file.normalised == (method in DISTRIBUTIONS)
    for context in [(), *exact.backoffs][::5]:
        after = model.ngrams.after([exact.keys.index(token) for token in context])
        found = [after.log_prob(word) for word in range(UNKNOWN_ID, len(exact.keys))]
        expected = [log(score) if (score := exact(*context, word)) else -inf for word in exact.words]
        if method == "capstone":  # only the order of its scores means anything
            assert np.argsort(found, kind="stable").tolist() == np.argsort(expected, kind="stable").tolist()
        else:
            assert found == pytest.approx(expected, abs=4 * step / 2)


def test_the_capstone_recipe_offers_five_frequent_followers_or_nothing():
    times = dict(zip(WORDS, [16, 15, 14, 13, 12, 11], strict=False))
    lines = [f"{n} go {word}" for word, count in times.items() for n in range(count)]
    lines += [f"{n} stop here" for n in range(9)] + [f"{n} we stop now" for n in range(10)]
    keyboard = Predictor(Model(model_from_lines(lines, "qq", method="capstone")))
    assert keyboard.suggest("so go ", k=9) == WORDS[:5]
    assert keyboard.suggest("so stop ") == ["now"]
    assert keyboard.suggest("so here ") == []


def test_weights_change_the_ranking_but_not_the_privacy_floor(tmp_path):
    texts = (
        in_lines("good morning", 6),
        [*in_lines("good night", 3), "1 good secret", "2 good secret", "secret"],
    )
    corpus = corpus_of(tmp_path, *texts, **PLAIN)
    counts = count(corpus)

    def keyboard(**weights):
        return Predictor(Model(make_model(corpus.vocabulary, counts, ModelOptions(weights=weights))))

    assert keyboard().suggest("so good ")[0] == "morning"
    assert keyboard(b=10).suggest("so good ")[0] == "night"
    assert keyboard(b=10).context("so good ").evidence("secret") == ("secret",)
    with pytest.raises(ForewordError, match="no source called z"):
        keyboard(z=2)


def test_a_size_is_filled_closely_never_passed_and_well_spent(tmp_path):
    corpus = corpus_of(tmp_path / "train", babble(6000, words=300), **PLAIN)
    counts, losses = count(corpus), []
    held_out = [[corpus.vocabulary.keys.index(word) for word in line.split()] for line in babble(200, 9, 300)]
    for size in (2500, 4000, 6000):
        data = encode(make_model(corpus.vocabulary, counts, ModelOptions(size=size)))
        assert 0.99 * size <= len(data) <= size
        after = Model(decode(data)).ngrams.after
        losses.append(-sum(after(line[:-1]).log_prob(line[-1]) for line in held_out if line[1:]))
        words = range(UNKNOWN_ID, len(corpus.vocabulary.keys))
        assert sum(map(exp, map(after(held_out[0]).log_prob, words))) == pytest.approx(1, abs=0.2)
    assert losses[0] > losses[1] > losses[2]
    with pytest.raises(ForewordError, match="words alone take"):
        make_model(corpus.vocabulary, counts, ModelOptions(size=500))
