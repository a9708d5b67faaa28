"""A little text in each of several scripts, and a phrase that a model of it should know."""

from pathlib import Path
from typing import NamedTuple

from foreword_builder.cli import main

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"


class Sample(NamedTuple):
    text: str
    before: str  # `word` follows this
    word: str
    slip: str  # for `word`


def three_lines(phrase, endings):
    return "\n".join(f"{phrase} {ending}" for ending in endings.split("|"))


SAMPLES = {
    "de": Sample(
        (EXAMPLES / "de_DE.messages.txt").read_text("utf-8"), "Herzlichen ", "Glückwunsch", "Gluckwunsch"
    ),
    "he": Sample((EXAMPLES / "he.txt").read_text("utf-8"), "מה ", "שלומך", "שלמוך"),
    "fi": Sample(
        three_lines("Hyvää päivää", "kaikille.|sinulle!|ja tervetuloa."), "Hyvää ", "päivää", "päivöä"
    ),
    "ru": Sample(
        three_lines("Большое спасибо", "за письмо.|тебе!|всем, до встречи."), "Большое ", "спасибо", "спасиьо"
    ),
    "hi": Sample(three_lines("मुझे हिन्दी", "पसंद है।|आती है।|सीखनी है।"), "मुझे ", "हिन्दी", "हिन्दि"),
    "ta": Sample(three_lines("காலை வணக்கம்", "நண்பரே.|அம்மா.|ஐயா!"), "காலை ", "வணக்கம்", "வணக்கம"),
    "yo": Sample(three_lines("Ẹ káàárọ̀ ọ̀rẹ́", "mi.|wa!|mi àtàtà."), "Ẹ káàárọ̀ ", "ọ̀rẹ́", "ore"),
}


def build_sample(language, folder):
    """Build with the default settings, and return the model's path."""
    text, model = folder / f"{language}.txt", folder / f"{language}.msgpack"
    text.write_text(SAMPLES[language].text, "utf-8")
    layout = ["--layout", str(EXAMPLES / "he.json")] if language == "he" else []
    assert main(["build", str(text), "-o", str(model), "--language", language, *layout]) == 0
    return model
