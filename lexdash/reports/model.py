"""The Report: what the page, the terminal and the exports all show.

Every string is plain text. Whatever displays it must keep it so, as it may be a user's.
"""

from __future__ import annotations  # so that a report with no picture does not load Plotly

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from lexdash.citation import Citation
from lexdash.phrasing import p_value

MISSING = "–"
MainTable = Callable[[], pd.DataFrame]


class KeyFigure(NamedTuple):
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Column:
    """How a table's column reads. Exports keep the full precision."""

    label: str
    digits: int | None = None
    help: str = ""
    is_p: bool = False

    def format(self, value: Any) -> str:
        if pd.isna(value):
            return MISSING
        if self.is_p:
            return p_value(value).removeprefix("p ").removeprefix("= ")
        if self.digits is None or isinstance(value, str):
            return f"{value:,.3g}" if isinstance(value, float) else str(value)
        return f"{value:z,.{self.digits}f}"


@dataclass(frozen=True, eq=False)
class Table:
    """The frame's columns, without its index."""

    title: str
    frame: pd.DataFrame
    columns: Mapping[str, Column] = field(default_factory=dict)
    """By the frame's column names. One that is not here is shown under its own name."""
    caption: str = ""
    select: str = ""
    """If given, a row can be chosen on the page, and the choice is kept under this name."""
    sortable: bool = True
    """A list that is already in its one useful order draws much sooner without."""

    def column(self, name: object) -> Column:
        return self.columns.get(str(name)) or Column(str(name))

    @property
    def headers(self) -> list[str]:
        return [self.column(name).label for name in self.frame.columns]

    @property
    def numeric(self) -> list[bool]:
        return [
            dtype.kind in "iuf" or self.column(name).digits is not None
            for name, dtype in self.frame.dtypes.items()
        ]

    def text_rows(self, most: int) -> list[list[str]]:
        columns = [self.column(name) for name in self.frame.columns]
        return [
            [column.format(value) for column, value in zip(columns, row, strict=True)]
            for row in self.frame.head(most).itertuples(index=False)
        ]


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    draw: Callable[[], go.Figure]
    """Called only where a picture is shown."""
    caption: str = ""
    select: str = ""
    """If given, points can be chosen on the page, and the choice is kept under this name."""


@dataclass(frozen=True)
class Text:
    text: str
    title: str = ""


@dataclass(frozen=True)
class Code:
    """Text to be copied exactly."""

    title: str
    text: str


Style = Literal["", "muted", "struck", "underlined", "blue", "orange", "green", "pink"]


class Span(NamedTuple):
    text: str
    style: Style = ""
    tip: str = ""


class Line(NamedTuple):
    label: str
    spans: Sequence[Span]


@dataclass(frozen=True, eq=False)
class Marked:
    """A user's text with parts of it marked."""

    title: str
    lines: Sequence[Line]
    legend: Sequence[Span] = ()
    caption: str = ""


Block = Table | Chart | Text | Code | Marked


@dataclass(frozen=True, eq=False)
class Section:
    """A tab on the page, built when first asked for."""

    title: str
    build: Callable[[], Sequence[Block]]
    on_terminal: bool = False
    """Whether the command prints its tables and text."""

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return self.build()


class Attachment(NamedTuple):
    """A file that only one analysis offers."""

    label: str
    name: str
    """Such as "slide.pptx"."""
    make: Callable[[], bytes]


@dataclass(frozen=True, eq=False, kw_only=True)
class Report:
    title: str
    read: str
    """One line on what was read."""
    finding: str
    key_figures: Sequence[KeyFigure] = ()
    overview: Sequence[Block] = ()
    """What stands under the key figures: the main plot."""
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()
    """Input that was left out, and why."""
    table: MainTable
    """The main table, under the library's column names. Its index is not written."""
    methods: str
    citations: Sequence[Citation] = ()
    attachments: Mapping[str, Attachment] = field(default_factory=dict)

    @property
    def references(self) -> list[str]:
        return sorted({citation.reference for citation in self.citations})

    @property
    def methods_with_references(self) -> str:
        return "\n\n".join([self.methods, *self.references]) + "\n"

    def tables(self) -> Iterator[Table]:
        for blocks in (self.overview, *(section.blocks for section in self.sections)):
            yield from (block for block in blocks if isinstance(block, Table))
