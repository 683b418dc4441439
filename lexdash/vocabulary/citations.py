"""The source of the method."""

from lexdash.citation import Citation

GYLLSTAD = Citation(
    "Gyllstad et al., 2021",
    "Gyllstad, H., McLean, S., & Stewart, J. (2021). Using confidence intervals to determine "
    "adequate item sample sizes for vocabulary tests: An essential but overlooked practice. "
    "Language Testing, 38(4), 558–579.",
)
