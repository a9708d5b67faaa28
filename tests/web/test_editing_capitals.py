import pytest

from foreword.editing import events
from tests.web.typist import Typist


@pytest.mark.parametrize(
    "text", ["", "Done. ", "Really? ", "Yes! ", "one\n", 'He said "go." ', "Done. (", 'Done. "']
)
def test_a_sentence_starts_with_a_capital(text):
    typist = Typist(text)
    assert typist.strip.capital
    assert all(offer != offer.lower() for offer in typist.offers)
    assert typist.type("so").text == f"{text}So"
    assert not typist.strip.capital


@pytest.mark.parametrize(
    "text",
    ["Ask Mr. ", "It is approx. ", "hmm... ", "fruit, i.e. ", "example.", "Well, ", "@", "Done. #", "3."],
)
def test_where_no_sentence_starts(text):
    typist = Typist(text)
    assert not typist.strip.capital
    assert typist.type("s").text == f"{text}s"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("so_i_", "So I "),
        ("so_do_i._yes", "So do I. Yes"),
        ("fruit,_i.e._figs", "Fruit, i.e. figs"),
        ("macOS_", "macOS "),
        ("iPhone,", "iPhone,"),
        ("uSA_", "USA "),
        ("example.org_is", "example.org is"),
        ("sam@example.org_", "sam@example.org "),
        ("Example.org_", "Example.org "),
        ("hi._example.org,_", "Hi. example.org, "),
    ],
)
def test_stories(keys, text):
    assert Typist().type(keys).text == text


@pytest.mark.parametrize(
    ("keys", "word"),
    [("in_new_yo", "York"), ("see_you_on_mon", "Monday"), ("HEL", "HELLO"), ("a_Beau", "Beautiful")],
)
def test_words_keep_their_usual_case_and_follow_the_typists(keys, word):
    assert word in Typist().type(keys).offers


def test_deleting_an_automatic_capital_lets_a_small_letter_in_once():
    typist = Typist().type("e⌫")
    assert not typist.strip.capital
    assert typist.type("easy._yes").text == "easy. Yes"


def test_deleting_a_whole_first_word_keeps_the_capital_due():
    assert Typist().type("the⌫⌫⌫a").text == "A"


@pytest.mark.parametrize(("shift", "text"), [("off", "aß"), ("on", "Aß"), ("lock", "Aß")])
def test_the_shift_key_overrules_the_automatic_capital(shift, text):
    assert Typist().type("aß", shift).text == text


def test_a_setting_turns_automatic_capitals_off():
    assert Typist(auto_capitalize=False).type("yes._no").text == "yes. no"


def test_other_scripts_get_capitals_if_they_have_them():
    assert Typist(strength=0).type("да._שלום._ähm").text == "Да. שלום. Ähm"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("https://example.org/a", "https://example.org/a"),
        ("sam.lee@example.org", "sam.lee@example.org"),
        ("hi\n(www.example.org", "Hi\n(www.example.org"),
        ("docs/readme.txt", "docs/readme.txt"),
        ("yes/no", "Yes/no"),
        ("e.g._this", "E.g. this"),
    ],
)
def test_an_address_loses_its_capital_with_no_space_after_it(keys, text):
    assert Typist().type(keys).text == text


@pytest.mark.parametrize(
    "text",
    [
        '"Are you in?" she asked',
        "“Stop!” he said",
        "She asked 'why?' and left",
        "We won (at last!) and left",
        "It cost ten (!) pounds",
        "Fine. (Is it?) We will see",
        'He said "go." We went',
        "See part (i) and (ii) here",
        "Two things: i) cost",
        "(a) first",
        "ii) second",
        'Spell it with an "i" please',
        "Yes (so do I) and (I think) you",
    ],
)
def test_capitals_around_quotes_and_brackets(text):
    assert Typist().type(text.lower()).text == text


def test_the_strip_gives_no_capital_after_a_quoted_question():
    assert all(offer.islower() or offer[0] == "I" for offer in Typist('"Are you in?" ').offers)


@pytest.mark.parametrize(
    "text", ["THANK YOU SO ", "I AM ", "HAPPY ", "Well, DO NOT ", "I LOVE Y", "GO AWAY. "]
)
def test_suggestions_follow_a_text_in_capitals(text):
    assert all(map(str.isupper, Typist(text).offers))


@pytest.mark.parametrize(
    "text", ["I ", "OK ", "LOL ", "I love NASA ", "the US FBI ", "it is SO ", "GO AWAY\n"]
)
def test_a_name_or_one_word_in_capitals_is_no_text_in_capitals(text):
    assert not all(map(str.isupper, Typist(text).offers))


def test_a_swipe_follows_a_text_in_capitals():
    assert Typist("THANK YOU ").swipe("world").text == "THANK YOU WORLD "


@pytest.mark.parametrize(
    ("text", "shift", "first"),
    [
        ("Thank ", "on", "You"),
        ("Thank ", "lock", "YOU"),
        ("Thank Y", "lock", "YOU"),
        ("Thank ", "auto", "you"),
    ],
)
def test_the_strip_follows_shift(text, shift, first):
    assert Typist(text).do(events.Shifted(shift)).offers[0] == first


def test_a_pick_uses_up_shift_but_not_caps_lock():
    assert Typist("Thank ").do(events.Shifted("on")).type("⇥⇥").text.split()[2].islower()
    assert Typist("Thank ").do(events.Shifted("lock")).type("⇥⇥").text.split()[2].isupper()


def test_the_strip_opens_a_sentence_in_lower_case_when_asked_to():
    for typist in (Typist(auto_capitalize=False), Typist().do(events.Shifted("off")), Typist().type("e⌫")):
        assert "the" in typist.offers
        assert "I" in typist.offers


def test_a_word_replaced_at_the_start_of_a_wrapped_line_gets_no_capital():
    text = "We will meet at the\nstation at noon."
    assert Typist(text).select(20, 27).type("park").text == "We will meet at the\npark¦ at noon."
    assert Typist(text).select(20, 27).type("⌫park").text == "We will meet at the\npark¦ at noon."
    assert Typist(text).select(20).type("old_").text == "We will meet at the\nold ¦station at noon."
    assert Typist("at the\nbus").type("⌫⌫⌫park").text == "at the\npark"
    assert Typist("Hi Sam,\n¦ for the gift").type("thanks").text == "Hi Sam,\nThanks¦ for the gift"


@pytest.mark.parametrize(
    "text",
    [
        "See you on Tuesday in London ",
        "We flew from Los Angeles to San Francisco in October.",
        "She moved to New Mexico from the United States ",
        "It is near Saudi Arabia and South Korea ",
        "I bought a new jersey and a turkey ",
        "We march to the west and may pay the bill ",
    ],
)
def test_names_get_their_capitals_and_ordinary_words_do_not(text):
    assert Typist().type(text.lower()).text == text


def test_a_name_stays_small_if_put_back_or_with_automatic_capitals_off():
    assert Typist("Go to ").type("paris_⌫_or_paris_").text == "Go to paris or paris "
    assert Typist("Go to ", auto_capitalize=False).type("new_york_i_").text == "Go to new york I "
    assert Typist("Read ").type("the_Associated_").text == "Read the Associated "


def test_swipes_make_a_name_of_two_words():
    assert Typist("We live in ").swipe("new").swipe("york").text == "We live in New York "


@pytest.mark.parametrize(
    ("text", "first"),
    [("They began to marc", "march"), ("It was in marc", "March"), ("It ended in ma", "May")],
)
def test_a_suggestions_case_follows_the_word_before(text, first):
    assert Typist(text).offers[0] == first
