"""Group comparisons against scipy, exact enumeration and seeded null simulations."""

import numpy as np
import pytest
from scipy import stats

from lexdash import InputError
from lexdash.stats import Design, compare_groups, holm, place

RANDOM = np.random.default_rng(0)
SAMPLES = [RANDOM.normal(mean, 1, size) for mean, size in [(0, 8), (0.5, 12), (1.5, 9)]]
VALUES, GROUPS = np.concatenate(SAMPLES), np.repeat(["a", "b", "c"], [8, 12, 9])


def test_anova_and_tukey_are_scipys():
    comparison = compare_groups(VALUES, GROUPS)
    assert (comparison.f, comparison.p) == pytest.approx(tuple(stats.f_oneway(*SAMPLES)))
    tukey = stats.tukey_hsd(*SAMPLES).pvalue[np.triu_indices(3, 1)]
    assert comparison.pairs["p"].tolist() == pytest.approx(tukey)


def test_without_repeats_a_means_interval_is_students():
    row = compare_groups(VALUES, GROUPS).groups.loc["b"]
    expected = stats.ttest_1samp(SAMPLES[1], 0).confidence_interval()
    assert (row["low"], row["high"]) == pytest.approx(tuple(expected))


def test_hedges_g_follows_from_t():
    t = stats.ttest_ind(SAMPLES[0], SAMPLES[1]).statistic
    expected = t * np.sqrt(1 / 8 + 1 / 12) * (1 - 3 / (4 * 18 - 1))
    assert compare_groups(VALUES, GROUPS).pairs["g"][0] == pytest.approx(expected)


def test_copies_of_a_persons_row_add_no_evidence():
    # Three people a group can be split in 20 ways, two of them as extreme as this.
    values, groups = np.repeat([1, 2, 3, 7, 8, 9], 10), np.repeat(list("aaabbb"), 10)
    comparison = compare_groups(values, groups, np.repeat(range(6), 10), permutations=9_999)
    assert comparison.p == pytest.approx(0.1, abs=0.01)
    assert comparison.design.smallest_p == pytest.approx(0.1)


@pytest.mark.parametrize("labels", ["fixed", "sticky", "within"])
def test_repeated_speakers_seldom_raise_a_false_alarm(labels, record_property):
    random, alarms = np.random.default_rng(1), []
    for seed in range(1_000):
        people = np.repeat(np.arange(24), random.integers(1, 5, 24))
        values = random.normal(0, 2, 24)[people] + random.normal(0, 1, len(people))
        changes = random.random(len(people)) < {"fixed": 0, "sticky": 0.2, "within": 0.5}[labels]
        groups = random.integers(0, 2, 24)[people] ^ changes
        alarms.append(compare_groups(values, groups, people, 199, seed).p < 0.05)
    record_property("false_alarms", float(np.mean(alarms)))
    assert np.mean(alarms) <= 0.07


def test_a_shuffle_keeps_each_set_of_labels_together():
    people, groups = [0, 0, 1, 1, 2, 2, 3], list("aabbabb")
    design = Design.of(groups, people)
    for shuffled in next(design.shuffles(50)).tolist():
        sets = sorted(sorted(shuffled[start : start + 2]) for start in (0, 2, 4))
        assert (sets, shuffled[6]) == ([[0, 0], [0, 1], [1, 1]], 1)


@pytest.mark.parametrize(
    ("values", "groups", "reason"),
    [
        ([1, 2, 3], ["a", "a", None], "fewer than two groups"),
        ([1, 2, 3], "abc", "no group has more than one person"),
        ([0.1] * 4, "aabb", "all values are equal"),
    ],
)
def test_what_cannot_be_tested_gets_no_p(values, groups, reason):
    comparison = compare_groups(values, groups)
    assert reason in comparison.untestable
    assert np.isnan(comparison.p)


def test_a_group_for_each_row_is_refused():
    with pytest.raises(InputError, match="40 different values"):
        compare_groups(range(40), range(40))


def test_holm_by_hand():
    expected = [0.06, np.nan, 0.03, 0.06]
    assert holm([0.04, np.nan, 0.01, 0.03]) == pytest.approx(expected, nan_ok=True)


def test_a_single_case_is_a_t_test_with_a_sample_of_one():
    assert place(-2, SAMPLES[1]).p == pytest.approx(stats.ttest_ind([-2], SAMPLES[1]).pvalue)
    assert place(1, [2, 3]) is None
