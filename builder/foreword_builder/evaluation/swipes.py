"""How high the word that was meant stands among the readings of a recorded swipe, with no context."""

import json
from collections.abc import Iterable

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.layouts import Point
from foreword.tokenizer import fold


def measure_swipes(predictor: Predictor, lines: Iterable[str]) -> dict[str, float]:
    """Each line is JSON: {"word": "hi", "points": [[6.0, 1.5], [7.5, 0.5]]}, in key units."""
    swipes = top1 = top3 = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        word, points = _read_swipe(line, number)
        offered = list(map(fold, predictor.swipe("", points, 3)))
        swipes += 1
        top1 += word in offered[:1]
        top3 += word in offered
    if not swipes:
        raise ForewordError("there are no swipes to measure")
    return {"swipes": swipes, "top1": 100 * top1 / swipes, "top3": 100 * top3 / swipes}


def _read_swipe(line: str, number: int) -> tuple[str, list[Point]]:
    try:
        swipe = json.loads(line)
        return fold(swipe["word"]), [(float(x), float(y)) for x, y in swipe["points"]]
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise ForewordError(f'line {number} is not like {{"word": "hi", "points": [[x, y], ...]}}') from error
