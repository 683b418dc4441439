"""The plots of the Russian reports."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.reports import figures
from lexdash.reports.figures import GREY, PRIMARY, plain
from lexdash.reports.russian.common import number
from lexdash.russian import FEATURES, Result
from lexdash.russian.abstractness import HIGHEST, LOWEST

_PANELS_ACROSS = 3
_PANEL_HEIGHT = 108
_MOST_NAMED = 6
_MOST_ROWS = 40
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")
_NO_SUBJECT = "no subject"


def ranges(
    rows: pd.DataFrame, keys: list[str], means: pd.DataFrame, sds: pd.DataFrame
) -> go.Figure:
    """A panel for each feature, with a bar for each subject: a row of `means` and `sds`."""
    across = min(_PANELS_ACROSS, len(keys))
    down = math.ceil(len(keys) / across)
    depth = len(means) + (0 if len(rows) == 1 else 1.6)
    traces: list[dict[str, Any]] = []
    axes: dict[str, Any] = {}
    titles = []
    for at, key in enumerate(keys):
        name, left, top = str(at + 1) if at else "", at % across / across, 1 - at // across / down
        panel = {"xaxis": f"x{name}", "yaxis": f"y{name}", "showlegend": not at}
        if key in means:
            traces += _subject_bars(key, means[key], sds[key], panel)
        traces += _text_marks(rows[key], len(means), panel)
        axes[f"xaxis{name}"] = {
            "domain": [left + 0.01, left + 0.88 / across],
            "anchor": f"y{name}",
            "nticks": 5,
            "tickangle": 0,
            "tickfont": {"size": 11},
            "showline": True,
            "showgrid": False,
            "fixedrange": True,
            "range": _span(key, rows, means, sds),
        }
        axes[f"yaxis{name}"] = {
            "domain": [max(0, top - 0.64 / down), top - 0.19 / down],
            "anchor": f"x{name}",
            "range": [depth - 0.3, -0.7],
            "visible": False,
            "fixedrange": True,
        }
        value = f" <b>{number(key, rows[key].iloc[0])}</b>" if len(rows) == 1 else ""
        titles.append({"text": FEATURES[key].name + value, "x": left + 0.01, "y": top})
    title_style = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
    return figures.figure(
        traces,
        height=down * max(_PANEL_HEIGHT, round(29 * depth)) + 60,
        annotations=[t | title_style | {"showarrow": False, "font_size": 11.5} for t in titles],
        legend={"y": 1 + 0.08 / down, "itemclick": False, "itemdoubleclick": False},
        **axes,
    )


def _span(key: str, rows: pd.DataFrame, means: pd.DataFrame, sds: pd.DataFrame) -> list[float]:
    """Room for every bar and mark. Only abstractness has no bars."""
    ends = [LOWEST, HIGHEST] if key not in means else np.ravel(_ends(means[key], sds[key])).tolist()
    values = [*ends, *rows[key].dropna()]
    margin = 0.05 * (max(values) - min(values)) or 0.5
    return [min(values) - margin, max(values) + margin]


def _ends(means: pd.Series, sds: pd.Series) -> tuple[pd.Series, pd.Series]:
    low = means - 2 * sds
    return low.where(means < 0, low.clip(lower=0)), means + 2 * sds


def _subject_bars(
    key: str, means: pd.Series, sds: pd.Series, panel: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    colours = figures.colours(means.index)
    bars = zip(means.index, means, sds, *_ends(means, sds), strict=True)
    for row, (subject, mean, sd, low, high) in enumerate(bars):
        yield panel | {
            "type": "scatter",
            "x": [low, mean, high],
            "y": [row] * 3,
            "mode": "lines",
            "line": {"color": colours[subject], "width": 8},
            "name": plain(subject),
            "hovertemplate": f"{plain(subject)}: {number(key, mean)} ± {sd:.2f}<extra></extra>",
        }


def _text_marks(values: pd.Series, below: int, panel: dict[str, Any]) -> Iterator[dict[str, Any]]:
    common = panel | {"type": "scatter", "hovertemplate": "%{text}: %{x:.2f}<extra></extra>"}
    if len(values) == 1:
        yield common | {
            "x": [values.iloc[0]] * 2,
            "y": [-0.7, below - 0.3],
            "mode": "lines",
            "line": {"color": figures.PALETTE[4], "width": 3},
            "name": "this text",
            "text": ["This text"] * 2,
        }
    elif len(values) <= _MOST_NAMED:
        heights = np.linspace(below + 0.1, below + 0.7, len(values))
        for (name, value), symbol, y in zip(values.items(), _SYMBOLS, heights, strict=False):
            marker = {"symbol": symbol, "size": 9, "color": GREY}
            label = {"name": _short(name), "text": [plain(name)]}
            yield common | label | {"x": [value], "y": [y], "mode": "markers", "marker": marker}
    else:
        shown = values.iloc[figures.thinned(len(values), 200)]
        yield common | {
            "x": shown.to_numpy(),
            "y": [below + 0.4] * len(shown),
            "mode": "markers",
            "marker": {"symbol": "line-ns-open", "size": 10, "color": GREY},
            "name": "your texts",
            "text": list(map(plain, shown.index)),
        }


def texts(result: Result, key: str) -> go.Figure:
    """A row for each text, in order of the feature and coloured by subject."""
    ordered = result.by_text.sort_values(key, kind="stable")
    rows = ordered.iloc[figures.thinned(len(ordered))].assign(y=lambda rows: range(len(rows)))
    is_named = len(rows) <= _MOST_ROWS
    traces = []
    parts = result.features[key].droplevel("passage")
    parts = parts[parts.index.isin(rows.index[rows["passages"] > 1])]
    if FEATURES[key].over_passages == "mean" and len(parts):
        parts = parts.iloc[figures.thinned(len(parts))]
        marker = {"symbol": "line-ns-open", "color": GREY, "size": 8}
        hidden = {"showlegend": False, "hoverinfo": "x"}
        traces.append(
            go.Scatter(hidden, x=parts, y=rows["y"][parts.index], mode="markers", marker=marker)
        )
    for subject, colour, own in _by_subject(rows, result.settings.model.names):
        traces.append(
            go.Scatter(
                x=own[key],
                y=own["y"],
                mode="markers+text" if len(rows) <= 12 else "markers",
                name=subject,
                marker={"size": 13 if is_named else 6, "color": colour},
                text=[number(key, value) for value in own[key]],
                textposition="top center",
                cliponaxis=False,
                customdata=list(map(plain, own.index)),
                hovertemplate="%{customdata}: %{text}<extra></extra>",
            )
        )
    names = {"tickvals": rows["y"], "ticktext": list(map(_short, rows.index))}
    return figures.figure(
        traces,
        x=FEATURES[key].name,
        y="" if is_named else "Texts, in order",
        height=110 + len(rows) * (42 if len(rows) <= 12 else 20) if is_named else 420,
        showlegend=True,
        xaxis={"rangemode": "tozero", "showgrid": True},
        yaxis=(names | {"range": [len(rows) - 0.5, -0.9]})
        if is_named
        else {"showticklabels": False},
    )


def along(rows: pd.DataFrame, key: str, subjects: Sequence[str]) -> go.Figure:
    """One text's passages coloured by subject, or a line for each of several texts."""
    rows = rows.reset_index().assign(tip=lambda rows: rows["Starts with"].map(plain))
    lengths = rows["id"].value_counts(sort=False)
    longest = lengths.nlargest(len(figures.PALETTE)).index

    def trace(own: pd.DataFrame, **style: Any) -> go.Scatter:
        tip = "Passage %{x}: %{y:.2f}<br>%{customdata}<extra></extra>"
        return go.Scatter(
            style, x=own["passage"], y=own[key], customdata=own["tip"], hovertemplate=tip
        )

    if len(lengths) == 1:
        traces = [trace(rows, mode="lines", line={"color": GREY, "width": 1}, showlegend=False)]
        traces += [
            trace(own, mode="markers", name=subject, marker={"color": colour, "size": 9})
            for subject, colour, own in _by_subject(rows, subjects)
        ]
    else:
        traces = [
            trace(
                rows[rows["id"] == name], mode="lines+markers", name=_short(name), line_color=colour
            )
            for name, colour in figures.colours(longest).items()
        ]
    whole_numbers = {"dtick": 1} if lengths.max() <= 20 else {}
    return figures.figure(
        traces, x="Passage", y=FEATURES[key].name, xaxis=whole_numbers, showlegend=True
    )


