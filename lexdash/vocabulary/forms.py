"""One test, marked and sorted into bands."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from lexdash.arrays import Flags
from lexdash.errors import InputError
from lexdash.files import Table
from lexdash.phrasing import listed, quoted
from lexdash.vocabulary.bands import Grouping, find_bands, find_pseudowords
from lexdash.vocabulary.marking import Marked
from lexdash.vocabulary.reading import MOST_TESTS, SUFFIXES
from lexdash.vocabulary.sampling import Integers


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    marked: Marked
    bands: list[str]
    """Their names. A test of one band has the one name ""."""
    band_of: Integers
    """For each column, its band's position, or −1 for a pseudoword."""

    @property
    def learners(self) -> list[str]:
        return self.marked.learners

    @cached_property
    def is_word(self) -> Flags:
        return self.band_of >= 0

    @property
    def pseudowords(self) -> list[str]:
        return [self.marked.columns[i] for i in np.flatnonzero(~self.is_word)]

    @cached_property
    def correct(self) -> Integers:
        """Learners × bands."""
        return self._by_band(self.marked.correct)

    @cached_property
    def items(self) -> Integers:
        """Learners × bands."""
        return self._by_band(self.marked.asked)

    @cached_property
    def is_shared(self) -> bool:
        """Whether the answers to single items are known, and everybody was asked them all."""
        return self.marked.has_items and bool(self.marked.asked[:, self.is_word].all())

    def right(self, band: int | None = None) -> Flags:
        """Learners × the words of one band, or of all."""
        wanted = self.is_word if band is None else self.band_of == band
        return np.asarray(self.marked.correct[:, wanted], dtype=bool)

    def _by_band(self, cells: np.ndarray) -> Integers:
        sums = [cells[:, self.band_of == band].sum(axis=1) for band in range(len(self.bands))]
        return np.column_stack(sums)


def make_forms(marked: Marked, grouping: Grouping, item_sheet: Table | None) -> list[Form]:
    """One form, except that columns of totals which are not bands are each a test of their own."""
    is_word = ~find_pseudowords(marked, grouping, item_sheet)
    labels = find_bands(marked, grouping, item_sheet, is_word)
    path = PurePosixPath(marked.sheet.name)
    name = path.stem if path.suffix.lower() in SUFFIXES else marked.sheet.name
    if labels is None and not marked.has_items and is_word.sum() > 1:
        return _one_for_each_column(marked)
    bands = list(dict.fromkeys(labels or [""]))
    band_of = np.full(len(is_word), -1)
    band_of[is_word] = [bands.index(label) for label in labels] if labels else 0
    return [Form(name, marked, bands, band_of)]


def _one_for_each_column(marked: Marked) -> list[Form]:
    if len(marked.columns) > MOST_TESTS:
        raise InputError(
            f"{marked.sheet.name} has {len(marked.columns)} columns of totals "
            f"({listed(map(quoted, marked.columns), 3)}), and at most {MOST_TESTS} tests can be "
            "compared. If they are bands, say that the bands come from the names."
        )
    forms = []
    for column, name in enumerate(marked.columns):
        if (sat := marked.asked[:, column] > 0).any():
            part = replace(
                marked,
                learners=np.array(marked.learners, dtype=object)[sat].tolist(),
                columns=[name],
                correct=marked.correct[sat, column, None],
                asked=marked.asked[sat, column, None],
            )
            forms.append(Form(name, part, [""], np.zeros(1, int)))
    return forms
