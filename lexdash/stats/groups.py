"""Whether groups differ in one number: the test, the means and each pair's effect size."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Floats, Ints
from lexdash.errors import InputError
from lexdash.stats.design import Design, holm, permutation_p

MOST_GROUPS = 30


@dataclass(frozen=True, eq=False)
class Comparison:
    """One-way ANOVA with Tukey's pairs or, where people repeat, the same F by permutation."""

    values: Floats
    """Of all the rows given; `design.rows` are those with both a value and a group."""
    design: Design
    permutations: int = 999
    seed: int = 0

    @classmethod
    def of(
        cls, values: ArrayLike, design: Design, permutations: int = 999, seed: int = 0
    ) -> "Comparison":
        numbers = np.asarray(values, dtype=float)
        if len(design.names) > MOST_GROUPS:
            raise InputError(
                f"That column has {len(design.names):,} different values, and at most "
                f"{MOST_GROUPS} groups can be compared. Choose a column that sorts the rows into "
                "a few groups."
            )
        return cls(numbers, design.where(np.isfinite(numbers[design.rows])), permutations, seed)

    @cached_property
    def untestable(self) -> str:
        """Why there is no p, or ""."""
        if len(self.design.names) < 2:
            return "fewer than two groups have a value"
        if self.design.people_in_group.max() < 2:
            return "no group has more than one person"
        return (
            ""
            if np.ptp(self._values) > 1e-12 * np.abs(self._values).max()
            else "all values are equal"
        )

    @cached_property
    def eta_squared(self) -> float:
        """The share of the variance that lies between the groups."""
        if self.untestable:
            return math.nan
        between = _between_squares(self._values, self.design.group[None], len(self.design.names))
        return min(1.0, float(between[0] / (self._values.var() * len(self._values))))

    @property
    def degrees_of_freedom(self) -> tuple[int, int]:
        return len(self.design.names) - 1, len(self._values) - len(self.design.names)

    @cached_property
    def f(self) -> float:
        between, within = self.degrees_of_freedom
        unexplained = max(1 - self.eta_squared, np.finfo(float).eps)
        return math.nan if self.untestable else self.eta_squared / unexplained * within / between

    @cached_property
    def p(self) -> float:
        from scipy.special import fdtrc

        if self.untestable:
            return math.nan
        if not self.design.has_repeats:
            return float(fdtrc(*self.degrees_of_freedom, self.f))
        # The total sum of squares is fixed, so this orders the arrangements as F does.
        values, groups = self._values, len(self.design.names)
        blocks = self.design.shuffles(self.permutations, self.seed)
        shuffled = np.concatenate([_between_squares(values, block, groups) for block in blocks])
        return permutation_p(_between_squares(values, self.design.group[None], groups)[0], shuffled)

    @cached_property
    def groups(self) -> pd.DataFrame:
        """By group: `rows`, `people`, `mean`, its 95% interval `low` to `high`, and `sd`."""
        design = self.design
        table = []
        for group in range(len(design.names)):
            inside = design.group == group
            values, people = self._values[inside], design.people_in_group[group]
            n, total, _ = _without_each_person(values, design.person[inside])
            margin = _margin(total / n, people - 1) if people > 1 else math.nan
            mean, sd = values.mean(), values.std(ddof=1) if len(values) > 1 else math.nan
            table.append((len(values), people, mean, mean - margin, mean + margin, sd))
        columns = ["rows", "people", "mean", "low", "high", "sd"]
        return pd.DataFrame(table, index=pd.Index(design.names, name="group"), columns=columns)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """For each `first` and `second` group: the `difference` (first − second) and Hedges' `g`,
        each with a 95% interval (`_low`, `_high`), and `p`, corrected for the number of pairs."""
        pairs = list(combinations(range(len(self.design.names)), 2))
        designs = [self.design.pair(*pair) for pair in pairs]
        sizes = [f"{size}{end}" for size in ("difference", "g") for end in ("", "_low", "_high")]
        table = pd.DataFrame(
            [
                (*design.names, *_effect_sizes(self.values[design.rows], design))
                for design in designs
            ],
            columns=["first", "second", *sizes],
        )
        if self.untestable or len(pairs) == 1:
            return table.assign(p=self.p)
        if not self.design.has_repeats:
            return table.assign(p=self._tukey(pairs, table["difference"].to_numpy()))
        tests = [
            Comparison(self.values, design, self.permutations, self.seed) for design in designs
        ]
        return table.assign(p=holm([test.p for test in tests]))

    @cached_property
    def _values(self) -> Floats:
        return self.values[self.design.rows]

    def _tukey(self, pairs: list[tuple[int, int]], differences: Floats) -> Floats:
        from scipy.stats import studentized_range

        freedom = self.degrees_of_freedom[1]
        within = self._values.var() * len(self._values) * max(1 - self.eta_squared, 1e-16) / freedom
        errors = np.sqrt(within / 2 * (1 / self.design.sizes[np.array(pairs)]).sum(axis=1))
        ranges = np.abs(differences) / errors
        return np.asarray(studentized_range.sf(ranges, len(self.design.names), freedom))


