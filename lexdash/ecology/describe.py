"""What helps in reading a map: the ends of its axes, typical answers, and ellipses."""

from typing import NamedTuple

import numpy as np

from lexdash.arrays import Floats, Ints
from lexdash.ecology.maps import Map
from lexdash.ecology.matrix import WordMatrix

_END_SHARE = 0.2
_WORDS_AT_AN_END = 6
_LEAST_CORRELATION = 0.15
_FEWEST_FOR_ELLIPSE = 5
_T_FREEDOM = 5


class End(NamedTuple):
    words: list[str]
    typical: int
    """The row of an answer that is typical of this end."""


def axis_ends(chart: Map, matrix: WordMatrix) -> list[tuple[End, End]]:
    """For each axis that exists, its low and its high end, with the words whose use correlates
    most with it."""
    rows = np.flatnonzero(chart.fitted)
    used = matrix.presence.rows(rows)
    share = used.uses / len(rows)
    spread = np.sqrt(share * (1 - share)).clip(min=1e-9)
    count = max(1, round(_END_SHARE * len(rows)))
    ends = []
    for scores in chart.ordination.scores.to_numpy()[rows].T[: chart.ordination.axes]:
        correlation = used.counts.T @ (scores - scores.mean()) / (len(rows) * scores.std() * spread)
        pair = []
        for sign in (-1, 1):
            best = np.argsort(-sign * correlation, kind="stable")[:_WORDS_AT_AN_END]
            words = matrix.words[best[sign * correlation[best] > _LEAST_CORRELATION]]
            outermost = rows[np.argsort(-sign * scores, kind="stable")[:count]]
            pair.append(End(list(map(str, words)), typical(matrix, outermost)))
        ends.append((pair[0], pair[1]))
    return ends


def typical(matrix: WordMatrix, rows: Ints) -> int:
    """The one of these rows that best has their common words, and not everyone's."""
    own = matrix.presence.rows(rows)
    profile = own.uses / len(rows) - matrix.uses / len(matrix.ids) / 2
    return int(rows[np.argmax(own.counts @ profile / np.sqrt(own.richness.clip(min=1)))])


def ellipse(points: Floats, level: float = 0.95, vertices: int = 72) -> Floats | None:
    """The outline that holds `level` of a bivariate t fitted to the points, as ggplot2's
    `stat_ellipse` draws it. None if they are too few, or lie on a line."""
    if len(points) < _FEWEST_FOR_ELLIPSE or not (fit := fit_t(points)):
        return None
    centre, scatter = fit
    freedom = len(points) - 1
    # This is √(2F) at that level, as the F distribution on 2 degrees of freedom has a closed form.
    radius = np.sqrt(freedom * ((1 - level) ** (-2 / freedom) - 1))
    angles = np.linspace(0, 2 * np.pi, vertices + 1)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(centre + radius * circle @ np.linalg.cholesky(scatter).T)


def fit_t(points: Floats) -> tuple[Floats, Floats] | None:
    """The centre and scatter of a t distribution on 5 degrees of freedom, by reweighting."""
    weights, floor = np.ones(len(points)), max(1e-6 * points.var(axis=0).sum(), 1e-18)
    for _ in range(200):
        centre = np.average(points, axis=0, weights=weights)
        gaps = points - centre
        scatter = gaps.T * weights @ gaps / weights.sum()
        if np.linalg.eigvalsh(scatter)[0] <= floor:
            return None
        squares = np.vecdot(gaps @ np.linalg.inv(scatter), gaps)
        previous, weights = weights, (_T_FREEDOM + 2) / (_T_FREEDOM + squares)
        if np.abs(weights - previous).max() < 1e-6:
            break
    return centre, scatter
