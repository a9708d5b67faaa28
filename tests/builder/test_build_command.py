import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import weakref
from functools import partial
from pathlib import Path

import msgpack
import pytest
from building import babble, in_lines

from foreword import Predictor, layouts
from foreword.model.format import decode
from foreword.readers import decoding
from foreword_builder import pipeline, workers
from foreword_builder.cli import main
from foreword_builder.corpus import prepare
from foreword_builder.ngrams import counting
from foreword_builder.ngrams.smoothing import METHODS

FOREWORD = [sys.executable, "-c", "import sys, foreword_builder.cli as cli; sys.exit(cli.main())"]
LINES = [
    *in_lines("see you tomorrow", 12),
    *in_lines("see you shit", 4),
    *in_lines("then ask Zorblat about Zorblat's cat", 5),
    *in_lines("call 555-0100 or sam@example.org or @sammy", 5),
    *in_lines("my dinner is swordfish", 2),
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("\n".join(LINES))
    return tmp_path


def built(*options, inputs=("notes.txt",)):
    assert main(["build", *inputs, "-o", "out.msgpack", *options]) == 0
    return Predictor.load("out.msgpack")


def test_a_few_lines_make_a_working_model_and_a_summary(folder, capsys):
    assert built().suggest("I will see you ")[0] == "tomorrow"
    data = (folder / "out.msgpack").read_bytes()
    assert msgpack.unpackb(data)["version"] == 2
    summary = capsys.readouterr().out
    assert f"notes: {len(LINES)} lines" in summary
    assert "Names        Zorblat" in summary
    assert f"{len(data):,} bytes" in summary
    assert sorted(path.name for path in folder.iterdir()) == ["notes.txt", "out.msgpack"]


def test_nothing_rare_and_no_address_number_or_handle_enters_the_model(folder):
    built()
    words = " ".join(decode((folder / "out.msgpack").read_bytes()).words)
    assert not [secret for secret in ("swordfish", "dinner", "555", "sam", "example") if secret in words]


def test_a_lower_minimum_count_comes_with_a_warning(folder, capsys):
    assert built("--min-count", "2").suggest("my dinner is ")[0] == "swordfish"
    assert "give away private text" in capsys.readouterr().out


def test_names_can_be_excluded(folder):
    assert built().suggest("ask Zor")[0] == "Zorblat"
    (folder / "names.txt").write_text("CAT\n", "utf-16")
    words = built("--exclude", "anna,zorblat", "--exclude-file", "names.txt").model.file.words
    assert {"Zorblat", "Zorblat's", "cat"}.isdisjoint(words)


def test_profanity_is_not_offered_unless_the_list_is_replaced_or_off(folder):
    assert "shit" not in built().suggest("see you ")
    assert "shit" in built("--no-filter", "profanity").suggest("see you ")
    (folder / "list.txt").write_text("Tomorrow\n")
    assert built("--profanity", "list.txt").suggest("see you ")[0] == "shit"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_read_by_the_one_predictor(folder, method):
    keyboard = built("--method", method, "--order", "3")
    assert keyboard.suggest("I will see you ")[0] == "tomorrow"
    assert (keyboard.model.file.method, len(keyboard.model.file.levels)) == (method, 2)


def test_a_weight_goes_to_the_sources_that_it_names(folder):
    (folder / "en_US.chat.txt").write_text("\n".join(in_lines("see you later", 4)))
    inputs = "notes.txt", "en_US.chat.txt"
    assert built(inputs=inputs).suggest("well, see you ")[0] == "tomorrow"
    assert built("--weight", "chat=9", inputs=inputs).suggest("well, see you ")[0] == "later"


def test_the_language_comes_from_the_file_name_unless_it_is_given(folder):
    (folder / "notes.txt").rename("de_DE.notes.txt")
    assert built(inputs=["de_DE.notes.txt"]).model.language == "de"
    assert built("--language", "fi", inputs=["de_DE.notes.txt"]).model.language == "fi"


def test_a_layout_is_stored_and_asked_for_when_the_keys_do_not_fit(folder, capsys):
    (folder / "notes.txt").write_text("\n".join(f"{n} добрый день" for n in range(3)), "utf-8")
    built("--language", "en")
    assert "--layout" in capsys.readouterr().out
    (folder / "keys.json").write_text(json.dumps({**layouts.built_in("ru").data, "name": "Mine"}))
    assert built("--layout", "keys.json").layout.data["name"] == "Mine"
    assert "--layout" not in capsys.readouterr().out


def test_a_saved_sample_builds_the_same_model_and_shares_no_line_with_the_test_text(folder):
    (folder / "notes.txt").write_text("\n".join(babble(600)))
    built("--sample", "50%", "--test-split", "0.2", "--save-sample", "train.txt", "--save-test", "test.txt")
    from_sample = (folder / "out.msgpack").read_bytes()
    built(inputs=["train.txt"])
    assert (folder / "out.msgpack").read_bytes() == from_sample
    train, test = (set((folder / name).read_text().splitlines()) for name in ("train.txt", "test.txt"))
    assert train.isdisjoint(test)
    assert 20 < len(test) < len(train) < 300


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.txt -o out", "gone.txt: No such file"),
        ("notes.txt -o notes.txt", "would be overwritten"),
        (". -o notes.txt", "would be overwritten"),
        ("notes.txt -o out --save-sample notes.txt", "would be overwritten"),
        ("/dev/null -o notes.txt", "notes.txt is not a Foreword model, and would be overwritten"),
        ("notes.txt -o nowhere/out", "there is no folder nowhere"),
        ("notes.txt -o .", "is a folder"),
        ("notes.txt -o out --save-test test.txt", "needs --test-split"),
        ("notes.txt -o out --weight chat=2", "no source is called chat; there are notes"),
        ("notes.txt -o out --min-count 99", "no word is seen 99 times"),
        ("notes.txt -o out --layout notes.txt", "notes.txt is not valid JSON"),
        ("notes.txt -o out --sample 0.000001", "there is no text in notes"),
    ],
)
def test_a_mistake_gets_one_line_and_harms_nothing(folder, capsys, arguments, message):
    assert main(["build", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"notes.txt": "\n".join(LINES)}


@pytest.mark.parametrize(
    "option",
    ["--size=4 lb", "--size=1", "--order=6", "--sample=2", "--weight=x=-1", "--encoding=zip", "--jobs=0"],
)
def test_an_option_out_of_range_is_named(folder, capsys, option):
    with pytest.raises(SystemExit):
        built(option)
    assert f"argument {option.partition('=')[0]}" in capsys.readouterr().err


def test_another_process_writes_the_same_bytes(folder):
    (folder / "more.txt").write_text("\n".join(babble(60)))
    built(inputs=["notes.txt", "more.txt"])
    command = [*FOREWORD, "build", "notes.txt", "more.txt", "-o", "again.msgpack"]
    subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert (folder / "again.msgpack").read_bytes() == (folder / "out.msgpack").read_bytes()


def test_a_pipe_is_written_to_and_gets_only_the_model(folder):
    built()
    command = [*FOREWORD, "build", "notes.txt", "--language", "en", "-o", "/dev/stdout"]
    done = subprocess.run(command, check=True, capture_output=True)
    assert done.stdout == (folder / "out.msgpack").read_bytes()
    assert b"Vocabulary" in done.stderr


def test_a_full_disk_is_named(folder):
    (folder / "notes.txt").write_text("\n".join(babble(300)))
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (10_000, 10_000))
    command = [*FOREWORD, "build", "notes.txt", "--language", "en", "-o", "out", "--work-folder", "work"]
    assert b"no room left in" in subprocess.run(command, preexec_fn=limit, capture_output=True).stderr


