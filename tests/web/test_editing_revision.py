"""Spaces and neighbours, looking back and going back."""

import pytest

from foreword.editing import events
from tests.web.typist import Typist, fresh_predictor


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("I needbto go", "I need to go"),
        ("thankvyou ", "Thank you "),
        ("call menlater ", "Call me later "),
        ("please sendmit ", "Please send it "),
        ("I boughtsome ", "I bought some "),
        ("I havetogo ", "I have to go "),
        ("atthesametime ", "At the same time "),
        ("so idontknow ", "So I don't know "),
        ("it was yester day ", "It was yesterday "),
        ("come wit hme ", "Come with me "),
        ("as soona s ", "As soon as "),
        ("more infor mation.", "More information."),
        ("I don t know", "I don't know"),
        ("I didn;t know", "I didn't know"),
        ("he doesnt' know", "He doesn't know"),
        ("so i;m here", "So I'm here"),
        ("some pe0ple ", "Some people "),
        ("thank y0u ", "Thank you "),
        ("so teh teh ", "So the the "),
        ("see you tomor row ", "See you tomorrow "),
        ("I rem ember ", "I remember "),
        ("th4ee days", "Three days"),
        ("a well-knwon fact", "A well-known fact"),
        ("a lnog-term plan", "A long-term plan"),
        ("the letter i is thin", "The letter i is thin"),
        ("for i in range", "For i in range"),
        ("the letter i wrote ", "The letter I wrote "),
        ("the part i like.", "The part I like."),
    ],
)
def test_what_is_mended(keys, text):
    assert Typist().type(keys).text == text
    assert Typist(predictor=fresh_predictor(), learns=True).type(keys).text == text


@pytest.mark.parametrize(
    "text",
    [
        "It may be a green house on the y axis ",
        "Any one of them went in to see ",
        "Plan b is a b2b app for h2o in 2days ",
        "My password is h0use ",
        "Use md5sum on win10 ",
        "Go to teh-site.org now ",
        "One;two and a;b ",
        "The dataset needs a hotfix so run shellcheck on it ",
    ],
)
def test_what_stays(text):
    assert Typist().type(text).text == text


def test_joined_words_are_shown_beforehand_marked_and_undone_as_one():
    typist = Typist("See you ").type("tomor_row")
    assert (typist.kinds["tomorrow"], typist.kinds["tomor row"]) == ("correction", "typed")
    assert typist.type("_").marked == {"tomorrow": "tomor row"}
    assert typist.type("⌫_").text == "See you tomor row "
    assert Typist("See you ").type("tomor_row").pick("tomor row").text == "See you tomor row "


def tap_between(typist, hit, other):
    """Tap a key at its very edge."""
    (x, y), (other_x, other_y) = map(typist.predictor.layout.centres.get, (hit, other))
    return typist.do(events.Key(hit, (0.55 * x + 0.45 * other_x, 0.55 * y + 0.45 * other_y), "auto", True))


def in_or_on():
    typist = tap_between(Typist("It was "), "i", "o").tap("n").type("_")
    assert typist.text == "It was in "
    return typist


def test_the_next_word_revises_a_tapped_one_which_is_one_tap_from_undone():
    typist = in_or_on().tap("purpose").type("_")
    assert (typist.text, typist.marked) == ("It was on purpose ", {"on": "in"})
    assert typist.learned == ""
    assert typist.pick("in").text == "It was in purpose "
    assert in_or_on().tap("purpose").type("_⌫").text == "It was on purpose"
    assert in_or_on().tap("purpose").send().learned == "in purpose"
    assert in_or_on().tap("purpose").type(".").send().learned == "on purpose."
    assert in_or_on().tap("there").type("_").text == "It was in there "


def test_a_pick_or_a_swipe_revises_the_word_before_too():
    assert in_or_on().type("[purpose]").text == "It was on purpose "
    assert in_or_on().swipe("purpose").text == "It was on purpose "


@pytest.mark.parametrize(
    "write", [lambda typist: typist.type("[purpose]"), lambda typist: typist.swipe("purpose")]
)
def test_a_revision_after_a_pick_or_a_swipe_is_one_tap_from_undone(write):
    assert write(in_or_on()).pick("in").text == "It was in purpose "


