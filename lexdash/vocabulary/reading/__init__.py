"""Files and pasted text to Sheets of answers or totals."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import Reading, Source, Table, columns, read_table
from lexdash.files.documents import read_text
from lexdash.files.sources import TABLE_SUFFIXES, unpack
from lexdash.phrasing import listed
from lexdash.vocabulary.reading import exports, grids, learners, names
from lexdash.vocabulary.reading.cells import Cells, number
from lexdash.vocabulary.reading.sheet import Layout, Sheet
from lexdash.vocabulary.reading.typed import read_typed

__all__ = ["MOST_TESTS", "SUFFIXES", "Layout", "Sheet", "read_sheets"]

SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".zip")
MOST_TESTS = 12
_HIGHEST_TOTAL = 499  # bands are titled 500, 1000, ...
_MOST_UNKNOWN_FACTS = 2
_MOST_TYPED_BYTES = 1_000_000


def read_sheets(
    sources: Iterable[Source], reading: Reading | None = None, layout: Layout | None = None
) -> tuple[Sheet, ...]:
    """A Sheet for each file, or for each value of a file's column of formats."""
    files = unpack(sources)
    if not 1 <= len(files) <= MOST_TESTS:
        raise InputError(
            f"Give 1 to {MOST_TESTS} files, each with one test's results, and not {len(files)}."
        )
    sheets: list[Sheet] = []
    faults: list[str] = []
    for source in files:
        try:
            sheets += map(_checked, _read(source, reading or Reading(), layout or Layout()))
        except InputError as error:
            faults.append(str(error))
    if not sheets:
        raise InputError("\n".join(faults))
    sheets[0] = replace(sheets[0], problems=(*faults, *sheets[0].problems))
    return tuple(sheets)


def _read(source: Source, reading: Reading, layout: Layout) -> Iterator[Sheet]:
    if source.fault:
        raise InputError(source.fault)
    if source.suffix not in ("", *SUFFIXES):
        kinds = listed(TABLE_SUFFIXES, last="or")
        raise InputError(f"{source.name} is not a table. Save the results as {kinds}.")
    name = source.name if source.pasted else PurePosixPath(source.name).name
    may_be_typed = source.suffix in ("", ".txt", ".csv") and len(source.data) < _MOST_TYPED_BYTES
    may_be_typed &= reading.header_row is None
    if may_be_typed and (typed := read_typed(name, read_text(source, reading.encoding))):
        yield typed
        return
    table = read_table(source, reading)
    if reading.header_row is None and (row := _better_header(table)) is not None:
        table = read_table(source, replace(reading, header_row=row))
    frame = _with_question_texts(table)
    if export := exports.recognise(frame):
        sheets = [grids.from_export(name, frame, export, layout)]
    elif item := grids.item_column(frame):
        parts = _formats(name, frame, names.test_format, names.occasion)
        sheets = [grids.from_rows_of_items(n, part, item, layout) for n, part in parts]
    else:
        # "Format" may be one of the words tested, so it takes learners who sat both formats.
        parts = _formats(name, frame, *[names.test_format] * bool(grids.learner_column(frame)))
        sheets = [grids.from_wide(n, part, layout) for n, part in parts]
    for sheet in sheets:
        sheet = replace(sheet, table=table, notes=(*table.notes, *sheet.notes))
        if table.descriptions:
            codes = dict(zip(frame.columns, table.frame.columns, strict=True))
            facts = {**sheet.facts, "code": [codes.get(item, item) for item in sheet.items]}
            sheet = replace(sheet, program="Qualtrics", facts=facts)
        yield sheet


def _checked(sheet: Sheet) -> Sheet:
    if not sheet.learners:
        raise InputError(f"{sheet.name} holds no finished attempt.")
    if sheet.totals is not None and _has_only_a_total(sheet, sheet.totals):
        sheet = replace(sheet, items=[sheet.totals_title], cells=sheet.totals, kind="totals")
    if not sheet.items:
        raise InputError(
            f"{sheet.name} has no column of answers or scores. It needs a row for each learner, "
            "and a column for each item or one for the total."
        )
    return replace(
        sheet,
        learners=columns.distinct(sheet.learners),
        notes=(*sheet.notes, *learners.repeats(sheet.learners)),
    )


def _has_only_a_total(sheet: Sheet, totals: Cells) -> bool:
    """Whether the few columns beside the total are facts about the learners, and not its parts."""
    if len(sheet.items) > _MOST_UNKNOWN_FACTS or any(map(names.band_in, sheet.items)):
        return False
    if not sheet.items:
        return True
    total = np.nan_to_num(totals.numbers()[:, 0])
    if sheet.kind in ("marks", "choices"):
        return bool(total.max() > len(sheet.items))
    return bool(total.any() and (np.nansum(sheet.cells.numbers(), axis=1) != total).all())


def _better_header(table: Table) -> int | None:
    """Numbered items look like data, and a first learner's scores like numbered items."""
    top = table.frame.head(50)
    if not table.header_row:
        return int(top.index[0]) if names.is_about_learner(str(top.iloc[0, 0])) else None
    titles = [re.sub(r" \(\d+\)$", "", title) for title in top.columns]
    first_score = min(len(titles) - 1, 1)
    numbers = np.array([number(title) for title in titles[first_score:]])
    largest = _HIGHEST_TOTAL if (Cells.of(top.iloc[:, first_score:]).numbers() > 1).any() else 1
    are_numbered = len(numbers) > 1 and (np.diff(numbers) == 1).all() and numbers[0] <= 1
    is_first_learner = (numbers <= largest).all() and not are_numbered
    is_titled = names.is_about_learner(titles[0]) or titles[0] == "Column 1"
    return 0 if is_first_learner and not is_titled and table.header_row == 1 else None


def _with_question_texts(table: Table) -> pd.DataFrame:
    """Qualtrics titles its questions Q1, Q2, ..., and gives their text in a second row."""
    if not table.descriptions:
        return table.frame
    texts = [
        " ".join(table.descriptions.get(title, "").split())
        if re.fullmatch(r"Q[\d_.]+", title)
        else ""
        for title in table.frame.columns
    ]
    titles = [
        text if text and texts.count(text) == 1 else title
        for title, text in zip(table.frame.columns, texts, strict=True)
    ]
    # It can write -99 for a question that was seen and not answered.
    frame = table.frame.mask(table.frame == "-99", "")
    return frame.set_axis(columns.distinct(titles), axis="columns")


def _formats(name: str, frame: pd.DataFrame, *kinds: names.Names) -> list[tuple[str, pd.DataFrame]]:
    """The table whole, or in parts if a column tells several tests apart."""
    for title in (title for kind in kinds for title in frame.columns if kind(title)):
        labels = columns.labels(frame[title])
        if 1 < labels.nunique() <= MOST_TESTS and labels.notna().all():
            parts = frame.drop(columns=title).groupby(labels, sort=False)
            return [(str(label), part) for label, part in parts]
    return [(name, frame)]
