"""Scores to the few sums from which every model is fitted and tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from lexdash.arrays import Floats, Ints
from lexdash.errors import InputError
from lexdash.phrasing import listed

_SINGULAR = 1e-8


@dataclass(frozen=True, eq=False)
class Moments:
    """Of the standardised scores z. Raw variances can differ a million times, and derail a fit."""

    rows: int
    people: int
    sd: Floats
    correlations: Floats
    """S, the mean of zz'."""
    gamma: Floats
    """Γ, the p² × p² covariance of the products zz'. All that is robust comes from it."""
    gamma_of_means: Floats
    """The same for z itself. It is S unless people repeat."""

    @classmethod
    def of(cls, scores: Floats, person: Ints, names: Sequence[str]) -> "Moments":
        """`scores` has a column for each name and no gaps."""
        rows, people = len(scores), len(np.unique(person))
        if people <= len(names):
            raise InputError(
                f"There are too few rows: a model of {len(names)} measures needs more than "
                f"{len(names)} people with every score, and there {'is' if people == 1 else 'are'} "
                f"{people}. The paper had 101."
            )
        if constant := list(compress(names, is_constant(scores))):
            raise InputError(
                f"{listed(constant)} {'is' if len(constant) == 1 else 'are'} constant: the same "
                "in every row. Check the scores, or choose other measures."
            )
        # In one order, so that not even a fit on the edge of failure depends on the file's.
        order = np.lexsort(scores.T)
        largest = np.abs(scores).max(axis=0)
        shrunk = scores[order] / largest
        z = (shrunk - shrunk.mean(axis=0)) / shrunk.std(axis=0)
        correlations = z.T @ z / rows
        _refuse_dependent(correlations, names)
        deviations = (z[:, :, None] * z[:, None, :] - correlations).reshape(rows, -1)
        gamma = products_by_person(deviations, person[order]) / rows
        of_means = products_by_person(z, person[order]) / rows
        return cls(rows, people, shrunk.std(axis=0) * largest, correlations, gamma, of_means)


def is_constant(scores: Floats) -> np.ndarray:
    """For each column, whether it varies by no more than rounding error."""
    return np.asarray(np.ptp(scores, axis=0) <= 1e-12 * np.abs(scores).max(axis=0))


def products_by_person(terms: Floats, person: Ints) -> Floats:
    """Σ tt', the middle of a sandwich estimator. A person's rows are first summed into one t."""
    codes, distinct = pd.factorize(person)
    if (people := len(distinct)) == len(terms):
        return terms.T @ terms
    totals = np.column_stack([np.bincount(codes, column) for column in terms.T])
    return np.asarray(totals.T @ totals * people / (people - 1))


def _refuse_dependent(correlations: Floats, names: Sequence[str]) -> None:
    variances, directions = np.linalg.eigh(correlations)
    if variances[0] > _SINGULAR:
        return
    twins = np.argwhere(np.triu(np.abs(correlations) > 1 - _SINGULAR, k=1))
    involved = twins[0] if len(twins) else np.flatnonzero(np.abs(directions[:, 0]) > 1e-3)
    which = listed(names[i] for i in involved.tolist())
    raise InputError(
        f"{which} are perfectly correlated: one follows exactly from "
        f"the {'other' if len(involved) == 2 else 'others'}. Leave one of them out."
    )
