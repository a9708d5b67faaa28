"""Fitting the decoders' constants by coordinate ascent on the measures that `evaluate` reports."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from foreword import Predictor
from foreword.decoding.parameters import Parameters
from foreword.errors import ForewordError
from foreword_builder.evaluation.correction import measure_right_text, measure_typists
from foreword_builder.evaluation.going_back import measure_going_back
from foreword_builder.evaluation.spelling import measure_spelling
from foreword_builder.evaluation.swipes import measure_swipes
from foreword_builder.evaluation.taps import measure_taps

Measure = Callable[[Predictor, Sequence[str]], Mapping[str, float | None]]

# Each measure, and what one point of each of its figures is worth. A right word spoiled costs far more than
# a wrong one mended: typists get fifty words right for each wrong one.
MEASURES: dict[str, tuple[Measure, dict[str, float]]] = {
    "spelling": (measure_spelling, {"top1": 0.5, "top3": 0.5}),
    "swipes": (measure_swipes, {"top1_by_letters": 0.5, "top3_by_letters": 0.5}),
    "typists": (measure_typists, {"mended": 1.0, "spoiled": -200.0}),
    "right_text": (measure_right_text, {"changed": -5.0}),
    "taps": (measure_taps, {"word_errors": -10.0, "clean_words_changed": -20.0}),
    "going_back": (measure_going_back, {"slips_found": 0.2, "swipes_found": 0.2}),
}
_GROUP_OF = {name: group for group, values in Parameters()._asdict().items() for name in values._fields}


def worth(predictor: Predictor, data: Mapping[str, Sequence[str]], parameters: Parameters) -> float:
    predictor.use_parameters(parameters)
    total = 0.0
    for name, lines in data.items():
        measure, weights = MEASURES[name]
        figures = measure(predictor, lines)
        total += sum(weight * (figures[figure] or 0.0) for figure, weight in weights.items())
    return total


def constants(names: Sequence[str]) -> list[str]:
    """The constants that these names of groups or of constants stand for."""
    if unknown := set(names) - _GROUP_OF.keys() - set(Parameters._fields):
        raise ForewordError(
            f"no constant or group is called {min(unknown)}; the groups are {', '.join(Parameters._fields)}"
        )
    return [name for name, group in _GROUP_OF.items() if name in names or group in names]


def ascend(
    score: Callable[[Parameters], float], names: Sequence[str], step: float, least_gain: float
) -> Iterator[tuple[str, float, float]]:
    """Each change that is kept: a constant, its new value and the new score.

    A value moves by `step` of itself. A gain under `least_gain` is taken for chance.
    """
    parameters = Parameters()
    best, improved = score(parameters), True
    while improved:
        improved = False
        for name in names:
            group = getattr(parameters, _GROUP_OF[name])
            for factor in (1 + step, 1 / (1 + step)):
                value = float(f"{getattr(group, name) * factor:.3g}")
                trial = parameters._replace(**{_GROUP_OF[name]: group._replace(**{name: value})})
                if (gained := score(trial)) >= best + least_gain:
                    parameters, best, improved = trial, gained, True
                    yield name, value, best
                    break


def with_values(source: str, values: Mapping[str, float]) -> str:
    """The text of parameters.py with other defaults."""
    for name, value in values.items():
        source = re.sub(rf"(?m)^(    {name}: float = )\S+", rf"\g<1>{value}", source)
    return source
