"""How long a test must be, worked out before anybody has sat it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Floats
from lexdash.errors import InputError
from lexdash.vocabulary import checks, sampling
from lexdash.vocabulary.sampling import ROUNDING, Integers, z_score

NARROWEST_MARGIN = 0.01
"""As a share of the band."""

# Scores are whole numbers, which moves the normal approximation's margin by up to half an item.
# A whole item to spare therefore shows that a case is safe, and only the others are summed.
_SPARE_ITEMS = 1


@dataclass(frozen=True)
class Mastery:
    """A pass mark, and the two learners whom it should tell apart. All are shares."""

    cut: float = 26 / 30
    should_fail: float = 0.8
    should_pass: float = 0.95

    def __post_init__(self) -> None:
        if not 0 < self.cut <= 1:
            raise InputError("The pass mark must be at least 1, and at most the number of items.")
        if not 0 <= self.should_fail <= self.should_pass <= 1:
            raise InputError(
                "The learner who should fail must know no more words than the one who should "
                "pass, and neither more than the band has."
            )

    def pass_mark(self, items: int) -> int:
        return int(np.ceil(self.cut * items - ROUNDING))


def shortest_test(margin: float, band: int = 1000, level: float = 0.95) -> int:
    """The length from which every longer test keeps any learner's estimate within ±`margin` words.

    A test can do worse than a slightly shorter one, so the search runs down from a safe length.
    """
    band, level = checks.band(band), checks.level(level)
    if not NARROWEST_MARGIN * band <= margin <= band:
        raise InputError(
            f"In a band of {band:,} words the margin must lie between "
            f"{NARROWEST_MARGIN * band:,g} and {band:,} words, and {margin:,g} does not."
        )
    lengths = np.arange(band, 0, -1)
    in_doubt = lengths[_is_in_doubt(band // 2, lengths, margin, band, level)]
    failing = (n for n in in_doubt.tolist() if not _keeps_margin(n, margin, band, level))
    return next(failing, 0) + 1


def margin_of(items: int, band: int = 1000, level: float = 0.95) -> int:
    """The fewest words ± within which a test of this length keeps any learner's estimate."""
    (items,) = checks.lengths([items], checks.band(band))
    approximate = band * z_score(checks.level(level)) * sampling.sd(band // 2, items, band)
    spare = _SPARE_ITEMS * band / items
    margins = range(max(int(approximate - spare), 0), int(approximate + spare) + 2)
    return margins[bisect_left(margins, True, key=lambda m: _keeps_margin(items, m, band, level))]


def pass_chance(known: ArrayLike, cut: int, items: int, band: int = 1000) -> Floats:
    """The chance that a learner who knows `known` words gets at least `cut` of `items` right."""
    (items,) = checks.lengths([items], checks.band(band))
    if not np.isin(known, np.arange(band + 1)).all():
        raise InputError(f"The words known must be a whole number from 0 to {band:,}.")
    cut = checks.whole(cut, "The pass mark", 0, items)
    return sampling.chance_of_at_least(cut, np.asarray(known, dtype=int), items, band)


def chance_within(known: Integers, items: int, margin: float, band: int) -> Floats:
    """The chance that each learner's estimate lies within ±`margin` words of the truth."""
    first, last = _scores_within(known, items, margin, band)
    scores = np.minimum(first[:, None] + np.arange((last - first).max() + 1), items + 1)
    inside = sampling.chance(scores, known[:, None], items, band) * (scores <= last[:, None])
    return np.asarray(np.minimum(inside.sum(axis=1), 1))


def errors_by_length(lengths: Iterable[int], band: int, level: float) -> pd.DataFrame:
    """The margin for any learner, and the average error for one who knows half of the band."""
    lengths = checks.lengths(lengths, band)
    return pd.DataFrame(
        {
            "margin_words": [margin_of(items, band, level) for items in lengths],
            "mean_abs_error_words": band * sampling.mean_abs_error(band // 2, lengths, band),
        },
        pd.Index(lengths, name="items"),
    )


def mastery_by_length(lengths: Iterable[int], band: int, mastery: Mastery) -> pd.DataFrame:
    """How often the pass mark passes the learner who should fail, and fails the other."""
    known = [round(band * mastery.should_fail), round(band * mastery.should_pass)]
    rows = {}
    for items in lengths:
        weaker, stronger = pass_chance(known, mastery.pass_mark(items), items, band)
        rows[items] = (mastery.pass_mark(items), weaker, 1 - stronger)
    columns = ["pass_mark", "wrong_pass", "wrong_fail"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="items"), columns)


def _is_in_doubt(
    known: ArrayLike, items: ArrayLike, margin: float, band: int, level: float
) -> np.ndarray:
    needed = z_score(level) * sampling.sd(known, items, band) + _SPARE_ITEMS / np.asarray(items)
    return np.asarray(needed > margin / band)


def _keeps_margin(items: int, margin: float, band: int, level: float) -> bool:
    # Knowing K words is the mirror image of not knowing K.
    known = np.arange(band // 2 + 1)
    known = known[_is_in_doubt(known, items, margin, band, level)]
    if not known.size:
        return True
    # While the same scores count as close enough, their chance rises and then falls with K, so it
    # is lowest at one end of such a run.
    steps = np.diff(np.add(*_scores_within(known, items, margin, band))) > 0
    ends = known[np.r_[True, steps] | np.r_[steps, True]]
    return bool(chance_within(ends, items, margin, band).min() >= level - ROUNDING)


def _scores_within(
    known: Integers, items: int, margin: float, band: int
) -> tuple[Integers, Integers]:
    first = np.ceil((known - margin) * items / band - ROUNDING).astype(int)
    last = np.floor((known + margin) * items / band + ROUNDING).astype(int)
    return np.maximum(first, 0), np.minimum(last, items)
