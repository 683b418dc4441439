"""Vocabulary tests: how long one must be, what a score says, and what other lengths would give."""

from lexdash.vocabulary.analysis import Result, Settings, analyse
from lexdash.vocabulary.bands import Grouping
from lexdash.vocabulary.intervals import coverage
from lexdash.vocabulary.items import kr20
from lexdash.vocabulary.marking import Marking
from lexdash.vocabulary.planning import Mastery, margin_of, pass_chance, shortest_test
from lexdash.vocabulary.pool import error_curve
from lexdash.vocabulary.reading import Layout, read_sheets
from lexdash.vocabulary.sampling import spread
from lexdash.vocabulary.scores import interval
from lexdash.vocabulary.simulation import simulate

__all__ = [
    "Grouping",
    "Layout",
    "Marking",
    "Mastery",
    "Result",
    "Settings",
    "analyse",
    "coverage",
    "error_curve",
    "interval",
    "kr20",
    "margin_of",
    "pass_chance",
    "read_sheets",
    "shortest_test",
    "simulate",
    "spread",
]
