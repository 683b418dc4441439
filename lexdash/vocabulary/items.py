"""How the items behaved: reliability, difficulty and discrimination."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Flags, Floats
from lexdash.vocabulary import checks

FEWEST_LEARNERS = 3
"""With two learners every correlation is 1 or −1."""


class Reliability(NamedTuple):
    kr20: float
    reason: str = ""
    """Why it is missing."""


def kr20(answers: ArrayLike | pd.DataFrame) -> float:
    """Cronbach's alpha for right-or-wrong items. Missing when all totals are equal."""
    return reliability(checks.answers(answers)).kr20


def reliability(right: Flags) -> Reliability:
    """m/(m − 1) · (1 − Σ item variances / variance of totals)."""
    learners, items = right.shape
    totals, shares = right.sum(axis=1), right.mean(axis=0)
    if learners < 2 or items < 2:
        return Reliability(np.nan, f"needs more than one {'learner' if learners < 2 else 'item'}")
    if not totals.var():
        return Reliability(np.nan, "all totals are equal")
    return Reliability(items / (items - 1) * (1 - (shares * (1 - shares)).sum() / totals.var()))


def reliability_at(length: ArrayLike, kr20: float, items: int) -> Floats:
    """Spearman and Brown's forecast for a test of another length, from a positive reliability."""
    times, kr20 = np.asarray(length) / items, kr20 if kr20 > 0 else np.nan
    return np.asarray(times * kr20 / (1 + (times - 1) * kr20))


def item_statistics(right: Flags, asked: Flags) -> pd.DataFrame:
    """Each item's share right, and its correlation with the share right of the learner's others."""
    correct, others = right.sum(axis=1), np.maximum(asked.sum(axis=1) - 1, 1)
    learners = asked.sum(axis=0)

    def mean(cells: Flags, values: ArrayLike) -> Floats:
        sums = np.einsum("li,l->i", cells, np.broadcast_to(values, len(cells)))
        return np.asarray(sums / np.where(learners, learners, np.nan))

    # The rest score is (correct − item) / others, so its moments need no second matrix.
    rest_if_wrong, rest_if_right, wrong = correct / others, (correct - 1) / others, asked & ~right
    share = mean(right, 1.0)
    rest = mean(right, rest_if_right) + mean(wrong, rest_if_wrong)
    rest_variance = mean(right, rest_if_right**2) + mean(wrong, rest_if_wrong**2) - rest**2
    covariance = mean(right, rest_if_right) - share * rest
    reasons = {
        "Nobody was asked": learners == 0,
        "Too few learners": learners < FEWEST_LEARNERS,
        "Everybody got it right": share == 1,
        "Nobody got it right": share == 0,
        "The other items do not vary": rest_variance < 1e-12,
    }
    note = np.select(list(reasons.values()), list(reasons), "")
    spread = np.sqrt(np.where(note == "", share * (1 - share) * rest_variance, np.nan))
    return pd.DataFrame(
        {"share_right": share, "discrimination": covariance / spread, "note": note.tolist()}
    )
