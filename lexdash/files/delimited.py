"""Delimited text to rows of cells.

General sniffers cut one column of prose at its commas. Here a separator must give rows of a
steady width, and one that is followed by a space is punctuation unless the header has it too.
"""

import csv
import re
from statistics import multimode

from lexdash.errors import InputError
from lexdash.files import limits

Row = list[str]

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 500_000
_NO_SEPARATOR = "\x1f"
_STEADY_SHARE = 0.5
_MOST_TITLE_ROWS = 6
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_CODE_FENCE = re.compile(r"^```\w*$", re.M)

csv.field_size_limit(limits.megabytes * limits.MEGABYTE)


def split_rows(name: str, text: str, separators: str = "\t;,") -> list[Row]:
    """The file's rows. Text in which no separator gives a steady width is one column."""
    if text.startswith("```"):
        text = _CODE_FENCE.sub("", text)
    if declared := _SEPARATOR_LINE.match(text):
        text, separators = "\n" + text[declared.end() :], declared[1]
    sample = text[:_SAMPLE_CHARACTERS]
    layouts = [(separator, False) for separator in separators]
    layouts += [(separator, True) for separator in separators if separator != "\t"]
    fits = {layout: _fit(sample, *layout) for layout in layouts}
    separator, spaced = max(layouts, key=lambda layout: fits[layout][0])
    steady_rows, width = fits[separator, spaced]
    if not steady_rows:
        return _read_whole(text, _NO_SEPARATOR)
    limits.check_cells(name, min(width * text.count("\n"), text.count(separator)))
    rows = _read_whole(text, separator, spaced)
    for number, row in enumerate(rows):
        if any(map(str.strip, row[width:])):
            rows[number] = row = row if spaced else _rejoin_prose(row, separator)
            if any(map(str.strip, row[width:])) and separator != "\t":
                raise InputError(
                    f"{name}, row {number + 1}, has {len(row)} cells where the other rows have "
                    f"{width}. Put quotation marks around any cell that contains “{separator}”."
                )
    return rows


def _read_whole(text: str, separator: str, spaced: bool = False) -> list[Row]:
    """Rows by CSV's rules of quoting. In a line that breaks them, quotation marks are text.

    Otherwise one unclosed mark would swallow every row below it.
    """
    lines = text.splitlines(keepends=True)
    rows: list[Row] = []
    seen: dict[str, str] = {}  # equal cells share one string
    start = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        lines_read = 0
        try:
            for row in reader:
                rows.append(list(map(seen.setdefault, row, row)))
                lines_read = reader.line_num
        except csv.Error:
            rows.append(lines[start + lines_read].split(separator))
        start += lines_read + 1
    return rows


def _fit(sample: str, separator: str, spaced: bool) -> tuple[int, int]:
    """How many rows this layout gives one width, and that width; no rows if it does not fit."""
    rows = _read_whole(sample, separator, spaced)[:_SAMPLE_ROWS]
    filled = [row for row in rows if any(map(str.strip, row))]
    widths = [len(row if spaced else _rejoin_prose(row, separator)) for row in filled]
    width = max(multimode([width for width in widths if width > 1]), default=1)
    fitting = [width in (len(row), joined) for row, joined in zip(filled, widths, strict=True)]
    if width == 1:
        return 0, 1
    header = fitting.index(True)
    if spaced:
        short_names = all(len(cell.split()) <= 3 for cell in filled[header])
        set_apart = header == 0 or not any(rows[rows.index(filled[header]) - 1])
        steady = short_names and set_apart and all(fitting[header:])
    else:
        below_titles = len(filled) - min(header, _MOST_TITLE_ROWS)
        steady = sum(fitting) >= max(_STEADY_SHARE * below_titles, 2 if header else 1)
    return (sum(fitting), width) if steady else (0, 1)


def _rejoin_prose(row: Row, separator: str) -> Row:
    """Undo cuts at punctuation, which unlike a separator is followed by a space."""
    if separator == "\t":
        return row
    cells: list[Row] = []
    for cell in row:
        if cells and cell.startswith(" "):
            cells[-1].append(cell)
        else:
            cells.append([cell])
    return [separator.join(parts) for parts in cells]
