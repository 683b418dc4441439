"""Whether groups of responses differ in their words (PERMANOVA) or in their spread."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexdash.arrays import Floats, Ints
from lexdash.ecology.dissimilarity import Distances
from lexdash.errors import InputError
from lexdash.progress import track
from lexdash.stats import Design, holm, permutation_p

_BLOCK_ROWS = 384
_CELLS_PER_PRODUCT = 8_000_000
# Shuffles run in single precision, good to about 1e-7. One this close to the observed ties with it.
_TIE = 1e-5
_LARGEST_BALANCED_GROUP = 250


@dataclass(frozen=True, eq=False)
class Permanova:
    design: Design
    """Of the responses that have a group."""
    permutations: int
    untestable: str = ""
    """Why there is no p, or ""."""
    f: float = math.nan
    """Pseudo-F. Missing too where nothing varies within the groups."""
    r2: float = math.nan
    p: float = math.nan
    between: float = math.nan
    total: float = math.nan


@dataclass(frozen=True, eq=False)
class Dispersion:
    design: Design
    """Without the groups of one response, which have no spread."""
    to_centroid: Floats
    """For each of the design's rows, the distance to its group's centre."""
    untestable: str = ""
    f: float = math.nan
    p: float = math.nan

    @property
    def means(self) -> pd.Series:
        totals = np.bincount(self.design.group, self.to_centroid, len(self.design.names))
        return pd.Series(totals / self.design.sizes, self.design.names)


def permanova(
    distances: Any,
    groups: Iterable[Any],
    subjects: Iterable[Any] | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> Permanova:
    """Do the groups use different words? Rows with no group are left out, and the rows of one
    subject are shuffled together. Labels go with the rows by position."""
    return compare_centres(*_prepared(distances, groups, subjects), permutations, seed)


def dispersion(
    distances: Any,
    groups: Iterable[Any],
    subjects: Iterable[Any] | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> Dispersion:
    """Are some groups more spread out? F is that of vegan's `betadisper(type="centroid")`."""
    return compare_spreads(*_prepared(distances, groups, subjects), permutations, seed)


def compare_centres(squared: Floats, design: Design, permutations: int, seed: int) -> Permanova:
    if reason := _why_untestable(design, permutations):
        return Permanova(design, permutations, reason)
    size, groups = len(design.rows), len(design.names)
    members = np.eye(groups)[design.group]
    sums = members.T @ _product(squared, design.rows, members)
    total = float(sums.sum() / (2 * size))
    within = float((sums.diagonal() / (2 * design.sizes)).sum())
    if reason := _why_no_contrast(squared, design.rows, total):
        return Permanova(design, permutations, reason)

    # The total is fixed, so the between-group sum orders the arrangements as F does.
    between = total - within
    shuffled = [_between(squared, design, block) for block in _shuffles(design, permutations, seed)]
    p = _p(between, shuffled, total / size, design)
    varies = within > 1e-12 * total
    f = between / (groups - 1) / (within / (size - groups)) if varies else math.nan
    return Permanova(design, permutations, "", f, between / total, p, between, total)


def compare_spreads(squared: Floats, design: Design, permutations: int, seed: int) -> Dispersion:
    """Each shuffle finds its own centroids. Shuffling residuals, as vegan does, overlooks that a
    small group lies closer to its own centre, and then raises far too many false alarms."""
    design = design.where(design.sizes[design.group] > 1)
    if not design.names:
        return Dispersion(design, np.empty(0), "no group has more than one response")
    totals = _product(squared, design.rows, np.ones((len(design.rows), 1)))
    spread = _to_centroid(squared, design, design.group[None], totals)
    reason = _why_untestable(design, permutations)
    if not reason and np.ptp(spread) <= 1e-6 * spread.max():
        reason = "every response is equally far from its group's centre"
    if reason:
        return Dispersion(design, spread[:, 0], reason)
    groups, single = len(design.names), totals.astype(np.float32)
    share = float(_share_between(spread, design.group[None], groups)[0])
    shuffled = [
        _share_between(_to_centroid(squared, design, block, single), block, groups)
        for block in _shuffles(design, permutations, seed)
    ]
    freedom = (len(design.rows) - groups) / (groups - 1)
    f = share / (1 - share) * freedom if share < 1 - 1e-9 else math.nan
    return Dispersion(design, spread[:, 0], "", f, _p(share, shuffled, 100 * share, design))


def compare_pairs(squared: Floats, design: Design, permutations: int, seed: int) -> pd.DataFrame:
    """PERMANOVA of each `first` and `second` group: `f`, `r2`, and `p` by Holm's correction."""
    rows = []
    for pair in track(list(combinations(range(len(design.names)), 2)), "Testing pairs"):
        test = compare_centres(squared, design.pair(*pair), permutations, seed)
        rows.append((*test.design.names, test.f, test.r2, test.p))
    table = pd.DataFrame(rows, columns=["first", "second", "f", "r2", "p"])
    return table.assign(p=holm(table["p"]))


