"""Results to Reports, and Reports to files. Each analysis has a subpackage with its `report`."""

from lexdash.reports.export import export
from lexdash.reports.model import (
    Attachment,
    Block,
    Chart,
    Code,
    Column,
    KeyFigure,
    Line,
    Marked,
    Report,
    Section,
    Span,
    Table,
    Text,
)

__all__ = [
    "Attachment",
    "Block",
    "Chart",
    "Code",
    "Column",
    "KeyFigure",
    "Line",
    "Marked",
    "Report",
    "Section",
    "Span",
    "Table",
    "Text",
    "export",
]
