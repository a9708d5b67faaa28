import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword import ForewordError, Predictor
from foreword.languages import Profile
from foreword.model import Model
from foreword.model.format import encode
from foreword_builder.pipeline import model_from_lines


@pytest.fixture(scope="module")
def model():
    return Model.load()


@pytest.fixture(scope="module")
def shared(model):
    return Predictor(model)


@pytest.fixture
def keyboard(model):
    return Predictor(model)


def aimed(keyboard, typed):
    return [keyboard.layout.centres.get(letter) for letter in typed.lower()]


def small_keyboard(language, text):
    return Predictor(Model(model_from_lines(text.split("\n"), language=language)))


@pytest.mark.parametrize("tapped", [False, True])
@pytest.mark.parametrize(
    ("before", "typed", "meant"),
    [
        ("I like ", "teh", "the"),
        ("", "Teh", "The"),
        ("come ", "wiht", "with"),
        ("I like ", "rhe", "the"),
        ("it is ", "becuse", "because"),
        ("it is ", "differemnt", "different"),
        ("see you ", "tomorow", "tomorrow"),
        ("take a ", "fotograph", "photograph"),
        ("see you on ", "wendesday", "Wednesday"),
        ("oh ", "thankyou", "thank you"),
        ("it is ", "inthe", "in the"),
        ("I ", "dont", "don't"),
        ("so ", "im", "I'm"),
        ("", "Theyre", "They're"),
        ("so ", "i", "I"),
        ("so ", "i’ve", "I’ve"),
        ("a well-", "knwon", "known"),
        ('he said "', "becuase", "because"),
    ],
)
def test_a_slip_is_corrected(shared, before, typed, meant, tapped):
    assert shared.correct(before, typed, aimed(shared, typed) if tapped else None) == meant


@pytest.mark.parametrize("tapped", [False, True])
@pytest.mark.parametrize(
    ("before", "typed"),
    [
        *[
            ("I like ", typed)
            for typed in ("42", "3.14", "example.org", "@sam", "#tbt", "left-hand", "b4", "")
        ],
        *[("I like ", typed) for typed in ("macOS", "sooo", "don’t", "привет", "हिन्दी", "🙂", "two wrods")],
        *[("I like ", typed) for typed in ("Zorblat", "naïveté", "goin'", "gezellig", "<s>")],
        *[(before, "teh") for before in ("@", "#", "see example.", "sam@", "https://example.org/", "4")],
        ("very ", "well"),
        ("tomorrow ", "well"),
        ("I got it ", "form"),
        ("plan ", "b"),
        ("I met ", "Jeramy"),
    ],
)
def test_what_may_be_meant_stays(shared, before, typed, tapped):
    assert shared.correct(before, typed, aimed(shared, typed) if tapped else None) == typed


@pytest.mark.parametrize("before", ["", "I like ", "just ", "I will "])
def test_a_rare_word_tapped_with_care_stays(shared, before):
    assert shared.correct(before, "yeet", aimed(shared, "yeet")) == "yeet"


def test_where_a_tap_landed_decides_between_real_words(shared):
    f = shared.layout.centres["f"]
    assert shared.correct("a cup ", "if", [(7.95, 0.5), f]) == "of"
    assert shared.correct("tell me ", "if", [(7.95, 0.5), f]) == "if"
    assert shared.correct("a lot ", "if", [(7.3, 0.5), f]) == "if"


def test_every_tap_may_be_on_the_wrong_key(shared):
    taps = [(x + 0.55, y) for x, y in aimed(shared, "there")]
    assert shared.correct("I was ", "yjrtr", taps) == "there"
    assert shared.rank("I was ", "yjrt", 5, taps[:4])[0].text == "there"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("tomorrow well", "we'll"),
        ("see you tpmor", "tomorrow"),
        ("see you TPMOR", "TOMORROW"),
        ("I think theyr", "they're"),
        ("it is neccesary", "necessary"),
        ("oh thankyou", "thank you"),
        ("take a fotograf", "photograph"),
    ],
)
def test_suggestions_see_past_a_slip(shared, text, wanted):
    assert wanted in shared.suggest(text)


@pytest.mark.parametrize("typed", ["zzqxv", "xqzjvkw", "привет", "a" * 40, "ab" * 5000])
def test_nothing_is_suggested_or_corrected_when_no_word_is_near(shared, typed):
    assert shared.suggest(f"I like {typed}") == []
    assert shared.correct("I like ", typed) == typed
    assert shared.correct("I like ", typed, aimed(shared, typed)) == typed


