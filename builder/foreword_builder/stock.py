"""Whether a model of a little text beats the stock model of its language, on lines of that text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from zlib import crc32

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.languages import language_code
from foreword.model import DEFAULT_MODEL, Model, shipped_models
from foreword.model.format import ModelFile
from foreword_builder.corpus import sampling
from foreword_builder.corpus.sources import Source
from foreword_builder.evaluation.prediction import QuickMeasure
from foreword_builder.evaluation.words import select_lines

# Less text has too few lines to test on, and more takes too long to build a second time.
MEASURED_WORDS = range(3000, 2_000_000)
_HELD_OUT_WORDS, _TESTED_WORDS, _FEWEST_TESTED = 1500, 600, 150
_LARGEST_SHARE = 0.1


class Trial(NamedTuple):
    words: int
    own: float  # keystrokes saved, as a percentage
    stock: float


def stock_model_for(language: str) -> str | None:
    code = language_code(language)
    name = DEFAULT_MODEL if code == "en" else code
    return name if name in shipped_models() else None


def try_against_stock(
    language: str, sources: Sequence[Source], words: int, build: Callable[[Sequence[Source]], ModelFile]
) -> Trial | None:
    """Build again without some lines, and type those. It is None where that cannot be done."""
    stock = stock_model_for(language)
    if not stock or words not in MEASURED_WORDS:
        return None
    training, held_out = sampling.split(sources, min(_LARGEST_SHARE, _HELD_OUT_WORDS / words))
    distinct = {line for source in held_out for line in source.lines() if line.count(" ") < _TESTED_WORDS}
    lines = list(
        select_lines(sorted(distinct, key=lambda line: (crc32(line.encode()), line)), max_words=_TESTED_WORDS)
    )
    if sum(len(line.split()) for line in lines) < _FEWEST_TESTED:
        return None
    try:
        models = Model(build(training)), Model.load(stock)
    except ForewordError:  # too little is left without those lines
        return None
    own, stocks = (QuickMeasure(Predictor(each)).measure(lines, timed=False).figures() for each in models)
    return Trial(int(own["words"] or 0), own["ksr5"] or 0, stocks["ksr5"] or 0)
