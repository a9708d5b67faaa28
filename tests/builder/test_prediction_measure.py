import math

import pytest

from foreword import Predictor
from foreword.model import Model
from foreword_builder.evaluation.prediction import PredictionTally, measure_last_words, measure_prediction
from foreword_builder.evaluation.words import find_words, select_lines
from foreword_builder.pipeline import model_from_lines


class Scripted:
    def __init__(self, answers):
        self.answers, self.asked = answers, []

    def suggest(self, text, k):
        self.asked.append(text)
        return self.answers.get(text, "").split()[:k]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Don’t re-use 'em, 2nd_try!", "Don’t re use em nd try"),
        ("see example.org ❤️ok", "see example org ok"),
        ("हिन्दी भाषा। தமிழ் மொழி, ọ̀rẹ́ mi", "हिन्दी भाषा தமிழ் மொழி ọ̀rẹ́ mi"),
    ],
)
def test_words_are_runs_of_letters_with_their_marks(line, words):
    assert [word[0] for word in find_words(line)] == words.split()


def test_the_first_words_and_the_rest_share_no_line():
    lines = ["a b", "c d e", "f", "g h", "i"]
    assert list(select_lines(lines, max_words=3)) == lines[:2]
    assert list(select_lines(lines, skip_words=3)) == lines[2:]
    assert list(select_lines(lines, skip_words=3, max_words=3)) == ["f", "g h"]


def test_figures_of_a_worked_example():
    keyboard = Scripted(
        {
            "": "i",  # first: one key
            "I ": "a b c don't",  # fourth: one key with five slots
            "I do": "a b DON'T",  # third after two letters: three keys with three slots
            "I don’t k": "a know",  # two keys; "why" is never offered, and takes four
        }
    )
    figures = measure_prediction(keyboard, ["I don’t know, why"]).figures()
    assert [figures[name] for name in ("words", "top1", "top3", "top5")] == [4, 25, 25, 50]
    assert figures["ksr3"] == pytest.approx(100 * (1 - (1 + 3 + 2 + 4) / 17))
    assert figures["ksr5"] == pytest.approx(100 * (1 - (1 + 1 + 2 + 4) / 17))


def test_each_line_starts_afresh_and_keystrokes_can_be_left_out():
    keyboard = Scripted({})
    figures = measure_prediction(keyboard, ["one, two", "three"], keystrokes=False).figures()
    assert keyboard.asked == ["", "one, ", ""]
    assert figures["ksr5"] is None


def test_tallies_pool_their_words():
    keyboard = Scripted({"": "yes"})
    tallies = [measure_prediction(keyboard, lines) for lines in (["yes"], ["no no no"])]
    assert sum(tallies, PredictionTally()).figures()["top1"] == 25


def test_a_huge_word_is_not_typed_out():
    keyboard = Scripted({})
    assert measure_prediction(keyboard, ["a" * 100_000]).figures()["ksr5"] == 0
    assert len(keyboard.asked) == 1


def test_an_ngram_is_judged_on_its_last_word():
    keyboard = Scripted({"one two ": "three"})
    assert measure_last_words(keyboard, [["one", "two", "three"], ["two", "three"]]).figures()["top1"] == 50


def figures_of(method, order, line):
    model = Model(model_from_lines(["sun sun moon star"], method=method, order=order))
    return measure_prediction(Predictor(model), [line]).figures()


def test_perplexity_is_over_the_known_words():
    figures = figures_of("mle", 1, "sun comet moon comet")
    assert figures["unknown_rate"] == 50
    assert figures["perplexity"] == pytest.approx(math.sqrt(2 * 4), rel=0.1)


@pytest.mark.parametrize("method", ["stupid-backoff", "mle"])
def test_perplexity_is_undefined_without_probabilities_or_with_a_zero(method):
    assert figures_of(method, 2, "sun star")["perplexity"] is None
