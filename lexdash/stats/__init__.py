"""Group comparisons that several analyses share. People who appear more than once are one unit."""

from lexdash.stats.design import Design, holm, permutation_p
from lexdash.stats.groups import Comparison, compare_groups
from lexdash.stats.single_case import Placement, place

ALPHA = 0.05
"""The p under which a finding says that something differs."""

__all__ = [
    "ALPHA",
    "Comparison",
    "Design",
    "Placement",
    "compare_groups",
    "holm",
    "permutation_p",
    "place",
]
