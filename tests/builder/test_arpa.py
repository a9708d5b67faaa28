"""ARPA in both directions, with KenLM as the judge."""

import gzip
import random
from math import log

import pytest
from building import babble

from foreword import Predictor
from foreword_builder.cli import main
from tests.saved_writing import ARPA


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_an_arpa_file_becomes_a_keyboard(folder):
    (folder / "lm.arpa.gz").write_bytes(gzip.compress(ARPA.replace("\n", "\r\n").encode()))
    assert main(["convert", "lm.arpa.gz", "-o", "lm.msgpack", "--language", "en"]) == 0
    keyboard = Predictor.load("lm.msgpack")
    assert [keyboard.suggest(text)[0] for text in ("", "The cat ", "sat, ")] == ["The", "sat", "London"]
    expected = {
        ("", "the"): -0.4,
        ("sat the cat ", "London"): -0.45 - 0.4 - 1.5,
        ("sat ", "zebra"): 0.12 - 2.0,
        ("zebra ", "the"): log(10**-0.7 + 10**-1.2, 10),
        ("London ", "cat"): -20 - 1.1,
    }
    for (before, word), log_prob in expected.items():
        found = log(keyboard.probability(before, word))
        assert found == pytest.approx(log_prob * log(10), abs=keyboard.model.file.step)


def test_a_context_keeps_the_followers_of_each_of_its_cases(folder):
    (folder / "lm.arpa").write_text(
        ARPA.replace("2=5", "2=6").replace("-0.3\t,", "-0.1\tThe London\n-0.3\t,")
    )
    assert main(["convert", "lm.arpa", "-o", "lm.msgpack", "--language", "en"]) == 0
    keyboard = Predictor.load("lm.msgpack")
    for word, log_prob in {"London": -0.1, "cat": -0.5}.items():
        assert keyboard.probability("sat the ", word) == pytest.approx(10**log_prob / 2, rel=0.2)


def test_words_that_differ_only_in_a_stray_character_are_not_repeats(folder):
    strays = "".join(f"-3\tcat{each}\n" for each in "\ufeff\x1a")
    (folder / "lm.arpa").write_text(
        ARPA.replace("1=10", "1=12").replace("-1.3", f"{strays}-1.3"), "utf-8-sig"
    )
    assert main(["convert", "lm.arpa", "-o", "lm.msgpack", "--language", "en"]) == 0
    assert log(Predictor.load("lm.msgpack").probability("zebra ", "cat"), 10) == pytest.approx(-1.1, abs=0.1)


@pytest.mark.parametrize("method", ["default", "kneser-ney", "katz"])
@pytest.mark.parametrize("order", ["1", "3", "5"])
def test_kenlm_gives_the_same_scores_both_ways(folder, method, order):
    kenlm = pytest.importorskip("kenlm", reason="it does not compile on Python 3.13 or later")
    (folder / "text.txt").write_text("\n".join(babble(1500, marks=[","])))
    build = ["build", "text.txt", "--language", "qq", "--method", method, "--order", order, "--size", "6KB"]
    assert main([*build, "-o", "ours.msgpack"]) == main([*build, "-o", "ours.arpa"]) == 0
    assert main(["convert", "ours.msgpack", "-o", "again.arpa"]) == 0
    assert (folder / "again.arpa").read_bytes() == (folder / "ours.arpa").read_bytes()
    assert main(["convert", "ours.arpa", "-o", "back.msgpack", "--language", "qq"]) == 0

    judge, ours, back = kenlm.Model("ours.arpa"), *map(Predictor.load, ("ours.msgpack", "back.msgpack"))
    lines = [line.split() for line in babble(60, seed=1, words=70, marks=[","])]
    for words in lines + [random.Random(0).sample(line, len(line)) for line in lines]:
        for place, (score, _, _) in enumerate(judge.full_scores(" ".join(words), eos=False)):
            if words[place] != "," and score > -5:
                before, expected = " ".join([*words[:place], ""]), score * log(10)
                assert log(ours.probability(before, words[place])) == pytest.approx(expected, abs=1e-3)
                found = log(back.probability(before, words[place]))
                assert found == pytest.approx(expected, abs=back.model.file.step)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\\data\\", "", "is not an ARPA file"),
        ("\\end\\", "", "is truncated"),
        ("ngram 2=5", "ngram 2=6", "declares [10, 6, 1] n-grams and has [10, 5, 1]"),
        ("ngram 2=5", "ngram 2=99000000", "line 4: a model can have 15,000,000 n-grams"),
        ("cat sat\n-0.6", "cat dog\n-0.6", "line 22: 'dog' is not among the 1-grams"),
        ("-1.1\tcat", "nan\tcat", "line 13: a log probability is above zero, or a number is out of range"),
        ("-0.1\tthe cat sat", "-0.1\tthe cat", "line 27: expected a log probability, 3 word(s)"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(folder, capsys, old, new, cause):
    (folder / "lm.arpa").write_text(ARPA.replace(old, new))
    assert main(["convert", "lm.arpa", "-o", "lm.msgpack"]) == 1
    assert cause in capsys.readouterr().err
