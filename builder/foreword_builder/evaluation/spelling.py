"""How high the right word stands among the suggestions for a misspelling."""

from collections.abc import Iterable

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.tokenizer import fold


def measure_spelling(predictor: Predictor, lines: Iterable[str]) -> dict[str, float]:
    """Each line is a misspelling, a tab and the right word. The typed word itself takes no place."""
    pairs = top1 = top3 = 0
    for number, line in enumerate(lines, 1):
        fields = [field.strip() for field in line.strip().split("\t")]
        if fields == [""]:
            continue
        if len(fields) != 2:
            raise ForewordError(f"line {number} is not a misspelling, a tab and the right word")
        wrong, right = fields
        offered = [word for word in map(fold, predictor.suggest(wrong)) if word != fold(wrong)]
        pairs += 1
        top1 += fold(right) in offered[:1]
        top3 += fold(right) in offered[:3]
    if not pairs:
        raise ForewordError("there are no misspellings to measure")
    return {"pairs": pairs, "top1": 100 * top1 / pairs, "top3": 100 * top3 / pairs}
