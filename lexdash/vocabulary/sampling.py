"""The score on a test drawn from a band, for a learner whose vocabulary is known.

No word is drawn twice, so the score is hypergeometric. Arguments broadcast against each other.
"""

from functools import lru_cache
from math import lgamma
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexdash.arrays import Floats

Integers = NDArray[np.integer[Any]]

ROUNDING = 1e-10
"""Chances closer than this are equal, so that an exact tie is not settled by rounding error."""


class Spread(NamedTuple):
    """How far the estimates of one learner scatter, in words."""

    mean_abs_error: Floats
    sd: Floats
    low: Floats
    high: Floats


def z_score(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def chance(correct: ArrayLike, known: ArrayLike, items: ArrayLike, band: int) -> Floats:
    """P(X = correct) = C(known, correct) C(band − known, items − correct) / C(band, items)."""
    correct, known, items = map(np.asarray, (correct, known, items))
    log_factorial = _log_factorials(band)

    def log_choose(total: Any, chosen: Any) -> Any:
        return log_factorial[total] - log_factorial[chosen] - log_factorial[total - chosen]

    ways = log_choose(known, correct) + log_choose(band - known, items - correct)
    return np.asarray(np.exp(ways - log_choose(band, items)))


def chances(known: ArrayLike, items: int, band: int) -> Floats:
    """The chance of each score from 0 to `items`, along a new last axis."""
    return chance(np.arange(items + 1), np.asarray(known)[..., None], items, band)


def chance_of_at_least(cut: ArrayLike, known: ArrayLike, items: int, band: int) -> Floats:
    passing = np.arange(items + 1) >= np.asarray(cut)[..., None]
    return np.asarray(np.minimum((chances(known, items, band) * passing).sum(axis=-1), 1))


def mean_abs_error(known: ArrayLike, items: ArrayLike, band: int) -> Floats:
    """E|X/n − K/N|, as a share of the band.

    The sum over scores telescopes to one term, at the first score above the expected one.
    """
    known, items = np.asarray(known), np.asarray(items)
    above = known * items // band + 1
    wrong_left = np.maximum(band - known - items + above, 0)
    return np.asarray(2 * above * wrong_left / (band * items) * chance(above, known, items, band))


def sd(known: ArrayLike, items: ArrayLike, band: int) -> Floats:
    """The SD of X/n."""
    share, items = np.asarray(known) / band, np.asarray(items)
    return np.asarray(np.sqrt(share * (1 - share) / items * (band - items) / max(band - 1, 1)))


def central_scores(frequencies: Floats, level: float) -> tuple[Integers, Integers]:
    """The smallest scores whose cumulative share reaches each end of the central `level`."""
    cumulative, tail = frequencies.cumsum(axis=-1) + ROUNDING, (1 - level) / 2
    return (cumulative < tail).sum(axis=-1), (cumulative < 1 - tail).sum(axis=-1)


def spread(known: ArrayLike, items: int, band: int = 1000, level: float = 0.95) -> Spread:
    """The exact error of tests of `items` words, for a learner who knows `known` of the band."""
    low, high = central_scores(chances(known, items, band), level)
    return Spread(
        band * mean_abs_error(known, items, band),
        band * sd(known, items, band),
        np.asarray(band * low / items),
        np.asarray(band * high / items),
    )


@lru_cache(4)
def _log_factorials(band: int) -> Floats:
    """log k! for k from −band − 1 to band + 1, the negative ones counted from the end.

    Those are infinite, as Γ is there, which gives every impossible score a chance of 0.
    """
    return np.concatenate([[lgamma(k + 1) for k in range(band + 2)], np.full(band + 1, np.inf)])