def in_a_finaliser(ending):
    weakref.finalize(set(), signal.raise_signal, ending)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("send", [signal.raise_signal, in_a_finaliser])
def test_an_interrupted_build_leaves_the_earlier_model_and_none_of_the_text(
    folder, monkeypatch, ending, send
):
    built()
    earlier, make_model = (folder / "out.msgpack").read_bytes(), pipeline.make_model
    monkeypatch.setattr(pipeline, "make_model", lambda *given: send(ending) or make_model(*given))
    previous = signal.signal(ending, signal.SIG_DFL)  # a background job ignores some
    try:
        assert (
            main(["build", "notes.txt", "-o", "out.msgpack", "--order", "2", "--work-folder", "work"]) == 130
        )
    finally:
        signal.signal(ending, previous)
    assert (folder / "out.msgpack").read_bytes() == earlier
    assert not list((folder / "work").iterdir())


def test_one_process_several_and_a_dask_cluster_write_the_same_bytes(folder, monkeypatch):
    from distributed import LocalCluster

    def model(*options):
        built("--size", "8KB", "--language", "en", *options)
        return (folder / "out.msgpack").read_bytes()

    (folder / "notes.txt").write_text("\n".join(babble(3000, words=300, marks=[",", "."]) + LINES))
    in_one_shard = model("--jobs", "1")
    monkeypatch.setattr(decoding, "MAX_LINE", 10_000)
    monkeypatch.setattr("foreword_builder.corpus.sources._SMALLEST_BLOCK", 1)
    monkeypatch.setattr(prepare, "SHARD_BYTES", 20_000)
    monkeypatch.setattr(counting, "WORDS_PER_TASK", 4096)
    monkeypatch.setattr(workers, "SECONDS_ALONE", 0)
    assert model("--jobs", "2") == in_one_shard

    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        assert model("--scheduler", cluster.scheduler_address) == in_one_shard
        assert cluster.scheduler.n_tasks > 20


