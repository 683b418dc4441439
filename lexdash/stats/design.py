"""Which rows belong to which group and person, and how their labels may be shuffled.

Shuffling rows freely treats one person's several answers as several people, and then rejects a
true null far too often. Here people with the same number of rows swap their sets of labels, and
each set is shuffled within its person. If no one's label varies, any two people may swap.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Flags, Floats, Ints
from lexdash.errors import InputError
from lexdash.progress import track

_LABELS_PER_BLOCK = 2_000_000


@dataclass(frozen=True, eq=False)
class Design:
    rows: Ints
    """The positions, among the rows given, of those that have a group."""
    group: Ints
    """For each of those rows, its group's place in `names`."""
    person: Ints
    names: list[Any]

    @classmethod
    def of(cls, groups: Iterable[Any], subjects: Iterable[Any] | None = None) -> "Design":
        """Rows with no group are left out. A row with no subject is a person of its own."""
        group, names = pd.factorize(pd.Series(list(groups), dtype=object).replace("", None))
        person = np.arange(len(group)) if subjects is None else number_people(subjects)
        if len(person) != len(group):
            raise InputError(f"There are {len(group)} group labels but {len(person)} subjects.")
        return cls(np.arange(len(group)), group, person, list(names)).where(group >= 0)

    def where(self, keep: Flags) -> "Design":
        """The design of some of its rows."""
        present, group = np.unique(self.group[keep], return_inverse=True)
        person = np.unique(self.person[keep], return_inverse=True)[1]
        return Design(self.rows[keep], group, person, [self.names[i] for i in present])

    def pair(self, first: int, second: int) -> "Design":
        return self.where((self.group == first) | (self.group == second))

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.group, minlength=len(self.names))

    @cached_property
    def people(self) -> int:
        return int(self.person.max(initial=-1)) + 1

    @cached_property
    def people_in_group(self) -> Ints:
        memberships = np.unique(self.group * self.people + self.person)
        return np.bincount(memberships // max(self.people, 1), minlength=len(self.names))

    @property
    def has_repeats(self) -> bool:
        return self.people < len(self.rows)

    @property
    def labels_vary_within_people(self) -> bool:
        return bool(self.people_in_group.sum() > self.people)

    def shuffles(self, count: int, seed: int = 0) -> Iterator[Ints]:
        """`count` shuffled copies of `group`, a block of them at a time, one to a row."""
        random = np.random.default_rng(seed)
        per_block = max(1, _LABELS_PER_BLOCK // max(len(self.rows), 1))
        for start in track(range(0, count, per_block), "Shuffling labels"):
            yield self._shuffle(min(per_block, count - start), random)

    @cached_property
    def smallest_p(self) -> float:
        """The least p that this design can give: one over the distinct ways to split it."""
        if self.labels_vary_within_people:
            log_ways = 0.0
            for rows in self._rows_by_person:
                label_sets = Counter(map(tuple, np.sort(self.group[rows], axis=1).tolist()))
                log_ways += _log_arrangements(label_sets.values())
                for labels, people in label_sets.items():
                    log_ways += people * _log_arrangements(Counter(labels).values())
        else:
            log_ways = _log_arrangements(self.people_in_group.tolist())
        # Groups of one size can trade names without changing any statistic.
        renamings = sum(math.lgamma(n + 1) for n in Counter(self.people_in_group.tolist()).values())
        return min(1.0, math.exp(renamings - log_ways))

    def _shuffle(self, count: int, random: np.random.Generator) -> Ints:
        if not self.labels_vary_within_people:
            label_of_person = np.empty(self.people, dtype=np.int64)
            label_of_person[self.person] = self.group
            return random.permuted(np.tile(label_of_person, (count, 1)), axis=1)[:, self.person]
        shuffled = np.empty((count, len(self.rows)), dtype=np.int64)
        for rows in self._rows_by_person:
            donors = random.permuted(np.tile(np.arange(len(rows)), (count, 1)), axis=1)
            shuffled[:, rows] = random.permuted(self.group[rows][donors], axis=2)
        return shuffled

    @cached_property
    def _rows_by_person(self) -> list[Ints]:
        """For each number k of rows that people have, a people × k table of their rows."""
        by_person = np.argsort(self.person, kind="stable")
        rows_of_owner = np.bincount(self.person)[self.person[by_person]]
        return [by_person[rows_of_owner == k].reshape(-1, k) for k in np.unique(rows_of_owner)]


def number_people(subjects: Iterable[Any]) -> Ints:
    """A number for each person. A row with none is a person of its own."""
    known, _ = pd.factorize(pd.Series(list(subjects), dtype=object).replace("", None))
    return np.where(known < 0, len(known) + np.arange(len(known)), known)


def permutation_p(observed: float, shuffled: ArrayLike) -> float:
    """The share of arrangements, the observed one included, whose statistic is as large."""
    # Arrangements that tie in exact arithmetic must tie here too.
    as_large = np.asarray(shuffled) >= observed - 1e-9 * abs(observed)
    return (int(as_large.sum()) + 1) / (as_large.size + 1)


def holm(p_values: ArrayLike) -> Floats:
    """Holm's correction for several tests. Missing p-values stay missing and do not count."""
    p = np.asarray(p_values, dtype=float)
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def _log_arrangements(counts: Iterable[int]) -> float:
    counts = list(counts)
    return math.lgamma(sum(counts) + 1) - sum(math.lgamma(count + 1) for count in counts)
