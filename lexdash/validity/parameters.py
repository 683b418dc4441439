"""A fitted model's tables: estimates, residuals and modification indices."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.validity import robust
from lexdash.validity.estimation import Entry, Point
from lexdash.validity.moments import Moments

_Z_95 = 1.959964
_NUDGE = 1e-6
_UNIDENTIFIED = 1e-9


def estimates(point: Point, moments: Moments, names: Sequence[str]) -> pd.DataFrame:
    """A row for each `kind` of parameter (loading, variance, covariance) of `measure` and `other`.

    `estimate` and `se` are in the scores' units. `std` is standardised, with `std_se` and the 95%
    interval `low` to `high`.
    """
    covariance = robust.covariance(point, moments)
    jacobian = np.column_stack(
        [
            _standardised(replace(point, theta=point.theta + nudge))
            - _standardised(replace(point, theta=point.theta - nudge))
            for nudge in _NUDGE * np.eye(len(point.theta))
        ]
    ) / (2 * _NUDGE)
    std, std_se = _standardised(point), _errors(jacobian @ covariance @ jacobian.T)
    units = np.concatenate([moments.sd, _units(moments, point.free)])
    kinds = ["variance" if j == k else "covariance" for j, k in point.free]
    return pd.DataFrame(
        {
            "kind": ["loading"] * point.size + kinds,
            "measure": [*names, *(names[j] for j, _ in point.free)],
            "other": [""] * point.size + [names[k] if j != k else "" for j, k in point.free],
            "estimate": point.theta * units,
            "se": _errors(covariance) * units,
            "std": std,
            "std_se": std_se,
            "low": std - _Z_95 * std_se,
            "high": std + _Z_95 * std_se,
        }
    )


def residuals(point: Point) -> Floats:
    """S − C: how far each correlation is from the model's."""
    return point.sample - point.implied


def srmr(point: Point) -> float:
    return float(np.sqrt(np.mean(residuals(point)[np.triu_indices(point.size)] ** 2)))


def normalised_residuals(point: Point, moments: Moments) -> Floats:
    """Each residual over the standard error of its entry of S."""
    errors = _errors(moments.gamma / moments.rows).reshape(point.size, point.size)
    return residuals(point) / np.where(errors > 1e-12, errors, np.nan)


def modification_indices(point: Point, moments: Moments, names: Sequence[str]) -> pd.DataFrame:
    """For each pair whose residuals are held uncorrelated, what freeing it would do.

    `mi` is the expected fall in the plain chi-square, `epc` the expected covariance in the
    scores' units, and `epc_std` that as a correlation.
    """
    fixed = [pair for pair in combinations(range(point.size), 2) if pair not in point.free]
    wider, count = point.freeing(fixed), len(point.theta)
    information, gradient = wider.expected_information, wider.gradient[count:]
    own, shared = information.diagonal()[count:], information[:count, count:]
    absorbed = shared * (np.linalg.pinv(information[:count, :count], hermitian=True) @ shared)
    left = own - absorbed.sum(axis=0)
    is_identified = (left > _UNIDENTIFIED * own) & (point.df > 0)
    change = -gradient / np.where(is_identified, left, np.nan)
    table = {
        "measure": [names[j] for j, _ in fixed],
        "other": [names[k] for _, k in fixed],
        "mi": moments.rows * -gradient * change,
        "epc": change * _units(moments, fixed),
        "epc_std": change / _residual_scale(point, fixed),
    }
    return pd.DataFrame(table).iloc[np.flatnonzero(is_identified)]


def _standardised(point: Point) -> Floats:
    """Loadings as correlations, variances as shares, covariances as residual correlations."""
    total = point.implied.diagonal()
    pairs = point.free[point.size :]
    scale: Floats = np.concatenate([np.sqrt(total), total, _residual_scale(point, pairs)])
    return point.theta / scale


def _residual_scale(point: Point, entries: Sequence[Entry]) -> Floats:
    return np.sqrt([abs(point.residual[j, j] * point.residual[k, k]) or np.nan for j, k in entries])


def _units(moments: Moments, entries: Sequence[Entry]) -> Floats:
    return np.array([moments.sd[j] * moments.sd[k] for j, k in entries])


def _errors(covariance: Floats) -> Floats:
    return np.asarray(np.sqrt(covariance.diagonal().clip(min=0)))
