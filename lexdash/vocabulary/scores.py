"""What the scores on one test say: each learner's estimate, and the class's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.errors import InputError
from lexdash.phrasing import counted
from lexdash.vocabulary import checks, guessing, intervals
from lexdash.vocabulary.forms import Form
from lexdash.vocabulary.intervals import Interval, Method, Shares

BELOW_LUCK = "Too far below chance to have guessed, so the upper limit is not corrected"
ALL_PSEUDOWORDS = "Every pseudoword was claimed, so the answers say nothing"
NO_PSEUDOWORDS = "No pseudoword was asked"
BAND_NOT_SAT = "A band has no score, so there is no total"


@dataclass(frozen=True, eq=False)
class Scores:
    """Estimates are in words, or in shares from 0 to 1 while `sizes` is None."""

    form: Form
    sizes: tuple[int, ...] | None
    """The words in each band."""
    learners: pd.DataFrame
    """`id`, `correct`, `items`, `estimate`, `low`, `high` and `note`, for all bands together."""
    bands: list[pd.DataFrame]
    """The same for each band."""
    mean: Interval
    """The interval allows for the choice of words. It needs everybody's answers to one form."""
    band_means: list[Interval]
    is_corrected: bool

    @property
    def words(self) -> int | None:
        return sum(self.sizes) if self.sizes else None


def interval(
    correct: int,
    items: int,
    band: int | None = 1000,
    level: float = 0.95,
    method: Method = "exact",
    options: int | None = None,
) -> Interval:
    """How many of the band's words a learner knows who got `correct` of `items` right.

    With `band=None` the result is a share. With `options` it is corrected for guessing.
    """
    correct, items, band = intervals.check_score(correct, items, band)
    found = intervals.shares(correct, items, band, checks.level(level), method)
    if options is not None:
        found, _ = guessing.corrected(found, guessing.blind(options))
    return Interval(*map(float, found.in_words(band)))


def band_sizes(form: Form, band: int | tuple[int, ...] | None) -> tuple[int, ...] | None:
    if band is None:
        return None
    sizes = band if isinstance(band, tuple) else (band,)
    if len(sizes) not in (1, len(form.bands)):
        raise InputError(
            f"{len(sizes)} band sizes were given, but {form.name} has "
            f"{counted(len(form.bands), 'band')}. Give one size for all, or one for each."
        )
    sizes *= len(form.bands) // len(sizes)
    return tuple(map(checks.band, sizes, form.items.max(axis=0).tolist()))


def score_form(
    form: Form,
    band: int | tuple[int, ...] | None,
    level: float,
    method: Method,
    options: int | None,
) -> Scores:
    sizes, level = band_sizes(form, band), checks.level(level)
    luck = _luck(form, options, level)
    each = sizes or (None,) * len(form.bands)
    shares = [
        intervals.shares(form.correct[:, h], form.items[:, h], size, level, method)
        for h, size in enumerate(each)
    ]
    bands = [
        _table(form, form.correct[:, h], form.items[:, h], shares[h], luck, size)
        for h, size in enumerate(each)
    ]
    learners = bands[0]
    if len(bands) > 1:
        total = intervals.across_bands(form.correct, form.items, sizes, level)
        words = sum(sizes) if sizes else None
        learners = _table(
            form, form.correct.sum(axis=1), form.items.sum(axis=1), total, luck, words
        )
    variances = np.array([_mean_variance(form, h, size, luck) for h, size in enumerate(each)])
    items = form.items.max(axis=0)
    band_means = [
        _class_mean(table, variances[h], items[h] - 1, size or 1, level)
        for h, (table, size) in enumerate(zip(bands, each, strict=True))
    ]
    weights = np.array(sizes) if sizes else np.full(len(bands), 1 / len(bands))
    mean = _class_mean(
        learners,
        variances @ weights**2 / weights.sum() ** 2,
        (items - 1).sum(),
        weights.sum(),
        level,
    )
    return Scores(form, sizes, learners, bands, mean, band_means, luck is not None)


def _luck(form: Form, options: int | None, level: float) -> Shares | None:
    """The chance of credit for a word that is not known."""
    if not form.pseudowords:
        return None if options is None else guessing.blind(options)
    if options is not None:
        raise InputError(
            f"{form.name} has pseudowords, which already correct for guessing. Leave out the "
            "number of options, or the pseudowords."
        )
    claimed, shown = (
        cells[:, ~form.is_word].sum(axis=1) for cells in (form.marked.correct, form.marked.asked)
    )
    return intervals.shares(claimed, shown, None, level)


def _table(
    form: Form,
    correct: np.ndarray,
    items: np.ndarray,
    shares: Shares,
    luck: Shares | None,
    words: int | None,
) -> pd.DataFrame:
    table = pd.DataFrame({"id": form.learners, "correct": correct, "items": items})
    reasons = {BAND_NOT_SAT: np.isnan(shares.estimate)}
    extra = {}
    if luck is not None:
        shares, reasons[BELOW_LUCK] = guessing.corrected(shares, luck)
        if form.pseudowords:
            reasons |= {
                ALL_PSEUDOWORDS: luck.estimate == 1,
                NO_PSEUDOWORDS: np.isnan(luck.estimate),
            }
            extra = {"false_alarms": luck.estimate}
    note = np.select(list(reasons.values()), list(reasons), "").tolist()
    return table.assign(**shares.in_words(words)._asdict(), **extra, note=note)


def _mean_variance(form: Form, band: int, size: int | None, luck: Shares | None) -> float:
    """How much the class's mean share would vary between forms, from how its items' shares vary."""
    items = np.count_nonzero(form.band_of == band)
    if not form.is_shared or items < 2 or len(form.learners) < 2:
        return np.nan
    right = form.right(band)
    chance: Floats = np.broadcast_to(0.0 if luck is None else luck.estimate, len(right))
    usable = chance < 1
    if not usable.any():
        return np.nan
    by_item = np.einsum("li,l->i", right[usable], 1 / (1 - chance[usable])) / usable.sum()
    # Items that are all alike give no measure of the error, which does not make it 0.
    variance = by_item.var(ddof=1) if np.ptp(by_item) > 1e-12 or items == size else np.nan
    return float(variance / items * (1 - items / (size or np.inf)))


def _class_mean(
    table: pd.DataFrame, variance: float, freedom: int, whole: float, level: float
) -> Interval:
    from scipy.special import stdtrit

    mean = float(table["estimate"].mean())
    half = whole * np.sqrt(variance) * stdtrit(max(freedom, 1), (1 + level) / 2)
    return Interval(mean, *np.clip([mean - half, mean + half], 0, whole).tolist())
