"""One fitted model: its indices, its tables, what is wrong with it and its verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from lexdash.stats import ALPHA
from lexdash.validity import indices, parameters, robust
from lexdash.validity.estimation import Point
from lexdash.validity.indices import ChiSquare, Indices
from lexdash.validity.moments import Moments
from lexdash.validity.names import label

LEAST_CFI, MOST_RMSEA, MOST_SRMR = 0.95, 0.08, 0.08
FEWEST_PEOPLE = 30
"""With fewer, a test that finds no misfit says next to nothing."""

Verdict = Literal["good fit", "mixed evidence", "poor fit", "no verdict"]


@dataclass(frozen=True, eq=False)
class Fit:
    """As in lavaan, a bare name is the plain index. What does not exist is NaN, or empty."""

    df: int
    converged: bool = False
    admissible: bool = False
    problems: tuple[str, ...] = ()
    """Why there is no verdict, each as a clause."""
    plain: Indices = field(default_factory=Indices)
    scaled: Indices = field(default_factory=Indices)
    """Yuan and Bentler's (MLR), the kind that the paper reports."""
    robust: Indices = field(default_factory=Indices)
    satorra_bentler: Indices = field(default_factory=Indices)
    """MLM's, which exist even where the MLR scaling factor is negative."""
    srmr: float = math.nan
    has_repeats: bool = False
    parameters: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    residuals: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    normalised_residuals: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    modification_indices: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)

    @classmethod
    def at(cls, point: Point, moments: Moments, names: Sequence[str]) -> "Fit":
        rows, size = moments.rows, point.size
        test = ChiSquare(rows * max(point.discrepancy, 0), point.df)
        log_determinant = float(np.linalg.slogdet(point.sample)[1])
        baseline = ChiSquare(rows * max(-log_determinant, 0), size * (size - 1) // 2)
        plain = scaled = corrected = fallback = Indices()
        if point.df:
            mlr, mlm = robust.yuan_bentler(point, moments), robust.satorra_bentler(point, moments)
            plain = indices.scaled(test, baseline, rows)
            scaled = indices.scaled(test, baseline, rows, mlr)
            corrected = indices.robust(test, baseline, rows, mlr)
            fallback = indices.scaled(test, baseline, rows, mlm)
        impossible = _heywood_cases(point, names)
        return cls(
            point.df,
            converged=True,
            admissible=not impossible,
            problems=(*impossible, *_obstacles(point.df, moments.people, scaled)),
            plain=plain,
            scaled=scaled,
            robust=corrected,
            satorra_bentler=fallback,
            srmr=parameters.srmr(point),
            has_repeats=moments.people < rows,
            parameters=parameters.estimates(point, moments, names),
            residuals=_square(parameters.residuals(point), names),
            normalised_residuals=_square(parameters.normalised_residuals(point, moments), names),
            modification_indices=parameters.modification_indices(point, moments, names),
        )

    @property
    def chi2(self) -> float:
        return self.plain.chi2

    @property
    def chi2_scaled(self) -> float:
        return self.scaled.chi2

    @property
    def cfi(self) -> float:
        return self.plain.cfi

    @property
    def rmsea(self) -> float:
        return self.plain.rmsea

    @property
    def loadings(self) -> pd.DataFrame:
        """The loadings' rows of `parameters`, by measure."""
        if not self.converged:
            return self.parameters
        return self.parameters[self.parameters["kind"] == "loading"].set_index("measure")

    @property
    def judged(self) -> Indices:
        """The indices behind the verdict. A scaled RMSEA would shrink as people's rows repeat."""
        return self.robust if self.has_repeats else self.scaled

    @property
    def verdict(self) -> Verdict:
        """By the paper's four criteria: good if all are met, poor if at most one is."""
        if self.problems:
            return "no verdict"
        fit = self.judged
        met = [fit.p >= ALPHA, fit.cfi > LEAST_CFI, fit.rmsea < MOST_RMSEA, self.srmr < MOST_SRMR]
        return "good fit" if all(met) else "mixed evidence" if sum(met) > 1 else "poor fit"


def _heywood_cases(point: Point, names: Sequence[str]) -> list[str]:
    psi = point.residual
    cases = [
        f"{label(name)} has a negative residual variance"
        for name, variance in zip(names, psi.diagonal(), strict=True)
        if variance < 0
    ] or [
        f"the residuals of {label(names[j])} and {label(names[k])} correlate beyond ±1"
        for j, k in point.free
        if j != k and psi[j, k] ** 2 > psi[j, j] * psi[k, k]
    ]
    return [f"{case}, which is impossible (a Heywood case)" for case in cases]


def _obstacles(df: int, people: int, scaled: Indices) -> list[str]:
    """Why the fit of even an admissible solution cannot be judged."""
    if not df:
        return ["three measures always fit exactly, so there is no test of fit"]
    if people < FEWEST_PEOPLE:
        return [f"{people} people are too few to judge a fit, which takes {FEWEST_PEOPLE}"]
    if not (scaled.scaling > 0 and scaled.baseline_scaling > 0):
        return ["the scaling factor is negative, so there is no robust (MLR) test of fit"]
    if ChiSquare(scaled.baseline_chi2, int(scaled.baseline_df)).p >= ALPHA:
        return ["the measures are not clearly related, so almost any model would fit"]
    return []


def _square(matrix: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    index = pd.Index(list(names))
    return pd.DataFrame(matrix, index, index)