def compare_groups(
    values: ArrayLike,
    groups: Iterable[Any],
    subjects: Iterable[Any] | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> Comparison:
    """Rows with no value or no group are left out."""
    return Comparison.of(values, Design.of(groups, subjects), permutations, seed)


def _between_squares(values: Floats, labelings: Ints, groups: int) -> Floats:
    """The between-group sum of squares under each labeling, one to a row."""
    cells = (labelings + groups * np.arange(len(labelings))[:, None]).ravel()
    centred = np.tile(values - values.mean(), len(labelings))
    totals = np.bincount(cells, centred, groups * len(labelings))
    sizes = np.bincount(cells, minlength=len(totals))
    return np.asarray((totals**2 / np.maximum(sizes, 1)).reshape(-1, groups).sum(axis=1))


def _effect_sizes(values: Floats, design: Design) -> list[float]:
    """Two groups' difference and Hedges' g, with intervals from leaving out each person."""
    values = values - values.mean()
    sums = []
    for inside in (design.group == 0, design.group == 1):
        own = values[inside]
        whole = np.array([[len(own)], [own.sum()], [own @ own]])
        sums.append(
            np.hstack([whole, _without_each_person(own, design.person[inside], design.people)])
        )
    (n1, total1, squares1), (n2, total2, squares2) = sums
    with np.errstate(divide="ignore", invalid="ignore"):
        difference = total1 / n1 - total2 / n2
        freedom = n1 + n2 - 2
        pooled = (squares1 - total1**2 / n1 + squares2 - total2**2 / n2) / freedom
        pooled[~(pooled > 1e-12 * values.var())] = np.nan
        g = difference / np.sqrt(pooled) * (1 - 3 / (4 * freedom[0] - 1))
    # The smaller group's degrees of freedom are safe whatever the two groups' spreads.
    fewest = design.people_in_group.min()
    sizes = []
    for estimates in (difference, g):
        margin = _margin(estimates[1:], fewest - 1) if fewest > 1 else math.nan
        sizes += [estimates[0], estimates[0] - margin, estimates[0] + margin]
    return sizes


def _without_each_person(values: Floats, person: Ints, people: int = 0) -> Floats:
    """The count, sum and sum of squares with each person left out in turn, a column for each."""
    if not people:
        person = np.unique(person, return_inverse=True)[1]
    own = np.array([np.bincount(person, values**power, people) for power in (0, 1, 2)])
    return np.asarray(own.sum(axis=1, keepdims=True) - own, dtype=float)


def _margin(replicates: Floats, freedom: int) -> float:
    """Half the width of a 95% jackknife interval."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975) * np.sqrt((len(replicates) - 1) * replicates.var()))
