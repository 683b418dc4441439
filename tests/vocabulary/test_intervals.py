from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexdash import InputError
from lexdash.vocabulary import coverage, guessing, interval, intervals

SIX_DECIMALS = 5.1e-7


def test_limits_match_r(golden):
    for row in golden("intervals").itertuples():
        score = (row.correct, row.items, row.pool, row.level)
        exact = interval(*score)
        assert (exact.low, exact.high) == (row.exact_lo, row.exact_hi)
        assert exact.estimate == pytest.approx(row.estimate, abs=SIX_DECIMALS)
        for method in ("wald", "wilson"):
            expected = (getattr(row, f"{method}_lo"), getattr(row, f"{method}_hi"))
            assert interval(*score, method)[1:] == pytest.approx(expected, abs=SIX_DECIMALS)


@given(st.data(), st.integers(1, 60), st.sampled_from([80, 90, 95, 99]))
def test_exact_limits_match_their_definition_in_fractions_even_at_ties(data, band, percent):
    items = data.draw(st.integers(1, band))
    correct = data.draw(st.integers(0, items))

    def is_likely(scores, known):
        ways = sum(comb(known, x) * comb(band - known, items - x) for x in scores)
        return Fraction(ways, comb(band, items)) > Fraction(100 - percent, 200)

    low = min(k for k in range(band + 1) if is_likely(range(correct, items + 1), k))
    high = max(k for k in range(band + 1) if is_likely(range(correct + 1), k))
    assert interval(correct, items, band, percent / 100)[1:] == (low, high)


@pytest.mark.parametrize("correct", [0, 1, 17, 30])
def test_without_a_band_the_interval_is_clopper_pearson(correct):
    expected = stats.binomtest(correct, 30).proportion_ci(0.95, "exact")
    assert interval(correct, 30, None) == pytest.approx((correct / 30, *expected), abs=1e-9)


@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
@pytest.mark.parametrize("items", [5, 10, 30])
def test_coverage_is_never_below_the_level(items, level):
    known, scores = np.arange(1001)[:, None], np.arange(items + 1)
    _, low, high = np.transpose([interval(x, items, level=level) for x in scores])
    chances = stats.hypergeom.pmf(scores, 1000, known, items)
    held = (chances * ((low <= known) & (known <= high))).sum(axis=1)
    assert held.min() >= level
    assert coverage(items, level=level) == pytest.approx(held, abs=1e-10)


def test_the_papers_interval_falls_far_short_of_its_level():
    assert [round(100 * coverage(n, method="wald").mean()) for n in (5, 10, 30)] == [64, 77, 88]


def test_the_papers_worked_examples():
    assert np.round(interval(3, 5, method="wald")).tolist() == [600, 171, 1000]
    assert np.round(interval(6, 10, method="wald")).tolist() == [600, 296, 904]


@pytest.mark.parametrize("options", [None, 2, 4])
@pytest.mark.parametrize("band", [None, 1000])
@pytest.mark.parametrize("items", [5, 10, 30, 100])
def test_no_score_has_an_interval_of_zero_width(items, band, options):
    for correct in range(items + 1):
        estimate, low, high = interval(correct, items, band, options=options)
        assert low <= estimate <= high
        assert low < high


def test_a_test_of_the_whole_band_leaves_no_doubt():
    assert interval(13, 20, 20) == (13, 13, 13)


def test_guessing_maps_the_estimate_and_both_limits():
    # R gives 617 to 921 words for 24 of 30.
    expected = (np.array([800, 617, 921]) - 250) / 0.75
    assert interval(24, 30, options=4) == pytest.approx(expected)


def test_the_yes_no_interval_allows_for_the_error_in_the_false_alarms():
    hits, alarms = (grid.ravel() for grid in np.meshgrid(np.arange(41), np.arange(20)))
    (estimate, low, high), _ = guessing.corrected(
        intervals.shares(hits, 40, None, 0.95), intervals.shares(alarms, 20, None, 0.95)
    )
    assert estimate == pytest.approx(np.clip((hits / 40 - alarms / 20) / (1 - alarms / 20), 0, 1))
    for known in np.linspace(0, 1, 21):
        for luck in (0, 0.05, 0.2, 0.4):
            chances = stats.binom.pmf(hits, 40, known + (1 - known) * luck)
            chances *= stats.binom.pmf(alarms, 20, luck)
            assert chances[(low <= known) & (known <= high)].sum() >= 0.95


def test_the_total_of_bands_follows_its_formula():
    correct, z = np.array([27, 18, 6]), stats.norm.ppf(0.975)
    a = z**2 / 6
    q = (correct + a) / (30 + 2 * a)
    half = z * np.sqrt((1000**2 * q * (1 - q) / (30 + 2 * a - 1) * (1 - 30 / 1000)).sum())
    found = intervals.across_bands(correct[None], np.full((1, 3), 30), (1000,) * 3, 0.95)
    expected = [1700, 1000 * q.sum() - half, 1000 * q.sum() + half]
    assert np.ravel(found.in_words(3000)) == pytest.approx(expected)


@pytest.mark.parametrize("known", [(950, 700, 300), (500, 500, 500), (990, 980, 20), (30, 10, 0)])
def test_the_total_of_bands_keeps_its_level(known):
    scores = np.indices((11, 11, 11)).reshape(3, -1).T
    chances = stats.hypergeom.pmf(scores, 1000, known, 10).prod(axis=1)
    found = intervals.across_bands(scores, np.full_like(scores, 10), (1000,) * 3, 0.95)
    _, low, high = found.in_words(3000)
    assert chances[(low <= sum(known)) & (sum(known) <= high)].sum() >= 0.945
    assert (low < high).all()


def test_whole_bands_add_up_to_a_point():
    found = intervals.across_bands(np.array([[3, 20]]), np.array([[10, 20]]), (10, 20), 0.95)
    assert np.ravel(found.in_words(30)).tolist() == [23, 23, 23]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((31, 30), "from 0 to 30"),
        ((-1, 30), "from 0 to 30"),
        ((2.5, 30), "whole number"),
        ((0, 0), "number of items"),
        ((3, 30, 20), r"more items \(30\) than the band has words \(20\)"),
        ((3, 30, 10**7), "100,000"),
        ((3, 30, 1000, 95), "give 0.95"),
        ((3, 30, 1000, 0.95, "bayes"), "no interval"),
        ((3, 30, 1000, 0.95, "exact", 1), "number of options"),
    ],
)
def test_impossible_scores_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        interval(*arguments)
