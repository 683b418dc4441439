"""Screening, selection and discriminants against R. `tests/data/russian/mass.R` has the calls."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from lexdash import InputError
from lexdash.russian.discriminant import select


@pytest.fixture(scope="module")
def simulated(data):
    table = pd.read_csv(data / "russian" / "simulated.csv")
    return table.drop(columns="label"), table["label"].to_numpy()


@pytest.fixture(scope="module")
def r(data):
    return json.loads((data / "russian" / "mass.json").read_text())


@pytest.fixture(scope="module")
def selection(simulated):
    return select(*simulated)


def test_screening_matches_kruskal_test(selection, r):
    assert_allclose(selection.screening[["h", "p"]].T, [r["h"], r["h_p"]], rtol=1e-8)


def test_the_same_features_are_removed_in_the_same_order(selection, r):
    assert selection.steps["feature"].tolist() == r["removed"]
    assert selection.fit.table.columns.tolist() == r["kept"]


def test_table_3_matches_manova_and_analyses_of_covariance(selection, r):
    fit = selection.fit
    assert_allclose([fit.wilks_lambda, *fit.test], r["wilks"], rtol=1e-8)
    found = fit.removals[["wilks_lambda", "f", "p", "tolerance"]].T
    assert_allclose(found, [r["wilks_without"], r["f"], r["p"], r["tolerance"]], rtol=1e-8)


def test_canonical_roots_match_mass_up_to_sign(selection, r):
    fit, expected = selection.fit, np.reshape(r["standardised"], (-1, 2))
    signs = np.sign(expected[0] * fit.canonical_coefficients.iloc[0].to_numpy())
    assert_allclose(fit.canonical_coefficients * signs, expected, rtol=1e-8)
    assert_allclose(fit.canonical_scores * signs, np.reshape(r["scores"], (-1, 2)), rtol=1e-8)
    assert_allclose(fit.explained, r["explained"], rtol=1e-8)


def test_classification_functions_give_the_posteriors_of_mass(selection, r):
    fit = selection.fit
    coefficients, constants = fit.functions
    posterior = softmax(fit.table @ coefficients.T + constants, axis=1)
    assert_allclose(posterior, np.reshape(r["posterior"], (-1, 3)), rtol=1e-8)
    assert fit.predict(fit.table).tolist() == r["class"]


def test_a_grade_made_of_other_features_and_a_constant_do_not_enter(simulated, r):
    table, labels = simulated
    grade = 0.36 * table["sentence_length"] + 5.76 * table["syllables_per_word"] - 11.97
    selection = select(table.assign(grade=grade, constant=0.1), labels)
    assert selection.screening["fate"].tolist()[-2:] == ["redundant", "does not vary"]
    assert selection.fit.table.columns.tolist() == r["kept"]


def test_two_labels_and_one_feature_reduce_to_a_t_test():
    # Means 2 and 5 with pooled variance 1: t² = 9 / (2/3), on 4 degrees of freedom.
    fit = select(pd.DataFrame({"x": [1.0, 2, 3, 4, 5, 6]}), np.array(list("aaabbb"))).fit
    assert fit.test[:3] == pytest.approx((13.5, 1, 4))
    assert fit.predict(pd.DataFrame({"x": [3.4, 3.6]})).tolist() == ["a", "b"]


def test_features_that_never_vary_within_a_label_are_refused():
    with pytest.raises(InputError, match="No feature varies"):
        select(pd.DataFrame({"x": [1.0, 1, 2, 2]}), np.array(list("aabb")))
