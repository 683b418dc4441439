"""What tests of other lengths would have given, for one band of one test."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.memo import Memo
from lexdash.phrasing import listed, quoted
from lexdash.vocabulary import items, simulation
from lexdash.vocabulary.forms import Form
from lexdash.vocabulary.pool import Pool, exact_curve
from lexdash.vocabulary.scores import band_sizes
from lexdash.vocabulary.simulation import Simulation

PAPER_LENGTHS = (5, 10, 20, 30, 40, 50, 60, 100, 200)
_POINTS_ON_A_CURVE = 80


@dataclass(frozen=True, eq=False)
class Study:
    form: Form
    band_name: str
    pool: Pool
    lengths: tuple[int, ...]
    draws: int
    seed: int
    level: float
    memo: Memo = field(repr=False)

    @cached_property
    def exact(self) -> pd.DataFrame:
        """The columns of `error_curve`."""
        return self.memo(exact_curve, self.pool, self.lengths)

    @cached_property
    def smooth(self) -> pd.DataFrame:
        """The exact curve at enough lengths to be drawn as a line."""
        between = np.geomspace(self.lengths[0], self.lengths[-1], _POINTS_ON_A_CURVE).round()
        return self.memo(exact_curve, self.pool, (*self.lengths, *between.astype(int).tolist()))

    @cached_property
    def simulated(self) -> Simulation:
        return self.memo(simulation.run, self.pool, self.lengths, self.draws, self.seed, self.level)

    def within(self, margin: float) -> pd.Series:
        """By length, the share of tests whose estimate is within ±`margin`, a share of the band."""
        return self.memo(_within, self.pool, self.lengths, margin)

    def length_needed(self, margin: float) -> int:
        return self.memo(Pool.length_needed, self.pool, margin, self.level)

    @cached_property
    def reliability(self) -> pd.Series:
        kr20 = self.memo(items.reliability, self.pool.right).kr20
        return pd.Series(items.reliability_at(self.lengths, kr20, self.pool.items), self.lengths)


def band_position(form: Form, name: str | None) -> int:
    if name is None or len(form.bands) == 1:
        return 0
    folded = [band.casefold() for band in form.bands]
    if name.casefold() not in folded:
        choices = listed(map(quoted, form.bands), last="or")
        raise InputError(f"{form.name} has no band {quoted(name)}. Choose {choices}.")
    return folded.index(name.casefold())


def pool_of(form: Form, band: int | tuple[int, ...] | None, position: int) -> Pool:
    if not form.marked.has_items:
        is_unmarked = form.marked.sheet.kind == "choices" or form.marked.sheet.program
        raise InputError(
            f"{form.name} gives only totals. Drawing other tests takes each learner's mark on each "
            f"item: give {'the key' if is_unmarked else 'a file with a column for each item'}."
        )
    if not form.is_shared:
        raise InputError(
            f"In {form.name}, learners were asked different items. Drawing other tests takes "
            "everybody's answer to every item: count blanks as wrong, or use a test that all sat."
        )
    sizes = band_sizes(form, band)
    return Pool(form.right(position), sizes[position] if sizes else None)


def _within(pool: Pool, lengths: tuple[int, ...], margin: float) -> pd.Series:
    return pd.Series([pool.chance_within(length, margin) for length in lengths], lengths)
