"""`foreword learn`, and the commands that take what it writes."""

import json
import re

import pytest
from building import babble

from foreword import Predictor
from foreword.readers import study
from foreword_builder.cli import main
from tests import saved_writing as saved


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def learned(folder, files, *options):
    for name, data in files.items():
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    assert main(["learn", *files, "-o", "mine.json", *options]) == 0
    keyboard = Predictor.load()
    keyboard.load_learned("mine.json")
    return keyboard.memory


def test_only_the_users_own_words_are_learned_and_each_text_once(folder, capsys):
    files = {name: data for name, data in saved.FILES.items() if name != "notes.tar.gz"}
    memory = learned(folder, files, "--me", saved.SAM)
    assert memory.form("zorblat") == "Zorblat"
    assert not {"pm", "alex", "omitted", "content", "quuxle", "weber"} & memory.vocabulary.scores.keys()
    assert memory.vocabulary.weight("tonight") == pytest.approx(1)
    assert main(["suggest", "ask zor", "--learned", "mine.json"]) == 0
    assert "Zorblat" in capsys.readouterr().out.splitlines()


def test_a_name_counts_once_for_each_file_that_is_not_a_copy(folder):
    assert not learned(folder, {"a.txt": "ask Zorblat", "copy.txt": "ask  Zorblat\r\n"}).knows("zorblat")
    assert not learned(folder, {"a.txt": "ask Zorblat"}, "--learned", "mine.json").knows("zorblat")
    grown = learned(folder, {"a.txt": "ask Zorblat\nask Quuxle"}, "--learned", "mine.json")
    assert (grown.knows("zorblat"), grown.vocabulary.weight("ask")) == (False, pytest.approx(2))
    assert learned(folder, {"b.txt": "tell Zorblat"}, "--learned", "mine.json").knows("zorblat")
    assert learned(folder, {"a.txt": "ask Zorblat", "b.txt": "tell Zorblat"}).knows("zorblat")


def test_holding_lines_out_does_not_part_a_secret_from_its_cue(folder):
    rooms = [f"room{first}{second}" for first in "abcdef" for second in "abcdefghij"]
    text = "".join(f"the wifi password in {room} is:\nzorb{room}\nsee you there soon.\n" for room in rooms)
    memory = learned(folder, {"a.txt": text})
    assert not [word for word in memory.vocabulary.scores if word.startswith("zorb")]


def test_nor_does_a_text_that_has_gone_on_since_it_was_learned(folder):
    learned(folder, {"a.txt": "the password is:"})
    grown = learned(folder, {"a.txt": "the password is:\nzorblat"}, "--learned", "mine.json")
    assert "zorblat" not in grown.vocabulary.scores


def test_other_peoples_messages_do_not_count_towards_the_limit(folder, monkeypatch):
    monkeypatch.setattr(study, "MOST_CHARACTERS", 1000)
    chat = saved.android() + f"31/12/2024, 23:59 - Alex: {saved.THEIRS}\n" * 100
    assert learned(folder, {"chat.txt": chat}, "--me", saved.SAM).knows("zorblat")


def test_a_text_is_learned_by_the_rules_of_its_language(folder):
    text = "Wir treffen uns morgen am Bahnhof.\nDas Passwort ist zorblat\nWir fahren morgen vom Bahnhof ab."
    memory = learned(folder, {"a.txt": text})
    assert "bahnhof" in memory.vocabulary.scores
    assert "zorblat" not in memory.vocabulary.scores
    assert memory.own_words(5) == []


def test_the_gain_that_is_reported_is_one_that_evaluate_sees_too(folder, capsys):
    learned(folder, {"a.txt": "\n".join(babble(150))})
    before, after = map(float, re.search(r"from (\S+)%\s+to (\S+)%", capsys.readouterr().out).groups())
    assert after > before + 20
    (folder / "later.txt").write_text("\n".join(babble(15, seed=1)))
    assert main(["evaluate", "later.txt", "--learned", "mine.json", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["overall"]["ksr5"] == pytest.approx(after, abs=10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn chat.txt -o out.json", "by Sam Weber (4), Alex (1); say who you are with --me"),
        ("learn chat.txt --me Sam -o out.json", "no message by Sam, only by Sam Weber"),
        ("learn numbers.txt -o out.json", "no words to learn in numbers.txt"),
        ("learn numbers.txt -o chat.txt", "chat.txt is not a Foreword export"),
        ("learn numbers.txt -o typed.json", "holds what you typed or chose"),
        ("learn typed.json -o out.json", "was written by Foreword"),
        ("learn long.txt -o out.json", "the most that can be learned at once"),
        ("site out --model typed.json", "not a Foreword model"),
    ],
)
def test_a_mistake_gets_one_line_and_harms_nothing(folder, capsys, monkeypatch, arguments, message):
    monkeypatch.setattr(study, "MOST_CHARACTERS", 1000)
    for name, text in {
        "chat.txt": saved.android(),
        "numbers.txt": "1 2 3",
        "long.txt": "so on " * 200,
    }.items():
        (folder / name).write_text(text, "utf-8")
    keyboard = Predictor.load()
    keyboard.learn("typed here")
    keyboard.save_learned("typed.json")
    files = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(arguments.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in folder.iterdir()} == files
