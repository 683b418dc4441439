"""Tables of scores with chosen correlations."""

import numpy as np
import pandas as pd

KEYS = ["mtld", "mattr", "d", "ttr"]
# One factor needs r12·r13·r23 > 0; here the fit improves for ever as a loading grows.
NO_MINIMUM = [[1, 0.5, 0.5, 0], [0.5, 1, -0.1, 0], [0.5, -0.1, 1, 0], [0, 0, 0, 1]]


def with_correlations(correlations, rows=120, seed=0):
    """Normal scores whose sample correlations are exactly these."""
    noise = np.random.default_rng(seed).normal(size=(rows, len(correlations)))
    white = np.linalg.qr(noise - noise.mean(axis=0))[0]
    return pd.DataFrame(
        white @ np.linalg.cholesky(correlations).T, columns=KEYS[: len(correlations)]
    )


def one_factor(loadings):
    correlations = np.outer(loadings, loadings)
    np.fill_diagonal(correlations, 1)
    return correlations
