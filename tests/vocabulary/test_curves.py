from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexdash import InputError
from lexdash.vocabulary import error_curve, kr20, simulate, spread
from lexdash.vocabulary.pool import Pool

SIX_DECIMALS = 5.1e-7


def test_one_learners_error_matches_r(golden):
    for row in golden("learner").itertuples():
        expected = (row.mae, row.sd, row.lo, row.hi)
        assert spread(row.known, row.items, row.pool) == pytest.approx(expected, abs=SIX_DECIMALS)


def test_the_curve_of_real_learners_matches_r(reference):
    known = pd.read_csv(reference / "vocabulary" / "spanish_l2_known_wide.csv", index_col=0)
    expected = pd.read_csv(reference / "vocabulary" / "spanish_l2_curve_golden.csv", index_col=0)
    found = error_curve(known, expected.index)[expected.columns]
    pd.testing.assert_frame_equal(found, expected, rtol=0, atol=SIX_DECIMALS)
    assert kr20(known) == pytest.approx(0.995671, abs=SIX_DECIMALS)


def test_the_curve_is_the_mean_over_every_possible_form(answers):
    small = answers[:6, :10]
    known = small.sum(axis=1)
    forms = np.array([small[:, form].sum(axis=1) * 10 / 4 for form in combinations(range(10), 4)])
    errors = np.abs(forms - known).mean(axis=0)
    row = error_curve(small, [4]).loc[4]
    assert row["mean_abs_error_words"] == pytest.approx(errors.mean())
    assert row["mean_abs_error_pct"] == pytest.approx(100 * (errors / known).mean())
    assert row["mean_sd_words"] == pytest.approx(forms.std(axis=0).mean())
    assert row["class_mean_sd_shared_form"] == pytest.approx(forms.mean(axis=1).std())
    within = Pool.of(small, None).chance_within(4, 0.2)
    assert within == pytest.approx((np.abs(forms - known) <= 2).mean())


@pytest.mark.parametrize("length", [2, 5, 9])
def test_a_projections_variance_is_right_on_average_over_every_possible_pilot(answers, length):
    band = answers[:6, :11]
    truth = np.mean(stats.hypergeom.var(11, band.sum(axis=1), length)) * (11 / length) ** 2
    pilots = [error_curve(band[:, p], [length], 11).iloc[0] for p in combinations(range(11), 3)]
    assert np.mean([pilot["mean_sd_words"] ** 2 for pilot in pilots]) == pytest.approx(truth)
    class_sd = error_curve(band, [length])["class_mean_sd_shared_form"].item()
    assert np.mean([p["class_mean_sd_shared_form"] ** 2 for p in pilots]) == pytest.approx(
        class_sd**2
    )
    assert all(pilot["projection"] for pilot in pilots)


@pytest.mark.parametrize(("items", "band"), [(200, None), (30, 1000), (7, 100)])
def test_the_simulation_converges_to_the_curve(answers, items, band):
    table, lengths, draws = answers[:, :items], [5, 30, 100], 10_000
    simulated, exact = simulate(table, lengths, band, draws), error_curve(table, lengths, band)
    truth = table.mean(axis=1) * (band or items)
    for length in lengths:
        by_draw = np.abs(simulated.estimates(length) - truth).mean(axis=1)
        found = simulated.curve.loc[length, "mean_abs_error_words"]
        assert found == pytest.approx(by_draw.mean(), abs=1e-9)
        error = 4 * by_draw.std() / np.sqrt(draws) + 1e-9
        assert found == pytest.approx(exact.loc[length, "mean_abs_error_words"], abs=error)


def test_everybody_sits_the_same_form(answers):
    class_means = simulate(answers, [20], draws=10_000).estimates(20).mean(axis=1)
    expected = error_curve(answers, [20])["class_mean_sd_shared_form"].item()
    assert class_means.std() == pytest.approx(expected, rel=0.03)


def test_no_word_is_drawn_twice(answers):
    assert (simulate(answers, [200], draws=20).scores[200] == answers.sum(axis=1)).all()


