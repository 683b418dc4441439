"""The band from which shorter and longer tests are drawn, as far as the answers show it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, erf

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Flags, Floats
from lexdash.errors import InputError
from lexdash.vocabulary import checks, planning, sampling
from lexdash.vocabulary.sampling import Integers

_STEADY_RUN = 5


@dataclass(frozen=True, eq=False)
class Pool:
    """Answers to m items that stand for a band of N words.

    If the items are the whole band, tests are drawn from them and the results are exact. If not,
    the results are a projection: each item is copied until the pool is as large as the band, and
    errors are stretched to make up for a sample's being less varied than its band.
    """

    right: Flags
    """Learners × items."""
    band: int | None
    """None for a band of unknown size, taken to be very large. Errors are then shares."""

    def __post_init__(self) -> None:
        if self.band is not None:
            checks.band(self.band, self.items)
        if self.is_projection and self.items < 2:
            raise InputError("One item cannot show how other tests would do. That takes two.")

    @classmethod
    def of(cls, answers: ArrayLike | pd.DataFrame, band: int | None) -> "Pool":
        """With no `band`, the items are the whole band."""
        right = checks.answers(answers)
        return cls(right, right.shape[1] if band is None else checks.band(band))

    @property
    def items(self) -> int:
        return len(self.right.T)

    @property
    def is_projection(self) -> bool:
        return self.band != self.items

    @property
    def longest_test(self) -> int:
        return self.band or checks.LARGEST_BAND

    @property
    def copies(self) -> int:
        return ceil(self.longest_test / self.items)

    @property
    def size(self) -> int:
        return self.copies * self.items

    @property
    def unit(self) -> int:
        """What a share is multiplied by before it is reported."""
        return self.band or 1

    @cached_property
    def correct(self) -> Integers:
        return np.asarray(np.count_nonzero(self.right, axis=1))

    @cached_property
    def shares(self) -> Floats:
        return self.correct / self.items

    @cached_property
    def known(self) -> Integers:
        """How many of the pool's words each learner knows."""
        return self.correct * self.copies

    def stretch(self, length: int) -> float:
        """What turns an error in the pool into one in the band: 1 if the items are the band.

        It makes the variance p(1 − p) · m/(m − 1) · (1 − n/N) / n, which is unbiased.
        """
        if not self.is_projection or length == self.size:
            return 1.0
        in_band = self.items / (self.items - 1) * (1 - length / (self.band or np.inf))
        in_pool = (self.size - length) / (self.size - 1)
        return float(np.sqrt(in_band / in_pool))

    def estimates(self, scores: ArrayLike, length: int, share: ArrayLike) -> Floats:
        """What scores on tests of this length say of a learner who knows `share` of the pool."""
        error = np.asarray(scores) / length - np.asarray(share)
        return np.asarray(self.unit * (np.asarray(share) + self.stretch(length) * error))

    def chance_within(self, length: int, margin: float) -> float:
        """The share of all learners' tests that come within ±`margin`, a share of the band."""
        known, learners = np.unique(self.known, return_counts=True)
        if self.is_projection:
            # A pilot's scores lie on a grid that true vocabularies do not, and would put many
            # tests right on the margin's edge. The normal curve averages over the grid.
            sd = self.stretch(length) * sampling.sd(known, length, self.size)
            within = np.vectorize(erf)(margin / np.maximum(np.sqrt(2) * sd, sampling.ROUNDING))
        else:
            within = planning.chance_within(known, length, margin * self.size, self.size)
        return float(np.average(within, weights=learners))

    def length_needed(self, margin: float, level: float) -> int:
        """About how many items bring `level` of these learners' tests within ±`margin`."""
        lengths = range(1, self.longest_test + 1)

        def is_enough(length: int) -> bool:
            # One lucky length does not count: those just above it must do as well.
            run = lengths[length - 1 : length - 1 + _STEADY_RUN]
            return all(self.chance_within(n, margin) >= level for n in run)

        return lengths[bisect_left(lengths, True, hi=len(lengths) - 1, key=is_enough)]


def error_curve(
    answers: ArrayLike | pd.DataFrame, lengths: Iterable[int], band: int | None = None
) -> pd.DataFrame:
    """How far off tests of each length are for these learners, exactly. Indexed by length.

    `answers` is learners × items, 0 or 1. With no `band` the items are the whole band; with a
    larger one the curve is a projection. `mean_abs_error_pct` is Figure 5 of Gyllstad et al.
    (2021). It leaves out learners with nothing right, who are counted in `learners_at_zero`.
    """
    return exact_curve(Pool.of(answers, band), tuple(lengths))


def exact_curve(pool: Pool, lengths: tuple[int, ...]) -> pd.DataFrame:
    items = np.array(checks.lengths(lengths, pool.longest_test))
    stretch = np.array([pool.stretch(length) for length in items])
    known = pool.known[:, None]
    errors = stretch * sampling.mean_abs_error(known, items, pool.size)
    sds = stretch * sampling.sd(known, items, pool.size)
    # A pilot estimates each learner's variance without bias, but not its root.
    mean_sd = np.sqrt((sds**2).mean(axis=0)) if pool.is_projection else sds.mean(axis=0)
    scored = pool.correct > 0
    relative = errors[scored] / pool.shares[scored, None]
    # One form for everybody: its words are easy or hard for the whole class at once.
    item_variance = pool.right.mean(axis=0).var(ddof=1) if pool.items > 1 else 0.0
    class_sd = np.sqrt(item_variance / items * (1 - items / (pool.band or np.inf)))
    return pd.DataFrame(
        {
            "mean_abs_error_words": pool.unit * errors.mean(axis=0),
            "mean_abs_error_pct": 100 * relative.mean(axis=0) if scored.any() else np.nan,
            "mean_sd_words": pool.unit * mean_sd,
            "mean_sd_pct_of_mean": 100 * mean_sd / (pool.shares.mean() or np.nan),
            "class_mean_sd_shared_form": pool.unit * class_sd,
            "learners_at_zero": np.count_nonzero(~scored),
            "projection": pool.is_projection,
        },
        pd.Index(items, name="items"),
    )
