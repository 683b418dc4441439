"""How noisy a score is, by the delete-a-tenth jackknife, and whether two scores differ.

A bootstrap would repeat words and so lower diversity; leaving a block out does not.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexdash.arrays import Floats
from lexdash.diversity.batch import Batch
from lexdash.diversity.measures import Measure

BLOCKS = 10
# The 97.5% points of Student's t, written out because importing scipy.stats takes a second.
T_9 = 2.2621571627409915
T_18 = 2.10092204024096


class Estimate(NamedTuple):
    """A score and its standard error, which for a log-scale measure is that of its logarithm."""

    value: float
    error: float


@dataclass(frozen=True)
class Change:
    measure: Measure
    before: float
    after: float
    smallest_visible: float
    """The smallest change in this direction that the samples could have revealed."""
    is_clear: bool | None
    """Whether the gap is beyond sampling noise; None if either sample has no interval."""


def standard_errors(batch: Batch, measures: Sequence[Measure]) -> dict[str, Floats]:
    """√(9 × the variance of the ten scores with one block left out); missing unless all exist."""
    block = batch.position * BLOCKS // batch.length
    replicates: dict[str, list[Floats]] = {measure.key: [] for measure in measures}
    for left_out in range(BLOCKS):
        rest = batch.without(block == left_out)
        for measure in measures:
            scores = measure.score(rest)
            replicates[measure.key].append(np.log(scores) if measure.interval == "log" else scores)
    has_all_blocks = batch.tokens >= BLOCKS
    return {
        key: np.where(has_all_blocks, np.sqrt((BLOCKS - 1) * np.var(scores, axis=0)), np.nan)
        for key, scores in replicates.items()
    }


def limits(measure: Measure, scores: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """The ends of the 95% intervals."""
    margin = T_9 * errors
    if measure.interval == "log":
        return scores * np.exp(-margin), scores * np.exp(margin)
    return np.clip(scores - margin, 0, 1), np.clip(scores + margin, 0, 1)


def change(measure: Measure, before: Estimate, after: Estimate) -> Change:
    """Two samples differ when their gap exceeds t(18)·√(SE₁² + SE₂²)."""
    noise = T_18 * math.hypot(before.error, after.error)
    if measure.interval == "log":
        gap = math.log(after.value / before.value)
        smallest = before.value * abs(math.expm1(math.copysign(noise, gap)))
    else:
        gap, smallest = after.value - before.value, noise
    is_clear = None if math.isnan(gap + noise) else abs(gap) > noise + 1e-12
    return Change(measure, before.value, after.value, smallest, is_clear)
