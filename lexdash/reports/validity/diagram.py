"""The path diagram of a fitted model.

It reads from left to right, and every label has a level stretch of its own arrow to stand on, so
no label can meet another however many measures there are. Lengths are in pixels.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lexdash.reports import figures
from lexdash.validity import Fit, names

_WIDTH, _ROW = 660, 66
_FACTOR_X, _FACTOR_RADII = 68, (64, 44)
_KNEE, _BOX, _BOX_HEIGHT = 215, (355, 465), 40
_RESIDUAL_X, _RESIDUAL_RADIUS = 528, 24
_BULGE = 50
_INK, _ALARM = "#7A7F87", figures.PALETTE[4]
_LONGEST_NAME = 12

Mark = dict[str, Any]


def path_diagram(fit: Fit) -> go.Figure:
    """Standardised estimates. One that is impossible is marked."""
    loadings = fit.loadings
    variances = fit.parameters[fit.parameters["kind"] == "variance"]["std"]
    height = _ROW * len(loadings)
    levels = dict(
        zip(loadings.index, height - _ROW * (np.arange(len(loadings)) + 0.5), strict=True)
    )
    middle = height / 2
    shapes = [_shape("circle", _FACTOR_X, middle, *_FACTOR_RADII, figures.PRIMARY)]
    labels = [_label("<b>Lexical<br>diversity</b>", _FACTOR_X, middle, size=15)]
    arrows = []
    for (key, y), variance in zip(levels.items(), variances, strict=True):
        std, low, high = (loadings[column][key] for column in ("std", "low", "high"))
        hue = _ALARM if variance < 0 else _INK
        box_x, half_width = sum(_BOX) / 2, (_BOX[1] - _BOX[0]) / 2
        shapes += [
            _line(_leaving_factor(middle, y), (_KNEE, y), (_BOX[0] - 4, y)),
            _shape("rect", box_x, y, half_width, _BOX_HEIGHT / 2, _INK),
            _shape("circle", _RESIDUAL_X, y, _RESIDUAL_RADIUS, _RESIDUAL_RADIUS, hue),
            _line((_RESIDUAL_X - _RESIDUAL_RADIUS, y), (_BOX[1] + 4, y)),
        ]
        arrows += [_head(_BOX[0], y, 1), _head(_BOX[1], y, -1)]
        loading = f"<b>{_number(std)}</b> [{_number(low)}, {_number(high)}]"
        labels += [
            _label(loading, (_KNEE + _BOX[0]) / 2 - 2, y + 12),
            _label(f"<b>{_name(key)}</b>", box_x, y, size=14),
            _label(_number(variance), _RESIDUAL_X, y),
        ]
    for link in fit.parameters[fit.parameters["kind"] == "covariance"].to_dict("records"):
        top, bottom = levels[link["measure"]], levels[link["other"]]
        edge = _RESIDUAL_X + _RESIDUAL_RADIUS
        far = edge + _BULGE * 4 / 3
        path = f"M {edge + 4},{top} C {far},{top} {far},{bottom} {edge + 4},{bottom}"
        shapes.append(
            {"type": "path", "path": path, "line": {"color": figures.SECONDARY, "width": 2}}
        )
        arrows += [_head(edge, y, -1, figures.SECONDARY) for y in (top, bottom)]
        labels.append(
            _label(f"<b>{_number(link['std'])}</b>", edge + _BULGE + 28, (top + bottom) / 2)
        )
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return figures.figure(
        height=height + 20,
        margin={"l": 0, "r": 0, "t": 10, "b": 10},
        xaxis=hidden | {"range": [0, _WIDTH]},
        yaxis=hidden | {"range": [0, height], "scaleanchor": "x"},
        shapes=shapes + arrows,
        annotations=labels,
    )


def _number(value: float) -> str:
    """As journals print it: −.35. Wild estimates of a failed model are kept short."""
    if not abs(value) < 100:
        return "…"
    text = f"{value:.2f}" if abs(value) < 10 else f"{value:.0f}"
    return text.replace("0.", ".").replace("-", "−")


def _name(key: str) -> str:
    name = names.label(key)
    return figures.plain(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…")


def _leaving_factor(middle: float, level: float) -> tuple[float, float]:
    """Where the line from the factor's centre to an arrow's knee crosses the ellipse."""
    towards = np.array([_KNEE - _FACTOR_X, level - middle])
    across, up = towards / np.linalg.norm(towards / _FACTOR_RADII)
    return _FACTOR_X + across, middle + up


def _label(text: str, x: float, y: float, size: int = 13) -> Mark:
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": size}}


def _shape(kind: str, x: float, y: float, half_width: float, half_height: float, hue: str) -> Mark:
    corners = {
        "x0": x - half_width,
        "x1": x + half_width,
        "y0": y - half_height,
        "y1": y + half_height,
    }
    style = {"line": {"color": hue, "width": 1.5}, "fillcolor": figures.faint(hue, 0.1)}
    return {"type": kind, **corners, **style}


def _path(*points: tuple[float, float]) -> str:
    return "M " + " L ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _line(*points: tuple[float, float]) -> Mark:
    return {"type": "path", "path": _path(*points), "line": {"color": _INK, "width": 1.5}}


def _head(x: float, y: float, direction: int, hue: str = _INK) -> Mark:
    """An arrowhead with its tip at (x, y), pointing right (1) or left (−1)."""
    back = x - 10 * direction
    path = _path((x, y), (back, y + 4.5), (back, y - 4.5)) + " Z"
    return {"type": "path", "path": path, "fillcolor": hue, "line": {"width": 0}}
