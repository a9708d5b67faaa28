import doctest
from math import exp
from pathlib import Path

import pytest

from foreword import ForewordError, Predictor
from foreword.model import Model
from foreword_builder.pipeline import model_from_lines

LINES = ["the cat sat", "the cat ran", "the dog sat, the end"]


def test_the_documented_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", "\n"), {}, "python-api.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_probabilities_follow_the_counts_and_the_chain_rule():
    keyboard = Predictor(Model(model_from_lines(LINES, method="mle", order=2)))
    assert keyboard.probability("the ", "cat") == pytest.approx(2 / 4, rel=0.15)
    assert keyboard.probability("the", "Cat") == keyboard.probability("the ", "cat")
    assert keyboard.probability("the ", "sat") == 0
    steps = keyboard.probability("", "the") * keyboard.probability("the", "cat")
    assert exp(keyboard.sentence_log_probability("The cat.")) == pytest.approx(steps)
    assert exp(keyboard.sentence_log_probability("cat", before="the")) == keyboard.probability("the", "cat")


def test_a_probability_needs_one_word_and_a_method_that_has_them():
    with pytest.raises(ForewordError, match="not one word"):
        Predictor(Model(model_from_lines(LINES))).probability("", "the cat")
    with pytest.raises(ForewordError, match="no probabilities"):
        Predictor(Model(model_from_lines(LINES, method="stupid-backoff"))).probability("", "the")
