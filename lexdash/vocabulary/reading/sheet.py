"""A test's results as a file holds them, before they are marked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.files import Table
from lexdash.phrasing import quoted
from lexdash.vocabulary.reading.cells import Cells

Kind = Literal["marks", "choices", "numbers", "totals"]
"""Right or wrong; answers that need a key; ratings, codes or totals; totals for certain."""


@dataclass(frozen=True)
class Layout:
    """The user's overrides of what the columns are taken for."""

    learner: str | None = None
    not_items: tuple[str, ...] = ()
    also_items: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    name: str
    learners: list[str]
    items: list[str]
    cells: Cells
    """Learners × items."""
    kind: Kind
    program: str = ""
    """The quiz program that wrote the file, where that shows."""
    facts: Mapping[str, list[str]] = field(default_factory=dict)
    """What the file says of each item, such as its "key", "band" or "type"."""
    totals: Cells | None = None
    """The file's own total for each learner, as one column."""
    totals_title: str = ""
    out_of: Floats | None = None
    """Each learner's number of items, if a column gives it."""
    blanks_unasked: bool = False
    """Whether the layout shows that learners were given different items."""
    other_columns: tuple[str, ...] = ()
    table: Table | None = None
    notes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()

    def quote_first(self, among: np.ndarray) -> str:
        """The first of some cells, and where it is."""
        row, column = map(int, np.unravel_index(among.argmax(), among.shape))
        place = f" under {quoted(self.items[column])}" if len(self.items) > 1 else ""
        return f"{quoted(self.learners[row])} has {quoted(self.cells.text(row, column))}{place}"

    def preview(self, rows: int, columns: int) -> pd.DataFrame:
        text = self.cells[:rows, :columns].map(str, object)
        return pd.DataFrame(text, self.learners[:rows], self.items[:columns])
