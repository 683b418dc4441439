"""What a cell says: right, wrong, nothing, a number or a score."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from lexdash.arrays import Flags, Floats
from lexdash.files import columns

RIGHT, WRONG, BLANK, OTHER = 1, 0, -1, -2
Marks = NDArray[np.int8]

NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d\d?)?"
OUT_OF = r"\s*(?:/|(?:out )?of)\s*"

_RIGHT = (
    "1 true t yes y correct right known + ✓ ✔ ☑ ✅ ○ 〇 wahr ja vrai oui verdadero sí истина да"
)
_WRONG = "0 false f no n incorrect wrong unknown x ✗ ✘ × ❌ falsch nein faux non falso ложь нет"
_MARKS = dict.fromkeys(_RIGHT.split(), RIGHT) | dict.fromkeys(_WRONG.split(), WRONG)
_SCORE = re.compile(rf"({NUMBER}|--)(?:{OUT_OF}({NUMBER}))?")
_INVISIBLE = dict.fromkeys([0x200B, 0xFE0F, 0xFEFF])


@dataclass(frozen=True, eq=False)
class Cells:
    """A grid of text as codes for its distinct values, so that each value is read only once."""

    codes: NDArray[np.integer[Any]]
    values: list[str]

    @classmethod
    def of(cls, grid: pd.DataFrame | pd.Series | np.ndarray) -> "Cells":
        cells = np.asarray(grid, dtype=object)
        order: Literal["C", "F"] = "F" if cells.flags.f_contiguous else "C"  # spares a copy
        codes, values = pd.factorize(cells.ravel(order), size_hint=len(cells))
        codes = codes.astype(np.min_scalar_type(len(values)))
        return cls(codes.reshape(cells.shape, order=order), list(values))

    def __getitem__(self, where: Any) -> "Cells":
        return Cells(self.codes[where], self.values)

    def text(self, row: int, column: int) -> str:
        return self.values[int(self.codes[row, column])]

    def map(self, read: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        table = np.zeros(len(self.values), dtype)
        table[self.used] = [read(self.values[code]) for code in np.flatnonzero(self.used)]
        return np.asarray(table[self.codes])

    @cached_property
    def used(self) -> Flags:
        """Which of the values occur in these cells."""
        used = np.zeros(len(self.values), bool)
        used[self.codes] = True
        return used

    @cached_property
    def blank(self) -> Flags:
        missing = columns.labels(pd.Series(self.values, dtype=object)).isna()
        return np.asarray(missing.to_numpy()[self.codes])

    @cached_property
    def marks(self) -> Marks:
        marks = self.map(mark, np.int8)
        marks[self.blank] = BLANK
        return marks

    def numbers(self) -> Floats:
        """The 24 of "24" or "24 / 30". Missing where there is none."""
        return self.map(number, float)

    def maxima(self) -> Floats:
        """The 30 of "24 / 30"."""
        return self.map(lambda cell: _score_part(cell, 2), float)


def plain(cell: str) -> str:
    """The form in which answers are compared: "B " is "b", and "2,0" is "2"."""
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(_INVISIBLE).casefold().split())
    return f"{float(text.replace(',', '.')):.15g}" if re.fullmatch(NUMBER, text) else text


def mark(cell: str) -> int:
    return _MARKS.get(plain(cell), OTHER)


def number(cell: str) -> float:
    return _score_part(cell, 1)


def _score_part(cell: str, group: int) -> float:
    found = _SCORE.fullmatch(plain(cell))
    return (
        float(found[group].replace(",", "."))
        if found and found[group] not in (None, "--")
        else np.nan
    )
