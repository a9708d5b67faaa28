"""The picture of a comparison: accuracy, size and latency by order, with a line for each method."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from foreword_builder.evaluation.tables import Cell

_PANELS = {
    "top5": "Next word in the top five, %",
    "ksr5": "Keystrokes saved with five, %",
    "megabytes": "Size, MB",
    "latency_ms": "Median latency, ms",
}
_STYLE: dict[Any, Any] = {
    "svg.hashsalt": "foreword",
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
}


def plot(rows: Sequence[Mapping[str, Cell]], file_format: str) -> bytes:
    panels = {key: title for key, title in _PANELS.items() if key in rows[0]}
    methods = dict.fromkeys(row["method"] for row in rows)
    with mpl.rc_context(_STYLE):
        figure = Figure(figsize=(2.6 * len(panels), 3.6), layout="constrained")
        for axes, (key, title) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
            # Methods often tie, so each has its own hollow marker, which shows the one beneath.
            for method, marker in zip(methods, cycle("osD^vPX"), strict=False):
                own = [row for row in rows if row["method"] == method]
                orders, values = [row["order"] for row in own], [row[key] for row in own]
                axes.plot(orders, values, marker=marker, fillstyle="none", linewidth=1.3, label=method)
            axes.set(title=title, xlabel="order", xticks=list({row["order"] for row in rows}))
            axes.grid(axis="y", color="0.9")
            if key in ("megabytes", "latency_ms"):
                axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
        figure.legend(
            *axes.get_legend_handles_labels(),
            loc="outside lower center",
            ncols=len(methods),
            frameon=False,
            columnspacing=1,
        )
        picture = io.BytesIO()
        figure.savefig(
            picture, format=file_format, dpi=130, metadata={"Date": None} if file_format == "svg" else {}
        )
    return picture.getvalue()
