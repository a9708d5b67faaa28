import unicodedata

import pytest

from foreword import Predictor
from foreword_builder.cli import main
from tests.language_samples import SAMPLES, build_sample


@pytest.fixture(scope="module", params=SAMPLES)
def built(request, tmp_path_factory):
    return Predictor.load(build_sample(request.param, tmp_path_factory.mktemp("model"))), SAMPLES[
        request.param
    ]


def test_the_word_is_offered_whole_after_every_character_of_it(built):
    keyboard, sample = built
    for length in range(len(sample.word)):
        assert keyboard.suggest(sample.before + sample.word[:length])[0] == sample.word


def test_decomposed_typing_finds_the_same_word(built):
    keyboard, sample = built
    assert keyboard.suggest(unicodedata.normalize("NFD", sample.before + sample.word[:-1]))[0] == sample.word


def test_a_slip_leads_to_the_word_and_the_word_stands(built):
    keyboard, sample = built
    assert sample.word in keyboard.suggest(sample.before + sample.slip)
    assert keyboard.correct(sample.before, sample.word) == sample.word


def test_a_new_word_is_learned_with_its_marks(built):
    keyboard, sample = built
    keyboard, new = Predictor(keyboard.model), sample.word + sample.word.lower()
    keyboard.learn(f"{sample.before}{new}\n{sample.before}{new}")
    assert new in keyboard.suggest(sample.before + new[:-1])


def test_capitals_follow_the_language(tmp_path):
    german, russian = (Predictor.load(build_sample(language, tmp_path)) for language in ("de", "ru"))
    assert german.suggest("Wir treffen uns am bahn")[0] == "Bahnhof"
    assert not german.context("Ich muss zu Dr. ").starts_sentence
    assert german.correct("Wir essen ", "im") == "im"
    assert russian.suggest("СПА")[0] == "СПАСИБО"


def test_the_profanity_list_follows_the_language(tmp_path):
    (tmp_path / "text.txt").write_text(
        "\n".join(f"das ist scheiße und dick {n}" for n in ("so", "ja", "da")), "utf-8"
    )
    offered = {}
    for language in ("de", "en"):
        model = tmp_path / f"{language}.msgpack"
        assert main(["build", str(tmp_path / "text.txt"), "-o", str(model), "--language", language]) == 0
        offered[language] = {"scheiße", "dick"} & set(Predictor.load(model).suggest("das ist ", 10))
    assert offered == {"de": {"dick"}, "en": {"scheiße"}}


@pytest.mark.parametrize("text", ["今天天气很好，我们去公园散步吧。", "วันนี้อากาศดีมาก"])
def test_a_script_without_spaces_is_refused(tmp_path, capsys, text):
    (tmp_path / "text.txt").write_text(text, "utf-8")
    assert main(["build", str(tmp_path / "text.txt"), "-o", str(tmp_path / "model.msgpack")]) == 1
    assert "without spaces" in capsys.readouterr().err
