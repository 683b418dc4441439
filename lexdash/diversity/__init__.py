"""Lexical diversity: scores for each text, their intervals, and comparisons between samples."""

from lexdash.diversity.analysis import Result, Settings, analyse, speakers
from lexdash.diversity.measures import Parameters
from lexdash.diversity.scoring import d, hdd, maas, mattr, msttr, mtld, score, ttr, yule_k

__all__ = [
    "Parameters",
    "Result",
    "Settings",
    "analyse",
    "d",
    "hdd",
    "maas",
    "mattr",
    "msttr",
    "mtld",
    "score",
    "speakers",
    "ttr",
    "yule_k",
]