def test_a_stronger_setting_corrects_more(keyboard):
    slips = [
        "teh",
        "dont",
        "helo",
        "wrod",
        "yeet",
        "fone",
        "hte",
        "gurd",
        "plase",
        "thw",
        "blarg",
        "lonf",
        "i",
    ]
    changed = []
    for keyboard.strength in range(4):
        changed.append({typed for typed in slips if keyboard.correct("I like ", typed) != typed})
    assert set() == changed[0] < changed[1] <= changed[2] <= changed[3]
    assert changed[1] != changed[3]
    with pytest.raises(ForewordError, match="0, 1, 2 or 3"):
        keyboard.strength = 4


def test_swear_words_are_neither_corrected_nor_corrected_to(shared):
    for word in [word for word in shared.model.profile.profanity if shared.lexicon.in_model(word)][::4]:
        assert shared.correct("you ", word) == word
        for typed in (word[:-1], word + word[-1], word[1] + word[0] + word[2:]):
            corrected = shared.correct("you ", typed)
            offered = shared.suggest(f"you {typed}") + [corrected] * (corrected != typed)
            assert not any(map(shared.lexicon.is_profane, " ".join(offered).lower().split()))


def test_a_near_miss_of_a_swear_word_is_not_made_into_something_else(keyboard):
    assert keyboard.correct("what the ", "fuxk") == "fuxk"
    keyboard.lexicon.filter_profanity = False
    assert keyboard.correct("what the ", "fuxk") == "fuck"


def test_a_learned_word_stays_and_is_corrected_to(keyboard):
    assert keyboard.correct("I saw ", "peopel") == "people"
    for _ in range(2):
        keyboard.learn("I saw Zorblat and Peopel.")
    assert keyboard.correct("I saw ", "peopel") == "peopel"
    assert keyboard.correct("I saw ", "zorbalt") == "Zorblat"
    assert keyboard.suggest("I saw zprb")[0] == "Zorblat"


def test_a_blocked_word_stays_and_is_not_corrected_to(keyboard):
    keyboard.memory.block("this")
    assert keyboard.correct("I like ", "this") == "this"
    assert keyboard.correct("I like ", "tihs") != "this"
    assert "this" not in keyboard.suggest("I like tihs")


def test_a_shortcut_expands_even_with_correction_off(keyboard):
    keyboard.memory.set_shortcut("omw", "on my way")
    keyboard.strength = 0
    assert keyboard.correct("", "Omw") == "On my way"
    assert keyboard.suggest("I am omw")[0] == "on my way"


@pytest.mark.parametrize(
    ("language", "text", "typed", "meant"),
    [
        ("de", "das ist schön\ndie Straße ist lang", "schon", "schön"),
        ("de", "das ist schön\ndie Straße ist lang", "schoen", "schön"),
        ("de", "das ist schön\ndie Straße ist lang", "strasse", "Straße"),
        ("fi", "hyvää päivää kaikille", "paivaa", "päivää"),
        ("ru", "привет как дела ещё раз", "пирвет", "привет"),
        ("ru", "привет как дела ещё раз", "еще", "ещё"),
        ("fr", "on verra aujourd'hui", "aujourdhui", "aujourd'hui"),
        ("hi", "आप कैसे हैं नमस्ते", "नसम्ते", "नमस्ते"),
    ],
)
def test_other_languages_are_corrected_by_the_same_rules(language, text, typed, meant):
    keyboard = small_keyboard(language, text)
    assert keyboard.suggest(f"ja {typed}")[:1] == [meant]
    assert keyboard.correct("ja ", typed) == meant


@pytest.mark.parametrize("method", ["mle", "katz", "stupid-backoff"])
def test_a_real_word_stays_whatever_the_method(method):
    keyboard = Predictor(Model(model_from_lines(["the cat sat", "a car ran"], method=method)))
    assert keyboard.correct("the ", "car") == "car"
    assert keyboard.correct("the ", "cta") == "cat"


def test_taps_are_measured_on_the_models_own_layout():
    layout = {"version": 1, "name": "Two rows", "rows": [{"keys": list("abt")}, {"keys": list("cr")}]}
    file = model_from_lines(["bat", "rat", "cat"])._replace(profile=Profile(json.dumps(layout)))
    keyboard = Predictor(Model(file))
    rest = [(0.5, 0.5), (2.5, 0.5)]
    assert keyboard.correct("", "aat", [(0.95, 0.5), *rest]) == "bat"
    assert keyboard.correct("", "aat", [(0.5, 0.95), *rest]) == "cat"


