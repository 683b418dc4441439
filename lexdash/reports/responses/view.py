"""How the map is shown. None of this changes a result."""

from dataclasses import dataclass

from lexdash.ecology import Map, Result
from lexdash.ecology.maps import Method
from lexdash.reports import figures

METHODS: dict[Method, str] = {"pcoa": "PCoA", "dca": "DCA"}


@dataclass(frozen=True)
class View:
    method: Method = "pcoa"
    colour: str | None = None
    """A column of metadata. By default the groups that are compared; "" for one colour."""
    shape: str | None = None
    """By default as the colour."""
    axes: tuple[int, ...] = (1, 2)
    """Two, or three for a 3-D view."""
    ellipses: bool = True
    words: int = 15
    """The most words to write on the map."""
    lines: bool = False
    """From each student's earlier answer to the later one."""
    index: str = "richness"
    """The index of diversity that is plotted."""
    search: str = ""
    chosen: tuple[int, ...] = ()
    """The rows inside a lasso."""
    select: str = ""
    """The name under which a page keeps the lasso."""


def shown_map(result: Result, view: View) -> Map | None:
    """The map asked for, or PCoA where DCA cannot be fitted."""
    maps = (result.map(method) for method in dict.fromkeys([view.method, "pcoa"]))
    return next((chart for chart in maps if isinstance(chart, Map)), None)


def colours(result: Result, column: str) -> dict[str, str]:
    """The colour of each label that occurs, in the labels' order."""
    order = result.order(column)
    palette, present = figures.colours(order), set(result.responses.labels(column).unique())
    return {label: palette[label] for label in order if label in present}
