"""The plots of the transcript reports."""

from __future__ import annotations  # so that a report with no picture does not load Plotly

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.diversity import formulas
from lexdash.diversity.batch import Batch
from lexdash.diversity.cohort import Standing
from lexdash.diversity.course import Course
from lexdash.diversity.measures import Measure
from lexdash.reports import figures
from lexdash.reports.figures import GREY, PRIMARY, SECONDARY, plain

_MOST_LINE_POINTS = 1_500
_CONTEXT_WORDS = 8
_COMMONEST_WORDS = 20


def scores(row: pd.Series, measures: Sequence[Measure], headline: Measure | None) -> go.Figure:
    """Scores with their intervals: shares on the left, measures with no ceiling on the right."""
    traces = []
    for measure in measures:
        value, low, high = (row[measure.key + end] for end in ("", "_low", "_high"))
        panel = "2" if measure.interval == "log" else ""
        traces.append(
            go.Scatter(
                x=[value],
                y=[measure.short_name],
                error_x=figures.error_bars([value], [low], [high]),
                mode="markers+text",
                text=[f"{value:.{measure.digits}f}"],
                textposition="top center",
                marker={"size": 12, "color": PRIMARY if measure == headline else GREY},
                cliponaxis=False,
                hovertemplate=f"{measure.label}<extra></extra>",
                xaxis=f"x{panel}",
                yaxis=f"y{panel}",
            )
        )
    rows = {"autorange": False, "showgrid": False}
    on_right = sum(measure.interval == "log" for measure in measures)
    return figures.figure(
        traces,
        x="Share of different words",
        height=230,
        showlegend=False,
        margin_t=10,
        xaxis={"domain": [0, 0.54 if on_right else 1], "range": [0, 1.02], "showgrid": True},
        yaxis=rows | {"range": [len(measures) - on_right - 0.5, -0.7]},
        xaxis2={
            "domain": [0.66, 1],
            "anchor": "y2",
            "rangemode": "tozero",
            "showgrid": True,
            "title": {"text": "Score"},
        },
        yaxis2=rows | {"anchor": "x2", "range": [on_right - 0.5, -0.7]},
    )


def along(words: Sequence[str], measure: Measure, mean: float) -> go.Figure:
    window = measure.fewest_words
    ttrs = formulas.window_ttrs(Batch.of([words]), window)
    starts = figures.thinned(len(ttrs), _MOST_LINE_POINTS)
    openings = [plain(" ".join(words[at : at + min(window, _CONTEXT_WORDS)])) for at in starts]
    line = go.Scatter(
        x=starts + 1,
        y=ttrs[starts],
        mode="lines" if len(starts) > 1 else "markers",
        name=f"Each stretch of {window} words",
        line_color=PRIMARY,
        customdata=openings,
        hovertemplate="%{y:.2f} from “%{customdata} …”<extra></extra>",
    )
    average = go.Scatter(
        x=[1, len(ttrs)],
        y=[mean, mean],
        mode="lines",
        name=f"Their average, {measure.short_name}",
        line={"color": GREY, "dash": "dash"},
        hoverinfo="skip",
    )
    return figures.figure(
        [line, average],
        x="Word at which the stretch starts",
        y="Share of different words",
        yaxis_range=[0, 1.03],
        hovermode="x",
    )


def growth(words: Sequence[str], d: float) -> go.Figure:
    types = np.cumsum(Batch.of([words]).previous < 0)
    n = figures.thinned(len(words), _MOST_LINE_POINTS) + 1
    traces = [go.Scatter(x=n, y=types[n - 1], mode="lines", name="This sample", line_color=PRIMARY)]
    if not np.isnan(d):
        traces.append(
            go.Scatter(
                x=n,
                y=n * formulas.d_curve(d, n),
                mode="lines",
                name=f"Curve for D = {d:.1f}",
                line={"color": SECONDARY, "dash": "dash"},
            )
        )
    return figures.figure(
        traces, x="Words so far", y="Different words so far", hovermode="x unified", showlegend=True
    ).update_yaxes(rangemode="tozero", hoverformat=",.0f")


def commonest(words: Sequence[str]) -> go.Figure:
    names, counts = zip(*Counter(words).most_common(_COMMONEST_WORDS), strict=True)
    bars = go.Bar(
        x=[plain(name) for name in names],
        y=counts,
        marker_color=PRIMARY,
        hovertemplate="%{x}: %{y}<extra></extra>",
    )
    return figures.figure([bars], y="Times used", height=280, xaxis_type="category")


def course(course: Course, measure: Measure) -> go.Figure:
    table = course.result.scores_with_intervals
    value, low, high = (table[measure.key + end] for end in ("", "_low", "_high"))
    names = [plain(name, wrap=20) for name in table.index]
    by_date = course.dates is not None and course.dates.is_unique and len(table) > 2
    line = go.Scatter(
        x=course.dates if by_date else np.arange(len(table)),
        y=value,
        error_y=figures.error_bars(value, low, high),
        mode="lines+markers+text",
        texttemplate=f"  %{{y:.{measure.digits}f}}",
        textposition=np.where(value.diff(-1) < 0, "bottom right", "top right"),
        marker={"size": 12, "color": PRIMARY},
        line={"color": figures.faint(PRIMARY, 0.45)},
        error_y_color=PRIMARY,
        cliponaxis=False,
        customdata=np.column_stack([names, table["tokens"]]),
        hovertemplate="%{customdata[0]}<br>%{customdata[1]} words<extra></extra>",
    )
    ticks = {"tickvals": line.x, "ticktext": names, "range": [-0.5, len(table) - 0.5]}
    return figures.figure([line], y=measure.label, xaxis={} if by_date else ticks, margin_r=40)


def standing(standing: Standing) -> go.Figure:
    others = standing.others.iloc[figures.thinned(len(standing.others))]
    traces = [
        go.Scatter(
            x=others,
            y=np.random.default_rng(0).uniform(-0.5, 0.5, len(others)),
            mode="markers",
            name="People in the reference group",
            marker={"color": GREY, "size": 9, "opacity": 0.7},
            hoverinfo="x",
        ),
        go.Scatter(
            x=[standing.value],
            y=[0],
            mode="markers",
            name="This speaker",
            marker={"color": PRIMARY, "size": 16, "symbol": "diamond"},
            hoverinfo="x",
        ),
    ]
    if placed := standing.placement:
        ends = np.clip([placed.low, placed.high], 0, 1)
        traces.insert(
            0, figures.band(ends, [-1, -1], [1, 1], GREY, "Expected of 95% of such people")
        )
    return figures.figure(
        traces, x=standing.measure.name, height=220, yaxis={"visible": False, "range": [-1, 1]}
    )


def against_length(
    scores: pd.DataFrame, measure: Measure, groups: pd.Series, colours: Mapping[str, str]
) -> go.Figure:
    shown = scores.iloc[figures.thinned(len(scores))]
    traces = [
        go.Scatter(
            x=rows["tokens"],
            y=rows[measure.key],
            mode="markers",
            name=plain(label),
            marker={"color": colours.get(str(label), GREY), "size": 8, "opacity": 0.7},
            customdata=[plain(name) for name in rows.index],
            hovertemplate="%{customdata}<extra></extra>",
        )
        for label, rows in shown.groupby(groups.fillna("No group"))
    ]
    return figures.figure(traces, x="Words in the sample", y=measure.label)