def compare_balanced(
    squared: Floats, design: Design, draws: int, permutations: int, seed: int
) -> pd.DataFrame:
    """PERMANOVA on random subsets with groups of one size: `size`, `f`, `r2` and `p` for each."""
    random = np.random.default_rng(seed)
    size = min(int(design.sizes.min()), _LARGEST_BALANCED_GROUP)
    members = [np.flatnonzero(design.group == group) for group in range(len(design.names))]
    rows = []
    for draw in track(range(draws), "Drawing balanced samples"):
        keep = np.zeros(len(design.rows), dtype=bool)
        keep[np.concatenate([random.choice(own, size, replace=False) for own in members])] = True
        test = compare_centres(squared, design.where(keep), permutations, seed + draw)
        rows.append((size, test.f, test.r2, test.p))
    return pd.DataFrame(rows, columns=["size", "f", "r2", "p"])


def _prepared(
    distances: Any, groups: Iterable[Any], subjects: Iterable[Any] | None
) -> tuple[Floats, Design]:
    table, labels = Distances.of(distances), list(groups)
    if len(labels) != len(table):
        raise InputError(f"There are {len(table)} responses but {len(labels)} group labels.")
    return table.squared, Design.of(labels, subjects)


def _why_untestable(design: Design, permutations: int) -> str:
    if permutations < 1:
        raise InputError("A test needs at least one permutation.")
    if len(design.names) < 2:
        return "there are fewer than two groups"
    if design.sizes.max() < 2:
        return "every response is in a group of its own"
    return "no group has more than one person" if design.people_in_group.max() < 2 else ""


def _why_no_contrast(squared: Floats, rows: Ints, total: float) -> str:
    if total <= 0:
        return "all responses use the same words"
    mean = 2 * total / (len(rows) - 1)
    alike = (np.allclose(squared[row, rows[at + 1 :]], mean) for at, row in enumerate(rows))
    return "every response is equally far from every other" if all(alike) else ""


def _p(observed: float, shuffled: list[Floats], scale: float, design: Design) -> float:
    p = permutation_p(observed - _TIE * max(abs(observed), scale), np.concatenate(shuffled))
    return max(p, design.smallest_p)


def _shuffles(design: Design, count: int, seed: int) -> Iterator[Ints]:
    step = max(1, _CELLS_PER_PRODUCT // (len(design.rows) * len(design.names)))
    for block in design.shuffles(count, seed):
        yield from np.array_split(block, math.ceil(len(block) / step))


def _members(labelings: Ints, groups: int, dtype: Any) -> NDArray[Any]:
    """0/1 by response, group and labeling."""
    labels = labelings.astype(np.min_scalar_type(groups)).T.copy()
    return np.asarray(labels[:, None] == np.arange(groups, dtype=labels.dtype)[:, None], dtype)


def _between(squared: Floats, design: Design, labelings: Ints) -> Floats:
    """The between-group sum of squares, −½ Σ x′D²x / n over the groups' centred indicators x.

    The indicators add up to 0, so the last group's product follows from the others'.
    """
    x = _members(labelings, len(design.names), np.float32)
    sizes = x.sum(axis=0)
    x -= sizes / len(x)
    halves = _product(squared, design.rows, x[:, :-1], upper=True)
    forms = np.einsum("igk,igk->gk", x[:, :-1], halves)
    last = -np.einsum("ik,igk->k", x[:, -1], halves)
    return np.asarray(-(np.vstack([forms, last]) / sizes).sum(axis=0), dtype=float)


def _to_centroid(squared: Floats, design: Design, labelings: Ints, totals: NDArray[Any]) -> Floats:
    """By response and labeling. The square is the mean d² to the group less half the group's own
    mean d². `totals` holds each response's sum of d², and sets the precision."""
    x = _members(labelings, len(design.names), totals.dtype)
    sums = _product(squared, design.rows, x[:, :-1])
    sums = np.concatenate([sums, (totals - sums.sum(axis=1))[:, None]], axis=1)
    sizes = x.sum(axis=0)
    sums /= sizes
    sums -= np.einsum("igk,igk->gk", x, sums) / (2 * sizes)
    return np.asarray(np.sqrt(np.einsum("igk,igk->ik", x, sums).clip(min=0)), dtype=float)


def _share_between(values: Floats, labelings: Ints, groups: int) -> Floats:
    """For each column of values, the share of its variance between its labeling's groups."""
    centred = values - values.mean(axis=0)
    cells = (labelings.T + groups * np.arange(len(labelings))).ravel()
    sums = np.bincount(cells, centred.ravel()) ** 2 / np.bincount(cells)
    total = np.einsum("ik,ik->k", centred, centred)
    return np.asarray(sums.reshape(-1, groups).sum(axis=1) / np.where(total > 0, total, 1))


def _product(squared: Floats, rows: Ints, x: NDArray[Any], upper: bool = False) -> NDArray[Any]:
    """D²x among `rows`, in the precision of x, without copying the whole of D².

    With `upper`, only the half of D² above its diagonal, which is enough for x′D²x.
    """
    columns = x.reshape(len(x), -1)
    product = np.empty(columns.shape, x.dtype)
    for start in range(0, len(rows), _BLOCK_ROWS):
        part, first = slice(start, start + _BLOCK_ROWS), start if upper else 0
        if len(rows) == len(squared):
            block = squared[part, first:].astype(x.dtype, copy=upper)
        else:
            block = squared[rows[part]].take(rows[first:], axis=1).astype(x.dtype, copy=False)
        if upper:
            block[:, :_BLOCK_ROWS] /= 2
        np.matmul(block, columns[first:], out=product[part])
    return product.reshape(x.shape)
