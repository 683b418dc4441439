"""Length drift: the same transcripts, cut shorter and shorter."""

from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from lexdash.phrasing import counted
from lexdash.reports import figures, groups
from lexdash.reports.model import Block, Chart, Column, Table
from lexdash.reports.validity.common import colour, shown_scores
from lexdash.reports.validity.panels import panels
from lexdash.validity import Result, names
from lexdash.validity.drift import Drift
from lexdash.validity.verdicts import NOTABLE_SHIFT

_X = "Length of the sample, in words"
# So that the lines can be told apart in black and white.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross", "hexagon")


def overview(result: Result, drift: Drift) -> Chart:
    caption = (
        f"The first {drift.lengths[0]:,} words of {counted(drift.samples, 'transcript')}, scored "
        "whole and in shorter pieces. A measure that length does not move stays in the grey band."
    )
    return Chart("What length alone does to each measure", partial(_shifts, result, drift), caption)


def blocks(result: Result) -> list[Block]:
    drift = result.drift
    if not isinstance(drift, Drift):
        return []
    means = drift.curves.pivot(index="length", columns="measure", values="mean")
    keys = [key for key in shown_scores(result) if means[key].count() > 1]
    longest, effects = drift.lengths[0], drift.on_halving.loc[keys]
    digits = {
        key: names.MEASURES[key].digits + (key not in ("yule_k", *names.SKEWED)) for key in keys
    }
    halving = pd.DataFrame(
        {
            "Measure": [names.label(key) for key in keys],
            "shift": effects["shift"],
            "interval": [
                groups.interval(low, high, 2) for low, high in effects[["low", "high"]].values
            ],
        }
    )
    by_length = {key: Column(names.label(key), digits[key]) for key in keys}
    return [
        Chart(
            "Each measure in its own units",
            partial(_own_units, result, drift, keys),
            "Means of the same transcripts at every length; geometric means for MTLD and D. Each "
            "panel is equally tall in standard deviations, so the slopes can be compared.",
        ),
        Table(
            f"From {longest:,} words to {drift.half:,}",
            halving,
            {
                "shift": Column("Shift, in standard deviations", 2),
                "interval": Column("95% interval", 2),
            },
            "A dash marks a measure that needs more words than that. Lower is more diverse for "
            "Maas and Yule.",
        ),
        Table(
            "Mean score at each length",
            means[keys].reset_index().iloc[::-1],
            {"length": Column("Words", 0)} | by_length,
        ),
    ]


def _curve(drift: Drift, key: str) -> pd.DataFrame:
    return drift.curves[drift.curves["measure"] == key].dropna(subset="shift").iloc[::-1]


def _length_axis(lengths: tuple[int, ...]) -> dict[str, Any]:
    return {"type": "log", "tickvals": lengths, "ticktext": [f"{n:,}" for n in lengths]}


def _shifts(result: Result, drift: Drift) -> go.Figure:
    bands, lines = [], []
    for key, symbol in zip(result.indicators, _SYMBOLS, strict=False):
        curve, hue = _curve(drift, key), colour(result, key)
        bands.append(figures.band(curve["length"], curve["low"], curve["high"], hue))
        lines.append(
            go.Scatter(
                x=curve["length"].tolist(),
                y=curve["shift"].tolist(),
                name=names.label(key),
                mode="lines+markers",
                line={"color": hue, "width": 2.5},
                marker={"symbol": symbol, "size": 8},
                customdata=curve["mean"],
                hovertemplate="%{x} words: mean %{customdata:.3~r}, shift %{y:+.2f}",
            )
        )
    level = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line_width": 0}
    level |= {"y0": -NOTABLE_SHIFT, "y1": NOTABLE_SHIFT, "fillcolor": figures.faint(figures.GREY)}
    return figures.figure(
        [*bands, *lines],
        x=_X,
        y="Shift, in standard deviations",
        xaxis=_length_axis(drift.lengths),
        shapes=[level],
    )


def _own_units(result: Result, drift: Drift, keys: list[str]) -> go.Figure:
    reach = max(drift.curves["shift"].abs().max(), 1) * 1.1
    traces, heights = {}, []
    for key in keys:
        curve = drift.curves[drift.curves["measure"] == key].iloc[::-1]
        traces[names.label(key)] = go.Scatter(
            x=curve["length"],
            y=curve["mean"],
            mode="lines+markers",
            line={"color": colour(result, key)},
            hovertemplate="%{x} words: %{y:.3~r}<extra></extra>",
        )
        centre, half = curve["mean"].iloc[-1], reach * drift.spread[key]
        heights.append({"range": [centre - half, centre + half]} if half > 0 else {})
    return panels(
        traces,
        _length_axis((drift.lengths[0], drift.half, *drift.lengths[3::2])),
        heights,
        x="Words",
    )
