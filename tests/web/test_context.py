import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword import Predictor
from foreword.casing import styled
from foreword.context import WINDOW
from foreword.model import Model
from foreword.model.format import UNKNOWN_ID
from foreword.model.network import Network
from foreword.model.steps import LINE_ID, LONGEST_RUN, anchored_run
from foreword.tokenizer import MARKS, START

START_ID = MARKS.index(START)
SENTENCES = [
    "We took the early train, and it rained all the way.",
    'She said "never mind!" (twice) and laughed.',
    "Then came lunch, which nobody had planned for at all.",
    "Was it worth it?",
]


@pytest.fixture(scope="module")
def model():
    return Model.load()


@pytest.fixture
def keyboard(model):
    return Predictor(model)


def test_next_words_and_completions(keyboard):
    assert "see" in keyboard.suggest("I can't wait to ")
    assert keyboard.suggest("see you tom")[0] == "tomorrow"
    assert keyboard.suggest("I don’")[0] == "don't"
    assert len(keyboard.suggest("", k=200)) == 200
    assert keyboard.suggest("so ", k=0) == []


def test_a_rare_word_that_suits_the_text_is_found_from_one_letter(keyboard):
    assert "cinnamon" in keyboard.suggest("Whisk together the flour, sugar, nutmeg and a little ground c")
    assert "quarterback" in keyboard.suggest("He threw three touchdown passes, the most of any Bears q")


@pytest.mark.parametrize("word", ["merch", "statins", "funders", "elven"])
def test_real_words_that_look_like_slips_are_not_hidden(keyboard, word):
    assert word in keyboard.suggest(f"I like the {word}")
    assert keyboard.correct("I like the ", word) == word


def test_words_keep_their_case_and_follow_the_typists(keyboard):
    assert "York" in keyboard.suggest("new yo")
    assert "Monday" in keyboard.suggest("on mon")
    assert "HELLO" in keyboard.suggest("HEL")
    assert all(word[0].isupper() for word in keyboard.suggest("Done. "))


@pytest.mark.parametrize(
    ("form", "typed", "shown"),
    [("iPhone", "Iph", "iPhone"), ("macos", "macO", "macOs"), ("I'm", "I'", "I'm"), ("über", "Ü", "Über")],
)
def test_unusual_capitals_survive(form, typed, shown):
    assert styled(form, typed, starts_sentence=True) == shown


def test_words_already_in_the_text_are_favoured(keyboard):
    assert "Zorblat" not in keyboard.suggest("I met him. Then I saw Zor")
    assert keyboard.suggest("I met Zorblat. Then I saw Zor")[0] == "Zorblat"
    assert "walrus" in keyboard.suggest("The walrus slept. Nobody woke the wal")


def test_nothing_is_predicted_from_a_filtered_word(keyboard):
    assert keyboard.suggest("oh shit, shi") == keyboard.suggest("oh qqqq, shi")


@pytest.mark.parametrize(
    ("text", "word", "begun"),
    [("these people are ", "stupid", "stu"), ("go kill ", "yourself", "yours"), ("safe s", "sex", "e")],
)
def test_a_word_that_can_wound_waits_until_it_is_begun(keyboard, text, word, begun):
    assert word not in keyboard.suggest(text, k=100)
    assert word in keyboard.suggest(text + begun)
    keyboard.lexicon.filter_profanity = False
    assert word in keyboard.suggest(text, k=100)


def test_suggestions_depend_on_the_text_alone(keyboard, model):
    text = " ".join(SENTENCES * 2)
    cuts = list(range(0, len(text), 7))
    typed = {cut: keyboard.suggest(text[:cut]) for cut in cuts}
    random.Random(0).shuffle(cuts)
    fresh = Predictor(Model(model.file))
    assert {cut: fresh.suggest(text[:cut]) for cut in cuts} == typed


def test_only_the_window_counts(keyboard):
    ending = " ".join(SENTENCES * 8) + " And the "
    assert len(ending) > WINDOW
    assert keyboard.suggest("walrus " * 5000 + ending) == keyboard.suggest(ending)


def test_a_keystroke_costs_at_most_one_network_step(keyboard, monkeypatch):
    steps = []
    advance = Network._advance
    monkeypatch.setattr(Network, "_advance", lambda *args: steps.append(1) or advance(*args))
    text = " ".join(random.Random(0).choices(SENTENCES, k=14))
    for cut in range(len(text)):
        before = len(steps)
        keyboard.suggest(text[:cut])
        assert len(steps) - before <= 1
    assert len(steps) > LONGEST_RUN


@given(
    st.lists(st.sampled_from([START_ID, MARKS.index(","), *range(UNKNOWN_ID, 60)]), min_size=70, max_size=200)
)
def test_a_run_grows_or_restarts_but_never_slides(tokens):
    line = [LINE_ID, START_ID]
    for token in tokens:
        before = anchored_run(line, whole=True)
        line.append(token)
        run = anchored_run(line, whole=True)
        assert len(run) <= LONGEST_RUN
        assert run[:-1] == before[: len(run) - 1]


def test_a_capital_in_mid_sentence_speaks_for_a_name(keyboard):
    assert keyboard.suggest("I spoke to ma")[0] == "many"
    assert keyboard.lexicon.form(keyboard.suggest("I spoke to Ma")[0].lower()).istitle()
    assert not keyboard.lexicon.form(keyboard.suggest("Fine. Ma")[0].lower()).istitle()


@pytest.mark.parametrize(
    ("text", "wanted"), [("Kind re", "regards"), ("Please find a", "attached"), ("Yours s", "sincerely")]
)
def test_the_formulas_of_letters_lead(keyboard, text, wanted):
    assert keyboard.suggest(text)[0] == wanted
