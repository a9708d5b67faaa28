import json

import pytest

from foreword.files import static_folder
from foreword.page import handle
from foreword.page.session import Session
from foreword_builder.cli import main

GENERAL = str(static_folder() / "models" / "general.msgpack")


def ask(session, method, **params):
    return json.loads(handle(json.dumps({"method": method, "params": params}), session))


def step(session, before, after="", **event):
    return ask(session, "step", field=[before, "", after], event=event)["result"]


@pytest.fixture
def session():
    session = Session()
    assert ask(session, "open_model", path=GENERAL)["result"]["language"] == "en"
    return session


def test_suggestions_asked_for_apart_are_those_after_the_edit(session):
    key = {"type": "key", "char": "m"}
    assert ask(session, "step", field=["see you to", "", ""], event=key, quiet=True)["result"]["view"] is None
    assert ask(session, "view")["result"]["offers"][0]["text"] == "tomorrow"


@pytest.mark.parametrize("word", ["market", "wiht"])
def test_looking_ahead_spares_a_space_the_networks_step_and_changes_no_answer(session, monkeypatch, word):
    unprepared = Session()
    ask(unprepared, "open_model", path=GENERAL)
    for each in (session, unprepared):
        for index, char in enumerate(word):
            step(each, f"We went {word[:index]}", type="key", char=char)
    expected = step(unprepared, f"We went {word}", type="key", char=" ")
    assert ask(session, "anticipate") == {"result": None}
    monkeypatch.setattr(session.predictor.model.network, "_advance", lambda *_: pytest.fail("a step"))
    assert step(session, f"We went {word}", type="key", char=" ") == expected
    written = "We went with " if word == "wiht" else f"We went {word} "
    assert step(session, written, type="look")["view"]["offers"]


def test_a_call_before_any_model_is_refused():
    assert ask(Session(), "explain", field=["", "", ""]) == {"error": "No model is open yet."}


@pytest.mark.parametrize("request_json", ["", "[]", '{"method": "nothing"}', '{"method": "step"}'])
def test_a_bad_request_gets_an_error_and_not_an_exception(request_json):
    assert list(json.loads(handle(request_json, Session()))) == ["error"]


def test_a_bad_model_leaves_the_open_one_working(session, tmp_path):
    (tmp_path / "bad.msgpack").write_bytes(b"not a model")
    assert "Internal" not in ask(session, "open_model", path=str(tmp_path / "bad.msgpack"))["error"]
    assert len(step(session, "", type="look")["view"]["offers"]) == 5


def test_options_and_learned_words_outlast_a_change_of_model(session):
    ask(session, "configure", suggestions=3)
    session.memory.add("Zorblat")
    ask(session, "open_model", path=GENERAL)
    offers = step(session, "Ask Zorb", type="look")["view"]["offers"]
    assert offers[0]["text"] == "Zorblat"
    assert len(offers) <= 3


def test_preparing_comes_to_an_end_and_changes_no_suggestion(session):
    before = step(session, "a beautful", type="look")
    assert any(not ask(session, "prepare")["result"] for _ in range(10_000))
    assert step(session, "a beautful", type="look") == before


def test_edits_count_utf16_units(session):
    edit = step(session, "👍🏽 𐐨𐐩b", "𐐪 x", type="pick", text="word", kind="word")["edit"]
    assert (edit["left"], edit["right"], edit["text"]) == (5, 2, "word")


def test_half_a_surrogate_pair_at_the_windows_edge_does_no_harm(session):
    assert step(session, "\udc4d see you tom", "\ud83d", type="look")["view"]["offers"]


def test_a_word_brings_its_emoji(session):
    assert step(session, "I want pizz", type="key", char="a")["view"]["emoji"] == "🍕"


def test_a_quiet_step_edits_and_suggests_nothing(session):
    event = {"type": "key", "char": "a", "tap": [1.0, 1.5]}
    reply = ask(session, "step", field=["", "", ""], event=event, quiet=True)["result"]
    assert (reply["edit"]["text"], reply["view"]) == ("A", None)


