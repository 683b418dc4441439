"""A table that already holds counts: a row per response and a column per word."""

from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from lexdash.ecology.matrix import WordMatrix
from lexdash.ecology.responses import Responses
from lexdash.errors import InputError
from lexdash.files import Table, columns, metadata
from lexdash.phrasing import quoted

_FEWEST_WORDS = 4
_SAMPLE_ROWS = 100
_MOST_LEADING_COLUMNS = 20
_LARGEST_COUNT = 1e12


def is_matrix(table: Table) -> bool:
    """Whether the table is mostly columns of numbers, a good many of them 0, with no prose."""
    sample = table.frame.head(_SAMPLE_ROWS)
    values = _numbers(sample)
    is_count = np.isnan(values).mean(axis=0) < 0.5
    if is_count.sum() < max(_FEWEST_WORDS, 0.6 * len(is_count)):
        return False
    has_prose = any(
        columns.words_per_cell(sample[name]) >= 2.5 for name in sample.columns[~is_count]
    )
    return not has_prose and bool((values[:, is_count] == 0).mean() > 0.1)


def read_matrix(table: Table, sheets: list[Table], id_column: str | None) -> Responses:
    """Columns of text, and leading columns of ids, are metadata. A blank count is 0."""
    frame, name = table.frame, PurePosixPath(table.name).name
    values = _numbers(frame)
    is_word = np.isnan(values).mean(axis=0) < 0.5
    leading = np.flatnonzero(~is_word[: min(_MOST_LEADING_COLUMNS, len(is_word) // 2)])
    is_word[: leading.max(initial=0)] = False
    for at in np.flatnonzero(is_word).tolist():
        if not _holds_ids(frame.iloc[:, [at]], values[:, at]):
            break
        is_word[at] = False
    if id_column:
        id_column = columns.find(frame, id_column, name)
        is_word &= frame.columns != id_column
    if not is_word.any():
        raise InputError(f"{name} has no columns of counts, so it is not a word matrix.")
    if len(faults := np.argwhere(~((values >= 0) & (values < _LARGEST_COUNT)) & is_word)):
        row, column = faults[0]
        raise InputError(
            f"{name}, row {frame.index[row]}, column {quoted(frame.columns[column])}: "
            f"{quoted(frame.iat[row, column])} is not a count. Use a number from 0 up."
        )

    about = frame.loc[:, ~is_word]
    id_column = id_column or columns.id_column(about)
    if not id_column and not is_word[0] and about.iloc[:, 0].is_unique:
        id_column = about.columns[0]
    names = about[id_column] if id_column else pd.Series(range(1, len(frame) + 1)).astype("str")
    about = about.set_axis(columns.distinct(names))
    origin, notes = f"the word matrix {name}", list(table.notes)
    for sheet in sheets:
        about, unmatched = metadata.join(about, pd.Series(list(names), dtype=object), sheet)
        origin += f", with metadata from {PurePosixPath(sheet.name).name}"
        notes += unmatched
    counts = WordMatrix.of(pd.DataFrame(values[:, is_word], columns=frame.columns[is_word]))
    return Responses.from_matrix(counts, about, origin=origin, tables=(table,), notes=tuple(notes))


def _holds_ids(column: pd.DataFrame, values: np.ndarray) -> bool:
    """ "No" and "name" are words too, but a word is missing from some responses."""
    all_differ = len(values) > 8 and len(np.unique(values)) == len(values)
    is_named = columns.id_column(column) is not None or column.columns[0] == "Column 1"
    return bool(
        all_differ
        or (is_named and (values > 0).all())
        or (is_named and len(set(values)) == len(values))
    )


def _numbers(frame: pd.DataFrame) -> np.ndarray:
    """Missing where a cell is no number. A matrix has few distinct cells, each parsed once."""
    codes, cells = pd.factorize(frame.to_numpy().ravel())
    text = pd.Series(cells, dtype=object).replace("", "0").str.replace(",", ".")
    return np.asarray(pd.to_numeric(text, errors="coerce"), float)[codes].reshape(frame.shape)
