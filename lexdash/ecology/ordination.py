"""The one result type of all ordinations, and principal coordinates."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lexdash.arrays import Floats, Ints
from lexdash.ecology.dissimilarity import Distances, Metric, in_blocks, ruler
from lexdash.ecology.matrix import Counts, WordMatrix, weighted_averages
from lexdash.errors import InputError

_LONG_NAMES = {
    "PCoA": "Principal Coordinate Analysis",
    "DCA": "Detrended Correspondence Analysis",
    "CA": "Correspondence Analysis",
}
_LARGEST_DENSE_PROBLEM = 150


@dataclass(frozen=True, eq=False)
class Ordination:
    """Positions on a few axes. An axis that does not exist has eigenvalue 0 and scores of 0."""

    method: str
    scores: pd.DataFrame
    """A row per response, and columns such as `pcoa_1`."""
    word_scores: pd.DataFrame | None
    eigenvalues: pd.Series
    explained: pd.Series
    """Each axis's share of the total: the trace in PCoA, the inertia in CA and DCA."""
    total: float
    details: pd.DataFrame = field(default_factory=pd.DataFrame)
    """By axis. For DCA: `decorana_value`, `additive_eigenvalue`, `length` and `origin`."""

    @classmethod
    def of(
        cls,
        method: str,
        scores: Floats,
        ids: pd.Index,
        eigenvalues: Floats,
        total: float,
        words: tuple[Floats, pd.Index] | None = None,
        **details: Floats,
    ) -> "Ordination":
        axes = pd.Index([f"{method.lower()}_{k + 1}" for k in range(len(eigenvalues))])
        parts = details.get("additive_eigenvalue", eigenvalues)
        # Negative eigenvalues can leave a tiny table's trace smaller than its first few axes.
        whole = max(total, parts.sum()) or 1.0
        return cls(
            method,
            pd.DataFrame(scores, ids, axes),
            pd.DataFrame(*words, axes) if words else None,
            pd.Series(eigenvalues, axes),
            pd.Series(parts / whole, axes),
            total,
            pd.DataFrame(details, axes),
        )

    @property
    def axes(self) -> int:
        """How many axes exist."""
        return int((self.eigenvalues > 0).sum())

    def to_skbio(self) -> Any:
        """As `skbio.OrdinationResults`, without the responses and words that have no position."""
        from skbio import OrdinationResults

        words = None if self.word_scores is None else self.word_scores.dropna().rename(index=str)
        return OrdinationResults(
            self.method,
            _LONG_NAMES[self.method],
            self.eigenvalues,
            self.scores.dropna().rename(index=str),
            features=words,
            proportion_explained=self.explained,
        )


def pcoa(distances: Any, axes: int = 3, counts: Counts | None = None) -> Ordination:
    """Principal coordinates: the leading eigenvectors of −½ D², centred (Gower, 1966).

    With `counts`, each word's score is the weighted average of the responses that use it.
    """
    from scipy.linalg.blas import dsymv

    table = Distances.of(distances)
    squared, size = table.squared, len(table)
    if size < 2 or axes < 1:
        raise InputError("PCoA needs at least two responses and one axis.")

    def centred_product(vectors: Floats) -> Floats:
        vectors = vectors - vectors.mean(axis=0)
        product = dsymv(1.0, squared.T, vectors) if vectors.ndim == 1 else squared @ vectors
        return np.asarray(-0.5 * (product - product.mean(axis=0)))

    trace = float(squared.sum() / (2 * size))
    eigenvalues, scores = np.zeros(axes), np.zeros((size, axes))
    if trace > 0:
        values, vectors = leading_eigenpairs(centred_product, size, min(axes, size))
        real = int((values > 1e-9 * trace).sum())
        eigenvalues[:real] = values[:real]
        scores[:, :real] = _oriented(vectors[:, :real]) * np.sqrt(values[:real])
    words = None
    if counts is not None:
        matrix = WordMatrix.of(counts)
        if len(matrix.ids) != size:
            raise InputError(f"The counts have {len(matrix.ids)} rows and the distances {size}.")
        words = weighted_averages(matrix.counts.T, scores), matrix.words
    return Ordination.of("PCoA", scores, table.ids, eigenvalues, trace, words)


def add_points(
    fitted: Ordination, centre: Floats, matrix: WordMatrix, sample: Ints, metric: Metric
) -> Floats:
    """Every response's place on the axes of a PCoA of the rows `sample`, by Gower's formula
    ½ Λ⁻¹X′(centre − d²). `centre` holds the row means of the sample's squared distances."""
    axes = fitted.scores.to_numpy() / (2 * fitted.eigenvalues.replace(0, 1).to_numpy())
    axes = np.ascontiguousarray(axes.T)
    measure = ruler(matrix.counts, sample, metric)
    scores = np.empty((len(matrix.ids), len(axes)))

    def place(rows: slice) -> None:
        block = np.empty((rows.stop - rows.start, len(sample)))
        measure(rows, block)
        scores[rows] = axes @ centre - np.vecdot(np.square(block, out=block)[:, None], axes)

    in_blocks(place, len(scores), "Placing responses on the map")
    return scores


def ca(counts: Counts, axes: int = 3) -> Ordination:
    """Plain correspondence analysis, by scikit-bio, with responses at their words' average."""
    from skbio.stats.ordination import ca as correspondence_analysis

    matrix = WordMatrix.of(counts).trimmed()
    if min(matrix.shape) < 2 or not matrix.richness.all():
        raise InputError("CA needs at least two responses and two words, and no empty response.")
    result = correspondence_analysis(pd.DataFrame(matrix.counts.toarray()), scaling=1)
    scores, words = result.samples.to_numpy()[:, :axes], result.features.to_numpy()[:, :axes]
    values = result.eigvals.to_numpy()
    return Ordination.of(
        "CA", scores, matrix.ids, values[:axes], float(values.sum()), (words, matrix.words)
    )


def leading_eigenpairs(
    product: Callable[[Floats], Floats], size: int, count: int, dense: bool = True
) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric map, and their vectors. If `dense`, `product` also
    takes a matrix, which is quicker for a small problem."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    if size <= max(_LARGEST_DENSE_PROBLEM if dense else 30, 3 * count):
        identity = np.eye(size)
        values, vectors = np.linalg.eigh(
            product(identity) if dense else np.array([product(row) for row in identity])
        )
    else:
        operator = LinearOperator((size, size), matvec=product, dtype=float)
        values, vectors = eigsh(operator, count, which="LA", tol=1e-10, rng=0)
    order = np.argsort(-values)[:count]
    return values[order], vectors[:, order]


def _oriented(vectors: Floats) -> Floats:
    """An axis's sign is arbitrary. This one does not depend on the order of the rows."""
    return np.asarray(vectors * np.where((vectors**3).sum(axis=0) < 0, -1, 1))
