"""Which measures of lexical diversity hold up in a cohort, after Fergadiotis et al. (2013)."""

from lexdash.validity.analysis import Result, Settings, analyse
from lexdash.validity.fit import Fit
from lexdash.validity.models import Models, compare_models
from lexdash.validity.score_tables import read
from lexdash.validity.simulation import simulate_speakers
from lexdash.validity.verdicts import Standing

__all__ = [
    "Fit",
    "Models",
    "Result",
    "Settings",
    "Standing",
    "analyse",
    "compare_models",
    "read",
    "simulate_speakers",
]
