"""Small plots side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from lexdash.reports import figures

_COLUMNS = 4
_PLOT, _GAP = 130, 85
"""Heights in pixels."""


def panels(
    traces: Mapping[str, Any],
    x_axis: Mapping[str, Any] | None = None,
    y_axes: Sequence[Mapping[str, Any]] = (),
    x: str = "",
) -> go.Figure:
    """A panel for each trace, under its title. `make_subplots` takes several times as long."""
    columns = 3 if len(traces) in (3, 5, 6, 9) else _COLUMNS
    height = -(-len(traces) // columns) * (_PLOT + _GAP) - _GAP
    layout: dict[str, Any] = {"annotations": []}
    for place, (title, trace) in enumerate(traces.items()):
        row, column = divmod(place, columns)
        suffix = str(place + 1) if place else ""
        top = 1 - row * (_PLOT + _GAP) / height
        left, right = (column + 0.2) / columns, (column + 0.97) / columns
        trace.update(xaxis=f"x{suffix}", yaxis=f"y{suffix}")
        layout[f"xaxis{suffix}"] = {
            "domain": [left, right],
            "anchor": f"y{suffix}",
            "title": {"text": x, "standoff": 4, "font": {"size": 12}},
            "nticks": 6,
            **(x_axis or {}),
        }
        layout[f"yaxis{suffix}"] = {
            "domain": [max(top - _PLOT / height, 0), top],
            "anchor": f"x{suffix}",
            "nticks": 5,
            **(y_axes[place] if y_axes else {}),
        }
        heading = {"text": f"<b>{figures.plain(title[:24])}</b>", "x": left, "y": top}
        anchors = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        layout["annotations"].append(heading | anchors | {"showarrow": False})
    margin = {"t": 30, "b": 45}
    return figures.figure(
        traces.values(), height=height + 75, showlegend=False, margin=margin, **layout
    )
