"""Ordinations made fit for reading: every response is placed, or has a reason why not."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from lexdash.arrays import Floats, Ints
from lexdash.ecology.detrended import dca, word_weights
from lexdash.ecology.dissimilarity import Distances, Metric
from lexdash.ecology.matrix import Counts, Mask, WordMatrix, weighted_averages
from lexdash.ecology.ordination import Ordination, add_points, pcoa
from lexdash.errors import InputError

Method = Literal["pcoa", "dca"]
AXES = 4

ONE_WORD, UNCONNECTED, OUTLYING = (
    "it has one word",
    "it shares no word with the main body",
    "it lay far from the rest",
)
# An axis is squeezed if its central 90% cover under 40% of it. The second pair catches a clump,
# such as several "I don't know", that is just too large to lie outside the central 90%.
_LEAST_COVER = {0.9: 0.4, 0.8: 0.2}
_FEWEST_TO_FIT = 4


@dataclass(frozen=True, eq=False)
class Map:
    ordination: Ordination
    """With a row for every response. The scores of one that has no position are missing."""
    set_aside: pd.Series
    """For each response, why it did not shape the axes, or ""."""

    @property
    def placed(self) -> Mask:
        return np.asarray(self.ordination.scores.iloc[:, 0].notna())

    @property
    def fitted(self) -> Mask:
        return np.asarray(self.placed & (self.set_aside == ""))


def pcoa_map(matrix: WordMatrix, distances: Distances, sample: Ints, metric: Metric) -> Map:
    """PCoA of the `sample`, whose distances are given, with the other rows added to its axes."""
    fitted = pcoa(distances, AXES)
    scores = np.full((len(matrix.ids), AXES), np.nan)
    with_words = np.flatnonzero(matrix.richness)
    if len(sample) < len(with_words):
        centre, among = distances.squared.mean(axis=1), np.searchsorted(with_words, sample)
        scores[with_words] = add_points(fitted, centre, matrix.rows(with_words), among, metric)
    scores[sample] = fitted.scores
    words = weighted_averages(matrix.counts.T, scores), matrix.words
    whole = Ordination.of(
        "PCoA", scores, matrix.ids, fitted.eigenvalues.to_numpy(), fitted.total, words
    )
    return Map(whole, pd.Series("", matrix.ids, dtype=object))


def readable_dca(counts: Counts, downweight: bool = True) -> Map:
    """DCA in which no few responses take up most of an axis.

    It fits the connected responses of several words. While axis 1 or 2 is squeezed, it sets aside
    those far out on it and fits again. They are placed afterwards at the average of their words.
    """
    matrix = WordMatrix.of(counts)
    reasons = np.where(matrix.richness == 1, ONE_WORD, "").astype(object)
    rows = np.flatnonzero(matrix.richness > 1)
    while True:
        if len(rows):
            joined = largest_component(matrix.rows(rows))
            reasons[rows[~joined]], rows = UNCONNECTED, rows[joined]
        if len(rows) < _FEWEST_TO_FIT:
            raise InputError("too few responses share several words")
        fitted = dca(matrix.rows(rows), downweight, AXES)
        if fitted.axes < 2:
            raise InputError("the responses differ along fewer than two of its axes")
        far = _squeezing(fitted.scores.to_numpy()[:, :2])
        if not far.any():
            break
        reasons[rows[far]], rows = OUTLYING, rows[~far]

    assert fitted.word_scores is not None
    fitted_counts = matrix.rows(rows).counts
    weights = word_weights(fitted_counts) if downweight else fitted_counts.sum(axis=0) > 0
    scores = weighted_averages(
        matrix.counts @ sparse.diags_array(weights, dtype=float),
        fitted.word_scores.fillna(0).to_numpy(),
    )
    whole = replace(fitted, scores=pd.DataFrame(scores, matrix.ids, fitted.scores.columns))
    return Map(whole, pd.Series(reasons, matrix.ids, dtype=object))


def cover(scores: Floats, central: float = 0.9) -> Floats:
    """The share of each axis that the central scores take up."""
    low, high = _central(scores, central)
    return np.asarray((high - low) / np.ptp(scores, axis=0))


def largest_component(matrix: WordMatrix) -> Mask:
    """The largest set of responses that are linked by shared words, directly or through others."""
    from scipy.sparse.csgraph import connected_components

    responses, words = matrix.shape
    starts = np.concatenate([matrix.counts.indptr, np.full(words, matrix.counts.nnz)])
    links = matrix.counts.data, matrix.counts.indices + responses, starts
    graph = sparse.csr_array(links, (responses + words,) * 2)
    component = connected_components(graph, directed=False)[1][:responses]
    return np.asarray(component == np.bincount(component).argmax())


def _squeezing(scores: Floats) -> Mask:
    """The responses that lie over half the central span beyond it, on an axis that is squeezed."""
    for central, least in _LEAST_COVER.items():
        low, high = _central(scores, central)
        beyond = np.maximum(low - scores, scores - high) > (high - low) / 2
        if (far := (beyond & (cover(scores, central) < least)).any(axis=1)).any():
            break
    return np.asarray(far)


def _central(scores: Floats, share: float) -> Floats:
    return np.asarray(np.quantile(scores, [(1 - share) / 2, (1 + share) / 2], axis=0))
