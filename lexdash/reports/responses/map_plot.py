"""The map as a Plotly figure, flat or in three dimensions."""

import re
from collections import Counter
from itertools import cycle, pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lexdash.arrays import Floats, Ints
from lexdash.ecology.matrix import Mask
from lexdash.reports import figures
from lexdash.reports.figures import plain
from lexdash.reports.responses.scene import Scene, Series
from lexdash.reports.responses.wording import shortened

_HEIGHT = 640
_FONT_SIZE = 13
# The least room that the page or the report gives the plotting area. With more, labels only part.
_LEAST_AREA = np.array([560, 480])
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross", "triangle-down", "star", "x")
_SYMBOLS_IN_3D = ("circle", "diamond", "square", "cross", "x")
# Viridis without its ends, which vanish on a dark and on a light page.
_GRADIENT = ("#5C4FA8", "#31788E", "#21A585", "#7AC943", "#E6B800")
_LONGEST_HOVER = 600
# textwrap would take a second over thousands of answers.
_HOVER_LINE = re.compile(r"\S.{0,59}(?=\s|$)|\S{60}")


def map_figure(scene: Scene, lit: Mask | None = None) -> go.Figure:
    """`lit` marks the responses that a search found."""
    is_flat = len(scene.axes) == 2
    traces = [*_ellipses(scene), *_lines(scene), *_dots(scene, lit), *_centres(scene)]
    legend = {"title": {"text": _legend_title(scene)}, "itemsizing": "constant"}
    layout: dict[str, Any] = {"height": _HEIGHT, "legend": legend, "hoverlabel": {"align": "left"}}
    if not is_flat:
        axes = {
            f"{letter}axis": {
                "title": {"text": f"Axis {axis + 1}"},
                "showbackground": False,
                "gridcolor": figures.faint(figures.GREY, 0.5),
            }
            for letter, axis in zip("xyz", scene.axes, strict=True)
        }
        camera = {"eye": {"x": 1.1, "y": -1.9, "z": 0.9}}
        return figures.figure(
            traces, scene={**axes, "aspectmode": "data", "camera": camera}, **layout
        )
    across, up = (
        "<br>".join(
            filter(None, [f"<b>{plain(scene.axis_words(axis))}</b>", scene.axis_name(axis)])
        )
        for axis in scene.axes
    )
    return figures.figure(
        traces,
        x=across,
        y=up,
        xaxis={"range": scene.bounds[:, 0], "showgrid": False},
        yaxis={"range": scene.bounds[:, 1], "showgrid": False, "scaleanchor": "x"},
        annotations=[*_arrows(scene), *_words(scene)],
        dragmode="lasso" if scene.view.select else "zoom",
        **layout,
    )


def _legend_title(scene: Scene) -> str:
    title = scene.result.responses.title(scene.colour or "")
    return plain(shortened(title, 40)) if scene.gradient is None else ""


def _trace(scene: Scene, points: Floats, **style: Any) -> dict[str, Any]:
    kind = "scattergl" if len(scene.drawn) > figures.MOST_POINTS else "scatter"
    coordinates = dict(zip("xyz", points.T, strict=False))
    return {"type": "scatter3d" if len(scene.axes) == 3 else kind, **coordinates, **style}


def _dots(scene: Scene, lit: Mask | None) -> list[dict[str, Any]]:
    """A trace for each colour and shape. `customdata` carries the rows, for the lasso."""
    is_flat, count = len(scene.axes) == 2, len(scene.drawn)
    symbols = _SYMBOLS if is_flat else _SYMBOLS_IN_3D
    shape = scene.colour if scene.view.shape is None else scene.column(scene.view.shape)
    has_own_shapes = shape is not None and shape != scene.colour
    shapes = list(zip(scene.split(shape), cycle(symbols))) if has_own_shapes else []
    size = (10 if count < 150 else 8 if count < 1_000 else 5) * (1 if is_flat else 0.55)
    spots = Counter(map(tuple, scene.scores[scene.drawn].round(6).tolist()))
    is_drawn = np.zeros(len(scene.points), dtype=bool)
    is_drawn[scene.drawn] = True
    traces = []
    for series, own_symbol in zip(scene.series, cycle(symbols if shape else symbols[:1])):
        name = plain(shortened(series.name, 40))
        parts = [(np.intersect1d(series.rows, s.rows), symbol, s.name) for s, symbol in shapes]
        for everyone, symbol, kind in parts or [(series.rows, own_symbol, "")]:
            if not len(rows := everyone[is_drawn[everyone]]):
                continue
            hollow = np.where(scene.chart.fitted[rows] | (symbol in ("cross", "x")), "", "-open")
            marker = {
                "size": size,
                "symbol": [symbol + end for end in hollow] if any(hollow) else symbol,
                "opacity": 0.7 if count < 1_000 else 0.5,
                **_colouring(scene, series, rows),
            }
            if lit is not None:
                marker["size"] = np.where(lit[rows], 1.35 * size, 0.6 * size)
                marker["line"] = {"width": 0 if not any(hollow) else 1, "color": series.colour}
                marker["opacity"] = np.where(lit[rows], 0.95, 0.3) if is_flat else 0.7
            hovers = [_hover(scene, row, [series.name, kind], spots) for row in rows]
            style = {"mode": "markers", "marker": marker, "customdata": rows.tolist()}
            style |= {
                "hovertext": np.array(hovers, object),
                "hoverinfo": "text",
                "legendgroup": name,
                "name": name,
            }
            if is_flat:
                style["unselected"] = {"marker": {"opacity": 0.3}}
            traces.append(_trace(scene, scene.points[rows], showlegend=False, **style))
        if name and len(series.rows):
            traces.append(_key(scene, name, series.colour, "circle" if shapes else own_symbol))
    return traces + [
        _key(scene, plain(shortened(kind.name, 40)) + " ", figures.GREY, symbol)
        for kind, symbol in shapes
    ]


