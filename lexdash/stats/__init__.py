"""Group comparisons that several analyses share. People who appear more than once are one unit."""

from lexdash.stats.design import Design, holm, permutation_p
from lexdash.stats.groups import Comparison, compare_groups
from lexdash.stats.single_case import Placement, place

__all__ = ["Comparison", "Design", "Placement", "compare_groups", "holm", "permutation_p", "place"]
