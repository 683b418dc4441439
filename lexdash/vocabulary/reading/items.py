"""Which columns of a table with a row for each learner are items, and what they hold.

Items are named by their words, so a title such as "age" or "total" proves nothing alone. The
items are the one run of columns whose cells are alike.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from lexdash.arrays import Flags
from lexdash.files import columns
from lexdash.phrasing import listed, quoted
from lexdash.vocabulary.reading import names
from lexdash.vocabulary.reading.cells import OTHER, RIGHT, WRONG, Cells, number, plain
from lexdash.vocabulary.reading.sheet import Kind, Layout

_HIGHEST_RATING = 10
_NEARLY_ALL = 0.9


def kind_of(cells: Cells, titles: Collection[str] = ()) -> Kind:
    """A stray word among marks does not change the kind. Marking reports it."""
    filled, numbers = np.count_nonzero(~cells.blank), np.count_nonzero(_is_number(cells))
    if filled and np.count_nonzero(cells.map(lambda cell: plain(cell) == "x", bool)) == filled:
        return "choices"  # crosses alone could mean right or wrong
    if not (cells.marks == OTHER).any() or (numbers < filled and _are_marks(cells)):
        return "marks"
    if 2 * numbers <= filled:
        return "choices"
    is_totals = cells.codes.shape[1] == 1 or 4 * np.count_nonzero(_is_large(cells)) > filled
    has_maxima = not any(np.isnan(names.maximum_in(title)) for title in titles)
    are_bands = len(set(map(names.band_in, titles)) - {None}) == len(titles)
    return "totals" if is_totals or (len(titles) and (has_maxima or are_bands)) else "numbers"


def find_items(
    name: str, frame: pd.DataFrame, cells: Cells, key: pd.Series | None, layout: Layout
) -> tuple[Flags, list[str]]:
    """Which columns are items, and a note on any that were left out although they might be."""
    titles = frame.columns
    candidates = np.array([not names.is_about_learner(title) for title in titles])
    if key is None:
        candidates[0] &= not _names_the_rows(frame, cells)
        is_item, doubtful = _by_content(titles, cells, candidates)
    else:
        has_key = (key != "").to_numpy()
        sure = has_key & candidates
        is_item = has_key & (_between(sure) | (_fit(cells, sure) & _may_end_the_run(titles)))
        doubtful = (has_key | candidates) & (np.arange(len(titles)) > 0)
    for title in (*layout.not_items, *filter(None, [layout.learner])):
        others = titles != columns.find(frame, title, name)
        is_item, doubtful = is_item & others, doubtful & others
    for title in layout.also_items:
        is_item = is_item | (titles == columns.find(frame, title, name))
    left_out = listed(map(quoted, titles[doubtful & ~is_item]), 5)
    return is_item, [f"Columns not counted as items: {left_out}."] if left_out else []


def _by_content(titles: pd.Index, cells: Cells, candidates: Flags) -> tuple[Flags, Flags]:
    """An odd column inside the run is kept, for marking to report, unless its title explains it."""
    is_empty = cells.blank.all(axis=0)
    compared = candidates & ~is_empty

    def share(among: Flags) -> float:
        return float(among[compared].mean()) if compared.any() else 1.0

    marked = _mostly(cells, (cells.marks == RIGHT) | (cells.marks == WRONG))
    numeric, large = _mostly(cells, _is_number(cells)), _mostly(cells, _is_large(cells))
    # Until a 0 is seen, a 1 may be a rating like the small numbers around it.
    run = _between(marked & compared) | (
        numeric & ~large & (cells.marks[:, compared] != WRONG).all()
    )
    if share(marked) >= 0.5 and _are_marks(cells[:, compared & run]):
        fits = ~is_empty & (cells.marks != OTHER).all(axis=0)
        sure = (compared & marked) | (fits & _may_end_the_run(titles))
        doubtful = candidates | fits
    else:
        alike = numeric & ~large if share(numeric & ~large) >= _NEARLY_ALL else numeric
        sure = compared & (alike | (share(alike) < 0.5))
        fits, doubtful = _fit(cells, sure), candidates
    unanswered = candidates & is_empty & (sure.sum() > 1)
    return sure | unanswered | (_between(sure) & (candidates | fits)), doubtful


def _names_the_rows(frame: pd.DataFrame, cells: Cells) -> bool:
    """Whether the first column, under a title that does not say so, holds the learners' names."""
    if frame.shape[1] == 1 or (cells.marks[:, 0] != OTHER).all():
        return False
    first = cells.codes[:, 0]
    is_serial = frame.iloc[:, 0].tolist() == [str(n + 1) for n in range(max(len(first), 3))]
    is_distinct = len(np.unique(first)) > 0.8 * len(first)
    is_like_the_rest = cells[:, 1:].used[first].mean() >= 0.8
    is_score = _is_number(cells[:, 0]).all() and names.band_in(frame.columns[0])
    return bool(is_serial or (is_distinct and not is_like_the_rest and not is_score))


def _are_marks(cells: Cells) -> bool:
    """Ratings from 1 up can be nearly all 1, so it takes a 0 to excuse a stray cell."""
    strays, filled = np.count_nonzero(cells.marks == OTHER), np.count_nonzero(~cells.blank)
    is_excused = (cells.marks == WRONG).any() and strays <= max((1 - _NEARLY_ALL) * filled, 1)
    return bool(not strays or is_excused)


def _fit(cells: Cells, items: Flags) -> Flags:
    """The columns whose cells mostly occur under the items too."""
    return _mostly(cells, cells[:, items].used[cells.codes] & ~cells.blank)


def _mostly(cells: Cells, flags: Flags) -> Flags:
    filled = np.count_nonzero(~cells.blank, axis=0)
    return np.asarray((2 * np.count_nonzero(flags, axis=0) >= filled) & (filled > 0))


def _may_end_the_run(titles: pd.Index) -> Flags:
    return np.array([not names.is_never_first_or_last_item(title) for title in titles])


def _is_number(cells: Cells) -> Flags:
    return cells.map(lambda cell: not np.isnan(number(cell.removesuffix("%"))), bool)


def _is_large(cells: Cells) -> Flags:
    return cells.map(lambda cell: number(cell) > _HIGHEST_RATING or "/" in cell, bool)


def _between(flags: Flags) -> Flags:
    return np.asarray((np.cumsum(flags) > 0) & (np.cumsum(flags[::-1])[::-1] > 0))
