"""What a band, a length, a level and a table of answers may be."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Flags
from lexdash.errors import InputError
from lexdash.phrasing import counted, quoted

LARGEST_BAND = 100_000
LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.999


def whole(value: Any, what: str, least: int, most: int | None = None) -> int:
    is_whole = isinstance(value, int | float | np.number) and float(value).is_integer()
    if not is_whole or value < least or (most is not None and value > most):
        span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{what} must be a whole number {span}, and {value} is not.")
    return int(value)


def band(words: int, items: int = 0) -> int:
    words = whole(words, "The number of words in the band", 1, LARGEST_BAND)
    if items > words:
        raise InputError(
            f"The test has more items ({items:,}) than the band has words ({words:,}). "
            "Give the number of words that the items were drawn from."
        )
    return words


def level(value: float) -> float:
    if not LOWEST_LEVEL <= value <= HIGHEST_LEVEL:
        raise InputError(
            f"The confidence level must lie between {LOWEST_LEVEL} and {HIGHEST_LEVEL}, and "
            f"{value:g} does not. For 95%, give 0.95."
        )
    return value


def lengths(values: Iterable[int], words: int) -> list[int]:
    """The test lengths in rising order, each once."""
    found = sorted({whole(value, "A test's length", 1) for value in values})
    if not found:
        raise InputError("Give at least one test length.")
    if found[-1] > words:
        raise InputError(
            f"A test of {found[-1]:,} items is longer than the band, which has "
            f"{counted(words, 'word')}. Choose shorter lengths, or give the number of words that "
            "the items were drawn from."
        )
    return found


def answers(table: ArrayLike | pd.DataFrame) -> Flags:
    """Learners × items, true where right. A missing answer is wrong."""
    try:
        cells = np.atleast_2d(np.asarray(table))
        if cells.dtype.kind not in "biuf":
            cells = np.where(pd.isna(cells), 0, cells).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(
            "The answers must be 0 and 1, in rows of one length. Keep learners' names in the "
            "index, not in a column."
        ) from error
    if cells.ndim != 2 or not cells.size:
        raise InputError("The answers need a row for each learner and a column for each item.")
    if cells.dtype.kind == "b":
        return cells
    right: Flags = cells == 1
    if (stray := ~(right | (cells == 0) | np.isnan(cells))).any():
        row, column = np.unravel_index(stray.argmax(), stray.shape)
        raise InputError(
            f"The answers must be 0 or 1, but learner {row + 1} has "
            f"{quoted(f'{cells[row, column]:g}')} for item {column + 1}. If these are ratings, "
            "cut them at a level first, as in `ratings >= 4`."
        )
    return right
