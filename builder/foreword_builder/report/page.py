"""The report as one HTML page that needs nothing else: no script, font or picture."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

import jinja2

from foreword_builder.report import distributions
from foreword_builder.report.charts import SERIES, line_chart
from foreword_builder.report.survey import Part, Survey, commonest
from foreword_builder.report.terms import Terms

_CLOUD_WORDS = 80
_COMPARED_WORDS = 100


class Sampling(NamedTuple):
    fraction: float
    seed: int
    whole: dict[str, Part]  # by name


def render(survey: Survey, terms: Terms, sampling: Sampling | None = None) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number="{:,.0f}".format,
        decimal="{:,.1f}".format,
        size=lambda size: jinja2.filters.do_filesizeformat(size).replace("Bytes", "bytes"),
        spread=distributions.spread,
        density=distributions.density,
        coverage=distributions.coverage,
        words_to_cover=distributions.words_to_cover,
        rank_frequency=distributions.rank_frequency,
        cloud=_cloud,
    )
    environment.globals.update(chart=line_chart, percent=_percent, covered=_covered, shared=_shared)
    return environment.get_template("report.html").render(
        survey=survey,
        parts=survey.parts,
        terms=terms,
        sampling=sampling,
        removals=[kind for kind, _ in commonest(+Counter(survey.overall.statistics.removed), 100)],
        coverage_levels=[f"{level}%" for level in distributions.COVERAGE_LEVELS],
        compared_words=_COMPARED_WORDS,
        series=SERIES,
    )


def _cloud(terms: Counter[str]) -> list[tuple[str, int, float]]:
    """Words with their counts and weights from 0 to 1, the heaviest in the middle.

    The browser sets the cloud as text, so every script is shaped properly and it fits any width.
    """
    words = commonest(terms, _CLOUD_WORDS)
    if not words:
        return []
    high, low = sqrt(words[0][1]), sqrt(words[-1][1])
    weighted = [(word, times, (sqrt(times) - low) / (high - low or 1)) for word, times in words]
    # A small word between every two large ones fills the lines evenly.
    half = (len(weighted) + 1) // 2
    pairs = [weighted[rank::half] for rank in range(half)]
    return [word for pair in pairs[1::2][::-1] + pairs[::2] for word in pair]


def _percent(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else "–"


def _covered(sample: Part, whole: Part) -> int:
    """How many of the whole text's words are ones that the sample has seen."""
    return sum(map(whole.terms.__getitem__, sample.terms))


def _shared(sample: Part, whole: Part) -> int:
    ours, theirs = (dict(commonest(part.terms, _COMPARED_WORDS)).keys() for part in (sample, whole))
    return len(ours & theirs)
