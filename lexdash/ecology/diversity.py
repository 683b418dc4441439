"""Ecological diversity of each response (α), and of a set of responses (β and γ)."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lexdash.arrays import Floats
from lexdash.ecology.dissimilarity import can_unfold, in_blocks, ruler, unfold
from lexdash.ecology.matrix import Counts, WordMatrix, with_values
from lexdash.stats import Design


class Index(NamedTuple):
    name: str
    digits: int
    meaning: str
    formula: str


PER_RESPONSE = {
    "length": Index("Length in words", 1, "Words in a response.", "N"),
    "richness": Index("Richness", 1, "Different words in a response.", "S"),
    "shannon": Index(
        "Shannon", 2, "Higher with more words, more evenly used.", r"H' = -\sum p \ln p"
    ),
    "evenness": Index(
        "Evenness", 3, "1 if no word is used more than another. Needs two words.", r"H' / \ln S"
    ),
    "simpson": Index(
        "Simpson", 3, "The chance that two words drawn from a response differ.", r"1 - \sum p^2"
    ),
    "inverse_simpson": Index(
        "Inverse Simpson", 1, "The number of equally used words it is worth.", r"1 / \sum p^2"
    ),
}
PER_GROUP = {
    "gamma": Index("Words used (γ)", 0, "Different words in the whole group.", r"\gamma"),
    "beta": Index("β", 1, "Turnover of words. It grows with the group.", r"\gamma / \bar S - 1"),
    "gamma_rarefied": Index(
        "γ at equal size",
        0,
        "The words expected in as many responses as the smallest group has.",
        r"\gamma_m = \sum_w 1 - \binom{n - n_w}{m} / \binom{n}{m}",
    ),
    "beta_rarefied": Index(
        "β at equal size", 1, "The β to compare between groups.", r"\gamma_m / \bar S - 1"
    ),
    "bray_curtis": Index(
        "Mean Bray-Curtis",
        3,
        "How unlike two of the group's responses are: 0 the same, 1 no word shared.",
        r"\bar d, \quad d = 1 - 2W / (a + b)",
    ),
    "half_changes": Index(
        "Half changes",
        2,
        "At 1, two responses share half of their words; at 2, a quarter.",
        r"\ln(1 - \bar d) / \ln 0.5",
    ),
}


def indices(counts: Counts) -> pd.DataFrame:
    """A row per response, with the columns of `PER_RESPONSE`. Missing where undefined."""
    matrix = WordMatrix.of(counts)
    richness = matrix.richness
    shares = matrix.counts.data / np.repeat(matrix.lengths, richness)

    def total(terms: Floats) -> Floats:
        return np.where(richness > 0, with_values(matrix.counts, terms).sum(axis=1), np.nan)

    shannon, dominance = np.abs(total(shares * np.log(shares))), total(shares**2)
    table = {
        "length": pd.to_numeric(matrix.lengths, downcast="integer"),
        "richness": richness,
        "shannon": shannon,
        "evenness": np.minimum(1, shannon / np.log(np.where(richness > 1, richness, np.nan))),
        "simpson": 1 - dominance,
        "inverse_simpson": 1 / dominance,
    }
    return pd.DataFrame(table, matrix.ids)


def group_indices(counts: Counts, groups: ArrayLike | None = None) -> pd.DataFrame:
    """A row per group: `responses`, the means of `indices`, and the columns of `PER_GROUP`.

    Empty responses, and those with no group, are left out.
    """
    matrix = WordMatrix.of(counts)
    design = Design.of(["All"] * len(matrix.ids) if groups is None else np.asarray(groups, object))
    design = design.where(matrix.richness[design.rows] > 0)
    equal_size = min(design.sizes[design.sizes > 1], default=1)
    rows = []
    for group in range(len(design.names)):
        own = matrix.rows(design.rows[design.group == group])
        gamma, rarefied = np.count_nonzero(own.uses), accumulation(own, [equal_size])[0]
        unlike = mean_bray_curtis(own)
        rows.append(
            {"responses": len(own.ids), **indices(own).mean()}
            | {
                "gamma": gamma,
                "beta": gamma / own.richness.mean() - 1,
                "gamma_rarefied": rarefied,
                "beta_rarefied": rarefied / own.richness.mean() - 1,
                "bray_curtis": unlike,
                "half_changes": abs(math.log2(1 - unlike)) if unlike < 1 else math.nan,
            }
        )
    columns = ["responses", *PER_RESPONSE, *PER_GROUP]
    return pd.DataFrame(rows, pd.Index(design.names, name="group"), columns)


def mean_bray_curtis(counts: Counts) -> float:
    """The mean over all pairs of responses with words, found without visiting the pairs.

    Summing the unfolded rows of each length into C, the similarities add up to Σ 2(CC′)ₐᵦ/(a + b).
    """
    matrix = WordMatrix.of(counts)
    matrix = matrix.rows(matrix.richness > 0)
    size = len(matrix.ids)
    if size < 2:
        return math.nan
    if not can_unfold(matrix.counts):
        return _summed_pair_by_pair(matrix) / (size * (size - 1))
    lengths, place = np.unique(matrix.lengths, return_inverse=True)
    by_length = sparse.csr_array((np.ones(size), (place, np.arange(size)))) @ unfold(matrix.counts)
    similarity = (2 * (by_length @ by_length.T).toarray() / np.add.outer(lengths, lengths)).sum()
    return float(np.clip(round(1 - (similarity - size) / (size * (size - 1)), 14), 0, 1))


def accumulation(counts: Counts, sizes: ArrayLike) -> Floats:
    """The different words expected in so many responses, drawn at random. Missing past them all."""
    from scipy.special import gammaln

    matrix = WordMatrix.of(counts)
    uses, words = np.unique(matrix.uses[matrix.uses > 0], return_counts=True)
    total, drawn = len(matrix.ids), np.asarray(sizes, dtype=float)[:, None]
    without = total - uses
    # C(without, drawn) / C(total, drawn) is the chance of missing a word.
    log_chance = gammaln(without + 1) - gammaln((without - drawn).clip(min=0) + 1)
    log_chance -= gammaln(total + 1) - gammaln((total - drawn).clip(min=0) + 1)
    missed = np.where(drawn <= without, np.exp(log_chance.clip(max=0)), 0)
    return np.where(drawn[:, 0] <= total, (1 - missed) @ words, np.nan)


def estimated_vocabulary(counts: Counts) -> float:
    """Chao's lower bound on the words that ever more such responses would use, from the words
    seen in only one or two of them."""
    uses = WordMatrix.of(counts).uses
    once, twice = np.count_nonzero(uses == 1), np.count_nonzero(uses == 2)
    return float(np.count_nonzero(uses) + once * (once - 1) / (2 * (twice + 1)))


def _summed_pair_by_pair(matrix: WordMatrix) -> float:
    size = len(matrix.ids)
    measure, sums = ruler(matrix.counts, np.arange(size), "braycurtis"), np.empty(size)

    def add(rows: slice) -> None:
        block = np.empty((rows.stop - rows.start, size))
        measure(rows, block)
        sums[rows] = block.sum(axis=1)

    in_blocks(add, size, "Comparing responses")
    return float(sums.sum())
