"""How high the right word stands among the suggestions for a misspelling."""

import csv
from collections.abc import Iterable

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.tokenizer import fold
from foreword_builder.evaluation.words import find_words


def measure_spelling(predictor: Predictor, lines: Iterable[str]) -> dict[str, float]:
    """Each line is a misspelling, a tab and the right word. The typed word itself takes no place."""
    pairs = top1 = top3 = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        wrong, right = _read_pair(line, number)
        offered = [word for word in map(fold, predictor.suggest(wrong)) if word != fold(wrong)]
        pairs += 1
        top1 += fold(right) in offered[:1]
        top3 += fold(right) in offered[:3]
    if not pairs:
        raise ForewordError("there are no misspellings to measure")
    return {"pairs": pairs, "top1": 100 * top1 / pairs, "top3": 100 * top3 / pairs}


def _read_pair(line: str, number: int) -> list[str]:
    try:
        cells = [cell.strip() for cell in next(csv.reader([line.strip()], delimiter="\t"))]
    except csv.Error:
        cells = []
    # A cell must end in a word, or the suggestions would be for the word after it.
    if len(cells) != 2 or not all(
        any(word.end() == len(cell) for word in find_words(cell)) for cell in cells
    ):
        raise ForewordError(f"line {number} is not a misspelling, a tab and the right word")
    return cells
