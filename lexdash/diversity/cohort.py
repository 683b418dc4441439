"""Comparisons across people: groups with each other, and one speaker with a reference group."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.diversity.analysis import Result
from lexdash.diversity.measures import Measure, fewest_words_for_finding, headline
from lexdash.diversity.samples import Samples
from lexdash.files import columns
from lexdash.stats import Comparison, Design, Placement, place

# One very short sample should not cost a whole cohort the more sensitive measure.
_SHORT_SHARE_TOLERATED = 0.1


class Standing(NamedTuple):
    """A sample among the people of a reference group."""

    measure: Measure
    value: float
    others: pd.Series
    placement: Placement | None
    task: str
    """The task on which the reference samples were matched, if they could be."""


def cohort_headline(result: Result) -> Measure | None:
    """The headline measure that nine in ten of the usable samples are long enough for."""
    tokens, parameters = result.scores["tokens"].to_numpy(), result.settings.parameters
    usable = tokens[tokens >= fewest_words_for_finding(parameters)]
    if not len(usable):
        return None
    short = np.quantile(usable, _SHORT_SHARE_TOLERATED, method="lower")
    return headline(parameters, float(short))


def groups(result: Result, column: str) -> pd.Series:
    """Each sample's group by a metadata column; missing where it has none."""
    return result.memo(_labels, result.samples, columns.find(result.samples.metadata, column))


def compare(result: Result, column: str, key: str) -> Comparison:
    """Whether the groups differ in a column of the scores. A person counts as one unit."""
    return result.memo(_compare, result.scores, groups(result, column), result.people)[key]


def standing(result: Result, reference: Result, measure: Measure) -> Standing:
    """The result's one sample against each reference person's mean, in the same task if any."""
    task = result.tasks.iloc[0]
    same_task = reference.tasks.str.casefold() == task.casefold()
    is_matched = bool(task and same_task.any())
    scores = reference.scores[measure.key]
    scores = scores[same_task] if is_matched else scores
    others = scores.groupby(reference.people).mean().dropna()
    value = float(result.scores[measure.key].iloc[0])
    return Standing(measure, value, others, place(value, others), task if is_matched else "")


def _labels(samples: Samples, column: str) -> pd.Series:
    return columns.labels(samples.metadata[column])


def _compare(scores: pd.DataFrame, labels: pd.Series, people: pd.Series) -> dict[str, Comparison]:
    design = Design.of(labels, people)
    return {key: Comparison.of(scores[key], design) for key in scores.columns}
