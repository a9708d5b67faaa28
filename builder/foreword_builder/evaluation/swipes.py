"""How high the word that was meant stands among the readings of a recorded swipe, with no context."""

import json
from collections import Counter
from collections.abc import Iterable

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.layouts import Point
from foreword.tokenizer import fold


def measure_swipes(predictor: Predictor, lines: Iterable[str]) -> dict[str, float]:
    """Each line is JSON: {"word": "hi", "points": [[6.0, 1.5], [7.5, 0.5]]}, in key units.

    A swipe shows no apostrophes, and some collections label "don't" as "dont". The figures by letters leave
    apostrophes out of the comparison.
    """
    swipes = 0
    hits: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        word, points = _read_swipe(line, number)
        offered = list(map(fold, predictor.swipe("", points, 3)))
        letters = [each.replace("'", "") for each in offered]
        swipes += 1
        hits.update({f"top{k}": word in offered[:k] for k in (1, 3)})
        hits.update({f"top{k}_by_letters": word.replace("'", "") in letters[:k] for k in (1, 3)})
    if not swipes:
        raise ForewordError("there are no swipes to measure")
    return {"swipes": swipes, **{name: 100 * count / swipes for name, count in hits.items()}}


def _read_swipe(line: str, number: int) -> tuple[str, list[Point]]:
    try:
        swipe = json.loads(line)
        return fold(swipe["word"]), [(float(x), float(y)) for x, y in swipe["points"]]
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise ForewordError(f'line {number} is not like {{"word": "hi", "points": [[x, y], ...]}}') from error