def test_a_model_with_a_bad_layout_is_refused_and_changes_nothing(keyboard):
    with pytest.raises(ForewordError, match="the model's layout"):
        keyboard.use_model(Model(model_from_lines(["a b"])._replace(profile=Profile("{}"))))
    assert keyboard.correct("I like ", "teh") == "the"


def test_taps_must_match_the_letters(shared):
    with pytest.raises(ForewordError, match="needs 3 taps"):
        shared.correct("", "teh", [(1.0, 1.0)])


@given(st.text(max_size=8), st.text(max_size=8) | st.text("aehtsnİß'é\u0301", max_size=8), st.data())
def test_any_text_and_any_taps_get_an_answer(shared, before, typed, data):
    point = st.none() | st.tuples(st.floats(), st.floats()) | st.tuples(st.floats(0, 10), st.floats(0, 3))
    taps = data.draw(st.lists(point, min_size=len(typed), max_size=len(typed)))
    corrected = shared.correct(before, typed, taps)
    assert corrected == typed or corrected.strip()
    offered = [each.word for each in shared.rank(before, typed, 5, taps)]
    assert len(set(offered)) == len(offered) <= 5


def beside(keyboard, typed, meant):
    """Taps that are dead centre, but at the very edge of a wrong key."""
    return [
        hit and tuple(0.55 * a + 0.45 * b for a, b in zip(hit, wanted, strict=True))
        for hit, wanted in zip(aimed(keyboard, typed), aimed(keyboard, meant), strict=True)
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("24-hoyr", "24-hour"),
        ("#winninf", "#winning"),
        ("foof/drink", "food/drink"),
        ("wimen's/men's", "women's/men's"),
        ("*reslly*", "*really*"),
        ("_nevwr_", "_never_"),
        ("tonigjt<3", "tonight<3"),
    ],
)
def test_a_joined_word_is_mended_only_where_a_tap_strayed(shared, typed, meant):
    assert shared.correct("about ", typed, beside(shared, typed, meant)) == meant
    assert shared.correct("about ", typed, aimed(shared, typed)) == typed
    assert shared.correct("about ", typed) == typed
    assert shared.correct("my password is ", typed, beside(shared, typed, meant)) == typed


def test_a_plural_possessive_is_mended_where_the_tap_missed_its_s(shared):
    assert shared.correct("my ", "parenta'", beside(shared, "parenta'", "parents'")) == "parents'"
    assert shared.correct("he was ", "yeetin'", aimed(shared, "yeetin'")) == "yeetin'"


def test_a_path_stays_however_it_was_tapped(shared):
    assert shared.correct("in ", "/usr/locak", beside(shared, "/usr/locak", "/usr/local")) == "/usr/locak"


@pytest.mark.parametrize(("before", "typed", "meant"), [("I ", "kike", "like"), ("I know ", "hoe", "how")])
def test_a_swear_word_that_a_stray_tap_made_is_corrected(shared, before, typed, meant):
    assert shared.correct(before, typed, beside(shared, typed, meant)) == meant
    assert shared.correct(before, typed, aimed(shared, typed)) == typed
    assert shared.correct(before, typed) == typed


@pytest.mark.parametrize(("typed", "near"), [("shit", "shot"), ("fucking", "ducking")])
def test_a_swear_word_that_may_be_meant_stays_however_it_was_tapped(shared, typed, near):
    assert shared.correct("oh ", typed, beside(shared, typed, near)) == typed


@pytest.mark.parametrize(
    ("model", "before", "typed", "meant"),
    [
        ("general", "in ", "Clevelnad's", "Cleveland's"),
        ("general", "the ", "studnets'", "students'"),
        ("fr", "à ", "l'hoptial", "l'hôpital"),
    ],
)
def test_the_word_under_a_clitic_or_an_elision_is_corrected(model, before, typed, meant):
    assert Predictor.load(model).correct(before, typed) == meant


def test_a_file_with_a_bad_layout_is_refused_when_it_is_loaded(tmp_path):
    (tmp_path / "bad.msgpack").write_bytes(encode(model_from_lines(["a b"])._replace(profile=Profile("{}"))))
    with pytest.raises(ForewordError, match="the model's layout"):
        Predictor.load(tmp_path / "bad.msgpack")
