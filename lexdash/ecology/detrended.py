"""Detrended correspondence analysis (Hill & Gauch, 1980; Oksanen & Minchin, 1997).

The results equal those of `decorana` in the R package vegan. Every step is a sparse product or a
weighted histogram. As in the papers, x holds the responses' scores and y the words'.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdash.arrays import Floats, Ints
from lexdash.ecology.matrix import Counts, Sparse, WordMatrix, with_values
from lexdash.ecology.ordination import Ordination, leading_eigenpairs
from lexdash.errors import InputError
from lexdash.phrasing import listed
from lexdash.progress import track

_SMALLEST_EIGENVALUE = 1e-7
_DISCONNECTED_EIGENVALUE = 0.999
# These decide whether a segment of one-word responses counts as empty when it is smoothed.
_TINY = 1e-20
_MOST_DOMINANCE = 0.9999


def dca(
    counts: Counts, downweight: bool = True, axes: int = 4, cycles: int = 4, segments: int = 26
) -> Ordination:
    """DCA of exactly the table given, with `cycles` of rescaling to units of turnover.

    Scores are vegan's `rproj` and `cproj`; its plots subtract `details["origin"]` from both.
    A word that no response uses has no score. For text, see also `readable_dca`.
    """
    matrix = WordMatrix.of(counts)
    if not 10 <= segments <= 46 or not 1 <= axes <= 4 or cycles < 0:
        raise InputError("DCA takes 1 to 4 axes, 10 to 46 segments and 0 or more cycles.")
    if not matrix.richness.all():
        empty = listed(matrix.ids[matrix.richness == 0])
        raise InputError(f"DCA cannot place a response with no words. Remove {empty}.")
    if len(matrix.ids) < 2:
        raise InputError("DCA needs at least two responses.")
    used = matrix.uses > 0
    cells = matrix.counts if used.all() else matrix.columns(used).counts
    if downweight:
        cells = with_values(cells, cells.data * word_weights(cells)[cells.indices])
    table = _Table(cells)

    x, y = np.zeros((axes, len(table.r))), np.zeros((axes, len(table.c)))
    values = np.zeros(axes)
    finished: list[_Segments] = []
    for k in track(range(axes), "Detrending"):
        value, raw = _next_axis(table, finished)
        if value < _SMALLEST_EIGENVALUE:
            break
        values[k] = value
        rescale = cycles and value <= _DISCONNECTED_EIGENVALUE
        y[k] = _rescaled(table, raw, cycles) if rescale else _scaled(table, raw, value)
        x[k] = table.average(y[k])
        finished.append(_Segments.along(x[k], table.r, segments))

    origin = x @ table.r / table.r.sum()
    eigenvalues, additive = np.zeros((2, axes))
    real = slice(len(finished))
    centred_x, centred_y = (x.T - origin).T[real], (y.T - origin).T[real]
    eigenvalues[real] = (centred_x**2 @ table.r) / (centred_y**2 @ table.c)
    basis = np.linalg.qr((centred_y * np.sqrt(table.c)).T).Q.T / np.sqrt(table.c)
    additive[: len(basis)] = [table.average(q) ** 2 @ table.r for q in basis]
    word_scores = np.full((len(used), axes), np.nan)
    word_scores[used] = y.T
    return Ordination.of(
        "DCA",
        x.T,
        matrix.ids,
        eigenvalues,
        table.inertia,
        (word_scores, matrix.words),
        decorana_value=values,
        additive_eigenvalue=additive,
        length=np.ptp(x, axis=1),
        origin=origin,
    )


def word_weights(counts: Sparse) -> Floats:
    """Words rarer than a fifth of the commonest count in proportion to their frequency."""
    totals = np.bincount(counts.indices, counts.data, counts.shape[1])
    squares = np.bincount(counts.indices, counts.data**2, counts.shape[1])
    frequency = totals**2 / np.where(squares > 0, squares, 1)
    return np.asarray(np.minimum(1, frequency / (frequency.max() / 5)))


class _Table:
    """The counts A, with row totals r and column totals c. No row or column is empty."""

    def __init__(self, counts: Sparse) -> None:
        self.counts, self.transposed = counts, counts.T.tocsr()
        self.r: Floats = self._row_sums(counts.data)
        self.c: Floats = self.transposed.sum(axis=1)
        self._cells_per_row = np.diff(counts.indptr)

    def average(self, y: Floats) -> Floats:
        return np.asarray(self.counts @ y / self.r)

    def squares(self, x: Floats, y: Floats) -> Floats:
        """Σ A(y − x)² for each response. The shortcut by Σ Ay² would leave rounding noise where a
        one-word response must have none."""
        gaps = y.take(self.counts.indices) - np.repeat(x, self._cells_per_row)
        return self._row_sums(self.counts.data * gaps * gaps)

    @cached_property
    def freedom(self) -> Floats:
        dominance = self._row_sums(self.counts.data**2) / self.r**2
        return np.asarray(1 - np.minimum(_MOST_DOMINANCE, dominance))

    @property
    def inertia(self) -> float:
        by_row = self._row_sums(self.counts.data**2 / self.c[self.counts.indices])
        return max(0.0, float((by_row / self.r).sum() - 1))

    def _row_sums(self, cells: Floats) -> Floats:
        return np.asarray(np.add.reduceat(cells, self.counts.indptr[:-1]))


@dataclass(frozen=True, eq=False)
class _Segments:
    """A finished axis cut into equal parts, against which later axes are detrended."""

    index: Ints
    r: Floats
    trend: Floats
    """From the segments' totals to the mean, for each, of the three windows of three around it."""

    @classmethod
    def along(cls, x: Floats, r: Floats, count: int) -> "_Segments":
        index = _segment_of(x - x.min(), count)
        windows = np.abs(np.subtract.outer(np.arange(-1, count + 1), np.arange(count))) <= 1
        weights = windows @ np.bincount(index, r, count)
        return cls(index, r, (windows.T / np.where(weights > 0, weights, np.inf)) @ windows / 3)

    def detrend(self, x: Floats) -> Floats:
        totals = np.bincount(self.index, self.r * x, len(self.trend))
        return np.asarray(x - (self.trend @ totals).take(self.index))


