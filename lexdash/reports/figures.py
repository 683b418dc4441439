"""The one look of every plot, and the few marks that several plots share."""

from __future__ import annotations  # so that a report with no picture does not load Plotly

import html
import textwrap
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from lexdash.files.sources import natural_order

# Okabe and Ito's colour-blind-safe palette, without the black and the yellow, which vanish on a
# dark and on a light page.
PALETTE = ("#1B82C4", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#8C8C8C")
PRIMARY, SECONDARY = PALETTE[:2]
GREY = "#8C8C8C"
MOST_POINTS = 3_000
"""Past this a browser draws SVG slowly."""

_GRID = "rgba(140, 140, 140, 0.2)"
_AXIS = {
    "gridcolor": _GRID,
    "linecolor": _GRID,
    "zeroline": False,
    "automargin": True,
    "title": {"font": {"size": 13}},
}
# Streamlit's default template holds placeholder colours that only its own page replaces.
_TEMPLATE = {
    "layout": {
        "colorway": PALETTE,
        "font": {"family": "Source Sans, Segoe UI, Helvetica, Arial, sans-serif", "size": 13},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def figure(
    traces: Iterable[Any] = (), *, x: str = "", y: str = "", height: int = 340, **layout: Any
) -> go.Figure:
    """A figure with axis titles `x` and `y`. Other keywords go to Plotly's `update_layout`."""
    base = {
        "template": _TEMPLATE,
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
        "xaxis": {"title": {"text": x, "standoff": 12}} if x else {},
        "yaxis": {"title": {"text": y, "standoff": 20}} if y else {},
    }
    return go.Figure(list(traces), base).update_layout(**layout)


def config() -> dict[str, Any]:
    """Plotly's toolbar, with nothing in it that leads to another host."""
    return {
        "displaylogo": False,
        "showSendToCloud": False,
        "responsive": True,
        "modeBarButtonsToRemove": ["toImage"],
    }


def plain(text: object, wrap: int = 0) -> str:
    """A user's text for a label, legend or hover, where Plotly would otherwise read it as HTML."""
    lines = textwrap.wrap(str(text), wrap, max_lines=12, placeholder=" …") if wrap else [str(text)]
    return "<br>".join(html.escape(line, quote=False).replace("%{", "%&#123;") for line in lines)


def colours(labels: Iterable[object]) -> dict[Any, str]:
    """A colour for each label, in alphabetical order. Give all of a column's labels, so that a
    group keeps its colour in every plot."""
    ordered = sorted(set(labels), key=lambda label: natural_order(str(label)))
    return dict(zip(ordered, cycle(PALETTE), strict=False))


def faint(colour: str, opacity: float = 0.18) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {opacity})"


def error_bars(values: ArrayLike, low: ArrayLike, high: ArrayLike) -> dict[str, Any]:
    """For a trace's `error_x` or `error_y`."""
    return {
        "array": np.subtract(high, values),
        "arrayminus": np.subtract(values, low),
        "thickness": 2,
        "width": 5,
    }


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, name: str = "") -> go.Scatter:
    """A shaded interval along a line."""
    return go.Scatter(
        x=np.concatenate([np.asarray(x), np.asarray(x)[::-1]]),
        y=np.concatenate([np.asarray(high), np.asarray(low)[::-1]]),
        mode="none",
        fill="toself",
        fillcolor=faint(colour),
        hoverinfo="skip",
        name=name,
        showlegend=bool(name),
    )


def histogram(values: pd.Series, name: str, counted: str) -> go.Figure:
    """Binned here, so that a large table is not sent to the browser."""
    finite = values.dropna()
    counts, edges = np.histogram(finite, bins=min(40, max(6, round(len(finite) ** 0.5))))
    bars = go.Bar(
        x=(edges[:-1] + edges[1:]) / 2,
        y=counts,
        width=np.diff(edges) * 0.94,
        marker_color=PRIMARY,
        hovertemplate="%{y:,} near %{x:.3~r}<extra></extra>",
    )
    return figure([bars], x=name, y=counted, height=300)


def thinned(count: int, most: int = MOST_POINTS) -> np.ndarray:
    """Evenly spaced positions among `count`, few enough to draw."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(int))