def test_each_suggestion_is_explained(session):
    reasons = ask(session, "explain", field=["Thank ", "", ""])["result"]
    assert [reason["text"] for reason in reasons] == session.predictor.suggest("Thank ")
    assert reasons[0]["ngram"][-2:] == ["thank", "you"]
    assert 0.5 < reasons[0]["probability"] <= sum(reason["probability"] for reason in reasons) <= 1
    assert "<" not in str(ask(session, "explain", field=["", "", ""])["result"])


def test_a_correction_is_marked_and_its_mark_offers_the_word_as_typed(session):
    for before, char in [("👍 so ", "t"), ("👍 so t", "e"), ("👍 so te", "h"), ("👍 so teh", " ")]:
        reply = step(session, before, type="key", char=char)
    assert reply["marks"] == [{"start": -4, "end": -1, "offer": "teh", "kind": "revert"}]

    step(session, "", type="restart")
    mark = {"start": -3, "end": 3, "offer": "teh", "kind": "revert"}
    place = {"field": ["so 𐐨h", "", "𐐩e end"], "mark": mark}
    first = ask(session, "step", **place, event={"type": "moved"})["result"]["view"]["offers"][0]
    assert (first["text"], first["kind"]) == ("teh", "revert")
    assert ask(session, "explain", **place)["result"][0]["text"] == "teh"
    edit = ask(session, "step", **place, event={"type": "accept", "slot": 0})["result"]["edit"]
    assert (edit["left"], edit["right"], edit["text"]) == (3, 3, "teh")


def test_each_field_has_its_own_options_and_state(session):
    def offers(editor):
        reply = ask(session, "step", field=["Oh shi", "", ""], event={"type": "look"}, editor=editor)
        return [offer["text"] for offer in reply["result"]["view"]["offers"]]

    ask(session, "configure", editor=7, filter_profanity=False, suggestions=3)
    assert "shit" in offers(7)
    assert "shit" not in offers(0)
    assert len(ask(session, "view", editor=7)["result"]["offers"]) == 3
    assert session.predictor.lexicon.filter_profanity

    ask(session, "close_editor", editor=7)
    assert ask(session, "view", editor=7)["result"] is None
    assert offers(7) == offers(0)


def test_a_forgotten_name_stays_forgotten_though_it_is_still_in_the_text(session):
    def type_out(before, text):
        for char in text:
            reply = step(session, before, type="key", char=char)
            before += char
            if reply["commit"]:
                ask(session, "learn", **reply["commit"])

    def offers(before):
        return [offer["text"] for offer in step(session, before, type="look")["view"]["offers"]]

    text = "Ask Zorblat and then ask Zorblat"
    type_out("", text)
    ask(session, "edit_memory", action="forget", arguments=["Zorblat"])
    assert "Zorblat" not in session.predictor.suggest(f"{text} and Zorb")
    type_out(text, " to come in now ")
    assert "zorblat" not in ask(session, "export_all", drafts=[], settings={})["result"].lower()
    type_out(f"{text} to come in now ", "with Zorblat and Zorblat or so ")
    assert "Zorblat" in offers("Ask Zorb")


def test_what_foreword_learn_wrote_can_be_imported_twice_and_undone(session, tmp_path):
    notes, export = tmp_path / "notes.txt", tmp_path / "mine.json"
    notes.write_text("ask Wibbleton and Wibbleton")
    assert main(["learn", str(notes), "-o", str(export)]) == 0
    for _ in range(2):
        ask(session, "import_all", text=export.read_text("utf-8"))
    assert "Wibbleton" in ask(session, "suggest", text="ask Wibb")["result"]
    assert "error" not in ask(session, "undo_lesson")
    assert (session.memory.vocabulary.scores, session.memory.texts) == ({}, {})
