"""What the parts of the validity report share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lexdash.phrasing import listed, p_value
from lexdash.reports import figures
from lexdash.reports.model import Column
from lexdash.validity import Fit, Models, Result, names
from lexdash.validity.indices import ChiSquare


@dataclass(frozen=True)
class View:
    published: bool = True
    """Whether the paper's figures stand beside the cohort's."""


def named(keys: Iterable[str]) -> str:
    return listed(map(names.label, keys))


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def chi_square(test: ChiSquare) -> str:
    return f"χ²({test.df}) = {test.chi2:,.2f}, {p_value(test.p)}"


def both(models: Models) -> dict[str, Fit]:
    return {"Model A": models.model_a, "Model B": models.model_b}


def shown_scores(result: Result) -> list[str]:
    """The indicators, then the other measures that LexDash knows."""
    known = (key for key in names.MEASURES if key in result.cohort.scores)
    return list(dict.fromkeys([*result.indicators, *known]))


def counts_and_scores(result: Result) -> list[str]:
    return [*(key for key in names.COUNTS if key in result.cohort.scores), *shown_scores(result)]


def colour(result: Result, key: str) -> str:
    """The same for a measure in every plot."""
    if key not in result.indicators:
        return figures.GREY
    return figures.PALETTE[result.indicators.index(key) % len(figures.PALETTE)]


def score_column(result: Result, key: str) -> Column:
    """With the digits that the scores' spread earns, as a table may come in any units."""
    if key in names.COUNTS:
        return Column(names.label(key), 0)
    if result.cohort.words is not None:
        measure = names.MEASURES[key]
        return Column(names.label(key), measure.digits, f"{measure.name}. {measure.meaning}")
    spread = result.descriptives["sd"][key]
    digits = 1 - np.floor(np.log10(spread)) if spread > 0 else 2
    return Column(names.label(key), int(np.clip(digits, 1, 8)))
