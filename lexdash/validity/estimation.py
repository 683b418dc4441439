"""Maximum likelihood for one factor: C = λλ' + Ψ, with the factor's variance fixed at 1."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lexdash.arrays import Floats

Entry = tuple[int, int]

_MOST_STEPS = 500
_MOST_HALVINGS = 40
_FLAT = 1e-8
_ROUNDING = 1e-12
_WORST_CONDITION = 1e12


@dataclass(frozen=True, eq=False)
class Point:
    """A model at some values θ of its parameters. Derivatives are per case, and so of F/2."""

    sample: Floats
    """S, the correlations to be reproduced."""
    free: tuple[Entry, ...]
    """The entries of Ψ that are not fixed at 0, the diagonal first."""
    theta: Floats
    """The loadings, then those entries."""

    @classmethod
    def start(cls, sample: Floats) -> "Point":
        """Uncorrelated residuals, and loadings a little under the first principal component's."""
        variances, directions = np.linalg.eigh(sample)
        loadings = 0.9 * np.sqrt(variances[-1]) * directions[:, -1]
        diagonal = tuple((j, j) for j in range(len(sample)))
        return cls(sample, diagonal, np.concatenate([loadings, 1 - loadings**2]))

    def freeing(self, entries: Sequence[Entry]) -> "Point":
        """The same C, in a model where more entries of Ψ are free."""
        theta = np.concatenate([self.theta, np.zeros(len(entries))])
        return Point(self.sample, (*self.free, *entries), theta)

    @property
    def size(self) -> int:
        return len(self.sample)

    @property
    def df(self) -> int:
        return self.size * (self.size + 1) // 2 - len(self.theta)

    @property
    def loadings(self) -> Floats:
        return self.theta[: self.size]

    @cached_property
    def residual(self) -> Floats:
        """Ψ."""
        psi = np.zeros_like(self.sample)
        j, k = np.transpose(self.free)
        psi[j, k] = psi[k, j] = self.theta[self.size :]
        return psi

    @cached_property
    def implied(self) -> Floats:
        """C."""
        return np.outer(self.loadings, self.loadings) + self.residual

    @cached_property
    def weight(self) -> Floats:
        """W = C⁻¹."""
        return np.asarray(np.linalg.inv(self.implied), dtype=float)

    @cached_property
    def discrepancy(self) -> float:
        """F = ln|C| + tr(SW) − ln|S| − p, and infinite where C is no covariance matrix."""
        if not _is_positive_definite(self.implied):
            return np.inf
        log_ratio = np.linalg.slogdet(self.implied)[1] - np.linalg.slogdet(self.sample)[1]
        return float(log_ratio + np.vdot(self.sample, self.weight) - self.size)

    @cached_property
    def slopes(self) -> Floats:
        """Cₐ, the derivative of C by each parameter a."""
        unit = np.eye(self.size)
        by_loading = unit[:, :, None] * self.loadings
        j, k = np.transpose(self.free)
        by_entry = unit[j][:, :, None] * unit[k][:, None, :]
        return np.concatenate([by_loading + by_loading.mT, np.maximum(by_entry, by_entry.mT)])

    @cached_property
    def weighted_slopes(self) -> Floats:
        """W Cₐ W."""
        return self.weight @ self.slopes @ self.weight

    @cached_property
    def gradient(self) -> Floats:
        """½ tr(Q Cₐ)."""
        return _traces(self.slopes, self._misfit[None])[:, 0] / 2

    @cached_property
    def expected_information(self) -> Floats:
        """I = ½ tr(W Cₐ W C_b)."""
        return _traces(self.weighted_slopes, self.slopes) / 2

    @cached_property
    def observed_information(self) -> Floats:
        """A = tr(W Cₐ W C_b W S) − I, plus Q between loadings."""
        traces = _traces(self.weighted_slopes, self.slopes @ self.weight @ self.sample)
        information = traces - self.expected_information
        information[: self.size, : self.size] += self._misfit
        return information

    @cached_property
    def _misfit(self) -> Floats:
        """Q = W − WSW."""
        return self.weight - self.weight @ self.sample @ self.weight


def minimise(point: Point) -> Point | None:
    """The minimum of F by Newton's method, or None where no single minimum is found.

    Variances are not bounded, as a bound would hide a Heywood case.
    """
    with suppress(np.linalg.LinAlgError):
        for _ in range(_MOST_STEPS):
            if np.abs(point.gradient).max() < _FLAT:
                curvature = np.linalg.eigvalsh(point.observed_information)
                is_minimum = curvature[0] * _WORST_CONDITION > curvature[-1]
                return _first_loading_positive(point) if is_minimum else None
            if (better := _step(point)) is None:
                break
            point = better
    return None


def _step(point: Point) -> Point | None:
    information = point.observed_information
    if not _is_positive_definite(information):
        information = point.expected_information
    step = np.linalg.solve(information, point.gradient)
    for halvings in range(_MOST_HALVINGS):
        candidate = replace(point, theta=point.theta - step / 2**halvings)
        if candidate.discrepancy <= point.discrepancy + _ROUNDING:
            return candidate
    return None


def _first_loading_positive(point: Point) -> Point:
    theta = point.theta.copy()
    theta[: point.size] *= np.copysign(1, theta[0])
    return replace(point, theta=theta)


def _is_positive_definite(matrix: Floats) -> bool:
    return bool(np.linalg.eigvalsh(matrix)[0] > 0)


def _traces(symmetric: Floats, others: Floats) -> Floats:
    """tr(Xₐ Y_b) for every a and b."""
    return symmetric.reshape(len(symmetric), -1) @ others.reshape(len(others), -1).T
