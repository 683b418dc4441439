"""How unlike two responses are, for every pair or a block of pairs at a time."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lexdash.arrays import Floats, Ints
from lexdash.ecology.matrix import Counts, Sparse, WordMatrix, is_whole, with_values
from lexdash.errors import InputError
from lexdash.phrasing import listed, quoted
from lexdash.progress import track

Metric = Literal["braycurtis", "jaccard", "cosine", "hellinger", "euclidean"]
METRICS: dict[Metric, str] = {
    "braycurtis": "Bray-Curtis",
    "jaccard": "Jaccard",
    "cosine": "cosine",
    "hellinger": "Hellinger",
    "euclidean": "Euclidean",
}
MOST_RESPONSES = 20_000
"""Their distances fill 3.2 GB."""

Ruler = Callable[[slice, Floats], None]
"""Writes the distances from some rows to all of the reference rows into an array."""

_BLOCK_ROWS = 128
_CACHED_CELLS = 40_000
_MOST_MEAN_COUNT = 20


@dataclass(frozen=True, eq=False)
class Distances:
    """A square table of distances, which indexes and converts like an array."""

    squared: Floats
    """Maps and tests need only the squares, and the square root gives the distance back exactly."""
    ids: pd.Index

    @classmethod
    def of(cls, table: Any) -> "Distances":
        """From a square or condensed array, a DataFrame or scikit-bio's DistanceMatrix."""
        from scipy.spatial.distance import squareform

        if isinstance(table, Distances):
            return table
        try:
            values = np.asarray(table.data if hasattr(table, "ids") else table, dtype=float)
            values = squareform(values) if values.ndim == 1 else values
        except (TypeError, ValueError) as error:
            raise InputError("The distances must be a square table of numbers.") from error
        if values.ndim != 2 or len(values) != len(values.T) or not np.isfinite(values).all():
            raise InputError("The distances must be a square table with no missing numbers.")
        if (values < 0).any() or values.trace() > 1e-6 or not np.allclose(values, values.T):
            raise InputError("Distances must be symmetric, not negative, and 0 on the diagonal.")
        ids = table.index if isinstance(table, pd.DataFrame) else getattr(table, "ids", None)
        return cls(values**2, pd.Index(range(len(values)) if ids is None else ids))

    @cached_property
    def data(self) -> Floats:
        return np.sqrt(self.squared)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return np.sqrt(self.squared[index])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.data, dtype, copy=copy)

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.data, self.ids, self.ids)

    def to_skbio(self) -> Any:
        from skbio import DistanceMatrix

        # Rounding in a matrix product can leave the two halves a last digit apart.
        return DistanceMatrix(np.maximum(self.data, self.data.T), list(map(str, self.ids)))


def bray_curtis(counts: Counts) -> Distances:
    """1 − 2W/(a + b) for responses of a and b words that share W (Bray & Curtis, 1957).

    0 is the same words and 1 none in common. Two empty responses are 0 apart.
    """
    return distances(counts, "braycurtis")


def distances(counts: Counts, metric: Metric = "braycurtis") -> Distances:
    matrix = WordMatrix.of(counts)
    size = len(matrix.ids)
    if size > MOST_RESPONSES:
        raise InputError(
            f"A table of distances holds at most {MOST_RESPONSES:,} responses, not {size:,}. "
            "`ecology.analyse` maps and tests any number."
        )
    measure = ruler(matrix.counts, np.arange(size), metric)
    squared = np.empty((size, size))

    def fill(rows: slice) -> None:
        measure(rows, squared[rows])
        np.square(squared[rows], out=squared[rows])

    in_blocks(fill, size, "Comparing responses")
    np.fill_diagonal(squared, 0)
    return Distances(squared, matrix.ids)


def in_blocks(work: Callable[[slice], None], size: int, label: str) -> None:
    """Work through `size` rows a block at a time, on several cores."""
    blocks = [slice(at, min(at + _BLOCK_ROWS, size)) for at in range(0, size, _BLOCK_ROWS)]
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        for job in track([pool.submit(work, rows) for rows in blocks], label):
            job.result()
    finally:
        pool.shutdown(cancel_futures=True)


def ruler(counts: Sparse, reference: Ints, metric: Metric) -> Ruler:
    if metric not in METRICS:
        raise InputError(
            f"There is no distance {quoted(metric)}. Use {listed(METRICS, last='or')}."
        )
    if metric == "jaccard":
        return _overlap_ruler(with_values(counts, np.ones(counts.nnz)), reference, jaccard=True)
    if metric == "braycurtis" and can_unfold(counts):
        return _overlap_ruler(counts, reference, jaccard=False)
    return _library_ruler(counts, reference, metric)


def can_unfold(counts: Sparse) -> bool:
    return is_whole(counts) and bool(counts.data.sum() <= _MOST_MEAN_COUNT * counts.nnz)


def unfold(counts: Sparse) -> Sparse:
    """A 0/1 table B with a column for each word's first, second, ... use. BB′ is the shared
    count Σ min(x, y)."""
    repeats = counts.data.astype(np.int64)
    most = np.zeros(counts.shape[1], dtype=np.int64)
    np.maximum.at(most, counts.indices, repeats)
    first_column, starts = np.cumsum(most) - most, np.concatenate([[0], np.cumsum(repeats)])
    columns = np.repeat(first_column[counts.indices] - starts[:-1], repeats) + np.arange(starts[-1])
    cells = np.ones(len(columns), np.uint8), columns, starts[counts.indptr]
    return sparse.csr_array(cells, (counts.shape[0], int(most.sum())))


def _overlap_ruler(counts: Sparse, reference: Ints, *, jaccard: bool) -> Ruler:
    table = unfold(counts)
    lengths = np.diff(table.indptr).astype(float)
    # The narrowest integers that cannot overflow let the product do the most cells at once.
    table = table.astype(np.min_scalar_type(int(lengths.max(initial=0))))
    # Bray-Curtis divides the shared words by the mean length, and Jaccard by the words in either.
    sizes = lengths if jaccard else lengths / 2
    others, their_sizes = table[reference], sizes[reference]
    step = max(1, _CACHED_CELLS // max(len(reference), 1))

    def measure(rows: slice, out: Floats) -> None:
        shared = (others @ table[rows].toarray(order="F").T).T.copy()
        for at in range(0, len(out), step):
            both, part = shared[at : at + step], out[at : at + step]
            np.add.outer(sizes[rows][at : at + step], their_sizes, out=part)
            if jaccard:
                part -= both
            with np.errstate(invalid="ignore"):
                np.subtract(1, np.divide(both, part, out=part), out=part)
        out[np.ix_(sizes[rows] == 0, their_sizes == 0)] = 0

    return measure


def _library_ruler(counts: Sparse, reference: Ints, metric: Metric) -> Ruler:
    from sklearn.metrics import pairwise_distances
    from sklearn.preprocessing import normalize

    lengths = np.asarray(counts.sum(axis=1))
    cells = counts.data, counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
    table = sparse.csr_array(cells, counts.shape)
    if metric == "hellinger":
        table = normalize(table, "l1").sqrt()
    others = table[reference]
    name = {"braycurtis": "manhattan", "hellinger": "euclidean"}.get(metric, metric)

    def measure(rows: slice, out: Floats) -> None:
        out[:] = pairwise_distances(table[rows], others, metric=name)
        if metric == "braycurtis":
            out /= np.add.outer(lengths[rows], lengths[reference]).clip(min=np.finfo(float).tiny)
        else:
            out[out < 1e-7] = 0  # what rounding leaves between identical responses

    return measure