def test_a_revision_and_a_correction_in_one_step_are_undone_apart():
    typist = in_or_on().tap("purpsoe").type("_")
    assert (typist.text, typist.offers[-2:]) == ("It was on purpose ", ["in", "purpsoe"])
    assert (typist.pick("in").text, typist.marked) == ("It was in purpose ", {"purpose": "purpsoe"})
    assert typist.pick("purpsoe").text == "It was in purpsoe "


def test_the_next_word_revises_a_swiped_one():
    typist = Typist("It was ").swipe("too")
    assert typist.text == "It was to " or typist.text == "It was too "
    assert typist.swipe("much").text == "It was too much "
    assert Typist("It was ").swipe("too").type("be_").text == "It was to be "


def test_a_word_that_was_picked_or_put_back_is_not_revised():
    assert Typist("It was ").type("[in]").tap("purpose").type("_").text == "It was in purpose "
    assert Typist("It was ").type("teh_⌫_best_").text == "It was teh best "
    typist = Typist("It was ").swipe("too")
    other = typist.offers[0]
    assert typist.pick(other).type("late_").text == f"It was {other} late "


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("It is better then I thought ", {"then": "than"}),
        ("A letter form my aunt ", {"form": "from"}),
        ("I hope your going ", {"your": "you're"}),
        ("And then I saw their house ", {}),
        ("Please fill in the form below ", {}),
    ],
)
def test_a_real_word_from_physical_keys_is_marked_and_not_replaced(text, marked):
    typist = Typist(predictor=fresh_predictor(), learns=True).type(text)
    assert (typist.text, typist.marked) == (text, marked)
    assert not Typist(strength=0).type(text).marked
    for word, offer in marked.items():
        assert "".join(typist.select(text.index(word) + 1).type("⇥").field) == text.replace(word, offer)


LETTER = "I got a letter form my aunt, their is a lively cafe by the see. Its nice"


@pytest.mark.parametrize(
    ("wrong", "meant"),
    [("form", "from"), ("their", "there"), ("lively", "lovely"), ("see", "sea"), ("Its", "It's")],
)
def test_going_back_offers_the_meant_word_wherever_the_caret_is(wrong, meant):
    start = LETTER.index(wrong)
    end = start + len(wrong)
    for place in [*((caret,) for caret in range(start, end + 1)), (start, end)]:
        typist = Typist(LETTER).select(*place)
        assert meant in typist.offers
        assert "".join(typist.pick(meant).field) == LETTER.replace(wrong, meant)


def test_a_word_is_not_offered_in_pieces_that_only_happen_to_be_words():
    offers = Typist("It is a liv¦ely cafe").offers + Typist("Hello ").type("forwards").offers
    assert not [offer for offer in offers if " " in offer]


def test_going_back_ranks_by_both_sides():
    assert Typist("I want ¦too go home").offers[0] == "to"
    assert Typist("I want ¦too hundred").offers[0] == "two"


def test_a_word_picked_on_going_back_keeps_its_alternatives_for_a_change_of_mind():
    typist = Typist("A letter fo¦rm my aunt").pick("from")
    assert typist.pick("for").text == "A letter for¦ my aunt"
    assert typist.pick("form").text == "A letter form¦ my aunt"
    assert typist.type("all").text == "A letter form all¦ my aunt"


def test_a_selection_may_include_the_space_after_the_word():
    typist = Typist("A letter form my aunt").select(9, 14).pick("from")
    assert typist.text == "A letter from ¦my aunt"


def test_a_swiped_word_keeps_its_other_readings():
    typist = Typist("The ").swipe("people")
    readings = typist.offers
    typist.type("came").select(6)
    assert len(set(readings) & set(typist.offers)) >= 4
    assert len(set(readings) & set(Typist("The pe¦ople came").offers)) < len(
        set(readings) & set(typist.offers)
    )


def test_going_back_offers_no_blocked_or_filtered_word():
    predictor = fresh_predictor()
    predictor.memory.block("from")
    assert "from" not in Typist("A letter fo¦rm my aunt", predictor=predictor).offers
    assert "shit" not in Typist("Oh sh¦ot that hurts").offers
