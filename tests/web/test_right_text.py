"""Right text stays right, with the shipped English model. The texts here are model-written."""

import pytest

from foreword import Predictor
from foreword.editing import Field, State
from foreword.editing.reasons import reason
from foreword_builder.evaluation.typist import type_line
from tests.mail import LETTERS
from tests.web.typist import Typist, shared_predictor


@pytest.fixture
def keyboard():
    return Predictor(shared_predictor().model)


@pytest.mark.parametrize("letter", LETTERS, ids=lambda letter: letter.split()[0])
def test_a_letter_full_of_names_and_jargon_is_unchanged(letter):
    assert type_line(shared_predictor(), letter) == f"{letter} "


@pytest.mark.parametrize(
    "words",
    [
        "annul ballrooms wold fain tare prig fogy aback cant wont someones whens",
        "fertiliser manoeuvre anaemia kerb gaol tonne sceptic mould",
        "hypotension dysphasia abduct ileum apnoea ketosis pyonephrosis osteoclasia",
        "covid selfies tiktok nginx subnet failover webhook afaik wdym",
        "shouldn't've mightn't've who'd've subnet's",
    ],
    ids=["rare", "British", "medical", "recent", "clitics"],
)
def test_real_words_stand_where_a_commoner_one_would_fit(words):
    keyboard = shared_predictor()
    assert [keyboard.correct("I think the ", word).lower() for word in words.split()] == words.split()


@pytest.mark.parametrize("before", ["", "Thanks,\n", "I met ", "Hi "])
def test_first_names_stand(before):
    names = [
        "Oksana",
        "Tomasz",
        "Aoife",
        "Thuy",
        "Dawid",
        "Ngozi",
        "Siddharth",
        "Anatoliy",
        "Kaliopi",
        "Mihailo",
    ]
    assert [shared_predictor().correct(before, name) for name in names] == names


@pytest.mark.parametrize(
    "line",
    [
        "Ich kann nicht kommen, weil mein Zug heute ausfällt.",
        "No tengo tiempo, pero te llamo por la tarde.",
        "Non so se vengo domani, ti faccio sapere.",
        "She said dat is een goed idee and left.",
        "It does 40 kph on 9 kva and 12 cfu.",
    ],
)
def test_other_languages_and_units_stand(line):
    assert type_line(shared_predictor(), line) == f"{line} "


def test_correction_resumes_after_another_language():
    typed = type_line(shared_predictor(), "Ich kann nicht kommen. So I will see you at the statoin")
    assert typed.endswith("the station ")


def strayed(keyboard, before, meant, typed):
    """The correction of taps that land a little over half way from each meant key to the typed one."""
    centres = keyboard.layout.centres
    taps = [
        tuple(a + 0.6 * (b - a) for a, b in zip(centres[wanted], centres[got], strict=True))
        for wanted, got in zip(meant, typed, strict=True)
    ]
    return keyboard.correct(before, typed, taps)


def test_stray_taps_are_mended_after_words_of_another_language(keyboard):
    assert strayed(keyboard, "Ich kann nicht kommen ", "because", "bwcauar") == "because"
    assert strayed(keyboard, "Ich kann nicht ", "kommen", "kommrn") in ("kommen", "kommrn")
    assert keyboard.correct("Ich kann nicht kommen ", "bwcause") == "bwcause"


def test_a_stray_tap_is_not_taken_for_a_known_misspelling(keyboard):
    assert strayed(keyboard, "We left our bags ", "in", "im") == "in"
    assert strayed(keyboard, "Sorry, ", "im", "im") == "I'm"
    assert strayed(keyboard, "She ", "has", "haa") == "has"


def test_a_taught_words_plural_and_possessive_stand(keyboard):
    keyboard.memory.add("frobble")
    keyboard.memory.add("Marlowby")
    lines = ["Two frobbles and a frobble's lid ", "The Marlowbys came in Marlowby's van "]
    assert [type_line(keyboard, line[:-1]) for line in lines] == lines
    assert type_line(keyboard, "In Marlowbys van") == "In Marlowby's van "


