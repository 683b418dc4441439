"""One person against a small reference group (Crawford & Howell's t test)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

FEWEST_PEOPLE = 5


class Placement(NamedTuple):
    mean: float
    sd: float
    low: float
    high: float
    """From `low` to `high` lie 95% of new people from the group's population."""
    percent_below: float
    """The estimated share of that population with a lower score."""
    p: float


def place(value: float, others: ArrayLike) -> Placement | None:
    """None if the value is missing, or the group is too small or has no spread.

    Unlike a z score, this allows for the group's mean and spread being estimates.
    """
    from scipy.special import stdtr, stdtrit

    group = np.asarray(others, dtype=float)
    if math.isnan(value) or len(group) < FEWEST_PEOPLE or not np.ptp(group):
        return None
    mean, sd, freedom = float(group.mean()), float(group.std(ddof=1)), len(group) - 1
    spread = sd * math.sqrt(1 + 1 / len(group))
    below = float(stdtr(freedom, (value - mean) / spread))
    margin = float(stdtrit(freedom, 0.975)) * spread
    return Placement(mean, sd, mean - margin, mean + margin, 100 * below, 2 * min(below, 1 - below))
