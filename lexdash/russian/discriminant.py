"""The paper's statistics on a table of features: screening, stepwise selection, discriminants."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexdash.arrays import Floats
from lexdash.errors import InputError

LEAST_TOLERANCE = 0.01
"""A feature enters only if the others leave this share of its variance unexplained."""


@dataclass(frozen=True, eq=False)
class Discriminant:
    """Linear discriminant analysis of labelled rows on all the table's columns."""

    table: pd.DataFrame
    labels: NDArray[Any]

    @cached_property
    def names(self) -> list[str]:
        return sorted(set(self.labels))

    @cached_property
    def wilks_lambda(self) -> float:
        """det W / det T: the share of the variation that the labels leave unexplained."""
        within, total = _scatter(self.table, self.labels)
        return float(np.exp(np.linalg.slogdet(within)[1] - np.linalg.slogdet(total)[1]))

    @cached_property
    def test(self) -> tuple[float, int, float, float]:
        """Rao's F for Wilks' lambda, its two degrees of freedom, and p."""
        from scipy.special import fdtrc

        (rows, p), q = self.table.shape, len(self.names) - 1
        s = np.sqrt((p**2 * q**2 - 4) / (p**2 + q**2 - 5)) if p**2 + q**2 > 5 else 1.0
        freedom = s * (rows - 1 - (p + q + 1) / 2) - p * q / 2 + 1
        f = (self.wilks_lambda ** (-1 / s) - 1) * freedom / (p * q)
        return float(f), p * q, float(freedom), float(fdtrc(p * q, freedom, f))

    @cached_property
    def removals(self) -> pd.DataFrame:
        """The paper's Table 3: what would be lost without each feature."""
        within, total = _scatter(self.table, self.labels)
        table = _removals(within, total, len(self.table), len(self.names))
        frame = pd.DataFrame(table, self.table.columns)
        frame.insert(0, "wilks_lambda", self.wilks_lambda / frame["partial_lambda"])
        return frame

    @cached_property
    def functions(self) -> tuple[pd.DataFrame, pd.Series]:
        """Fisher's classification functions: each label's coefficients, and its constant.

        The labels are taken as equally likely, since the sizes of a corpus are an accident.
        """
        means = self._fit.means_
        slopes = np.linalg.solve(self._pooled_covariance, means.T).T
        constants = -(slopes * means).sum(axis=1) / 2 - np.log(len(self.names))
        return pd.DataFrame(slopes, self.names, self.table.columns), pd.Series(
            constants, self.names
        )

    def predict(self, table: pd.DataFrame) -> NDArray[Any]:
        coefficients, constants = self.functions
        scores = table[self.table.columns] @ coefficients.T + constants
        return scores.idxmax(axis=1).to_numpy()

    @cached_property
    def canonical_coefficients(self) -> pd.DataFrame:
        """The paper's Table 5: a column for each root, in pooled standard deviations."""
        spreads = np.sqrt(np.diag(self._pooled_covariance))
        return self._by_root(self._scalings * spreads[:, None], self.table.columns)

    @cached_property
    def canonical_scores(self) -> pd.DataFrame:
        centred = (self.table - self.table.mean()).to_numpy()
        return self._by_root(centred @ self._scalings, self.table.index)

    @cached_property
    def explained(self) -> Floats:
        """Each root's share of the separation."""
        between = self.canonical_scores.groupby(self.labels).transform("mean").pow(2).sum()
        return np.asarray(between / between.sum())

    @cached_property
    def _fit(self) -> Any:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        # Labels with the very same means explain 0 of 0.
        with np.errstate(invalid="ignore"):
            return LinearDiscriminantAnalysis(store_covariance=True).fit(
                self.table.to_numpy(), self.labels
            )

    @cached_property
    def _pooled_covariance(self) -> Floats:
        rows = len(self.table)
        return np.asarray(self._fit.covariance_ * rows / (rows - len(self.names)))

    @cached_property
    def _scalings(self) -> Floats:
        """Scaled to unit pooled variance. Signs are arbitrary: the largest weight is positive."""
        scalings = self._fit.scalings_[:, : len(self.names) - 1]
        scalings = scalings / np.sqrt(np.diag(scalings.T @ self._pooled_covariance @ scalings))
        weights = scalings * np.sqrt(np.diag(self._pooled_covariance))[:, None]
        largest = weights[np.abs(weights).argmax(axis=0), np.arange(weights.shape[1])]
        return np.asarray(scalings * np.sign(largest))

    @staticmethod
    def _by_root(values: Floats, index: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, index, [f"root_{at + 1}" for at in range(values.shape[1])])


