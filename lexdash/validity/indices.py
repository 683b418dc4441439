"""A chi-square to its p, CFI and RMSEA."""

import math
from typing import NamedTuple

from scipy.special import chdtr, chdtrc, chndtrinc

from lexdash.validity.robust import Scaling

UNSCALED = Scaling(1, 1)


class ChiSquare(NamedTuple):
    """NaN where the test is not available."""

    chi2: float = math.nan
    df: int = 0

    @property
    def p(self) -> float:
        return float(chdtrc(self.df, self.chi2)) if self.df > 0 else math.nan


class Indices(NamedTuple):
    """One version of a model's fit. Each is NaN where it does not exist."""

    chi2: float = math.nan
    p: float = math.nan
    cfi: float = math.nan
    rmsea: float = math.nan
    rmsea_low: float = math.nan
    rmsea_high: float = math.nan
    """The ends of the 90% interval."""
    scaling: float = math.nan
    baseline_chi2: float = math.nan
    baseline_df: float = math.nan
    baseline_scaling: float = math.nan


def scaled(model: ChiSquare, baseline: ChiSquare, rows: int, by: Scaling = UNSCALED) -> Indices:
    """The indices with the scaled chi-squares in place of the plain ones."""
    baseline_chi2 = baseline.chi2 / by.baseline if by.baseline > 0 else math.nan
    basis = (by.model, baseline_chi2, baseline.df, by.baseline)
    test = ChiSquare(model.chi2 / by.model if by.model > 0 else math.nan, model.df)
    cfi = _cfi(test.chi2 - test.df, baseline_chi2 - baseline.df)
    return Indices(test.chi2, test.p, cfi, *rmsea(test, rows), *basis)


def robust(model: ChiSquare, baseline: ChiSquare, rows: int, by: Scaling) -> Indices:
    """The indices that estimate the same population values as the plain ones would."""
    fit = scaled(model, baseline, rows, by)
    if not by.model > 0:
        return fit
    root = math.sqrt(by.model)
    return fit._replace(
        cfi=_cfi(by.model * (fit.chi2 - model.df), by.baseline * (fit.baseline_chi2 - baseline.df)),
        rmsea=fit.rmsea * root,
        rmsea_low=fit.rmsea_low * root,
        rmsea_high=fit.rmsea_high * root,
    )


def rmsea(test: ChiSquare, rows: int) -> tuple[float, float, float]:
    """The estimate and the ends of its 90% interval: √(noncentrality / (N · df))."""
    if math.isnan(test.chi2):
        return math.nan, math.nan, math.nan

    def end(share_below: float) -> float:
        is_reached = chdtr(test.df, test.chi2) > share_below
        return float(chndtrinc(test.chi2, test.df, share_below)) if is_reached else 0

    noncentralities = (max(test.chi2 - test.df, 0), end(0.95), end(0.05))
    estimate, low, high = (math.sqrt(value / (rows * test.df)) for value in noncentralities)
    return estimate, low, high


def difference(stricter: Indices, freer: Indices, stricter_df: int, freer_df: int) -> ChiSquare:
    """Satorra and Bentler's (2001) test: the gap in the plain chi-squares, scaled afresh."""
    df = stricter_df - freer_df
    scaling = (stricter_df * stricter.scaling - freer_df * freer.scaling) / df
    gap = stricter.chi2 * stricter.scaling - freer.chi2 * freer.scaling
    return ChiSquare(max(gap, 0) / scaling if scaling > 0 else math.nan, df)


def _cfi(excess: float, baseline_excess: float) -> float:
    if math.isnan(excess + baseline_excess):
        return math.nan
    return 1 - excess / max(excess, baseline_excess) if excess > 0 else 1.0
