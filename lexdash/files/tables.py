"""A spreadsheet or delimited file to a Table of text cells under a header."""

import datetime
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median_high

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import limits
from lexdash.files.columns import distinct
from lexdash.files.delimited import Row, split_rows
from lexdash.files.documents import read_text, tidy
from lexdash.files.sources import WORKBOOK_SUFFIXES, Reading, Source, opening
from lexdash.phrasing import listed, quoted

_SAMPLE_ROWS = 200
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)? ?%?")
_SUMMARY_LABEL = re.compile(r"(grand |overall )?(totals?|sum|average|mean|итого|всего):?", re.I)


@dataclass(frozen=True, eq=False)
class Table:
    """Every cell is text, so that the id 007 and the answer "None" come through whole."""

    name: str
    frame: pd.DataFrame
    """Indexed by the row's number in the file, counted from 1."""
    header_row: int
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """Qualtrics' wording of each column's question."""


def read_table(source: Source, reading: Reading | None = None) -> Table:
    """The table in a CSV, TSV, xlsx, xls or ods file, or in cells pasted from a spreadsheet."""
    reading = reading or Reading()
    if source.suffix not in WORKBOOK_SUFFIXES or not source.data:
        rows = split_rows(source.name, read_text(source, reading.encoding))
        return _tabulate(source.name, rows, reading.header_row)
    sheets = _read_sheets(source)
    sheet = reading.sheet or max(sheets, key=lambda name: _characters(sheets[name]))
    if sheet not in sheets:
        names = listed(map(quoted, sheets), last="or")
        raise InputError(f"{source.name} has no sheet {quoted(sheet)}. Choose {names}.")
    if not _characters(sheets[sheet]):
        raise InputError(f"Sheet {quoted(sheet)} of {source.name} is empty.")
    return _tabulate(source.name, sheets[sheet], reading.header_row, sheet, tuple(sheets))


def _read_sheets(source: Source) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook

    with opening(source, "a spreadsheet") as stream:
        book = CalamineWorkbook.from_filelike(stream)
        as_text = lru_cache(10_000, typed=True)(_as_text)  # equal cells share one string
        sheets, cells = {}, 0
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells += math.prod(last + 1 for last in sheet.end or (-1,))
            limits.check_cells(source.name, cells)
            sheets[name] = [list(map(as_text, row)) for row in sheet.iter_rows()]
        return sheets


def _as_text(cell: object) -> str:
    match cell:
        case str():
            return cell if cell.isascii() and cell.isprintable() else tidy(cell)
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case datetime.datetime():
            return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def _characters(rows: list[Row]) -> int:
    return sum(len("".join(row).strip()) for row in rows)


def _tabulate(
    name: str,
    rows: list[Row],
    header_row: int | None,
    sheet: str | None = None,
    sheets: tuple[str, ...] = (),
) -> Table:
    stripped = ((number, list(map(str.strip, row))) for number, row in enumerate(rows, 1))
    numbered = {number: row for number, row in stripped if any(row)}
    if header_row is None:
        header_row = _find_header(list(numbered.items())[:_SAMPLE_ROWS])
    elif header_row and header_row not in numbered:
        raise InputError(f"Row {header_row} of {name} is empty, so it cannot be the header.")
    header = numbered.get(header_row, [])
    body = {number: row for number, row in numbered.items() if number > header_row}
    wording = _take_qualtrics_headers(body)
    notes = (*_take_units(body), *_take_totals(body))
    if not body:
        raise InputError(f"{name} has no rows of data{' below its header' if header else ''}.")
    width = max(len(header), *map(len, body.values()))
    header += [""] * (width - len(header))
    limits.check_cells(name, width * len(body))
    cells = np.full((len(body), width), "", dtype=object)
    for cells_row, row in zip(cells, body.values(), strict=True):
        cells_row[: len(row)] = row
    used = [i for i, title in enumerate(header) if title or cells[:, i].any()]
    titles = distinct([" ".join(header[i].split()) or f"Column {i + 1}" for i in used])
    frame = pd.DataFrame(cells[:, used], list(body), titles, dtype=object, copy=False)
    described = {title: wording[i] for title, i in zip(titles, used, strict=True) if wording[i:]}
    return Table(name, frame, header_row, sheet, sheets, notes, described)


def _find_header(rows: list[tuple[int, Row]]) -> int:
    """The first row that is as full as a typical one, or 0 where that row is already data."""
    if not rows:
        return 0
    if len(rows) > 2 and _is_qualtrics_ids(rows[2][1]):
        return rows[0][0]
    filled = [sum(map(bool, row)) for _, row in rows]
    typical = max(median_high(filled), min(2, max(filled)))
    # R and pandas leave the name of the first column blank.
    unnamed_first = [all(row[1:]) and not row[0] for _, row in rows]
    position = next(i for i, count in enumerate(filled) if count + unnamed_first[i] >= typical)
    number, first = rows[position]
    below = [row for _, row in rows[position + 1 :]]
    return 0 if position == 0 and _is_data(first, below) else number


def _is_data(first: Row, below: list[Row]) -> bool:
    """Whether a table's first row is like the rows below it, and so is no header."""
    cells = list(filter(None, first))
    if len(cells) == 1 and all(sum(map(bool, row)) == 1 for row in below):
        is_label = len(cells[0].split()) <= 3 and not cells[0].endswith((".", "!"))
        return not (is_label or cells[0].endswith(("?", ":")))
    if not below:
        return False
    serial = re.sub(r"\d+", "#", first[0])
    if "#" in serial and serial == re.sub(r"\d+", "#", below[0][0]):
        return True
    recurring = [any(row[i : i + 1] == [cell] for row in below) for i, cell in enumerate(first)]
    return 2 * sum(r for r, cell in zip(recurring, first, strict=True) if cell) >= len(cells)


def _is_qualtrics_ids(row: Row) -> bool:
    return any("ImportId" in cell for cell in row)


def _take_qualtrics_headers(body: dict[int, Row]) -> Row:
    """Remove Qualtrics' extra header rows, two in CSV and one in Excel, and return the one that
    words the questions."""
    numbers = list(body)[:2]
    if len(numbers) > 1 and _is_qualtrics_ids(body[numbers[1]]):
        del body[numbers[1]]
    elif not (numbers and {"Start Date", "Response ID"} <= set(body[numbers[0]])):
        return []
    return body.pop(numbers[0])


def _take_units(body: dict[int, Row]) -> list[str]:
    """Remove a first row that holds only words, such as "years", above columns of numbers."""
    if len(body) < 3:
        return []
    number, (first, *below) = next(iter(body)), list(body.values())[:_SAMPLE_ROWS]

    def is_unit(i: int) -> bool:
        under = [row[i] for row in below if any(row[i : i + 1])]
        return bool(under) and all(map(_NUMBER.fullmatch, under)) and not _NUMBER.match(first[i])

    if len(first) < 2 or not all(is_unit(i) for i, cell in enumerate(first) if cell):
        return []
    del body[number]
    return [f"Row {number} gives units and no data, and was left out."]


def _take_totals(body: dict[int, Row]) -> list[str]:
    """Remove a closing row that sums up the others."""
    if len(body) < 2:
        return []
    number, last = next(reversed(body.items()))
    if len(last) < 2 or not _SUMMARY_LABEL.fullmatch(label := next(filter(None, last))):
        return []
    del body[number]
    return [f"The last row, {quoted(label)}, sums up the others and was left out."]
