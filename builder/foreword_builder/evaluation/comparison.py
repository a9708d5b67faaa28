"""Models of one corpus by every method and order, from one count, tested on the lines held out."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.model import Model
from foreword.model.format import decode, encode
from foreword_builder.corpus.sources import Source
from foreword_builder.corpus.vocabulary import Vocabulary
from foreword_builder.evaluation.prediction import (
    Figures,
    PredictionTally,
    measure_last_words,
    measure_prediction,
)
from foreword_builder.evaluation.tables import Cell
from foreword_builder.evaluation.words import find_words, words_in
from foreword_builder.ngrams.counts import Counts
from foreword_builder.ngrams.models import ModelOptions, make_model
from foreword_builder.workers import Workers

# A test takes a keyboard and its order.
Test = Callable[[Predictor, int], Figures]

_LINES_PER_BLOCK = 4096
# Of the lines held out. With a tenth held out, these are the capstone's 0.01% to 10% of the corpus.
_CAPSTONE_SHARES = (0.001, 0.01, 0.1, 1)


def compare(
    vocabulary: Vocabulary, counts: Counts, models: Sequence[ModelOptions], test: Test, workers: Workers
) -> list[dict[str, Cell]]:
    """A row of figures for each model. Workers test the files while the next ones are made."""
    files = ((each.order or counts.order, encode(make_model(vocabulary, counts, each))) for each in models)
    return list(workers.map("Comparing", partial(_test_file, test), files))


def shuffled_lines(sources: Iterable[Source], seed: int) -> list[str]:
    """The distinct lines that hold a word. As in training, a repeated line counts once."""
    distinct = dict.fromkeys(line for source in sources for line in source.lines())
    lines = [line for line in distinct if next(find_words(line), None)]
    if not lines:
        raise ForewordError("no line was held out to test on: give more lines, or raise --test-split")
    random.Random(seed).shuffle(lines)
    return lines


def typing_test(lines: Sequence[str], keyboard: Predictor, _order: int) -> Figures:
    """The figures of `foreword evaluate`."""
    return measure_prediction(keyboard, lines).figures()


def capstone_test(
    lines: Sequence[str], held_out: float, seed: int, keyboard: Predictor, order: int
) -> Figures:
    """Top-5 on one random n-gram from each line, and on the way its value for the first lines alone."""
    chance, tally, figures = random.Random(seed), PredictionTally(), {}
    for start, end in pairwise((0, *_CAPSTONE_SHARES)):
        part = lines[round(start * len(lines)) : round(end * len(lines))]
        tally += measure_last_words(keyboard, _random_ngrams(part, order, chance))
        figures[f"top5_on_{100 * end * held_out:g}%" if end < 1 else "top5"] = tally.figures()["top5"]
    return {"words": tally.words, **figures, "latency_ms": tally.figures()["latency_ms"]}


def without_punctuation(source: Source) -> Source:
    """The capstone's cleaning: only the words of each line, run together across sentences."""

    def blocks() -> Iterator[str]:
        lines = source.lines()
        while batch := list(islice(lines, _LINES_PER_BLOCK)):
            yield "".join(" ".join(words_in(line)) + "\n" for line in batch)

    return source._replace(blocks=blocks)


def _random_ngrams(lines: Iterable[str], order: int, chance: random.Random) -> Iterator[list[str]]:
    for words in map(str.split, lines):
        if len(words) >= order:
            start = chance.randrange(len(words) - order + 1)
            yield words[start : start + order]


def _test_file(test: Test, task: tuple[int, bytes]) -> dict[str, Cell]:
    order, data = task
    file = decode(data)
    figures = test(Predictor(Model(file)), order)
    return {"method": file.method, "order": order, "megabytes": len(data) / 1e6, **figures}
