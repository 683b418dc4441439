"""How far each measure moves with length alone."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

from lexdash.diversity.scoring import score_words
from lexdash.phrasing import counted
from lexdash.progress import track
from lexdash.validity import names
from lexdash.validity.cohort import Cohort
from lexdash.validity.moments import is_constant
from lexdash.validity.regression import sandwich_errors

SHORTEST_CUT = 20
LONGEST_RANGE = (2 * SHORTEST_CUT, 2_000)
FEWEST_PEOPLE = 5
FEWEST_PEOPLE_FOR_REGRESSION = 20
YARDSTICK = "mattr"

_PIECES = (1, 2, 3, 4, 6, 8)
_WANTED_LENGTH = 100
_MOST_WORDS = 200_000
_EFFECT_COLUMNS = ["shift", "low", "high"]


@dataclass(frozen=True, eq=False)
class Drift:
    """The same transcripts at every length."""

    lengths: tuple[int, ...]
    """From the longest down."""
    samples: int
    people: int
    curves: pd.DataFrame
    """By `measure` and `length`: the `mean` score, and its `shift` from the longest length in
    standard deviations of the scores there, with the 95% interval `low` to `high`."""
    spread: pd.Series
    """By measure, the standard deviation at the longest length, in the measure's own units."""

    @property
    def half(self) -> int:
        return self.lengths[1]

    @property
    def on_halving(self) -> pd.DataFrame:
        """By measure: `shift`, `low` and `high` at half of the longest length."""
        return self.curves[self.curves["length"] == self.half].set_index("measure")[_EFFECT_COLUMNS]


def drift(cohort: Cohort, longest: int | None = None) -> Drift | str:
    """Score the first `longest` words of the transcripts that have them, in halves, thirds, …

    A transcript's score at a length is the mean of its pieces. Every length thus sees the same
    words, and an opening that is unlike the rest does not pass for an effect of length.
    """
    if cohort.words is None:
        return "this is a table of scores"
    longest = longest or _usual_longest(cohort)
    cohort = cohort.where(cohort.scores["tokens"] >= longest)
    if cohort.headcount < FEWEST_PEOPLE or cohort.words is None:
        return f"fewer than {FEWEST_PEOPLE} people have a sample of {counted(longest, 'word')}"
    texts, person = _affordable([words[:longest] for words in cohort.words], cohort.person)

    lengths = tuple(longest // pieces for pieces in _PIECES if longest // pieces >= SHORTEST_CUT)
    scores = {n: _score_pieces(texts, n) for n in track(lengths, "Cutting transcripts")}
    spread = scores[longest].std().where(lambda sd: sd > 1e-9)
    rows = []
    for length, cut in scores.items():
        shifts = ((cut - scores[longest]) / spread).groupby(person).mean()
        margin = stdtrit(shifts.count() - 1, 0.975) * shifts.sem()
        mean, shift = cut.groupby(person).mean().mean(), shifts.mean()
        ends = {"shift": shift, "low": shift - margin, "high": shift + margin}
        rows.append(pd.DataFrame({"length": length, "mean": mean} | ends))
    curves = pd.concat(rows).rename_axis("measure").reset_index()
    logged = curves["measure"].isin(names.SKEWED)
    curves.loc[logged, "mean"] = np.exp(curves["mean"][logged])
    skewed = list(names.SKEWED)
    spread[skewed] *= np.exp(scores[longest][skewed].mean())
    return Drift(lengths, len(texts), len(np.unique(person)), curves, spread)


def across_people(cohort: Cohort, indicators: tuple[str, ...]) -> pd.DataFrame | None:
    """`Drift.on_halving` as nearly as scores alone can give it, or None if they cannot.

    Richer speakers often say more, so a plain correlation with length proves nothing. Here each
    measure is regressed on log length among samples of equal MATTR, which length does not move.
    """
    if not {"tokens", YARDSTICK} <= {*cohort.scores}:
        return None
    needed = cohort.scores[list(dict.fromkeys(["tokens", YARDSTICK, *indicators]))]
    cohort = cohort.where(needed.notna().all(axis=1) & (needed["tokens"] > 0))
    scores = cohort.scores[needed.columns]
    if cohort.headcount < FEWEST_PEOPLE_FOR_REGRESSION or is_constant(scores.to_numpy()).any():
        return None
    # Normal scores straighten the curved relations among the measures, whatever their units.
    normal = pd.DataFrame(
        ndtri(scores.rank().to_numpy() / (len(scores) + 1)), columns=scores.columns
    )
    design = np.column_stack([-np.log2(scores["tokens"]), normal[YARDSTICK], np.ones(len(scores))])
    effects = {}
    for key in indicators:
        values = normal[key].to_numpy()
        slopes = np.linalg.lstsq(design, values)[0]
        error = sandwich_errors(design, values - design @ slopes, cohort.person)[0]
        margin = stdtrit(cohort.headcount - len(slopes), 0.975) * error
        effects[key] = (slopes[0], slopes[0] - margin, slopes[0] + margin)
    return pd.DataFrame.from_dict(effects, orient="index", columns=_EFFECT_COLUMNS)


def _usual_longest(cohort: Cohort) -> int:
    """The median length, or up to 100 words if a quarter of the samples have them."""
    tokens = cohort.scores["tokens"]
    reached_by_enough = tokens.groupby(cohort.person).max().nlargest(FEWEST_PEOPLE).min()
    median, upper = np.quantile(tokens, [0.5, 0.75], method="lower")
    longest = min(max(median, min(upper, _WANTED_LENGTH)), reached_by_enough)
    return int(np.clip(longest // 10 * 10, *LONGEST_RANGE))


def _affordable(texts: list[list[str]], person: np.ndarray) -> tuple[list[list[str]], np.ndarray]:
    """In a very large cohort, an even spread of the texts, whatever their order."""
    order = sorted(range(len(texts)), key=texts.__getitem__)
    chosen = order[:: math.ceil(len(texts) * len(texts[0]) / _MOST_WORDS)]
    return [texts[i] for i in chosen], person[chosen]


def _score_pieces(texts: list[list[str]], length: int) -> pd.DataFrame:
    """Each text's mean over its consecutive pieces; of the logs, if skewed."""
    starts = range(0, len(texts[0]) - length + 1, length)
    pieces = [words[start : start + length] for words in texts for start in starts]
    scores = names.with_logs(names.own_names(score_words(pieces, names.PARAMETERS)))
    return scores[list(names.MEASURES)].groupby(np.arange(len(pieces)) // len(starts)).mean()
