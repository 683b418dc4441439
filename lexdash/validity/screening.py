"""The first look at a cohort: descriptives, outliers and correlations."""

import numpy as np
import pandas as pd
from scipy.special import chdtri

from lexdash.validity.moments import is_constant

OUTLYING_Z = 3.29
OUTLYING_P = 0.001
"""The two agree: a normal score lies beyond ±3.29 once in a thousand."""


def describe(scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each column. Skewness and excess kurtosis are SPSS's, as in the paper."""
    spread = scores.std().where(_varies(scores))
    z = (scores - scores.mean()) / spread
    return pd.DataFrame(
        {
            "n": scores.count(),
            "mean": scores.mean(),
            "sd": scores.std(),
            "min": scores.min(),
            "max": scores.max(),
            "skewness": z.skew(),
            "kurtosis": z.kurt(),
        }
    )


def outliers(scores: pd.DataFrame) -> pd.DataFrame:
    """The rows that are extreme in one score or in their combination, the strangest first.

    `measure` has the row's largest standard score `z`. `distance` is Mahalanobis's, squared.
    """
    scores = scores.dropna()
    scores = scores.loc[:, _varies(scores)]
    if scores.empty:
        return pd.DataFrame(columns=["measure", "z", "distance"])
    z = ((scores - scores.mean()) / scores.std()).to_numpy()
    weight = np.linalg.pinv(z.T @ z / (len(z) - 1), rtol=1e-8, hermitian=True)
    largest = np.abs(z).argmax(axis=1)
    table = pd.DataFrame(
        {
            "measure": scores.columns[largest],
            "z": z[np.arange(len(z)), largest],
            "distance": (z @ weight * z).sum(axis=1),
        },
        index=scores.index,
    )
    is_far = table["distance"] > chdtri(z.shape[1], OUTLYING_P)
    found = table[is_far | (table["z"].abs() > OUTLYING_Z)]
    return found.sort_values("distance", ascending=False)


def correlations(scores: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r, each over the rows that have both scores."""
    return ((scores - scores.mean()) / scores.std().where(_varies(scores))).corr(min_periods=3)


def _varies(scores: pd.DataFrame) -> pd.Series:
    filled = (cells.dropna().to_numpy() for _, cells in scores.items())
    return pd.Series([len(x) > 1 and not is_constant(x) for x in filled], scores.columns, bool)
