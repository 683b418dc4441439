"""The words that set groups of responses apart."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lexdash.arrays import Floats, Ints
from lexdash.ecology.matrix import Counts, Mask, Sparse, WordMatrix
from lexdash.stats import Design, permutation_p

_CELLS_PER_PRODUCT = 2_000_000


def distinctive_words(
    counts: Counts,
    groups: Iterable[Any],
    subjects: Iterable[Any] | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> pd.DataFrame:
    """A row per word, the most distinctive first: the `group` that uses it most, the `share` of
    that group's responses and of the `others` that use it, `chi2`, Cramér's `v`, and `q`, its p
    corrected for false discoveries."""
    return compare_words(WordMatrix.of(counts), Design.of(groups, subjects), permutations, seed)


def compare_words(matrix: WordMatrix, design: Design, permutations: int, seed: int) -> pd.DataFrame:
    """Chi-square on occurrence, over its design effect where people repeat.

    Rare words in small groups break the chi-square approximation, so no q is smaller than the
    chance that shuffled labels give a word as extreme as the most extreme one here.
    """
    from scipy.special import chdtrc

    matrix = matrix.presence.rows(design.rows)
    size, groups = len(design.rows), len(design.names)
    matrix = matrix.columns((matrix.uses > 0) & (matrix.uses < size))
    if groups < 2 or design.people_in_group.max() < 2 or matrix.words.empty:
        return pd.DataFrame(columns=["group", "share", "others", "chi2", "v", "q"])
    table = matrix.counts.T.tocsr().astype(np.float32)
    chi2 = _chi_square(table, design.group[None], groups)[:, 0]
    step = max(1, _CELLS_PER_PRODUCT // len(chi2))
    shuffled = np.hstack(
        [
            _chi_square(table, block[at : at + step], groups).astype(np.float32)
            for block in design.shuffles(permutations, seed)
            for at in range(0, len(block), step)
        ]
    )
    effect = np.ones(len(chi2))
    if design.has_repeats:
        effect = (shuffled.sum(axis=1) + chi2) / (permutations + 1) / (groups - 1)
        effect[effect < 1e-9] = np.inf  # no shuffle can move this word between groups
    extremes = (shuffled / effect[:, None]).max(axis=0)
    any_word = permutation_p((chi2 / effect).max() * (1 - 1e-6), extremes)
    q = _false_discovery(chdtrc(groups - 1, chi2 / effect))

    used = table @ np.eye(groups)[design.group]
    most = (used / design.sizes).argmax(axis=1)
    inside = used[np.arange(len(most)), most]
    result = {
        "group": np.array(design.names, dtype=object)[most],
        "share": inside / design.sizes[most],
        "others": (matrix.uses - inside) / (size - design.sizes[most]),
        "chi2": chi2,
        "v": np.sqrt(chi2 / size).clip(max=1),
        "q": q.clip(min=max(any_word, design.smallest_p)),
    }
    frame = pd.DataFrame(result, pd.Index(matrix.words, name="word"))
    return frame.sort_values(["q", "chi2"], ascending=[True, False], kind="stable")


def words_of(matrix: WordMatrix, chosen: Mask) -> pd.DataFrame:
    """The words that the chosen responses use more than the others do, by the correlation φ, with
    both shares. There is no p: responses chosen on a map are chosen by their words."""
    size, count = len(chosen), int(chosen.sum())
    inside = matrix.rows(chosen).uses
    share, others = inside / max(count, 1), (matrix.uses - inside) / max(size - count, 1)
    overall = matrix.uses / size
    phi = (share - others) / np.sqrt((overall * (1 - overall)).clip(min=1e-12))
    frame = pd.DataFrame({"share": share, "others": others}, pd.Index(matrix.words, name="word"))
    order = np.argsort(-phi, kind="stable")
    return frame.iloc[order[((share > others) & (inside >= min(2, count)))[order]]]


def _chi_square(table: Sparse, labelings: Ints, groups: int) -> Floats:
    """By word and labeling: Σ (used − expected)² / n over the groups, over p(1 − p)."""
    uses = np.diff(table.indptr)[:, None]
    overall = uses / table.shape[1]
    labels = labelings.astype(np.min_scalar_type(groups)).T.copy()
    total, rest = np.zeros((len(uses), len(labelings))), uses
    for group in range(groups):
        members = labels == group
        used = table @ members.astype(np.float32) if group < groups - 1 else rest
        sizes, rest = members.sum(axis=0), rest - used
        total += (used - overall * sizes) ** 2 / sizes
    return np.asarray(total / (overall * (1 - overall)))


def _false_discovery(p: Floats) -> Floats:
    """Benjamini and Hochberg's correction. Importing scipy.stats for it would take a second."""
    order = np.argsort(-p)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
