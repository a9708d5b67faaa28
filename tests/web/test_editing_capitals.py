import pytest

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
