"""The study of Gyllstad et al. (2021): many random tests of each length, sat by every learner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexdash.arrays import Floats
from lexdash.errors import InputError
from lexdash.progress import track
from lexdash.vocabulary import checks, sampling
from lexdash.vocabulary.pool import Pool
from lexdash.vocabulary.sampling import Integers

MOST_DRAWS = 100_000
MOST_TESTS = 200_000_000
MOST_ANSWERS = 20_000_000_000
MOST_DRAWN_ITEMS = 50_000_000
RESAMPLES = 1_000
_CELLS_AT_ONCE = 1_000_000
_URN_CELLS_AT_ONCE = 25_000_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """Simulated tests. In each draw every learner sits the same form."""

    pool: Pool
    level: float
    scores: dict[int, Integers]
    """For each length, the number correct as draws × learners."""
    curve: pd.DataFrame
    """By length: `mean_abs_error_words` and `mean_abs_error_pct`, each with its bootstrap interval
    over learners (`_low`, `_high`)."""
    learners: pd.DataFrame
    """By length and learner's position: `mean`, `mean_abs_error`, and the `low` and `high` ends of
    the central `level` of that learner's estimates."""

    def estimates(self, length: int) -> Floats:
        """The estimates from tests of one length, as draws × learners."""
        return self.pool.estimates(self.scores[length], length, self.pool.shares)


def simulate(
    answers: ArrayLike | pd.DataFrame,
    lengths: Iterable[int],
    band: int | None = None,
    draws: int = 1000,
    seed: int = 0,
    level: float = 0.95,
) -> Simulation:
    """Draw `draws` tests of each length, with no word twice in a test, and score every learner.

    `answers` and `band` are as for `error_curve`, to which the simulated curve converges.
    """
    return run(Pool.of(answers, band), tuple(lengths), draws, seed, level)


def run(pool: Pool, lengths: tuple[int, ...], draws: int, seed: int, level: float) -> Simulation:
    items = checks.lengths(lengths, pool.longest_test)
    draws = checks.whole(draws, "The number of draws", 1, MOST_DRAWS)
    level = checks.level(level)
    _check_size(len(pool.right), items, draws)
    for_forms, for_learners = np.random.default_rng(checks.whole(seed, "The seed", 0)).spawn(2)
    scores = _sit_tests(pool, items, draws, for_forms)
    parts = [
        _summarise(pool, length, scores[length][:, some], pool.shares[some], level)
        for length in track(items, "Summing up the tests")
        for some in _batches(len(pool.right), max(draws, length))
    ]
    index = pd.MultiIndex.from_product([items, range(len(pool.right))], names=["items", "learner"])
    columns = ["mean", "mean_abs_error", "low", "high"]
    learners = pd.DataFrame(np.concatenate(parts), index, columns)
    errors = learners["mean_abs_error"].to_numpy().reshape(len(items), -1).T
    curve = pd.DataFrame(_curve(pool, errors, level, for_learners), pd.Index(items, name="items"))
    return Simulation(pool, level, scores, curve.assign(projection=pool.is_projection), learners)


def _check_size(learners: int, lengths: list[int], draws: int) -> None:
    most = min(
        MOST_TESTS // (learners * len(lengths)),
        MOST_ANSWERS // (learners * lengths[-1]),
        MOST_DRAWN_ITEMS // lengths[-1],
    )
    if draws > most:
        raise InputError(
            f"With these learners and lengths, the limit is {most:,} draws, and {draws:,} were "
            "asked for. Use fewer draws, or fewer or shorter lengths."
        )


def _batches(count: int, cells_each: int, at_once: int = _CELLS_AT_ONCE) -> Iterator[slice]:
    step = max(at_once // cells_each, 1)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def _sit_tests(
    pool: Pool, lengths: list[int], draws: int, random: np.random.Generator
) -> dict[int, Integers]:
    """The start of a random form is a random form too, so one running score serves all lengths."""
    longest = lengths[-1]
    forms = np.hstack(
        [
            _draw_forms(pool, longest, some.stop - some.start, random)
            for some in _batches(draws, pool.size, _URN_CELLS_AT_ONCE)
        ]
    )
    by_item = np.ascontiguousarray(pool.right.T).view(np.uint8)
    running = np.zeros((draws, len(pool.right)), np.min_scalar_type(longest))
    scores: dict[int, Integers] = {}
    for length in track(range(1, longest + 1), "Simulating tests"):
        running += by_item.take(forms[length - 1], axis=0)
        if length in lengths:
            scores[length] = running.copy()
    return scores


def _draw_forms(pool: Pool, length: int, draws: int, random: np.random.Generator) -> Integers:
    """Places × draws of items: the first steps of a Fisher–Yates shuffle, in all draws at once."""
    items = np.arange(pool.items, dtype=np.min_scalar_type(pool.items))
    urns = np.tile(np.tile(items, pool.copies), draws)
    starts = pool.size * np.arange(draws)
    forms = np.empty((length, draws), items.dtype)
    for place in range(length):
        picked = starts + random.integers(place, pool.size, draws)
        forms[place] = urns[picked]
        urns[picked] = urns[starts + place]
    return forms


def _summarise(pool: Pool, length: int, scores: Integers, shares: Floats, level: float) -> Floats:
    """A row for each learner, worked out from how often they got each score."""
    draws, learners = scores.shape
    cells = scores + (length + 1) * np.arange(learners)
    counts = np.bincount(cells.ravel(), minlength=learners * (length + 1))
    frequencies = counts.reshape(learners, -1) / draws
    estimates = pool.estimates(np.arange(length + 1), length, shares[:, None])
    errors = np.abs(estimates - pool.unit * shares[:, None])
    ends = pool.estimates(sampling.central_scores(frequencies, level), length, shares)
    means = [(frequencies * values).sum(axis=1) for values in (estimates, errors)]
    return np.column_stack([*means, *ends.clip(0, pool.unit)])


def _curve(
    pool: Pool, errors: Floats, level: float, random: np.random.Generator
) -> dict[str, Floats]:
    scored = pool.correct > 0
    relative = 100 * errors[scored] / (pool.unit * pool.shares[scored, None])
    curve: dict[str, Floats] = {}
    for name, values in {"mean_abs_error_words": errors, "mean_abs_error_pct": relative}.items():
        mean, low, high = _bootstrap_means(values, level, random)
        curve |= {name: mean, f"{name}_low": low, f"{name}_high": high}
    return curve


def _bootstrap_means(values: Floats, level: float, random: np.random.Generator) -> Floats:
    """Each column's mean, and its percentile interval from resampling the rows."""
    rows, columns = values.shape
    found = np.full((3, columns), np.nan)
    if rows:
        found[0] = values.mean(axis=0)
    if rows > 1:
        means = np.empty((RESAMPLES, columns))
        for some in _batches(RESAMPLES, rows):
            count = some.stop - some.start
            picks = random.integers(rows, size=(count, rows)) + rows * np.arange(count)[:, None]
            times_picked = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)
            means[some] = np.einsum("sr,cr->sc", times_picked / rows, values.T.copy())
        found[1:] = np.quantile(means, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return found
