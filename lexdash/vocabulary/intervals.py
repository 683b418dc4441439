"""From an observed score to the share of the band that the learner may know."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lexdash.arrays import Floats
from lexdash.errors import InputError
from lexdash.phrasing import listed, quoted
from lexdash.vocabulary import checks, sampling
from lexdash.vocabulary.sampling import ROUNDING, Integers, z_score

Method = Literal["exact", "wilson", "wald"]
METHOD_NAMES: dict[Method, str] = {"exact": "Exact", "wilson": "Wilson", "wald": "Wald"}


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Shares(NamedTuple):
    """Estimates and their limits, from 0 to 1."""

    estimate: Floats
    low: Floats
    high: Floats

    def in_words(self, band: int | None) -> "Shares":
        """Rounded far below one word, so that a limit of 57 words is not 56.99999999999999."""
        return Shares(*(np.round(band * share, 9) for share in self)) if band else self


def shares(
    correct: ArrayLike, items: ArrayLike, band: int | None, level: float, method: Method = "exact"
) -> Shares:
    """Each distinct score is worked out once. Where no item was asked, the result is missing."""
    if method not in _LIMITS:
        raise InputError(
            f"There is no interval {quoted(method)}. Use {listed(_LIMITS, last='or')}."
        )
    correct, items = np.broadcast_arrays(correct, items)
    found = Shares(*(np.full(correct.shape, np.nan) for _ in Shares._fields))
    for length in np.unique(items[items > 0]).tolist():
        alike = items == length
        scores, position = np.unique(correct[alike], return_inverse=True)
        limits = _LIMITS[method](scores, length, band, level)
        for column, values in zip(found, (scores / length, *limits), strict=True):
            column[alike] = values[position]
    return found


def coverage(items: int, band: int = 1000, level: float = 0.95, method: Method = "exact") -> Floats:
    """How often the interval holds the truth, for each true vocabulary from 0 to `band` words."""
    _, low, high = shares(np.arange(items + 1), items, band, level, method).in_words(band)
    known = np.arange(band + 1)
    holds = (low <= known[:, None]) & (known[:, None] <= high)
    return np.asarray((sampling.chances(known, items, band) * holds).sum(axis=1))


def across_bands(
    correct: Integers, items: Integers, bands: tuple[int, ...] | None, level: float
) -> Shares:
    """The share known of all bands together, from learners × bands of scores.

    Adding up the bands' limits would overstate the error, as one band's luck offsets another's.
    Bands of unknown size count as equal and very large.
    """
    count, z = correct.shape[1], z_score(level)
    weight = np.array(bands) / sum(bands) if bands else np.full(count, 1 / count)
    asked = np.where(items > 0, items, np.nan)
    tested = asked / np.array(bands) if bands else np.zeros(count)
    padding = z**2 / (2 * count)
    padded = (correct + padding) / (asked + 2 * padding)
    variance = padded * (1 - padded) / (asked + 2 * padding - 1) * (1 - tested)
    centre, half = padded @ weight, z * np.sqrt(variance @ weight**2)
    share = correct / asked
    estimate = share @ weight
    # The words that were tested are settled, whatever the others hold.
    least, most = (share * tested) @ weight, 1 - ((1 - share) * tested) @ weight
    return Shares(
        estimate, np.clip(centre - half, least, estimate), np.clip(centre + half, estimate, most)
    )


def check_score(correct: int, items: int, band: int | None) -> tuple[int, int, int | None]:
    items = checks.whole(items, "The number of items", 1, checks.LARGEST_BAND)
    correct = checks.whole(correct, "The number correct", 0, items)
    return correct, items, None if band is None else checks.band(band, items)


def _exact(correct: Integers, items: int, band: int | None, level: float) -> tuple[Floats, Floats]:
    """Every vocabulary under which neither this score or more nor this score or less is rare."""
    tail = (1 - level) / 2

    def lowest(correct: Integers) -> Floats:
        if band:
            return _fewest_known(correct, items, band, tail) / band
        # Clopper and Pearson's limit, which the exact one approaches as the band grows.
        from scipy.special import betaincinv

        return np.where(correct, betaincinv(np.maximum(correct, 1), items - correct + 1, tail), 0)

    # The most words known is the fewest words unknown.
    return lowest(correct), 1 - lowest(items - correct)


def _fewest_known(correct: Integers, items: int, band: int, tail: float) -> Integers:
    """The smallest K with P(X ≥ correct) > tail, by bisection, since that chance grows with K."""
    low, high = correct.astype(np.int64), band - items + correct.astype(np.int64)
    while (low < high).any():
        middle = (low + high) // 2
        is_likely = sampling.chance_of_at_least(correct, middle, items, band) > tail + ROUNDING
        low, high = np.where(is_likely, low, middle + 1), np.where(is_likely, middle, high)
    return high


def _wilson(correct: Integers, items: int, _: int | None, level: float) -> tuple[Floats, Floats]:
    z = z_score(level)
    centre = (correct + z**2 / 2) / (items + z**2)
    half = z * np.sqrt(correct * (1 - correct / items) + z**2 / 4) / (items + z**2)
    return np.where(correct, centre - half, 0), np.where(correct < items, centre + half, 1)


def _wald(correct: Integers, items: int, _: int | None, level: float) -> tuple[Floats, Floats]:
    share = correct / items
    half = z_score(level) * np.sqrt(share * (1 - share) / items)
    return np.maximum(share - half, 0), np.minimum(share + half, 1)


_LIMITS: dict[Method, Callable[[Integers, int, int | None, float], tuple[Floats, Floats]]] = {
    "exact": _exact,
    "wilson": _wilson,
    "wald": _wald,
}