def _key(scene: Scene, name: str, colour: str, symbol: str) -> dict[str, Any]:
    """An entry in the legend, which stays bright and solid whatever its dots look like."""
    nowhere, marker = np.full((1, len(scene.axes)), np.nan), {"color": colour, "symbol": symbol}
    style = {"mode": "markers", "name": name, "legendgroup": name, "showlegend": True}
    return _trace(scene, nowhere, marker=marker, **style)


def _colouring(scene: Scene, series: Series, rows: Ints) -> dict[str, Any]:
    if scene.gradient is None or series.name:
        return {"color": series.colour}
    title = {"text": plain(shortened(scene.colour, 30)), "side": "right"}
    return {
        "color": scene.gradient[rows],
        "cmin": np.nanmin(scene.gradient),
        "cmax": np.nanmax(scene.gradient),
        "colorscale": _GRADIENT,
        "colorbar": {"title": title, "thickness": 12},
    }


def _hover(scene: Scene, row: int, labels: list[str], spots: Counter[tuple[float, ...]]) -> str:
    """No name or id: the map is often on a classroom's screen."""
    if scene.gradient is not None and not np.isnan(scene.gradient[row]):
        labels = [f"{scene.gradient[row]:g}", *labels]
    heading = plain(" · ".join(shortened(label, 40) for label in labels if label))
    lines = [f"<b>{heading}</b>"] * bool(heading)
    text = shortened(scene.result.responses.texts[row], _LONGEST_HOVER)
    lines += map(plain, _HOVER_LINE.findall(text))
    if others := spots[tuple(scene.scores[row].round(6).tolist())] - 1:
        lines.append(f"<i>and {others:,} more at this spot</i>")
    return "<br>".join(lines)


def _ellipses(scene: Scene) -> list[dict[str, Any]]:
    return [
        _trace(
            scene,
            ellipse,
            mode="lines",
            line={"color": colour, "width": 1.5},
            fill="toself",
            fillcolor=figures.faint(colour, 0.06),
            **_quiet(name),
        )
        for name, colour, _, ellipse in scene.outlines
        if ellipse is not None and len(scene.axes) == 2
    ]


def _centres(scene: Scene) -> list[dict[str, Any]]:
    marker = {"size": 20 if len(scene.axes) == 2 else 11, "line": {"color": "white", "width": 2}}
    return [
        _trace(
            scene, centre[None], mode="markers", marker=marker | {"color": colour}, **_quiet(name)
        )
        for name, colour, centre, _ in scene.outlines
    ]


def _lines(scene: Scene) -> list[dict[str, Any]]:
    if not len(scene.steps):
        return []
    ends = scene.points[scene.steps]
    path = np.concatenate([ends, np.full_like(ends[:, :1], np.nan)], axis=1)
    line = {"color": figures.faint(figures.GREY, 0.45 if len(ends) < 200 else 0.15), "width": 1}
    return [_trace(scene, path.reshape(-1, len(scene.axes)), mode="lines", line=line, **_quiet(""))]


def _quiet(name: str) -> dict[str, Any]:
    return {"hoverinfo": "skip", "showlegend": False, "legendgroup": plain(shortened(name, 40))}


def _arrows(scene: Scene) -> list[dict[str, Any]]:
    """From the centre of each occasion to that of the next."""
    centres = [outline.centre for outline in scene.outlines if scene.shows_change]
    style = {"arrowhead": 2, "arrowwidth": 2.5, "arrowcolor": figures.GREY, "text": ""}
    style |= {"axref": "x", "ayref": "y", "standoff": 12, "startstandoff": 12}
    return [{"ax": a[0], "ay": a[1], "x": b[0], "y": b[1], **style} for a, b in pairwise(centres)]


def _words(scene: Scene) -> list[dict[str, Any]]:
    units_per_pixel = (np.ptp(scene.bounds, axis=0) / _LEAST_AREA).max()
    # Dark on a pale chip reads over dots, on a light page and on a dark one.
    font = {"size": _FONT_SIZE, "weight": 600, "color": "#1F2530"}
    style = {"font": font, "bgcolor": "rgba(255, 255, 255, 0.72)", "borderpad": 0, "borderwidth": 0}
    return [
        {"text": plain(text), "x": x, "y": y, "showarrow": False, **style}
        for text, x, y in scene.labels(_FONT_SIZE * units_per_pixel)
    ]
