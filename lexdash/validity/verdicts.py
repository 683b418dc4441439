"""The evidence on each measure to one verdict."""

import math
from enum import Enum

import numpy as np
import pandas as pd

from lexdash.validity.fit import FEWEST_PEOPLE
from lexdash.validity.models import Models

NOTABLE_SHIFT = 0.2
TOLERABLE_SHIFT = 0.5
"""In standard deviations: what are usually called a small and a medium effect."""
LEAST_LOADING = 0.7
"""About where the factor explains half of a measure's variance."""
NOTABLE_CORRELATION = 0.2


class Standing(Enum):
    HOLDS = "Holds up"
    LEVEL = "Level with length"
    AGREES = "Agrees with the others"
    LENGTH = "Also measures length"
    SHARES = "Also measures something else"
    WEAK = "Agrees poorly with the others"
    UNKNOWN = "Cannot be judged"


def judge(
    indicators: tuple[str, ...], models: Models | str, on_halving: pd.DataFrame | None, is_cut: bool
) -> pd.DataFrame:
    """By measure: its `standing`, its `loading`, and its `shift` when the length is halved.

    A measure holds up if it agrees with the others and stays level. `is_cut` says that the shifts
    come from cutting transcripts, which outweighs Model B: curved relations can favour B too.
    """
    empty = pd.DataFrame(columns=["shift", "low", "high"], dtype=float)
    table = (empty if on_halving is None else on_halving).reindex(list(indicators))
    table["loading"] = math.nan
    suspects: tuple[str, ...] = ()
    if isinstance(models, Models) and models.people >= FEWEST_PEOPLE and models.preferred:
        table["loading"] = models.preferred.loadings["std"]
        suspects = models.pair if shares_residual(models) else ()
    size, reach = table["shift"].abs(), table[["low", "high"]].abs().max(axis=1)
    moves = (size >= NOTABLE_SHIFT) & (table["low"] * table["high"] > 0)
    is_level = (size < NOTABLE_SHIFT) & (reach < TOLERABLE_SHIFT)
    agrees = table["loading"].abs() >= LEAST_LOADING
    first_that_applies = {
        Standing.LENGTH: moves,
        Standing.WEAK: table["loading"].abs() < LEAST_LOADING,
        Standing.SHARES: pd.Series(table.index.isin(suspects), table.index) & ~(is_level & is_cut),
        Standing.HOLDS: agrees & is_level,
        Standing.AGREES: agrees,
        Standing.LEVEL: is_level & is_cut,
    }
    standings = [
        next((s for s, applies in first_that_applies.items() if applies[key]), Standing.UNKNOWN)
        for key in indicators
    ]
    return table.assign(standing=np.array(standings))


def shares_residual(models: Models) -> bool:
    """Whether Model B is clearly better, can be believed, and finds a link that matters."""
    b = models.model_b
    return (
        models.b_is_better
        and b.verdict in ("good fit", "mixed evidence")
        and abs(b.parameters["std"].iloc[-1]) >= NOTABLE_CORRELATION
    )
