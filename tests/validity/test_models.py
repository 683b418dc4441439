"""The models on awkward data, and what must not change their results."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdash import InputError, diversity
from lexdash.validity import compare_models, names, simulate_speakers
from tests.validity.tables import KEYS, NO_MINIMUM, one_factor, with_correlations


def figures(models):
    fits = (models.model_a, models.model_b)
    return [
        models.difference.chi2,
        *(value for fit in fits for value in (*fit.scaled, *fit.plain, fit.srmr)),
        *(value for fit in fits for value in (*fit.parameters["std"], *fit.parameters["std_se"])),
    ]


def test_an_exact_factor_is_recovered():
    fit = compare_models(with_correlations(one_factor([0.9, 0.8, 0.7, 0.6]))).model_a
    assert fit.loadings["std"].tolist() == pytest.approx([0.9, 0.8, 0.7, 0.6])
    assert 0 <= fit.chi2 < 1e-8
    assert fit.verdict == "good fit"


def test_a_heywood_case_gets_no_verdict_although_it_fits_exactly():
    fit = compare_models(with_correlations(one_factor([0.8, 0.8, 1.05, 0.7]))).model_a
    assert fit.loadings["std"]["d"] == pytest.approx(1.05)
    assert (fit.converged, fit.admissible, fit.verdict) == (True, False, "no verdict")
    assert "D has a negative residual variance" in fit.problems[0]
    assert "Heywood" in fit.problems[0]


def test_a_negative_scaling_factor_gives_no_scaled_statistic(data):
    models = compare_models(pd.read_csv(data / "validity" / "cfa_negative_scaling.csv"))
    for fit in (models.model_a, models.model_b):
        assert math.isnan(fit.chi2_scaled)
        assert fit.verdict == "no verdict"
        assert "scaling factor is negative" in fit.problems[0]
    assert math.isnan(models.difference.chi2)
    assert models.difference_unscaled.chi2 == pytest.approx(19.4860046 - 17.5091303, abs=1e-4)


def test_a_fit_with_no_minimum_says_so():
    models = compare_models(with_correlations(NO_MINIMUM))
    fit = models.model_a
    assert (fit.converged, fit.admissible, fit.verdict) == (False, False, "no verdict")
    assert "did not converge" in fit.problems[0]
    assert np.isnan([fit.chi2, fit.cfi, fit.rmsea, fit.srmr, models.difference.chi2]).all()


def test_unrelated_measures_do_not_fit_well():
    fit = compare_models(with_correlations(one_factor([0.2, 0.25, 0.3, 0.2]))).model_a
    assert fit.verdict == "no verdict"
    assert "not clearly related" in fit.problems[0]


def test_a_handful_of_people_get_no_verdict():
    fit = compare_models(with_correlations(one_factor([0.9, 0.8, 0.7, 0.6]), rows=12)).model_a
    assert fit.verdict == "no verdict"
    assert "too few" in fit.problems[0]


def test_three_measures_have_no_test_and_no_model_b():
    models = compare_models(with_correlations(one_factor([0.9, 0.8, 0.7])), KEYS[:3])
    assert models.model_a.loadings["std"].tolist() == pytest.approx([0.9, 0.8, 0.7])
    assert (models.model_a.df, models.model_a.verdict) == (0, "no verdict")
    assert "four measures" in models.model_b.problems[0]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s.assign(TTR=0.1), "TTR is constant"),
        (lambda s: s.assign(D=0), "D is constant"),
        (lambda s: s.assign(D=3 - 2 * s.MTLD), "MTLD and D are perfectly correlated"),
        (lambda s: s.assign(D=s.MATTR + s.TTR), "MATTR, D and TTR are perfectly correlated"),
        (lambda s: s.head(4), "too few rows"),
        (lambda s: s.head(0), "too few rows"),
        (lambda s: s.assign(D=np.nan), "too few rows"),
        (lambda s: s.assign(participant=s.index % 3), "there are 3"),
        (lambda s: s.drop(columns="D"), "no column “d”"),
        (lambda s: s.assign(D=s.D.astype(object).where(s.index != 7, "short")), "Row 7.*“short”"),
    ],
)
def test_scores_that_cannot_be_modelled_are_refused(scores, spoil, message):
    with pytest.raises(InputError, match=message):
        compare_models(spoil(scores))


@pytest.mark.parametrize(
    "choice",
    [
        {"columns": ("mtld", "d")},
        {"columns": ("mtld", "d", "D", "ttr")},
        {"pair": ("d", "d")},
        {"pair": ("d", "tokens")},
        {"pair": ("d",)},
        {"subjects": [1, 2]},
    ],
)
def test_impossible_choices_are_refused(scores, choice):
    with pytest.raises(InputError):
        compare_models(scores, **choice)


def test_incomplete_rows_are_dropped_and_counted(scores):
    gappy = scores.copy()
    gappy.loc[:4, "D"], gappy.loc[5, "MTLD"] = np.nan, np.inf
    models = compare_models(gappy)
    assert (models.rows, models.dropped) == (95, 6)
    assert figures(models) == figures(compare_models(scores[6:]))


def test_order_and_units_change_nothing(scores):
    expected = figures(compare_models(scores))

    @given(
        st.permutations(range(len(scores))),
        st.lists(st.integers(-100, 100), min_size=4, max_size=4),
        st.integers(-50, 50),
    )
    @settings(max_examples=25)
    def check(order, exponents, shift):
        changed = (scores.iloc[order, 2:] + shift) * 10.0 ** np.array(exponents)
        assert figures(compare_models(changed)) == pytest.approx(expected, rel=1e-6, abs=1e-8)

    check()


def test_saying_everything_three_times_adds_no_evidence(scores):
    once = compare_models(scores).model_a
    thrice = compare_models(pd.concat([scores] * 3)).model_a  # the id column repeats
    correction = 101 / 100
    assert thrice.chi2 == pytest.approx(3 * once.chi2)
    assert thrice.chi2_scaled == pytest.approx(once.chi2_scaled / correction)
    expected = once.loadings["std_se"] * math.sqrt(correction)
    assert thrice.loadings["std_se"].tolist() == pytest.approx(expected.tolist(), rel=1e-5)


def test_a_table_from_the_transcripts_analysis_is_taken_as_it_is():
    models = compare_models(diversity.score(simulate_speakers()))
    assert models.columns == ("mtld", "mattr_10", "d", "ttr")


def test_every_fit_of_200_cohorts_converges_or_says_that_it_did_not():
    random = np.random.default_rng(0)
    speakers = diversity.score(simulate_speakers(2_000), parameters=names.PARAMETERS)
    converged = 0
    for size in random.choice([8, 15, 30, 60, 101], 200):
        models = compare_models(speakers.iloc[random.choice(len(speakers), size, replace=False)])
        assert not models.difference.chi2 < 0
        for fit in (models.model_a, models.model_b):
            converged += fit.converged
            assert not fit.chi2_scaled < 0
            if fit.converged:
                # At a minimum, a free variance is reproduced exactly.
                assert np.diag(fit.residuals) == pytest.approx(0, abs=1e-5)
                assert fit.chi2 >= 0
            else:
                assert "did not converge" in fit.problems[0]
                assert math.isnan(fit.chi2)
        assert not models.model_b.chi2 > models.model_a.chi2 + 1e-6
    assert converged > 380