def pull(points: pd.Series, first: str, second: str, subjects: Sequence[str]) -> go.Figure:
    colours, ordered = figures.colours(subjects), points.sort_values()
    names = [FEATURES[str(key)].name for key in ordered.index]
    bars = [
        go.Bar(
            x=ordered.where(side),
            y=names,
            orientation="h",
            name=f"favours {plain(subject)}",
            marker_color=colours[subject],
            hovertemplate="%{y}: %{x:.1f}<extra></extra>",
        )
        for subject, side in ((first, ordered >= 0), (second, ordered < 0))
    ]
    return figures.figure(
        bars, x="Points", height=100 + 30 * len(names), barmode="overlay", xaxis_showgrid=True
    )


def canonical(scores: pd.DataFrame, labels: np.ndarray, explained: np.ndarray) -> go.Figure:
    """The passages on the first two roots. Two labels have one root, and get a strip each."""
    rows = scores.assign(label=labels).iloc[figures.thinned(len(scores))].reset_index()
    is_strip = "root_2" not in rows
    traces = []
    for place, (label, colour) in enumerate(figures.colours(labels).items()):
        own = rows[rows["label"] == label]
        traces.append(
            go.Scatter(
                x=own["root_1"],
                y=place + np.linspace(-0.25, 0.25, len(own)) if is_strip else own["root_2"],
                mode="markers",
                name=plain(label),
                marker={"color": colour, "size": 9, "symbol": _SYMBOLS[place % len(_SYMBOLS)]},
                text=[f"{plain(i)}, passage {n}" for i, n in own[["id", "passage"]].to_numpy()],
                hovertemplate="%{text}<extra></extra>",
            )
        )
    x, *y = (f"Root {at + 1} ({share:.0%} of the separation)" for at, share in enumerate(explained))
    return figures.figure(traces, x=x, y=y[0] if y else "", height=380, yaxis_visible=not is_strip)


def _by_subject(
    rows: pd.DataFrame, subjects: Sequence[str]
) -> Iterator[tuple[str, str, pd.DataFrame]]:
    for subject, colour in figures.colours(subjects).items():
        if len(own := rows[rows["subject"] == subject]):
            yield f"most like {plain(subject)}", colour, own
    if len(own := rows[rows["subject"].isna()]):
        yield _NO_SUBJECT, GREY if rows["subject"].notna().any() else PRIMARY, own


def _short(name: object, most: int = 32) -> str:
    text = str(name)
    return plain(text if len(text) <= most else f"{text[: most - 9]}…{text[-8:]}")
