"""Scores that were made elsewhere, and how a file of them is told from transcripts."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.errors import InputError
from lexdash.files import Corpus, Reading, Source, Table, columns, read_corpus, read_table
from lexdash.files.sources import TABLE_SUFFIXES, unpack
from lexdash.phrasing import quoted
from lexdash.validity import names

_FEWEST_SCORE_COLUMNS = 3
_WORDS_IN_A_LABEL = 5


def read(
    sources: Iterable[Source], reading: Reading | None = None, sheet: Source | None = None
) -> Corpus | Table:
    """One table of scores as it stands, and anything else as transcripts."""
    sources = tuple(sources)
    table = find_scores(sources, reading or Reading())
    if table and sheet:
        raise InputError(f"{table.name} holds scores. Put the columns of {sheet.name} in it too.")
    return table or read_corpus(sources, reading, sheet)


def find_scores(sources: tuple[Source, ...], reading: Reading) -> Table | None:
    """The input as a table of scores, if it is one. Naming a text column says that it is not."""
    files = unpack(sources) if len(sources) == 1 and not reading.text_columns else []
    if len(files) != 1 or files[0].suffix not in (*TABLE_SUFFIXES, ".txt", ""):
        return None
    try:
        table = read_table(files[0], reading)
    except InputError:
        return None  # the reader of transcripts says what is wrong
    frame = table.frame
    if len({names.recognise(name) for name in frame} & {*names.MEASURES}) >= _FEWEST_SCORE_COLUMNS:
        return table
    if columns.words_per_cell(frame[columns.text_column(frame)]) > _WORDS_IN_A_LABEL:
        return None
    numeric = sum(columns.numbers(frame[name]) is not None for name in frame)
    return table if numeric >= _FEWEST_SCORE_COLUMNS else None


def numeric_columns(frame: pd.DataFrame, where: str) -> pd.DataFrame:
    """The columns of numbers, those that LexDash knows first and under its own names."""
    found = {}
    for name, cells in frame.items():
        key = names.recognise(name)
        # A column called "length" or "words" need not be a count.
        if key in names.MEASURES or (key and pd.to_numeric(cells, errors="coerce").count()):
            found[name] = as_numbers(cells, where)
        elif (numbers := _parse(cells)) is not None:
            found[name] = numbers
    numeric = pd.DataFrame(found, index=frame.index).dropna(axis=1, how="all")
    present = {names.recognise(name) for name in numeric}
    known = {names.find(numeric, k): k for k in (*names.COUNTS, *names.MEASURES) if k in present}
    others = [name for name in numeric if name not in known]
    return numeric[[*known, *others]].rename(columns=known)


def as_numbers(cells: pd.Series, where: str = "the scores") -> Floats:
    """Blanks are NaN. Any other cell that is no number is an error, not a row silently lost."""
    if (numbers := _parse(cells)) is not None:
        return numbers
    filled = cells[columns.labels(cells).notna()]
    if filled.empty:
        return np.full(len(cells), np.nan)
    # Halving finds the first bad cell without parsing each one on its own.
    while len(filled) > 1:
        half = filled.iloc[: len(filled) // 2]
        filled = half if _parse(half) is None else filled.iloc[len(half) :]
    raise InputError(
        f"Row {filled.index[0]} of {where} has {quoted(filled.iloc[0])} in column "
        f"{quoted(cells.name)}, which is not a number. Correct it, or leave the cell empty."
    )


def _parse(cells: pd.Series) -> Floats | None:
    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(dtype=float, na_value=np.nan)
        return np.where(np.isfinite(values), values, np.nan)
    if names.recognise(cells.name) in names.SKEWED:
        # MTLD and D are never written with thousands, so 25,123 has three decimals.
        cells = cells.replace(r"^(\d+),(\d{3})$", r"\1.\2", regex=True)
    numbers = columns.numbers(cells)
    return None if numbers is None else numbers.to_numpy()
