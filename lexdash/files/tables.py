"""A spreadsheet or delimited file to a Table of text cells under a header."""

import datetime
import re
from dataclasses import dataclass
from statistics import median_high

import pandas as pd

from lexdash.errors import InputError
from lexdash.files.columns import distinct
from lexdash.files.delimited import Row, split_rows
from lexdash.files.documents import read_text, tidy
from lexdash.files.sources import WORKBOOK_SUFFIXES, Reading, Source, opening
from lexdash.phrasing import listed, quoted

_SAMPLE_ROWS = 200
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
        return {
            name: [
                list(map(_as_text, row))
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }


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
    stripped = ((number, [cell.strip() for cell in row]) for number, row in enumerate(rows, 1))
    numbered = {number: row for number, row in stripped if any(row)}
    if header_row is None:
        header_row = _find_header(list(numbered.items())[:_SAMPLE_ROWS])
    elif header_row and header_row not in numbered:
        raise InputError(f"Row {header_row} of {name} is empty, so it cannot be the header.")
    header = numbered.get(header_row, [])
    body = {number: row for number, row in numbered.items() if number > header_row}
    notes = _drop_rows_that_are_not_data(body)
    if not body:
        raise InputError(f"{name} has no rows of data{' below its header' if header else ''}.")
    width = max(len(header), *map(len, body.values()))
    header += [""] * (width - len(header))
    cells = [row + [""] * (width - len(row)) for row in body.values()]
    frame = pd.DataFrame(cells, index=list(body), dtype=object)
    used = [i for i, title in enumerate(header) if title or (frame[i] != "").any()]
    titles = distinct([" ".join(header[i].split()) or f"Column {i + 1}" for i in used])
    frame = frame[used].set_axis(titles, axis="columns")
    return Table(name, frame, header_row, sheet, sheets, notes)


def _find_header(rows: list[tuple[int, Row]]) -> int:
    """The first row that is as full as a typical one, or 0 where that row is already data."""
    if not rows:
        return 0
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


def _drop_rows_that_are_not_data(body: dict[int, Row]) -> tuple[str, ...]:
    """Remove Qualtrics' two extra header rows and a closing row of totals."""
    numbers = list(body)
    if len(numbers) > 1 and any("ImportId" in cell for cell in body[numbers[1]]):
        del body[numbers[0]], body[numbers[1]]
    if len(body) > 1:
        last = body[numbers[-1]]
        if _SUMMARY_LABEL.fullmatch(label := next(filter(None, last))) and len(last) > 1:
            del body[numbers[-1]]
            return (f"The last row, {quoted(label)}, sums up the others and was left out.",)
    return ()