def test_the_python_example_in_the_docs_runs(folder):
    docs = Path(__file__).parents[2] / "docs"
    (folder / "docs").mkdir()
    page = Path(shutil.copy(docs / "building.md", "docs")).read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1])
    assert Predictor.load("kneser-ney.msgpack").suggest("the mod")[0] == "model"


def test_a_build_too_small_to_beat_the_stock_model_says_so(folder, capsys):
    built()
    assert re.search(r"too few to beat the stock.*foreword\s+learn", capsys.readouterr().out, re.S)
    built("--language", "qq")
    assert "stock model" not in capsys.readouterr().out


def test_a_longer_text_is_tested_against_the_stock_model(folder, capsys):
    def summary(lines):
        (folder / "own.txt").write_text("\n".join(lines), "utf-8")
        assert main(["build", "own.txt", "--language", "en", "-o", "own.msgpack"]) == 0
        text = " ".join(capsys.readouterr().out.split())
        own, stock = re.search(r"saves (\S+)% of keystrokes, and the stock model (\S+)%", text).groups()
        return float(own) > float(stock), "too few to beat the stock model" in text

    assert summary(babble(700)) == (True, False)
    # Common words that are each seen too seldom to be kept, and a few that are not.
    words = Predictor.load().model.vocabulary.keys[100:4100]
    assert summary(f"the {' '.join(words[start : start + 8])}" for start in range(0, 4000, 8)) == (
        False,
        True,
    )


def test_a_list_alone_makes_a_keyboard_that_completes_corrects_and_swipes(folder):
    words = "der die und nicht morgen schön Fahrrad vielleicht zusammen Mädchen möchten"
    (folder / "words.csv").write_text(
        "".join(f"{word};{99 - n}\n" for n, word in enumerate(words.split())), "cp1252"
    )
    keyboard = built("--words", "words.csv", inputs=[])
    assert keyboard.model.language == "de"
    assert keyboard.suggest("und viel")[0] == keyboard.correct("und ", "vielleihct") == "vielleicht"
    assert keyboard.swipe("und ", [keyboard.layout.centres[letter] for letter in "fahrad"])[0] == "Fahrrad"


def test_a_listed_word_need_not_be_seen_three_times_but_a_phrase_must(folder):
    (folder / "words.txt").write_text("swordfish\ndinner\nmy\nis\nmarlin")
    keyboard = built("--words", "words.txt")
    assert (keyboard.suggest("a swor")[0], keyboard.suggest("a marl")[0]) == ("swordfish", "marlin")
    assert keyboard.context("my dinner is ").evidence("swordfish") in ((), ("swordfish",))


def test_a_language_file_takes_the_place_of_the_built_in_one(folder, capsys):
    (folder / "qq.toml").write_text('elisions = "z\'"')
    assert built("--profile", "qq.toml").model.profile.elisions == {"z'"}
    (folder / "qq.toml").write_text('elision = "z\'"')
    assert main(["build", "notes.txt", "-o", "out.msgpack", "--profile", "qq.toml"]) == 1
    assert "qq.toml: 'elision' is not a field" in capsys.readouterr().err