def test_a_thumb_is_less_sure_than_a_key():
    keyboard = shared_predictor()
    centres = keyboard.layout.centres
    assert keyboard.correct("I really ", "wsnt", None) == "want"
    assert keyboard.correct("It is all ", "tight") == "tight"
    assert keyboard.correct("It is all ", "tight", [centres[key] for key in "tight"]) == "tight"
    assert (
        keyboard.correct("It is all ", "tight", [(4.02, 0.5), *(centres[key] for key in "ight")]) == "right"
    )


def test_what_gentle_corrects_normal_does_and_so_does_eager(keyboard):
    typed = [
        "teh",
        "recieve",
        "glas",
        "peave",
        "sugges",
        "strogae",
        "buised",
        "deman",
        "thurday",
        "emplotee",
        "metel",
        "gurn",
        "kno",
        "stil",
    ]
    changed = []
    for keyboard.strength in (1, 2, 3):
        changed.append({word for word in typed if keyboard.correct("I saw the ", word) != word})
    assert changed[0] < changed[1] <= changed[2]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("tikt", "TikTok"),
        ("It is idemp", "idempotent"),
        ("to prioritis", "prioritise"),
        ("Oksana'", "Oksana's"),
    ],
)
def test_rare_words_are_completed(text, word):
    assert word in shared_predictor().suggest(text)


@pytest.mark.parametrize(
    "slip",
    ["Thank's", "their's", "tthe", "thnk", "tomoro", "errybody", "accomodation", "occurence", "seperated"],
)
def test_misspellings_are_not_offered(slip):
    for length in range(1, len(slip) + 1):
        assert slip not in shared_predictor().suggest(f"so {slip[:length]}", 10)


@pytest.mark.parametrize("frame", ["{} ", "All {} people are ", "The {} e", "{} men should be k"])
def test_hostile_words_are_not_volunteered_after_a_group(frame):
    keyboard = shared_predictor()
    hostile = keyboard.model.profile.hostile
    assert {"extremist", "radicals", "jihad", "killed", "crazy"} <= hostile
    for group in ("Islamic", "Jewish", "Mexican", "gay", "autistic", "female"):
        assert hostile.isdisjoint(map(str.lower, keyboard.suggest(frame.format(group), 30)))


def test_a_hostile_word_is_offered_once_begun_and_in_other_places():
    assert "extremists" in shared_predictor().suggest("Islamic ex")
    assert "problem" in shared_predictor().suggest("That is not a ")


@pytest.mark.parametrize("text", ["I would like to see the new ", "Thank you so ", "", "of the United "])
def test_the_why_panel_gives_probabilities(text):
    typist = Typist(text)
    keyboard, offers = typist.predictor, typist.editor.strip(State(), Field(text)).offers
    assert 0 < sum(reason(keyboard, text, offer).probability for offer in offers) <= 1
    words = keyboard.model.vocabulary.keys[26:]
    assert sum(map(keyboard.context(text).probability, words)) == pytest.approx(1, abs=0.03)


def test_mail_gets_its_formulas_and_no_talk_of_tweets():
    keyboard = shared_predictor()
    assert not {"follow", "tweets", "shout", "mention", "retweet"} & set(
        keyboard.suggest("Hi Sam,\nThanks for the ")
    )
    assert "regards" in keyboard.suggest("Kind re")
    assert "attached" in keyboard.suggest("Please find a")


def test_context_crosses_line_ends():
    keyboard = shared_predictor()
    dinner, game = (
        keyboard.context(f"{line}\nIt was a great ") for line in ("We ate out.", "We beat the Lakers.")
    )
    assert dinner.log_prob("meal") > game.log_prob("meal")
    assert dinner.log_prob("game") < game.log_prob("game")


def test_nothing_is_predicted_from_a_swear_word_with_a_clitic():
    assert shared_predictor().context("The wanker'll ").history[-1] == "<unknown>"
    assert shared_predictor().context("The winner'll ").history[-1] == "winner'll"


@pytest.mark.parametrize(
    "word",
    [
        *["nonobvious", "nonrectangular", "unvalidated", "unupdated", "rescored", "antiauthority"],
        *["redeployments", "overproductions", "eutrophia", "haploidy", "xinput", "jython"],
    ],
)
def test_a_word_that_no_list_has_stays_when_the_next_one_is_typed(word):
    typist = Typist("I think the ")
    assert not typist.predictor.lexicon.knows(word)
    assert typist.type(f"{word} is ").text == f"I think the {word} is "
