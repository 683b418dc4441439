"""The fast kernels against SciPy and scikit-bio, and against counting by hand."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import skbio
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import sparse, stats
from scipy.spatial.distance import pdist, squareform

from lexdash import InputError, ecology
from lexdash.ecology import describe, maps
from lexdash.ecology.diversity import estimated_vocabulary
from lexdash.ecology.ordination import add_points

tables = arrays(int, st.tuples(st.integers(2, 9), st.integers(1, 7)), elements=st.integers(0, 4))


@pytest.fixture(scope="module")
def counts():
    """Large enough for several blocks, and for Lanczos."""
    random = np.random.default_rng(0)
    table = random.poisson(3 / np.arange(1, 121), (500, 120))
    table[:, 0] += 1
    return table


@given(tables.filter(lambda table: table.any(axis=1).all()))
def test_bray_curtis_and_its_mean_equal_scipys(table):
    expected = pdist(table, "braycurtis")
    assert_allclose(ecology.bray_curtis(table), squareform(expected), atol=1e-15)
    assert ecology.mean_bray_curtis(table) == pytest.approx(expected.mean(), abs=1e-12)


@pytest.mark.parametrize("scale", [15, 1000, 0.37])
def test_long_responses_large_counts_and_fractions(counts, scale):
    expected = pdist(counts * scale, "braycurtis")
    assert_allclose(ecology.bray_curtis(counts * scale), squareform(expected), atol=1e-12)
    assert ecology.mean_bray_curtis(counts * scale) == pytest.approx(expected.mean())


def test_the_other_distances(counts):
    roots = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    expected = {
        "jaccard": pdist(counts > 0, "jaccard"),
        "cosine": pdist(counts, "cosine"),
        "euclidean": pdist(counts),
        "hellinger": pdist(roots),
    }
    for metric, theirs in expected.items():
        assert_allclose(ecology.distances(counts, metric), squareform(theirs), atol=1e-7)


@pytest.mark.parametrize(
    "form", [pd.DataFrame, sparse.csr_matrix, sparse.coo_array, np.ndarray.tolist]
)
def test_every_form_of_counts_gives_the_same(counts, form):
    assert_allclose(ecology.bray_curtis(form(counts[:30])), ecology.bray_curtis(counts[:30]))


def test_pcoa_and_permanova_equal_scikit_bios(counts):
    distances, groups = ecology.bray_curtis(counts), list("aabcb") * 100
    theirs = skbio.stats.ordination.pcoa(distances.to_skbio(), dimensions=3, warn_neg_eigval=False)
    for form in (
        distances,
        distances.to_skbio(),
        distances.to_frame(),
        pdist(counts, "braycurtis"),
    ):
        ours = ecology.pcoa(form)
        assert_allclose(ours.eigenvalues, theirs.eigvals[:3])
        assert_allclose(ours.scores.abs(), theirs.samples.iloc[:, :3].abs(), atol=1e-8)
    expected = skbio.stats.distance.permanova(distances.to_skbio(), groups, seed=1)
    test = ecology.permanova(distances, groups)
    assert test.f == pytest.approx(expected["test statistic"])
    assert test.p == pytest.approx(expected["p-value"], abs=0.06)


def test_chaos_estimate_equals_scikit_bios(counts):
    expected = skbio.diversity.alpha.chao1((counts[:20] > 0).sum(axis=0))
    assert estimated_vocabulary(counts[:20]) == pytest.approx(expected)


def test_p_is_the_share_of_all_arrangements_ties_included():
    distances = ecology.bray_curtis(
        [[1, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [1, 0, 1], [1, 0, 0]]
    )
    table = distances.to_skbio()
    every = [
        skbio.stats.distance.permanova(table, list(labels), permutations=0)["test statistic"]
        for labels in ["aaabbbb", *set(permutations("aaabbbb"))]
    ]
    exact = np.mean(np.array(every[1:]) >= every[0] - 1e-9)
    assert ecology.permanova(distances, "aaabbbb", permutations=20_000).p == pytest.approx(
        exact, abs=0.01
    )


def test_rows_without_a_label_are_left_out(counts):
    labels = np.array(["a", "b", None, "", "a"] * 100, dtype=object)
    known = np.isin(labels, ["a", "b"])
    for test in (ecology.permanova, ecology.dispersion):
        ours = test(ecology.bray_curtis(counts), labels)
        alone = test(ecology.bray_curtis(counts[known]), labels[known])
        assert (ours.f, ours.p) == pytest.approx((alone.f, alone.p))


def test_gowers_formula_puts_fitted_responses_where_they_are(counts):
    distances = ecology.bray_curtis(counts)
    fitted, matrix = ecology.pcoa(distances), ecology.WordMatrix.of(counts)
    placed = add_points(
        fitted, distances.squared.mean(axis=1), matrix, np.arange(500), "braycurtis"
    )
    assert_allclose(placed, fitted.scores, atol=1e-8)


def test_a_words_score_is_the_average_of_its_responses(gradient):
    ours = ecology.pcoa(ecology.bray_curtis(gradient), counts=gradient)
    assert_allclose(ours.word_scores.loc["w3"], np.average(ours.scores, 0, gradient["w3"]))
    assert list(ours.to_skbio().samples.index) == list(gradient.index)


@settings(max_examples=60)
@given(tables.filter(lambda table: table.any(axis=1).all()))
def test_tiny_tables_give_finite_scores_and_shares_of_at_most_one(table):
    for ours in (ecology.pcoa(ecology.bray_curtis(table)), ecology.dca(table)):
        assert np.isfinite(ours.scores).all(axis=None)
        assert 0 <= ours.explained.min() <= ours.explained.sum() <= 1 + 1e-12


def test_words_by_chi_square_with_false_discovery_correction():
    random = np.random.default_rng(1)
    groups = np.repeat(["a", "b", "c"], 60)
    table = random.random((180, 12)) < 0.3
    table[groups == "b", 0] = True
    ours = ecology.distinctive_words(table, groups).sort_index()
    tests = [stats.chi2_contingency(pd.crosstab(groups, word)) for word in table.T]
    assert_allclose(ours["chi2"], [test.statistic for test in tests])
    assert_allclose(
        ours["q"], stats.false_discovery_control([t.pvalue for t in tests]).clip(min=0.001)
    )
    assert ours.loc[0, ["group", "share"]].tolist() == ["b", 1]
    assert ours["v"][0] == pytest.approx(
        stats.contingency.association(pd.crosstab(groups, table[:, 0]))
    )


@pytest.mark.parametrize(
    ("table", "groups", "reason"),
    [
        (np.ones((6, 3)), "aaabbb", "same words"),
        (np.eye(6), "aaabbb", "equally far"),
        (np.tri(6), "abcdef", "group of its own"),
        (np.tri(6), "aaaaaa", "fewer than two groups"),
    ],
)
def test_what_cannot_be_tested_has_no_p(table, groups, reason):
    distances = ecology.bray_curtis(table)
    test = ecology.permanova(distances, groups)
    assert reason in test.untestable
    assert np.isnan([test.p, ecology.dispersion(distances, groups).p]).all()


def test_groups_with_no_spread_have_a_p_and_no_infinite_f():
    test = ecology.permanova(
        ecology.bray_curtis(np.repeat(np.eye(2), 8, axis=0)), "a" * 8 + "b" * 8
    )
    assert (test.r2, np.isnan(test.f)) == (1, True)
    assert test.p <= 0.003


def test_a_group_of_one_is_not_taken_for_a_tight_group(gradient):
    spread = ecology.dispersion(ecology.bray_curtis(gradient), ["solo", *"ab" * 11, "a"])
    assert list(spread.means.index) == ["a", "b"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: ecology.bray_curtis([[1, -1], [1, 1]]),
        lambda: ecology.bray_curtis([["a", "b"]]),
        lambda: ecology.bray_curtis(sparse.eye_array(20_001)),
        lambda: ecology.pcoa([[0, 1], [2, 0]]),
        lambda: ecology.dca([[1, 1], [0, 0], [1, 0]]),
        lambda: ecology.permanova(ecology.bray_curtis(np.tri(4)), "aab"),
    ],
)
def test_bad_tables_are_refused(call):
    with pytest.raises(InputError):
        call()


def test_a_one_word_answer_does_not_take_over_the_dca(golden):
    counts, _ = golden("primary418")
    assert maps.cover(ecology.dca(counts).scores.to_numpy())[0] < 0.15
    chart = ecology.readable_dca(counts)
    assert chart.set_aside[78] == maps.ONE_WORD
    assert maps.cover(chart.ordination.scores[chart.fitted].to_numpy())[:2].min() >= 0.4


def test_islands_and_one_word_answers_are_named_and_the_rest_is_plain_dca(gradient):
    extra = pd.DataFrame({"x": [1, 1, 0], "y": [1, 2, 0], "w3": [0, 0, 2]}, ["i1", "i2", "lone"])
    chart = ecology.readable_dca(pd.concat([gradient, extra]).fillna(0))
    plain, scores = ecology.dca(gradient[chart.fitted[:24]]), chart.ordination.scores
    assert chart.set_aside[-3:].tolist() == [maps.UNCONNECTED, maps.UNCONNECTED, maps.ONE_WORD]
    assert_allclose(scores[chart.fitted], plain.scores, atol=1e-9)
    assert_allclose(scores.loc["lone"], plain.word_scores.loc["w3"])
    assert scores.loc["i1"].isna().all()


@pytest.mark.parametrize("points", [np.eye(4)[:, :2], np.ones((9, 2)), np.outer(range(9), [1, 2])])
def test_too_few_or_flat_points_have_no_ellipse(points):
    assert describe.ellipse(points.astype(float)) is None
