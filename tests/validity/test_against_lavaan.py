"""Every figure against lavaan 0.6-14, to 1e-3 (relative above 1)."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ncx2

from lexdash.validity import compare_models
from lexdash.validity.indices import ChiSquare, rmsea


def close(expected):
    return pytest.approx(np.array(expected, dtype=float), abs=1e-3, rel=1e-3, nan_ok=True)


def fit_measures(fit):
    """Under lavaan's names. It withholds a negative scaling factor, which we keep to show."""
    return {
        "chisq": fit.chi2,
        "df": fit.df,
        "pvalue": fit.plain.p,
        "chisq.scaled": fit.chi2_scaled,
        "pvalue.scaled": fit.scaled.p,
        "chisq.scaling.factor": fit.scaled.scaling if fit.scaled.scaling > 0 else math.nan,
        "baseline.chisq": fit.plain.baseline_chi2,
        "baseline.df": fit.plain.baseline_df,
        "baseline.chisq.scaled": fit.scaled.baseline_chi2,
        "baseline.chisq.scaling.factor": fit.scaled.baseline_scaling,
        "cfi": fit.cfi,
        "cfi.scaled": fit.scaled.cfi,
        "cfi.robust": fit.robust.cfi,
        "rmsea": fit.rmsea,
        "rmsea.ci.lower": fit.plain.rmsea_low,
        "rmsea.ci.upper": fit.plain.rmsea_high,
        "rmsea.scaled": fit.scaled.rmsea,
        "rmsea.robust": fit.robust.rmsea,
        "rmsea.ci.lower.robust": fit.robust.rmsea_low,
        "rmsea.ci.upper.robust": fit.robust.rmsea_high,
        "srmr": fit.srmr,
    }


def assert_same(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key, value in theirs.items():
        assert ours[key] == close(value), key


@pytest.fixture(params=["simulated", "negative_scaling", "fables", "heywood"])
def case(request, data):
    is_ours = request.param in ("simulated", "negative_scaling")
    folder = (data if is_ours else request.getfixturevalue("reference")) / "validity"
    expected = json.loads((folder / f"cfa_{request.param}_lavaan.json").read_text())
    return pd.read_csv(folder / expected["data"]), expected


@pytest.fixture(params=["model_a", "model_b"])
def model(request, case):
    scores, expected = case
    return getattr(compare_models(scores), request.param), expected[request.param]


def test_fit_indices(model):
    fit, expected = model
    assert (fit.converged, fit.admissible) == (expected["converged"], expected["admissible"])
    assert_same(fit_measures(fit), expected["fit"])
    ends = [fit.scaled.rmsea_low, fit.scaled.rmsea_high]
    assert ends == close(expected["rmsea_ci_from_scaled_chisq"])


def test_satorra_bentler_indices(model):
    fit, expected = model
    ours = {
        "chisq.scaled": fit.satorra_bentler.chi2,
        "chisq.scaling.factor": fit.satorra_bentler.scaling,
        "baseline.chisq.scaling.factor": fit.satorra_bentler.baseline_scaling,
        "cfi.scaled": fit.satorra_bentler.cfi,
    }
    assert_same(ours, expected["satorra_bentler"])


def test_estimates_and_their_errors(model):
    fit, expected = model
    ours = {
        ("LD", row.measure) if row.kind == "loading" else (row.measure, row.other or row.measure): [
            row.estimate,
            row.se,
            row.std,
            row.std_se,
        ]
        for row in fit.parameters.itertuples()
    }
    theirs = {
        (p["lhs"], p["rhs"]): [p["est"], p["se"], p["std"], p["std_se"]]
        for p in expected["parameters"]
    }
    assert_same(ours, theirs)
    for key, values in theirs.items():  # MATTR's variance is far below the tolerance itself
        assert ours[key][1] == pytest.approx(values[1], rel=1e-3)


def test_residuals_and_modification_indices(model):
    fit, expected = model
    assert fit.normalised_residuals.to_numpy() == close(expected["normalized_residuals"])
    ours = {(a, b): rest for a, b, *rest in fit.modification_indices.to_numpy()}
    theirs = {
        (m["lhs"], m["rhs"]): [m["mi"], m["epc"], m["epc_std"]]
        for m in expected["modification_indices"]
    }
    assert_same(ours, theirs)


def test_difference_test(case):
    scores, expected = case
    models = compare_models(scores)
    assert (models.rows, list(models.columns)) == (expected["n"], expected["indicators"])
    test = models.difference
    assert_same({"chisq": test.chi2, "df": test.df, "p": test.p}, expected["difference_sb2001"])


def test_freeing_the_other_pair(case):
    scores, expected = case
    assert compare_models(scores).twin_pair == ("MTLD", "MATTR")
    other = compare_models(scores, pair=("mtld", "mattr")).model_b
    assert_same(fit_measures(other), expected["model_mtld_mattr_fit"])


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("design", ["rows", "clustered"])
def test_other_indicators_another_pair_and_repeated_people(visits, in_r, design, size):
    columns = ("mtld", "mattr", "d", "ttr", "yule_k")[:size]
    subjects = range(len(visits)) if design == "rows" else None
    models = compare_models(visits, columns, ("ttr", "mattr"), subjects)
    assert models.people == (139 if design == "rows" else 70)
    for name, fit in {"a": models.model_a, "b": models.model_b}.items():
        ours = [fit.chi2, fit.chi2_scaled, fit.scaled.cfi, fit.robust.cfi, fit.robust.rmsea]
        assert ours == close(in_r[f"{design}_{size}_{name}_fit"])
        ours = [*fit.loadings["std"], *fit.loadings["std_se"]]
        assert ours == pytest.approx(in_r[f"{design}_{size}_{name}_loadings"], rel=1e-3)
    assert [models.difference.chi2] == close(in_r[f"{design}_{size}_difference"])


def test_the_papers_chi_squares():
    model_b, model_a = ChiSquare(0.38, 1), ChiSquare(17.74, 2)
    assert model_b.p == pytest.approx(0.538, abs=5e-4)
    assert rmsea(model_b, 101) == pytest.approx((0, 0, 0.223), abs=5e-4)
    assert rmsea(model_a, 101) == pytest.approx((0.279, 0.170, 0.405), abs=5e-4)


@pytest.mark.parametrize("chi2", [12, 3_000, 2e6])
def test_rmsea_interval_inverts_the_noncentral_distribution(chi2):
    _, low, high = rmsea(ChiSquare(chi2, 2), 500)
    assert ncx2.cdf(chi2, 2, np.square([low, high]) * 1_000) == pytest.approx(
        [0.95, 0.05], abs=1e-4
    )