def test_scores_above_255_do_not_overflow():
    assert (simulate(np.ones((2, 400)), [300], draws=3).scores[300] == 300).all()


def test_the_seed_settles_the_result(answers):
    first, again, other = (simulate(answers, [10, 30], seed=seed) for seed in (3, 3, 4))
    assert first.curve.equals(again.curve)
    assert first.learners.equals(again.learners)
    assert not first.curve.equals(other.curve)


def test_each_learners_points_are_numpys_percentiles(answers):
    simulated = simulate(answers, [30], level=0.9)
    expected = np.percentile(simulated.estimates(30), [5, 95], axis=0, method="inverted_cdf")
    assert pytest.approx(expected) == simulated.learners.xs(30)[["low", "high"]].to_numpy().T


def test_the_interval_over_learners_matches_scipys_bootstrap(answers):
    simulated = simulate(answers, [10])
    errors = simulated.learners["mean_abs_error"].to_numpy()
    expected = stats.bootstrap([errors], np.mean, method="percentile", rng=0)
    ends = simulated.curve.loc[10, ["mean_abs_error_words_low", "mean_abs_error_words_high"]]
    assert list(ends) == pytest.approx(
        expected.confidence_interval, abs=expected.standard_error / 3
    )


def test_the_example_reproduces_figure_5(samples):
    for name, mean, read_off in [("Recall", 423, [48, 35]), ("Recognition", 785, [20, 15])]:
        table = pd.read_csv(samples / "vocabulary" / f"{name}.csv", index_col=0)
        assert table.shape == (103, 1000)
        assert table.sum(axis=1).mean() == pytest.approx(mean, abs=2)
        for curve in (error_curve(table, [5, 10]), simulate(table, [5, 10]).curve):
            assert curve["mean_abs_error_pct"].tolist() == pytest.approx(read_off, abs=4)


def test_a_learner_with_nothing_right_is_left_out_of_the_percentage_and_counted(answers):
    with_zero = np.vstack([answers, np.zeros(200)])
    before, after = error_curve(answers, [10]).loc[10], error_curve(with_zero, [10]).loc[10]
    assert after["mean_abs_error_pct"] == pytest.approx(before["mean_abs_error_pct"])
    assert after["mean_abs_error_words"] == pytest.approx(before["mean_abs_error_words"] * 40 / 41)
    assert after["learners_at_zero"] == 1
    assert simulate(np.zeros((3, 20)), [5]).curve["mean_abs_error_pct"].isna().all()


def test_one_learner_has_an_error_but_no_interval_over_learners(answers):
    row = simulate(answers[0], [10]).curve.loc[10]
    assert row["mean_abs_error_words"] > 0
    assert np.isnan(row["mean_abs_error_words_low"])


@pytest.mark.parametrize("blank", [np.nan, None, pd.NA])
def test_a_blank_is_wrong(blank):
    assert error_curve([[1, blank, 0, 1]], [2]).equals(error_curve([[1, 0, 0, 1]], [2]))


@pytest.mark.parametrize("function", [error_curve, simulate])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 0, 1]], [4]), "4 items is longer than the band, which has 3 words"),
        (([[1, 0, 1]], [2], 2), "more items"),
        (([[1, 4, 5]], [2]), "learner 1 has “4” for item 2.*ratings"),
        (([["Ana", 0, 1]], [2]), "names in the index"),
        (([[1, 0], [1]], [1]), "rows of one length"),
        (([], [1]), "a row for each learner"),
        (([[1, 0]], []), "at least one"),
        (([[1, 0]], [0]), "1 or more"),
        (([[1]], [5], 1000), "One item"),
    ],
)
def test_impossible_studies_are_refused(function, arguments, cause):
    with pytest.raises(InputError, match=cause):
        function(*arguments)


def test_too_large_a_simulation_is_refused_before_it_starts():
    with pytest.raises(InputError, match="the limit is 20,000 draws"):
        simulate(np.ones((10_000, 5), bool), [5], draws=100_000)
