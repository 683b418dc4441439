"""The plots of the plan and of the scores."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.reports import figures
from lexdash.reports.figures import GREY, PALETTE, PRIMARY, SECONDARY, plain
from lexdash.reports.vocabulary.common import Scale, confidence
from lexdash.vocabulary.analysis import Plan

LENGTH = "Items in the test"
_MOST_NAMED_LEARNERS = 40
MOST_LEARNERS_DRAWN = 300
ENDS = "%{customdata[0]:,.0f} to %{customdata[1]:,.0f}"
DOTTED = {"color": GREY, "dash": "dot", "width": 1.5}


def margins(plan: Plan, level: float) -> go.Figure:
    curve = pd.concat([plan.curve, plan.candidates[plan.curve.columns]]).sort_index()
    hover = "%{x} items: %{y:,.0f} words<extra></extra>"
    lines = [
        go.Scatter(
            x=curve.index,
            y=curve[name],
            name=label,
            mode="lines",
            line_color=colour,
            hovertemplate=hover,
        )
        for name, label, colour in [
            ("margin_words", f"Margin in {confidence(level)} of tests", PRIMARY),
            ("mean_abs_error_words", "Average error", GREY),
        ]
    ]
    wanted = go.Scatter(
        x=[0, plan.shortest, plan.shortest],
        y=[plan.margin, plan.margin, 0],
        mode="lines",
        line={"color": SECONDARY, "dash": "dash"},
        name=f"±{plan.margin:,g} words takes {plan.shortest:,} items",
        hoverinfo="skip",
    )
    compared = go.Scatter(
        x=plan.candidates.index,
        y=plan.candidates["margin_words"],
        mode="markers+text",
        marker={"size": 11, "color": PRIMARY},
        texttemplate="%{x} items",
        textposition="top right",
        cliponaxis=False,
        showlegend=False,
        hovertemplate=hover,
    )
    return figures.figure(
        [*lines, wanted, compared],
        x=LENGTH,
        y="Words above or below the truth",
        height=320,
        xaxis_rangemode="tozero",
        yaxis_rangemode="tozero",
    )


def passing(chances: pd.DataFrame, marked: Sequence[float]) -> go.Figure:
    """`chances` has a column for each pass mark, and is indexed by the words known."""
    lines = [
        go.Scatter(
            x=chances.index,
            y=chances[name],
            name=name,
            mode="lines",
            line_color=colour,
            hovertemplate="Knows %{x:,} words: passes %{y:.0%} of the time<extra></extra>",
        )
        for name, colour in zip(chances.columns, cycle(PALETTE), strict=False)
    ]
    return figures.figure(
        lines,
        x="Words that the learner really knows",
        y="Chance of passing",
        showlegend=True,
        yaxis={"tickformat": ".0%", "range": [-0.02, 1.02]},
        shapes=[upright(known) for known in marked],
    )


def ranges(
    rows: pd.DataFrame, labels: Sequence[str], scale: Scale, highlight: int | None = None
) -> go.Figure:
    """A few estimates with their intervals, one above another. `rows` is as the main table."""
    estimate, low, high = (scale.shown(rows[name]) for name in ("estimate", "low", "high"))
    places = np.arange(len(rows))
    traces = [
        go.Scatter(
            x=estimate[among],
            y=places[among],
            error_x=figures.error_bars(estimate[among], low[among], high[among]),
            mode="markers",
            marker={"size": 9, "color": colour},
            customdata=np.column_stack([low, high])[among],
            hovertemplate="%{x:,.0f} (" + ENDS + ")<extra></extra>",
        )
        for among, colour in [
            ((places == highlight) | (highlight is None), PRIMARY),
            ((places != highlight) & (highlight is not None), GREY),
        ]
    ]
    return figures.figure(
        traces,
        x=_known(scale),
        height=90 + max(20 * len(rows), min(34 * len(rows), 200)),
        showlegend=False,
        margin_t=10,
        xaxis={"range": whole_range(scale), "showgrid": True},
        yaxis={
            "tickvals": places,
            "ticktext": [plain(label if len(label) < 30 else label[:28] + "…") for label in labels],
            "range": [len(rows) - 0.4, -0.6],
            "showgrid": False,
        },
    )


def learners(rows: pd.DataFrame, scale: Scale) -> go.Figure:
    """Every learner's interval: by name in a class, and as a ranked line in a larger group."""
    rows = rows.dropna(subset="estimate").sort_values("estimate", ascending=False, kind="stable")
    if len(rows) <= _MOST_NAMED_LEARNERS:
        return ranges(rows, rows["id"].tolist(), scale)
    places = figures.thinned(len(rows), MOST_LEARNERS_DRAWN)
    rows = rows.iloc[places]
    estimate, low, high = (scale.shown(rows[name]) for name in ("estimate", "low", "high"))
    points = go.Scatter(
        x=places + 1,
        y=estimate,
        error_y=figures.error_bars(estimate, low, high)
        | {"width": 0, "color": figures.faint(PRIMARY, 0.45)},
        mode="markers",
        marker={"size": 5, "color": PRIMARY},
        text=[plain(name) for name in rows["id"]],
        hovertemplate="%{text}: %{y:,.0f}<extra></extra>",
    )
    return figures.figure(
        [points],
        x="Learners, from the highest score to the lowest",
        y=_known(scale),
        yaxis_range=whole_range(scale),
    )


def items(statistics: pd.DataFrame, doubtful: pd.Series) -> go.Figure:
    groups = [("Items", ~doubtful, PRIMARY), ("Worth a look", doubtful, SECONDARY)]
    traces = []
    for name, among, colour in groups:
        rows = statistics[among].iloc[figures.thinned(int(among.sum()))]
        traces.append(
            go.Scatter(
                x=rows["share_right"],
                y=rows["discrimination"],
                name=name,
                mode="markers",
                marker={
                    "size": 8 if len(statistics) < 200 else 5,
                    "color": colour,
                    "opacity": 0.75,
                },
                text=[plain(item, wrap=50) for item in rows["item"]],
                hovertemplate="%{text}<br>%{x:.0%} right, discrimination %{y:.2f}<extra></extra>",
            )
        )
    return figures.figure(
        traces,
        x="Learners who got it right",
        y="Discrimination",
        xaxis={"tickformat": ".0%", "range": [-0.02, 1.02]},
    )


def _known(scale: Scale) -> str:
    return f"Words known, of {scale.words:,}" if scale.words else "Share of the band known (%)"


def whole_range(scale: Scale) -> list[float]:
    return [-0.02 * scale.whole, 1.02 * scale.whole]


def upright(x: float) -> dict[str, Any]:
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": DOTTED}
