"""Which band each item belongs to, and which items are pseudowords."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexdash.arrays import Flags
from lexdash.errors import InputError
from lexdash.files import Table, columns
from lexdash.phrasing import counted, listed, quoted
from lexdash.vocabulary import checks
from lexdash.vocabulary.marking import Marked
from lexdash.vocabulary.reading import names
from lexdash.vocabulary.reading.cells import plain

BY_NAMES, ONE_BAND = "names", "none"
MOST_BANDS = 100

_PREFIX = re.compile(r"[^\W_]+(?=[\W_])|[^\W\d_]+(?=\d)|.*")


@dataclass(frozen=True)
class Grouping:
    bands: str | int | None = None
    """A number k: every k items are a band. "names": the start of each item's name. "none": one
    band. Other text: that column of the item sheet. By default, whatever the file shows."""
    pseudowords: tuple[str, ...] | None = None
    """The invented words of a yes/no test. By default, the items that the file calls so."""


def find_pseudowords(marked: Marked, grouping: Grouping, sheet: Table | None) -> Flags:
    if grouping.pseudowords is not None:
        items = pd.DataFrame(columns=marked.columns)
        chosen = [columns.find(items, word, marked.sheet.name) for word in grouping.pseudowords]
        found = np.isin(marked.columns, chosen)
    elif types := _fact(marked, sheet, "type", names.item_type):
        found = np.array([names.pseudoword(kind) for kind in types])
    else:
        found = np.array([names.pseudoword_item(item) for item in marked.columns])
    if found.all():
        raise InputError(
            f"Every item of {marked.sheet.name} is a pseudoword, so no word was tested."
        )
    return found


def find_bands(
    marked: Marked, grouping: Grouping, sheet: Table | None, is_word: Flags
) -> list[str] | None:
    """The band of each real word, or None if there is only one."""
    how, items = grouping.bands, np.array(marked.columns, dtype=object)[is_word].tolist()
    labels: list[str] | None
    if how == ONE_BAND:
        return None
    if isinstance(how, int):
        labels = _in_runs(len(items), how, marked.sheet.name)
    elif how == BY_NAMES:
        labels = _named(items) or _prefixes(items, marked)
    else:
        given = _column(marked, sheet, how) if how else _fact(marked, sheet, "band", names.band)
        labels = np.array(given, dtype=object)[is_word].tolist() if given else _named(items)
    if not labels:
        return None
    tidy = columns.labels(pd.Series(labels, dtype=object))
    if tidy.isna().any():
        lacking = [item for item, missing in zip(items, tidy.isna(), strict=True) if missing]
        raise InputError(f"No band is given for {listed(map(quoted, lacking), 5)}.")
    if tidy.nunique() > MOST_BANDS:
        raise InputError(f"That makes {tidy.nunique():,} bands, and the limit is {MOST_BANDS}.")
    return tidy.tolist() if tidy.nunique() > 1 else None


def _in_runs(items: int, run: int, name: str) -> list[str]:
    if items % checks.whole(run, "The number of items in each band", 1):
        raise InputError(
            f"The {counted(items, 'item')} of {name} do not divide into bands of {run}. Check the "
            "number, and that no column is missing or extra."
        )
    return [f"Band {position // run + 1}" for position in range(items)]


def _named(items: list[str]) -> list[str] | None:
    found = [band for item in items if (band := names.band_in(item))]
    return found if len(found) == len(items) else None


def _prefixes(items: list[str], marked: Marked) -> list[str]:
    if not marked.has_items:
        return items
    prefixes = [match[0] if (match := _PREFIX.match(item)) else item for item in items]
    if len(set(prefixes)) > len(items) / 2:
        raise InputError(
            f"The names of the items, such as {quoted(items[0])}, do not show their bands. Start "
            "each with its band, as in 2K_arena, or say how many items each band has."
        )
    return prefixes


def _fact(marked: Marked, sheet: Table | None, fact: str, named: names.Names) -> list[str] | None:
    titles = list(filter(named, sheet.frame.columns)) if sheet else []
    if titles:
        return _column(marked, sheet, titles[0])
    return marked.sheet.facts.get(fact) if marked.has_items else None


def _column(marked: Marked, sheet: Table | None, title: str) -> list[str]:
    """A column of the item sheet, joined to the items by name."""
    if sheet is None:
        if names.band(title) and "band" in marked.sheet.facts:
            return marked.sheet.facts["band"]
        raise InputError(
            f"Bands can come from the column {quoted(title)} only with a sheet about the items. "
            f"Give one, or the number of items in each band, or {quoted(BY_NAMES)}."
        )
    frame = sheet.frame
    items = frame[next(filter(names.item, frame.columns), frame.columns[0])]
    value_of = dict(
        zip(map(plain, items), frame[columns.find(frame, title, sheet.name)], strict=True)
    )
    if lacking := [item for item in marked.columns if plain(item) not in value_of]:
        raise InputError(f"{sheet.name} has no row for {listed(map(quoted, lacking), 5)}.")
    return [value_of[plain(item)] for item in marked.columns]
