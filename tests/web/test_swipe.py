import json
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword import Predictor
from foreword.languages import Profile
from foreword.model import Model
from foreword_builder.pipeline import model_from_lines


@pytest.fixture(scope="module")
def shared():
    return Predictor.load()


@pytest.fixture
def keyboard(shared):
    return Predictor(shared.model)


def corners(keyboard, keys):
    return [keyboard.layout.centres[key] for key in keys]


def finger(keyboard, keys, wobble=0.0, seed=0):
    """A path that misses each key a little, and slows down around it."""
    random = Random(seed)
    aims = [(random.gauss(x, wobble), random.gauss(y, wobble / 2)) for x, y in corners(keyboard, keys)]
    eased = [(3 - 2 * t / 12) * (t / 12) ** 2 for t in range(13)]
    return [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairwise(aims) for t in eased]


@pytest.mark.parametrize("word", ["the", "we", "hello", "people", "keyboard", "tomorrow", "unfortunately"])
def test_a_path_through_the_keys_gives_the_word(shared, word):
    assert shared.swipe("I said ", corners(shared, word))[0] == word
    assert shared.swipe("I said ", finger(shared, word))[0] == word


def test_most_sloppy_paths_give_their_word(shared):
    words = "please bring another window kitchen yesterday morning friend thinking question".split()  # noqa: SIM905
    found = [shared.swipe("", finger(shared, word, 0.35, seed), 1) for seed, word in enumerate(words)]
    assert sum([word.capitalize()] == best for word, best in zip(words, found, strict=True)) >= 9


def test_the_context_decides_between_words_with_one_path(shared):
    path = finger(shared, "to")
    assert shared.swipe("I want ", path)[0] == "to"
    assert shared.swipe("It is far ", path)[0] == "too"


def test_words_come_in_their_usual_spelling(shared):
    assert shared.swipe("I ", finger(shared, "dont"))[0] == "don't"
    assert shared.swipe("see you on ", finger(shared, "monday"))[0] == "Monday"
    assert shared.swipe("Done. ", finger(shared, "thanks"))[0] == "Thanks"


def test_there_are_k_different_alternatives(shared):
    words = shared.swipe("", finger(shared, "test"), k=7)
    assert len(set(words)) == 7
    assert shared.swipe("", finger(shared, "test"), k=0) == []


def test_swear_words_are_swiped_only_with_the_filter_off(keyboard):
    path = finger(keyboard, "shit")
    assert not any(map(keyboard.lexicon.is_profane, keyboard.swipe("oh ", path, 20)))
    keyboard.lexicon.filter_profanity = False
    assert "shit" in keyboard.swipe("oh ", path)


def test_learned_words_are_swiped_and_blocked_ones_are_not(keyboard):
    path = finger(keyboard, "zorblat")
    assert "Zorblat" not in keyboard.swipe("I saw ", path)
    for _ in range(2):
        keyboard.learn("I saw Zorblat there.")
    assert keyboard.swipe("I saw ", path)[0] == "Zorblat"
    keyboard.memory.block("zorblat")
    assert "Zorblat" not in keyboard.swipe("I saw ", path)


@pytest.mark.parametrize(("language", "keys", "word"), [("ru", "еще", "ещё"), ("de", "grüse", "grüße")])
def test_other_layouts(language, keys, word):
    keyboard = Predictor(Model(model_from_lines(["привет ещё его", "viele grüße gehe"], language=language)))
    assert keyboard.swipe("ja ", finger(keyboard, keys))[0] == word


@pytest.mark.parametrize(
    "points",
    [[], [(1, 1)], [(90, 90), (95, 90)], [(1, 1), (float("nan"), 1)], [(1, 1), (9, 2)] * 10_000],
    ids=["none", "one", "far", "nan", "scribble"],
)
def test_a_path_that_is_no_swipe_gives_nothing(shared, points):
    assert shared.swipe("", points) == []


@given(
    st.lists(st.tuples(st.floats(-1, 11), st.floats(-1, 4)) | st.tuples(st.floats(), st.floats()), max_size=5)
)
def test_any_path_gets_an_answer(shared, points):
    assert all(shared.lexicon.may_offer(each.word) for each in shared.rank_swipe("", points))


def test_preparing_ends_and_changes_no_answer(shared, keyboard):
    assert any(not keyboard.prepare() for _ in range(5000))
    assert not keyboard.prepare()
    path = finger(shared, "window", 0.3)
    assert keyboard.rank_swipe("the ", path) == shared.rank_swipe("the ", path)
    assert keyboard.rank("the ", "wnidow") == shared.rank("the ", "wnidow")


def test_keys_that_hold_a_digraph_or_a_stacked_accent_are_swiped_and_tapped():
    rows = [{"keys": ["w", "e", "r", "t", "u", "i"]}, {"keys": ["a", "ng", "h", "k", "ẹ́", "n"]}]
    profile = Profile(json.dumps({"version": 1, "name": "Digraphs", "rows": rows}))
    keyboard = Predictor(
        Model(model_from_lines(["tangi tani ngati tẹ́tẹ́ kẹ́"], "mi")._replace(profile=profile))
    )
    centres = keyboard.layout.centres
    for keys in (["t", "a", "ng", "i"], ["ng", "a", "t", "i"], ["t", "ẹ́", "t", "ẹ́"]):
        assert keyboard.swipe("so ", [centres[key] for key in keys], 1) == ["".join(keys)]
    assert keyboard.correct("so ", "tanu", [centres["t"], centres["a"], centres["n"], (4.95, 0.5)]) == "tani"


@pytest.mark.parametrize("word", ["spelunking", "marmoset", "hypotenuse", "kumquats"])
def test_a_word_too_rare_for_an_id_is_swiped(shared, word):
    assert word not in shared.model.vocabulary.ids
    assert shared.swipe("the ", finger(shared, word, 0.2))[0] == word


def test_a_long_sloppy_path_keeps_its_word_among_the_readings(shared):
    words = ["reiterating", "resonance", "helicopters", "accommodating", "attorneys", "innovations"]
    swipes = [(word, finger(shared, word, 0.45, seed)) for word in words for seed in range(10)]
    lost = [word for word, path in swipes if word not in shared.swipe("It was the ", path, 6)]
    assert lost == []
