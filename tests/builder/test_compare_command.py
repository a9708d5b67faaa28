import json
import random
from xml.etree import ElementTree

import pytest

from foreword_builder.cli import main
from foreword_builder.corpus.sources import text_source
from foreword_builder.evaluation.comparison import capstone_test, without_punctuation
from foreword_builder.ngrams.smoothing import METHODS

NAMES = [
    first + second for first in ("al", "be", "ca", "do", "ed") for second in ("rin", "lox", "mut", "van")
]


@pytest.fixture
def corpus(tmp_path):
    """After "and" comes the name that stood before it, which a 2-gram cannot know."""
    chance = random.Random(1)
    lines = [" ".join(f"{name} and {name}" for name in chance.choices(NAMES, k=4)) for _ in range(600)]
    (tmp_path / "names.txt").write_text("\n".join(lines))
    return str(tmp_path / "names.txt")


def test_every_method_at_every_order(corpus, tmp_path, capsys):
    assert (
        main(["compare", corpus, "--json", "--max-words=150", "--jobs=1", "-o", str(tmp_path / "plot.svg")])
        == 0
    )
    rows = {(row["method"], row["order"]): row for row in json.loads(capsys.readouterr().out)["models"]}
    assert list(rows) == [(method, order) for method in METHODS for order in (2, 3, 4)]
    assert rows["katz", 3]["top1"] > rows["katz", 2]["top1"] + 15
    assert rows["katz", 3]["megabytes"] > rows["katz", 2]["megabytes"]
    assert set(METHODS) <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


def test_the_capstone_protocol_prints_each_test_size(corpus, capsys):
    assert main(["compare", corpus, "--protocol=capstone", "--method=default", "--order=3"]) == 0
    heading, _, row = capsys.readouterr().out.splitlines()
    assert "top-5 on 1%" in heading
    assert row.startswith("| default |     3 |")


def test_the_capstone_protocol_asks_once_for_each_line_that_is_long_enough():
    asked = []

    class Keyboard:
        def suggest(self, text, k):
            asked.append(text)
            return ["c", "d"]

    lines = list(without_punctuation(text_source("text", ["a, b. c d!", "too short", "x y: z"])).lines())
    figures = capstone_test(lines, 0.1, 0, Keyboard(), 3)
    assert asked in (["a b ", "x y "], ["b c ", "x y "])
    assert figures["top5"] == 50


def test_held_out_lines_are_not_trained_on(tmp_path, capsys):
    lines = [" ".join([first + second] * 3) for first in NAMES for second in NAMES]
    (tmp_path / "own.txt").write_text("\n".join(lines))
    assert main(["compare", str(tmp_path / "own.txt"), "--json", "--method=mle", "--order=2"]) == 0
    assert json.loads(capsys.readouterr().out)["models"][0]["unknown_rate"] == 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "plot.gif"], "must end in .svg or .png"),
        (["--test-split=1"], "leave some lines to train on"),
        (["--test-split=0.0000001"], "no line was held out"),
    ],
)
def test_bad_options_are_named(corpus, capsys, options, message):
    assert main(["compare", corpus, *options]) == 1
    assert message in capsys.readouterr().err
