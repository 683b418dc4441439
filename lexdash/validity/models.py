"""The paper's two models, fitted to a table of scores and compared."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.phrasing import counted, listed, quoted
from lexdash.stats import ALPHA
from lexdash.stats.design import number_people
from lexdash.validity import indices, names, people
from lexdash.validity.estimation import Point, minimise
from lexdash.validity.fit import Fit
from lexdash.validity.indices import ChiSquare
from lexdash.validity.moments import Moments
from lexdash.validity.score_tables import as_numbers

FEWEST_INDICATORS, MOST_INDICATORS = 3, 8
_NOT_CONVERGED = "the fit did not converge on one solution"
_NOT_IDENTIFIED = "it needs at least four measures"


@dataclass(frozen=True, eq=False)
class Models:
    columns: tuple[str, ...]
    pair: tuple[str, str]
    rows: int
    people: int
    dropped: int
    """Rows that lack a score."""
    model_a: Fit
    """The measures share one factor, and nothing else."""
    model_b: Fit
    """The residuals of `pair` may also correlate."""

    @property
    def difference(self) -> ChiSquare:
        """The scaled test of A against B. NaN where a scaling factor is not positive."""
        return self._difference("scaled")

    @property
    def difference_satorra_bentler(self) -> ChiSquare:
        """The same test from MLM's scaling factors."""
        return self._difference("satorra_bentler")

    @property
    def difference_unscaled(self) -> ChiSquare:
        return self._difference("plain")

    @property
    def b_is_better(self) -> bool:
        return self.model_b.admissible and self.difference.p < ALPHA

    @property
    def preferred(self) -> Fit | None:
        """The simpler admissible model, unless the other fits clearly better."""
        if self.model_a.admissible and not self.b_is_better:
            return self.model_a
        return self.model_b if self.model_b.admissible else None

    @property
    def twin_pair(self) -> tuple[str, ...]:
        """With four measures, freeing the other two gives exactly Model B's fit."""
        others = tuple(column for column in self.columns if column not in self.pair)
        return others if len(others) == 2 else ()

    def _difference(self, version: str) -> ChiSquare:
        a, b = self.model_a, self.model_b
        return indices.difference(getattr(a, version), getattr(b, version), a.df, b.df)


def compare_models(
    scores: pd.DataFrame,
    columns: Sequence[str] = names.INDICATORS,
    pair: Sequence[str] | None = None,
    subjects: Iterable[Any] | None = None,
) -> Models:
    """Fit Models A and B to the complete rows of `scores`, with robust (MLR) statistics.

    Names match whatever their case. `pair` is by default D and TTR, or else the last two columns.
    `subjects` says who gave each row; by default, a column such as `participant`, or the ids.
    """
    found, freed = choose(scores, columns, pair)
    values = np.column_stack([as_numbers(scores[name]) for name in found])
    ids = pd.Index(scores["id"]) if "id" in scores else scores.index
    who = people.in_table(scores, ids) if subjects is None else pd.Series(list(subjects))
    person = number_people(who)
    if len(person) != len(values):
        raise InputError(f"There are {len(values)} rows but {counted(len(person), 'subject')}.")
    complete = np.isfinite(values).all(axis=1)
    moments = Moments.of(values[complete], person[complete], [names.label(n) for n in found])

    first, second = sorted(map(found.index, freed))
    start = Point.start(moments.correlations)
    a, model_a = _fit([start], moments, found)
    starts = [point.freeing([(first, second)]) for point in (a, start) if point]
    _, model_b = _fit(starts, moments, found)
    dropped = len(values) - moments.rows
    return Models(found, freed, moments.rows, moments.people, dropped, model_a, model_b)


def choose(
    scores: pd.DataFrame, columns: Sequence[str], pair: Sequence[str] | None
) -> tuple[tuple[str, ...], tuple[str, str]]:
    """The indicators and the pair, under the names that they have in `scores`."""
    found = tuple(names.find(scores, name) for name in columns)
    if len(set(found)) < len(found) or not FEWEST_INDICATORS <= len(found) <= MOST_INDICATORS:
        raise InputError(
            f"Choose {FEWEST_INDICATORS} to {MOST_INDICATORS} different measures for the models. "
            "Comparing the two takes at least 4."
        )
    freed = [names.find(scores, name) for name in pair or usual_pair(found)]
    if len(freed) != 2 or len(set(freed) & set(found)) != 2:
        choices = listed(quoted(names.label(name)) for name in found)
        raise InputError(f"Model B's pair must be two different measures among {choices}.")
    return found, (freed[0], freed[1])


def usual_pair(columns: Sequence[str]) -> tuple[str, str]:
    """D and TTR, or else the last two."""
    usual = [name for name in columns if names.recognise(name) in names.PAIR]
    first, second = usual if len(usual) == 2 else columns[-2:]
    return first, second


def _fit(
    starts: Sequence[Point], moments: Moments, columns: Sequence[str]
) -> tuple[Point | None, Fit]:
    """From the first start that converges."""
    if (df := starts[0].df) < 0:
        return None, Fit(df, problems=(_NOT_IDENTIFIED,))
    point = next(filter(None, map(minimise, starts)), None)
    return point, Fit.at(point, moments, columns) if point else Fit(df, problems=(_NOT_CONVERGED,))
