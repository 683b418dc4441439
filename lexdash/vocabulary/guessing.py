"""The correction for guessing: of the words not known, a share g is got right by luck.

So the share known is (p − g) / (1 − g), or 1 − (share wrong) / (1 − g).
"""

import numpy as np

from lexdash.arrays import Flags, Floats
from lexdash.vocabulary import checks
from lexdash.vocabulary.intervals import Shares
from lexdash.vocabulary.sampling import ROUNDING


def blind(options: int) -> Shares:
    """The luck of a blind guess among `options`, which is known exactly."""
    luck = np.asarray(1 / checks.whole(options, "The number of options", 2, 100))
    return Shares(luck, luck, luck)


def corrected(right: Shares, luck: Shares) -> tuple[Shares, Flags]:
    """The shares known, and who scored too far below luck to have been guessing.

    For those the corrected interval would shrink to the point 0, so they keep their upper limit.
    Where luck is certain (every pseudoword claimed), the result is missing.
    """
    wrong, unlucky = 1 - right.estimate, np.where(luck.estimate < 1, 1 - luck.estimate, np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        least_unknown = _lowest_ratio(wrong, 1 - right.high, unlucky, 1 - luck.low)
        most_unknown = 1 / _lowest_ratio(unlucky, 1 - luck.high, wrong, 1 - right.low)
    below_luck = least_unknown > 1 - ROUNDING
    known = Shares(
        np.clip(1 - wrong / unlucky, 0, 1),
        np.clip(1 - most_unknown, 0, 1),
        np.where(below_luck, right.high, np.minimum(1 - least_unknown, 1)),
    )
    return known, below_luck


def _lowest_ratio(top: Floats, top_low: Floats, bottom: Floats, bottom_high: Floats) -> Floats:
    """The r at which top − r·bottom is as far from 0 as the two errors, added in quadrature.

    If one of the two has no error, this is just top_low / bottom_high.
    """
    top_error, bottom_error = top - top_low, bottom_high - bottom
    constant = top**2 - top_error**2
    root = np.sqrt((bottom * top_error) ** 2 + constant * bottom_error**2)
    ratio = constant / (top * bottom + root)
    return np.where((constant == 0) & ~np.isnan(bottom), 0, ratio)
