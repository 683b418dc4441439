"""The paper's two questions about D: whether HD-D can stand in for it, and whom CLAN loses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Floats, Ints
from lexdash.diversity.formulas import VOCD_SIZES
from lexdash.stats import Comparison, Design
from lexdash.validity import names
from lexdash.validity.cohort import Cohort
from lexdash.validity.moments import is_constant
from lexdash.validity.regression import classical_errors, sandwich_errors

CLAN_NEEDS = VOCD_SIZES[-1]
_FEWEST_PEOPLE = 5


class Curve(NamedTuple):
    r2: float
    f: float
    """On 1 and n − 2 degrees of freedom; NaN where people repeat, as it would not hold."""
    rss: float
    residual_se: float
    a: float
    a_se: float
    b: float
    b_se: float


@dataclass(frozen=True, eq=False)
class Curves:
    """D = a + b·x and D = a·exp(b·x), fitted to the samples for which CLAN gives a D."""

    n: int
    scale: float
    """x is HD-D times this: a share becomes the number of different words, the paper's unit."""
    linear: Curve
    exponential: Curve

    def line(self, hdd: ArrayLike) -> Floats:
        return np.asarray(self.linear.a + self.linear.b * np.multiply(hdd, self.scale))

    def curve(self, hdd: ArrayLike) -> Floats:
        x = np.multiply(hdd, self.scale)
        return np.asarray(self.exponential.a * np.exp(self.exponential.b * x))


@dataclass(frozen=True, eq=False)
class MissingD:
    without: pd.Series
    """For each sample, whether CLAN would have given no D."""
    d: pd.Series
    """D where there is one, and else the D that HD-D implies."""
    tests: pd.DataFrame
    """By measure: each group's `n` and `mean` (`_with`, `_without`), the `mean` of both, the
    ANOVA's `f`, `df`, `p` and `eta_squared`, `cohens_d`, and Levene's `levene_p`."""


def lacks_clan_d(scores: pd.DataFrame) -> pd.Series:
    tokens = scores.get("tokens", math.inf)
    return scores["d"].isna() | (tokens < CLAN_NEEDS)


def curves(cohort: Cohort) -> Curves | str:
    """Both fits, or why there are none."""
    if not {"d", "hdd"} <= {*cohort.scores}:
        return "it takes a column of D and a column of HD-D"
    cohort = cohort.where(~lacks_clan_d(cohort.scores) & cohort.scores["hdd"].notna())
    if cohort.headcount < _FEWEST_PEOPLE:
        return f"fewer than {_FEWEST_PEOPLE} people have a sample of {CLAN_NEEDS} words with both"
    hdd, d = cohort.scores[["hdd", "d"]].to_numpy().T
    if is_constant(hdd) or is_constant(d) or d.min() <= 0:
        return "both must vary, and D must be above 0"
    scale = names.PARAMETERS.hdd_sample if 0 < hdd.min() <= hdd.max() <= 1 else 1
    person = cohort.person if cohort.has_repeats else None
    exponential = _exponential(scale * hdd, d, person)
    if exponential is None:
        return "the exponential fit did not converge"
    return Curves(len(d), scale, _linear(scale * hdd, d, person), exponential)


def filled_d(scores: pd.DataFrame, fitted: Curves | str) -> pd.Series:
    """D, its gaps filled from HD-D by the exponential curve, as the paper did."""
    if isinstance(fitted, str):
        return scores["d"]
    return scores["d"].fillna(pd.Series(fitted.curve(scores["hdd"]), scores.index))


def missing_d(cohort: Cohort, fitted: Curves | str, others: Sequence[str]) -> MissingD | str:
    """Whether those whom CLAN would lose differ from the rest, in D and in `others`."""
    if "d" not in cohort.scores:
        return "it takes a column of D"
    without = lacks_clan_d(cohort.scores)
    scores = cohort.scores.assign(d=filled_d(cohort.scores, fitted))
    # In one order, so that a permutation test does not depend on the file's.
    keys = list(dict.fromkeys(["d", *others]))
    order = np.lexsort(scores[keys].to_numpy().T)
    design = Design.of(without.iloc[order], cohort.person[order])
    tests = {key: _anova(scores[key].to_numpy()[order], design) for key in keys}
    return MissingD(without, scores["d"], pd.DataFrame.from_dict(tests, orient="index"))


def _anova(values: Floats, design: Design) -> dict[str, float]:
    test = Comparison.of(values, design)
    known = pd.Series(values[test.design.rows])
    lacks = np.array(test.design.names, dtype=bool)[test.design.group]
    deviations = known - known.groupby(lacks).transform("mean")
    spreads = np.full(len(values), np.nan)
    spreads[test.design.rows] = deviations.abs()
    df = test.degrees_of_freedom[1]
    pooled = math.nan if test.untestable else math.sqrt((deviations**2).sum() / df)
    return {
        "n_with": int((~lacks).sum()),
        "n_without": int(lacks.sum()),
        "mean_with": known[~lacks].mean(),
        "mean_without": known[lacks].mean(),
        "mean": known.mean(),
        "f": test.f,
        "df": df,
        "p": test.p,
        "eta_squared": test.eta_squared,
        "cohens_d": (known[~lacks].mean() - known[lacks].mean()) / (pooled or math.nan),
        "levene_p": Comparison.of(spreads, design).p,
    }


def _linear(x: Floats, d: Floats, person: Ints | None) -> Curve:
    design = np.column_stack([np.ones_like(x), x])
    a, b = np.linalg.lstsq(design, d)[0]
    return _summary(a, b, design, d, a + b * x, person)


def _exponential(x: Floats, d: Floats, person: Ints | None) -> Curve | None:
    """Least squares on D itself, as R's `nls`: Gauss-Newton from the straight line through ln D."""
    design = np.column_stack([np.ones_like(x), (x - x.mean()) / x.std()])
    theta = np.linalg.lstsq(design, np.log(d))[0]
    with np.errstate(all="ignore"):
        for _ in range(200):
            fitted = np.exp(design @ theta)
            step = np.linalg.lstsq(design * fitted[:, None], d - fitted)[0]
            theta = theta + step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-10:
                b = theta[1] / x.std()
                a = np.exp(theta[0] - b * x.mean())
                jacobian = np.column_stack([fitted / a, fitted * x])
                return _summary(a, b, jacobian, d, fitted, person) if 1e-99 < a < 1e99 else None
    return None


def _summary(
    a: float, b: float, jacobian: Floats, d: Floats, fitted: Floats, person: Ints | None
) -> Curve:
    residuals = d - fitted
    rss, total, df = float(residuals @ residuals), float(d.var() * len(d)), len(d) - 2
    if person is None:
        a_se, b_se = classical_errors(jacobian, residuals)
        f = (total - rss) / (rss / df) if rss > 1e-12 * total else math.nan
    else:
        a_se, b_se, f = *sandwich_errors(jacobian, residuals, person), math.nan
    return Curve(1 - rss / total, f, rss, math.sqrt(rss / df), a, a_se, b, b_se)
