from foreword import Predictor, layouts
from foreword.languages import built_in
from foreword.model import Model
from foreword.model.format import decode, encode
from foreword_builder.confusions import count_confusions
from foreword_builder.corpus.prepare import prepare
from foreword_builder.corpus.sources import text_source
from foreword_builder.modes import confusions_in
from foreword_builder.pipeline import model_from_lines

LAYOUT = layouts.parse(built_in("en").profile.layout)
WORDS = ["bent", "bant"]


def test_a_slip_that_the_list_has_often_becomes_the_likelier_reading():
    for common, other in (WORDS, WORDS[::-1]):
        pairs = [("bint", common)] * 40 + [(other + "t", other)] * 40
        file = model_from_lines(WORDS)._replace(confusions=count_confusions(pairs, LAYOUT))
        assert Predictor(Model(decode(encode(file)))).suggest("so bint") == [common, other]


def test_misspellings_that_are_left_out_are_not_counted(tmp_path):
    words = [f"{first}ent" for first in "bdlrstw"]
    vocabulary = prepare(
        [text_source("text", [f"{' '.join(words)} {n}" for n in range(3)])], tmp_path
    ).vocabulary
    misspellings = {word.replace("e", "a"): word for word in words}
    assert "en>a 7" in confusions_in(misspellings, vocabulary, ()).splitlines()
    assert "en>a 5" in confusions_in(misspellings, vocabulary, {"bant", "dant"}).splitlines()
