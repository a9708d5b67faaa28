"""The measure of learning."""

import json

import pytest

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.model import Model
from foreword_builder.evaluation.senders import measure_senders
from foreword_builder.pipeline import model_from_lines


def load():
    return Predictor(Model(model_from_lines(["good day", "good night"])))


def test_only_the_first_200_messages_are_learned():
    messages = ["zorblat"] * 200 + ["zorblat", "quuxle", "quuxle", "quuxle"]
    figures = measure_senders(load, [json.dumps(messages), ""], ["good day"])
    assert (figures["senders"], figures["words"], figures["other_words"]) == (1, 4, 2)
    assert (figures["ksr5_before"], figures["top5_after"]) == (0, 25)
    assert figures["ksr5_gain"] == pytest.approx(100 * 7 / 29)
    assert figures["other_ksr5_gain"] == 0


@pytest.mark.parametrize(
    ("lines", "reason"),
    [([], "no senders"), (["{"], "line 1 is not"), (["", "[1]"], "line 2 is not"), (['["hi"]'], "over 200")],
)
def test_a_bad_file_names_the_cause(lines, reason):
    with pytest.raises(ForewordError, match=reason):
        measure_senders(load, lines)
