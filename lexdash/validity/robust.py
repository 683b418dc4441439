"""Standard errors and scaling factors that do not assume normal scores or independent rows."""

from typing import NamedTuple

import numpy as np

from lexdash.arrays import Floats
from lexdash.validity.estimation import Point
from lexdash.validity.moments import Moments


class Scaling(NamedTuple):
    """What the plain chi-squares of a model and of the baseline are divided by."""

    model: float
    baseline: float


def covariance(point: Point, moments: Moments) -> Floats:
    """Of the estimates: the sandwich A⁻¹ B A⁻¹ / N."""
    bread = np.linalg.inv(point.observed_information)
    return np.asarray(bread @ _score_covariance(point, moments) @ bread / moments.rows)


def yuan_bentler(point: Point, moments: Moments) -> Scaling:
    """As Mplus and lavaan compute it for MLR. Heavy tails with misfit can make it negative."""
    weight = np.asarray(np.linalg.inv(moments.correlations), dtype=float)
    return _scaling(point, moments, point.observed_information, weight, weight)


def satorra_bentler(point: Point, moments: Moments) -> Scaling:
    """As for MLM. It cannot be negative."""
    return _scaling(point, moments, point.expected_information, point.weight, np.eye(point.size))


def _scaling(
    point: Point, moments: Moments, information: Floats, weight: Floats, baseline_weight: Floats
) -> Scaling:
    """The sampling variance of S that the parameters do not absorb, per degree of freedom.

    lavaan counts the means among the moments too. Their terms cancel unless people repeat.
    """

    def total(weight: Floats, fitted: Floats) -> float:
        of_means = np.vdot(weight - fitted, moments.gamma_of_means)
        return float(np.vdot(np.kron(weight, weight), moments.gamma) / 2 + of_means)

    size = point.size
    absorbed = np.trace(np.linalg.solve(information, _score_covariance(point, moments)))
    absorbed_by_variances = moments.gamma.diagonal()[:: size + 1].sum() / 2
    left_by_baseline = total(baseline_weight, np.eye(size)) - absorbed_by_variances
    return Scaling(
        float(total(weight, point.weight) - absorbed) / point.df,
        float(left_by_baseline) / (size * (size - 1) / 2),
    )


def _score_covariance(point: Point, moments: Moments) -> Floats:
    """B. At the minimum a case's score is ½ tr(W Cₐ W (zz' − S)), which is linear in zz'."""
    coefficients = point.weighted_slopes.reshape(len(point.theta), -1) / 2
    return coefficients @ moments.gamma @ coefficients.T
