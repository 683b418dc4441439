"""Standard errors for least squares, where a person may have given several rows."""

import numpy as np

from lexdash.arrays import Floats, Ints
from lexdash.validity.moments import products_by_person


def classical_errors(design: Floats, residuals: Floats) -> Floats:
    """As R's `lm` and `nls` give them. For a curve, `design` is its Jacobian."""
    variance = residuals @ residuals / (len(design) - design.shape[1])
    return np.asarray(np.sqrt(variance * (np.linalg.pinv(design) ** 2).sum(axis=1)))


def sandwich_errors(design: Floats, residuals: Floats, person: Ints) -> Floats:
    """These allow for unequal variances, and for one person's rows being alike."""
    influence = np.linalg.pinv(design).T * residuals[:, None]
    return np.sqrt(products_by_person(influence, person).diagonal())
