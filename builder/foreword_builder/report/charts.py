"""Line charts as inline SVG, coloured by the page's style sheet so that they follow its theme."""

import io
import re
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullLocator

from foreword_builder.report.distributions import Curve

SERIES = 8
# Matplotlib knows no CSS variables, so it draws in colours that stand for them.
_INK, _GRID = "#fe0000", "#fe0001"
_SERIES = [f"#fe001{number}" for number in range(SERIES)]
_VARIABLES = {_INK: "ink-soft", _GRID: "line", **{colour: f"series-{n}" for n, colour in enumerate(_SERIES)}}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "foreword",
    "font.size": 9,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), _GRID),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right"), False),
    **dict.fromkeys(("xtick.major.size", "ytick.major.size"), 0),
    "axes.grid": True,
    "grid.linewidth": 0.6,
}


def line_chart(curves: Sequence[Curve], across: str, up: str, log_y: bool = False) -> str:
    """The horizontal axis is logarithmic. Labels must be the report's own words, never the corpus's."""
    with mpl.rc_context(_STYLE):
        figure = Figure(figsize=(4.2, 2.8))
        axes = figure.add_axes((0.135, 0.16, 0.83, 0.81), xlabel=across, ylabel=up)
        for number, curve in enumerate(curves):
            axes.plot(curve.x, curve.y, color=_SERIES[number % SERIES], linewidth=1.6)
        axes.set_xlim(1, max([10, *(curve.x.max(initial=1) for curve in curves)]))
        axes.set_xscale("log")
        if log_y:
            axes.set_ylim(0.8, 1.5 * max([10, *(curve.y.max(initial=1) for curve in curves)]))
            axes.set_yscale("log")
        else:
            axes.set_ylim(bottom=0)
        for axis in (axes.xaxis, axes.yaxis) if log_y else (axes.xaxis,):
            axis.set_major_locator(LogLocator(numticks=9))
            axis.set_major_formatter(EngFormatter(sep=""))
            axis.set_minor_locator(NullLocator())
        drawing = io.StringIO()
        figure.savefig(drawing, format="svg", transparent=True)
    svg = drawing.getvalue()
    svg = re.sub(
        r'<metadata>.*?</metadata>| id="(?:figure|axes|patch|line2d|text|[xy]tick|matplotlib)[^"]*"',
        "",
        svg,
        flags=re.S,
    )
    svg = re.sub(r"#fe00\d\d", lambda colour: f"var(--{_VARIABLES[colour[0]]})", svg[svg.index("<svg") :])
    return svg.replace("<svg", f'<svg role="img" aria-label="A chart of {up} against {across}"', 1)
