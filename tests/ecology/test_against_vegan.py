"""Every result of R 4.2.2 with vegan 2.6-4 on the paper's matrices and on a simulated one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lexdash import ecology, stats
from lexdash.ecology import describe

TABLES = ["gradient", "primary418", "raw418"]
GROUPINGS = [(name, by) for name in TABLES[1:] for by in ("Type", "Timing", "Thinking")]
INDICES = {
    "richness": "richness",
    "shannon": "shannon",
    "evenness": "evenness",
    "simpson": "gini_simpson",
}
SUMMARY = {
    "responses": "n",
    "richness": "mean_richness",
    "shannon": "mean_shannon",
    "simpson": "mean_gini_simpson",
    "evenness": "mean_evenness_defined",
    "gamma": "gamma",
    "beta": "beta_own_gamma",
    "bray_curtis": "mean_bray",
    "half_changes": "half_changes",
}


def agrees_within_sampling_error(ours, theirs):
    """Three standard errors of the gap between two estimates from 999 permutations."""
    p = (ours + theirs) / 2
    return abs(ours - theirs) <= 3 * np.sqrt(2 * p * (1 - p) / 999)


@pytest.mark.parametrize("name", TABLES)
def test_indices(golden, name):
    counts, vegan = golden(name)
    ours = ecology.indices(counts)
    for key, theirs in (INDICES | {"inverse_simpson": "inverse_simpson"}).items():
        assert_allclose(ours[key], np.array(vegan["alpha"][theirs], dtype=float), atol=1e-8)
    whole = ecology.group_indices(counts).loc["All", list(SUMMARY)]
    assert_allclose(whole, [vegan["overall"][key] for key in SUMMARY.values()], rtol=1e-8)


@pytest.mark.parametrize("name", TABLES)
def test_distances_and_pcoa(golden, name):
    counts, vegan = golden(name)
    distances = ecology.bray_curtis(counts)
    assert_allclose(distances[0], vegan["bray_first_row"]["values"], atol=1e-9)
    ours, theirs = ecology.pcoa(distances, axes=10), vegan["pcoa"]
    assert_allclose(ours.eigenvalues, theirs["eig_top"], rtol=1e-8)
    assert ours.total == pytest.approx(theirs["trace"])
    scores = ours.scores.to_numpy()[:, :4]
    assert_allclose(
        scores * np.sign((scores * theirs["points"]).sum(axis=0)), theirs["points"], atol=1e-7
    )
    shares = ecology.pcoa(distances).explained
    assert_allclose(shares, np.divide(theirs["eig_top"][:3], theirs["trace"]), rtol=1e-8)


@pytest.mark.parametrize(("name", "by"), GROUPINGS)
def test_groups(golden, labels, name, by):
    counts, vegan = golden(name)
    theirs, groups = vegan["by"][by], labels[by]
    table = ecology.group_indices(counts, groups)
    for group, expected in theirs["groups"].items():
        assert_allclose(
            table.loc[group, list(SUMMARY)], [expected[k] for k in SUMMARY.values()], rtol=1e-8
        )

    distances = ecology.bray_curtis(counts)
    test, expected = ecology.permanova(distances, groups), theirs["permanova"]
    assert_allclose(
        [test.f, test.r2, test.between, test.total],
        [expected["F"], expected["R2"], *expected["ss"][::2]],
        rtol=1e-8,
    )
    assert agrees_within_sampling_error(test.p, expected["p"])
    if paired := theirs.get("permanova_within_student"):
        assert ecology.permanova(distances, groups, labels["Student ID"]).p == paired["p"]

    spread, expected = ecology.dispersion(distances, groups), theirs["dispersion"]
    assert spread.f == pytest.approx(expected["F"], rel=1e-8)
    assert_allclose(spread.to_centroid, expected["distances"], atol=1e-7)
    assert spread.means.to_dict() == pytest.approx(expected["group_means"])
    assert agrees_within_sampling_error(spread.p, expected["p"])


@pytest.mark.parametrize("by", ["Type", "Timing", "Thinking"])
def test_anova_and_tukey(golden, labels, by):
    counts, vegan = golden("raw418")
    for key, theirs in INDICES.items():
        expected = vegan["by"][by]["anova"][theirs]
        ours = stats.compare_groups(ecology.indices(counts)[key], labels[by])
        assert_allclose([ours.f, ours.p], [expected["F"], expected["p"]], rtol=1e-6)
        for first, second, p in ours.pairs[["first", "second", "p"]].itertuples(index=False):
            pair = "-".join(sorted([first, second], reverse=True))
            assert p == pytest.approx(expected["tukey_p"][pair], abs=1e-6)


@pytest.mark.parametrize("name", [*TABLES, "primary413"])
def test_dca(golden, name):
    """The limits allow for how far vegan differs from itself when the columns are shuffled."""
    counts, vegan = golden(name)
    for theirs in vegan["dca"]:
        ours = ecology.dca(counts, "iweigh=1" in theirs["call"], cycles=int(theirs["call"][-2]))
        scores, expected = ours.scores.to_numpy(), np.array(theirs["rproj"])
        assert ours.total == pytest.approx(theirs["total_inertia"], abs=1e-6)
        for axis, wobble in enumerate(theirs["self_disagreement"]):
            correlation = np.corrcoef(scores[:, axis], expected[:, axis])[0, 1]
            if axis >= 2:
                assert correlation >= 0.999 or wobble > 0.1
                continue
            limit, details = max(0.02, 2 * wobble), ours.details.iloc[axis]
            assert correlation >= 0.9999
            assert_allclose(scores[:, axis], expected[:, axis], atol=limit)
            assert_allclose(
                details[["length", "origin"]],
                [theirs["lengths"][axis], theirs["origin"][axis]],
                atol=limit,
            )
            assert_allclose(
                [
                    details["decorana_value"],
                    ours.eigenvalues.iloc[axis],
                    details["additive_eigenvalue"],
                ],
                [theirs[kind][axis] for kind in ("decorana_values", "evals", "evals_ortho")],
                atol=1e-3,
            )
        if name == "gradient":
            assert_allclose(scores, expected, atol=1e-3)
            assert_allclose(ours.word_scores, theirs["cproj"], atol=0.005)


def test_the_papers_figures(golden, labels):
    counts, _ = golden("raw418")
    table = ecology.group_indices(counts, labels["Thinking"]).sort_index()
    assert table["richness"].round(1).tolist() == [18.1, 21.7, 11.9]
    assert (100 * table["bray_curtis"]).round(2).tolist() == [80.19, 74.98, 74.94]
    # The paper's β has the whole corpus's 694 words in every numerator.
    assert (694 / table["richness"] - 1).round(1).tolist() == [37.4, 31.0, 57.3]
    assert round(100 * ecology.mean_bray_curtis(counts), 2) == 80.36


def test_group_tests_on_the_simulated_table(gradient):
    """adonis2(d ~ g, permutations = 9999) and betadisper(d, g, type = "centroid")."""
    distances, groups = ecology.bray_curtis(gradient), list("abcacc") * 4
    test, spread = ecology.permanova(distances, groups), ecology.dispersion(distances, groups)
    assert_allclose([test.f, test.r2, spread.f], [0.64069972487, 0.05750982799, 0.45571454114])
    assert_allclose(spread.means, [0.50557269693, 0.45366916381, 0.46657649090])
    assert agrees_within_sampling_error(test.p, 0.7302)


def test_accumulation_and_plain_ca(gradient):
    """specaccum(X, "exact") and cca(X)."""
    assert_allclose(
        ecology.accumulation(gradient, [1, 2, 5, 24, 25]),
        [10, 14.442028986, 18.087144739, 20, np.nan],
    )
    assert_allclose(ecology.ca(gradient).eigenvalues, [0.69535963827, 0.24027692920, 0.20922793618])


def test_the_ellipse_is_that_of_cov_trob(gradient):
    """MASS::cov.trob, at the radius sqrt(2 * qf(0.95, 2, 23))."""
    centre = [1.5239963968, 1.3528082305]
    scatter = [[3.7940957498, 3.2265875391], [3.2265875391, 4.8527439739]]
    gaps = describe.ellipse(gradient[["w2", "w6"]].to_numpy(float)) - centre
    assert_allclose(
        np.sqrt(np.vecdot(gaps @ np.linalg.inv(scatter), gaps)), 2.6161545091, rtol=1e-5
    )
