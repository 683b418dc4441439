"""The plots of the report on tests of other lengths."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lexdash.reports import figures
from lexdash.reports.figures import PALETTE, plain
from lexdash.reports.vocabulary.common import Scale
from lexdash.reports.vocabulary.plots import (
    DOTTED,
    ENDS,
    LENGTH,
    MOST_LEARNERS_DRAWN,
    upright,
    whole_range,
)
from lexdash.vocabulary.study import Study


def error_curves(studies: Sequence[Study], scale: Scale) -> go.Figure:
    """Simulated points under the exact line: in words on the left, in percent on the right."""
    colours = figures.colours(study.form.name for study in studies)
    traces = []
    for study in studies:
        name, colour = plain(study.form.name), colours[study.form.name]
        for column, panel in [("mean_abs_error_words", ""), ("mean_abs_error_pct", "2")]:
            factor = 1 if panel else scale.shown(1)
            mean, low, high = (
                factor * study.simulated.curve[column + end] for end in ("", "_low", "_high")
            )
            shared = {"xaxis": f"x{panel}", "yaxis": f"y{panel}", "legendgroup": name, "name": name}
            points = go.Scatter(
                x=mean.index,
                y=mean,
                error_y=figures.error_bars(mean, low, high) | {"width": 3, "thickness": 1.5},
                mode="markers",
                marker={"size": 7, "color": colour},
                showlegend=len(studies) > 1 and not panel,
                hovertemplate="%{x} items: %{y:,.1f}<extra></extra>",
                **shared,
            )
            line = go.Scatter(
                x=study.smooth.index,
                y=factor * study.smooth[column],
                mode="lines",
                line={"color": colour, "width": 1.5},
                showlegend=False,
                hoverinfo="skip",
                **shared,
            )
            traces += [points, line]
    lengths = {"type": "log", "tickvals": _spaced(studies[0].lengths), "title": {"text": LENGTH}}
    return figures.figure(
        traces,
        y=f"Average error ({scale.unit})",
        xaxis=lengths | {"domain": [0, 0.45]},
        xaxis2=lengths | {"domain": [0.55, 1], "anchor": "y2"},
        yaxis_rangemode="tozero",
        yaxis2={
            "anchor": "x2",
            "rangemode": "tozero",
            "title": {"text": "As % of the words known"},
        },
    )


def histograms(
    estimates: Mapping[int, np.ndarray], truth: float, scale: Scale, colour: str
) -> go.Figure:
    """A row for each length, with a bar for each estimate that its tests gave."""
    axes: dict[str, Any] = {}
    traces, height = [], 1 / len(estimates)
    for row, (length, values) in enumerate(estimates.items()):
        found, counts = np.unique(scale.shown(values), return_counts=True)
        traces.append(
            go.Bar(
                x=found,
                y=counts / counts.sum(),
                width=scale.whole * min(0.8 / length, 0.025),
                marker={"color": colour, "line": {"width": 0}},
                name=f"{length} items",
                yaxis=f"y{row + 1}",
                hovertemplate="%{x:,.0f} in %{y:.1%} of tests<extra></extra>",
            )
        )
        top = 1 - row * height
        axes[f"yaxis{row + 1}"] = {
            "domain": [max(top - 0.85 * height, 0), top],
            "tickformat": ".0%",
            "nticks": 3,
            "title": {"text": f"{length} items"},
        }
    return figures.figure(
        traces,
        x=f"Estimate ({scale.unit})",
        height=110 + 90 * len(estimates),
        showlegend=False,
        xaxis={"range": whole_range(scale), "anchor": f"y{len(estimates)}"},
        shapes=[upright(scale.shown(truth))],
        **axes,
    )


def spreads(study: Study, lengths: Sequence[int], scale: Scale) -> go.Figure:
    """Between which estimates most of each learner's tests fell."""
    _, distinct = np.unique(study.pool.correct, return_index=True)
    shown = distinct[figures.thinned(len(distinct), MOST_LEARNERS_DRAWN)]
    truth = scale.whole * study.pool.shares[shown]
    traces = []
    for order, (length, colour) in enumerate(zip(lengths, PALETTE, strict=False)):
        rows = scale.shown(study.simulated.learners.xs(length).iloc[shown])
        middle = (rows["low"] + rows["high"]) / 2
        bars = figures.error_bars(middle, rows["low"], rows["high"])
        traces.append(
            go.Scatter(
                x=truth,
                y=middle,
                error_y=bars | {"width": 0, "thickness": 2 + 2 * order, "color": colour},
                mode="markers",
                marker={"size": 1, "color": colour},
                name=f"{length} items",
                customdata=rows[["low", "high"]],
                hovertemplate="Knows %{x:,.0f}: " + ENDS,
            )
        )
    ends = [0, scale.whole]
    same = go.Scatter(x=ends, y=ends, mode="lines", line=DOTTED, name="No error", hoverinfo="skip")
    return figures.figure(
        [*traces, same],
        x=f"By all {study.pool.items:,} items ({scale.unit})",
        y=f"By a simulated test ({scale.unit})",
        height=380,
        legend_itemsizing="constant",
    )


def _spaced(lengths: Sequence[int]) -> list[int]:
    """The lengths that are far enough apart to be labelled on a log scale."""
    step, ticks = (lengths[-1] / lengths[0]) ** (1 / 10), [lengths[0]]
    for length in lengths[1:]:
        if length >= step * ticks[-1]:
            ticks.append(length)
    return ticks
