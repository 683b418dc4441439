"""Tables to CSV and xlsx, in which a user's text never becomes a formula or a link."""

import io
import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from lexdash.files.columns import distinct
from lexdash.progress import track
from lexdash.reports.model import Report

_FORMULA = re.compile(r"(?![-+]?[\d.,]+$)\s*[=+\-@]|[\t\r]")
_NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


def csv(frame: pd.DataFrame) -> str:
    """Numbers at full precision, and text that stays text."""
    safe = frame.rename(columns=as_text)
    for position, dtype in enumerate(safe.dtypes):
        if dtype.kind == "O":
            safe.isetitem(position, safe.iloc[:, position].map(as_text).to_numpy())
    return safe.to_csv(index=False, lineterminator="\n")


def workbook(report: Report) -> bytes:
    """The main table, then every table of the report, then the finding and the methods."""
    import xlsxwriter

    main = report.table()
    sheets = [("Results", list(map(str, main.columns)), main)]
    sheets += [(table.title, table.headers, table.frame) for table in report.tables()]
    about = [report.title, report.read, report.finding, *report.problems, *report.notes]
    about += [report.methods, *report.references]

    content = io.BytesIO()
    # in_memory keeps users' text out of temporary files.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True})
        names = distinct(_NOT_IN_SHEET_NAME.sub(" ", title)[:26].strip() for title, _, _ in sheets)
        for name, (_, headers, frame) in zip(names, sheets, strict=True):
            _write_table(book.add_worksheet(name), headers, frame, bold)
        sheet = book.add_worksheet("About this report")
        sheet.set_column(0, 0, 120, wrapped)
        for row, paragraph in enumerate(about):
            sheet.write_string(row, 0, paragraph)
    return content.getvalue()


def as_text(cell: Any) -> Any:
    """The cell, with a leading apostrophe if a spreadsheet would run it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_table(sheet: Any, headers: Sequence[str], frame: pd.DataFrame, bold: Any) -> None:
    sheet.freeze_panes(1, 0)
    for column in track(range(len(headers)), "Writing the workbook"):
        cells = frame.iloc[:, column]
        longest = max((len(cell) for cell in cells.head(100) if isinstance(cell, str)), default=0)
        sheet.set_column(column, column, min(60, max(longest, len(headers[column]), 8) + 2))
        sheet.write_string(0, column, headers[column], bold)
        for row, cell in enumerate(cells.tolist(), start=1):
            # The general write() would take "{=1+1}" for an array formula.
            if isinstance(cell, str):
                sheet.write_string(row, column, cell)
            elif not pd.isna(cell):
                sheet.write(row, column, cell)
