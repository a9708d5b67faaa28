import io
import json

import pytest

from foreword.model.format import encode
from foreword_builder.cli import main
from foreword_builder.pipeline import model_from_lines

LINES = ["the ferry leaves at noon", "the ferry leaves the harbour", "we missed the ferry"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ferry.msgpack").write_bytes(encode(model_from_lines(LINES)))
    (tmp_path / "seen.txt").write_text("the ferry leaves\nwe missed\n")
    (tmp_path / "unseen.txt").write_text("quick zebra jumps\n")

    def run(command, *arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([command, "--model", "ferry.msgpack", *arguments])
        out, err = capsys.readouterr()
        return err if status else out

    return run


def test_figures_for_each_file_and_overall(run):
    figures = json.loads(run("evaluate", "seen.txt", "unseen.txt", "--json"))
    assert figures["sources"]["seen"]["top5"] == figures["sources"]["unseen"]["unknown_rate"] == 100
    assert figures["overall"]["top5"] == 100 * 5 / 8
    assert "| overall |     8 |" in run("evaluate", "seen.txt", "unseen.txt")


@pytest.mark.parametrize(("option", "words"), [("--max-words", 3), ("--skip-words", 2)])
def test_part_of_each_file(run, option, words):
    assert json.loads(run("evaluate", "seen.txt", option, "1", "--json"))["overall"]["words"] == words


def test_the_other_measures(run, tmp_path):
    (tmp_path / "slips.tsv").write_text("fery\tferry\r\n", encoding="utf-8-sig")
    (tmp_path / "swipes.jsonl").write_text('{"word": "we", "points": [[1.5, 0.5], [2, 0.5], [2.5, 0.5]]}')
    (tmp_path / "senders.jsonl").write_text(json.dumps(["hello Zorblat"] * 201))
    options = ["--taps", "--spelling=slips.tsv", "--swipes=swipes.jsonl", "--senders=senders.jsonl"]
    figures = json.loads(run("evaluate", "seen.txt", *options, "--json"))
    assert figures["spelling"]["top1"] == figures["swipes"]["top1"] == 100
    assert figures["taps"]["words"] == figures["senders"]["other_words"] == 5
    assert figures["senders"]["ksr5_gain"] > 0
    assert all(name in run("evaluate", "seen.txt", *options) for name in ("taps", "swipes", "other text"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to measure"),
        (["absent.txt"], "absent.txt: No such file"),
        (["seen.txt", "--skip-words", "99"], "no words in seen.txt after the first 99"),
        (["--swipes", "seen.txt"], "seen.txt: line 1"),
    ],
)
def test_bad_input_is_named(run, arguments, message):
    assert message in run("evaluate", *arguments)


def challenge(run, *commands):
    answers = run("lmchallenge", stdin="".join(f"{command}\n" for command in commands)).split("\n")[:-1]
    return [
        dict(zip(row[::2], map(float, row[1::2]), strict=False)) for row in (a.split("\t") for a in answers)
    ]


def test_the_challenge_gets_what_follows_the_text(run):
    opening, following, rest, none = challenge(
        run, "predict", "predict\tthe ferry ", "predict\tthe fe", "predict\tthe gerry"
    )
    assert [next(iter(each)) for each in (opening, following, rest)] == ["The", "leaves", "rry"]
    assert list(following.values()) == sorted(following.values(), reverse=True)
    assert none == {}


def test_the_challenge_scores_known_candidates(run):
    words, endings = challenge(run, "predict\tthe \tnoon\tzebra\t,\tferry", "predict\tthe fe\trry\tar")
    assert list(words) == ["ferry", "noon"]
    assert endings == {"rry": words["ferry"]}


def test_the_challenge_trains_and_clears(run):
    training = ["train\twe met Zorblat", "train\tthe ferry took Zorblat"]
    learned, cleared = challenge(run, *training, "predict\twe met Zor", "clear", "predict\twe met Zor")
    assert ("blat" in learned, cleared) == (True, {})


def test_the_challenge_refuses_other_commands(run):
    assert "line 2: expected predict, train or clear" in run("lmchallenge", stdin="clear\nguess\tthe\n")


def test_workers_and_batches_change_no_figure(run, monkeypatch):
    def figures():
        overall = json.loads(run("evaluate", "seen.txt", "unseen.txt", "--json", "--jobs=2"))["overall"]
        return {name: value for name, value in overall.items() if "latency" not in name}

    alone = figures()
    monkeypatch.setattr("foreword_builder.commands.evaluate._BATCH_WORDS", 1)
    monkeypatch.setattr("foreword_builder.commands.evaluate._CHARACTERS_FOR_WORKERS", 0)
    assert figures() == pytest.approx(alone)