@dataclass(frozen=True, eq=False)
class Selection:
    screening: pd.DataFrame
    """Each candidate's Kruskal-Wallis `h` and `p`, and its `fate`."""
    steps: pd.DataFrame
    """The features removed, in order, each with its `f` to remove and `p` at that step."""
    fit: Discriminant


def select(table: pd.DataFrame, labels: NDArray[Any], level: float = 0.05) -> Selection:
    """Screen the features, then drop the weakest until each of the rest matters at `level`.

    One feature always stays, so that labels which nothing tells apart get an honest accuracy.
    """
    screening = screen(table, labels)
    within, total = _scatter(table, labels)
    varies = np.diag(within) > 1e-12 * np.maximum(np.diag(total), 1)
    if not varies.any():
        raise InputError(
            "No feature varies among the texts of one label, so there is nothing to fit. Give "
            "each label several different texts."
        )
    strongest_first = [
        at for at in np.argsort(-screening["h"].to_numpy(), kind="stable") if varies[at]
    ]
    passed = {at for at in strongest_first if screening["p"].iloc[at] < level} or {
        strongest_first[0]
    }
    fate = np.where(varies, "screened out", "does not vary").astype(object)
    rows, groups = len(table), len(set(labels))

    def removals(chosen: list[int]) -> dict[str, Floats]:
        return _removals(
            within[np.ix_(chosen, chosen)], total[np.ix_(chosen, chosen)], rows, groups
        )

    # The paper's own order lets sentence and word length in ahead of the grade made of them.
    kept: list[int] = []
    room = set([at for at in strongest_first if at in passed][: max(1, (rows - groups) // 2)])
    for at in sorted(passed):
        if at not in room:
            fate[at] = "too few passages"
        elif _tolerance(within, kept, at) < LEAST_TOLERANCE:
            fate[at] = "redundant"
        else:
            kept.append(at)
    steps = []
    while len(kept) > 1:
        losses = removals(kept)
        weakest = int(losses["f"].argmin())
        if losses["p"][weakest] < level:
            break
        at = kept.pop(weakest)
        fate[at] = "removed"
        steps.append((table.columns[at], losses["f"][weakest], losses["p"][weakest]))
    fate[kept] = "kept"
    removed = pd.DataFrame(steps, columns=["feature", "f", "p"])
    return Selection(
        screening.assign(fate=fate), removed, Discriminant(table.iloc[:, kept], labels)
    )


def screen(table: pd.DataFrame, labels: NDArray[Any]) -> pd.DataFrame:
    """The Kruskal-Wallis test of each feature. One that never varies has none."""
    from scipy.stats import kruskal

    varying = table.loc[:, table.nunique() > 1]
    if varying.columns.empty:
        return pd.DataFrame(np.nan, table.columns, ["h", "p"])
    h, p = kruskal(*(rows.to_numpy() for _, rows in varying.groupby(labels)), axis=0)
    return pd.DataFrame({"h": h, "p": p}, varying.columns).reindex(table.columns)


def _scatter(table: pd.DataFrame, labels: NDArray[Any]) -> tuple[Floats, Floats]:
    """W and T: the sums of squares and products within the labels, and in all."""
    within = (table - table.groupby(labels).transform("mean")).to_numpy()
    total = (table - table.mean()).to_numpy()
    return within.T @ within, total.T @ total


def _tolerance(within: Floats, others: list[int], feature: int) -> float:
    """1 − R² of a feature on the others, within the labels."""
    shared = within[others, feature]
    explained = shared @ np.linalg.solve(within[np.ix_(others, others)], shared)
    return float(1 - explained / within[feature, feature])


def _removals(within: Floats, total: Floats, rows: int, groups: int) -> dict[str, Floats]:
    from scipy.special import fdtrc

    # Dropping feature j multiplies a determinant by the j-th diagonal entry of the inverse.
    inverse_within = np.diag(np.linalg.inv(within))
    partial = np.minimum(np.diag(np.linalg.inv(total)) / inverse_within, 1)
    freedom = rows - groups - len(within) + 1
    f = (1 / partial - 1) * freedom / (groups - 1)
    tolerance = 1 / (inverse_within * np.diag(within))
    p = fdtrc(groups - 1, freedom, f)
    return {"partial_lambda": partial, "f": f, "p": p, "tolerance": tolerance}