def _next_axis(table: _Table, finished: list[_Segments]) -> tuple[float, Floats]:
    """The leading eigenpair of reciprocal averaging, detrended against the finished axes."""
    root_c, total = np.sqrt(table.c), table.r.sum()
    # A palindrome keeps the product symmetric.
    steps = [*finished, *finished[-2::-1]]

    def one_round(z: Floats) -> Floats:
        x = table.average(z / root_c)
        if not steps:
            x -= x @ table.r / total
        for segments in steps:
            x = segments.detrend(x)
        # Lanczos cannot start on a map that sends everything to 0, so 1 is added to each value.
        return np.asarray(table.transposed @ x / root_c + z)

    values, vectors = leading_eigenpairs(one_round, len(root_c), 1, dense=False)
    y = vectors[:, 0] / root_c
    return min(1.0, float(values[0]) - 1), -y if -y.min() > y.max() else y


def _scaled(table: _Table, y: Floats, value: float) -> Floats:
    if value > _DISCONNECTED_EIGENVALUE:
        return np.asarray(y / np.abs(y).max())
    return np.asarray(y / np.sqrt(table.squares(table.average(y), y).sum() / table.r.sum()))


def _rescaled(table: _Table, y: Floats, cycles: int) -> Floats:
    """Stretch the axis until the words within a response have an SD of 1 everywhere along it."""
    x = table.average(y)
    squares = table.squares(x, y)
    for _ in range(cycles):
        x, y, squares = _standardised(table, x, y, squares)
        length = x.max()
        count = int(np.clip(int(5 * length) + 1, 10, 45))
        widths = 1 / np.sqrt(0.2 / length + _variance_profile(table, x, squares, count))
        widths *= length / widths.sum()
        # Words beyond either end follow the straight continuation of the end piece.
        position = y / length * count
        piece = np.floor(position).clip(0, count - 1).astype(np.int64)
        y = (np.cumsum(widths) - widths)[piece] + widths[piece] * (position - piece)
        x = table.average(y)
        x, y, squares = _standardised(table, x, y, table.squares(x, y))
    return y


def _standardised(
    table: _Table, x: Floats, y: Floats, squares: Floats
) -> tuple[Floats, Floats, Floats]:
    x, y = x - x.min(), y - x.min()
    variance = _variance_profile(table, x, squares, 20).mean()
    return x / np.sqrt(variance), y / np.sqrt(variance), squares / variance


def _variance_profile(table: _Table, x: Floats, squares: Floats, count: int) -> Floats:
    """The variance of word scores within responses, in each of `count` segments from 0."""
    index = _segment_of(x, count)
    spread = np.bincount(index, (2 * _TINY + squares) / table.r, count) - _TINY
    freedom = np.bincount(index, table.freedom, count) - _TINY
    return _smoothed(spread) / _smoothed(freedom)


def _segment_of(x: Floats, count: int) -> Ints:
    return np.asarray(np.minimum(x * (count / x.max()), count - 1), np.int64)


def _smoothed(values: NDArray[Any]) -> Floats:
    """Passes of (1, 2, 1)/4, until three in a row have found no empty segment."""
    clean = 0
    for _ in range(50):
        clean = clean + 1 if values[1] != 0 and values[2:].min() > 0 else 0
        padded = np.concatenate([values[:1], values, values[-1:]])
        values = (padded[:-2] + 2 * values + padded[2:]) / 4
        if clean == 3:
            break
    return values
