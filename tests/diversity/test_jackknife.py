"""Intervals and change, by their definition and in seeded simulations."""

import numpy as np
import pytest
from scipy import stats

from lexdash import diversity
from lexdash.diversity import Parameters, jackknife, scoring
from lexdash.diversity.jackknife import Estimate
from lexdash.diversity.measures import headline, measures
from tests.speech import speak


def verdicts(length, pairs, steepness_after=1.2):
    random = np.random.default_rng(length)
    texts = [speak(random, length, s) for _ in range(pairs) for s in (1.2, steepness_after)]
    measure = headline(Parameters(), length)
    scores = scoring.score_words(texts, Parameters())[measure.key]
    errors = scoring.estimate_errors(texts, Parameters())[measure.key]
    estimates = list(map(Estimate, scores, errors))
    changes = map(jackknife.change, [measure] * pairs, estimates[::2], estimates[1::2])
    return [change.is_clear for change in changes]


def test_the_t_values_are_scipys():
    assert stats.t.ppf(0.975, [9, 18]) == pytest.approx([jackknife.T_9, jackknife.T_18], abs=1e-9)


@pytest.mark.parametrize(("key", "is_log"), [("hdd", False), ("mtld", True), ("d", True)])
def test_an_interval_follows_its_definition(key, is_log):
    words, measure = speak(np.random.default_rng(1), 130), getattr(diversity, key)
    scale, back = (np.log, np.exp) if is_log else (np.asarray, np.asarray)
    without = [measure(words[:start] + words[start + 13 :]) for start in range(0, 130, 13)]
    margin = stats.t.ppf(0.975, 9) * np.sqrt(9 * np.var(scale(without)))
    row = diversity.score({"a": words}, intervals=True).iloc[0]
    expected = back(scale(measure(words)) + np.array([-margin, margin]))
    assert [row[f"{key}_low"], row[f"{key}_high"]] == pytest.approx(expected)


@pytest.mark.parametrize("length", [60, 150, 400])
def test_intervals_cover_the_speakers_long_run_score(length, record_property):
    random = np.random.default_rng(length)
    table = diversity.score({i: speak(random, length, 1.2) for i in range(2_000)}, intervals=True)
    for key in ("mattr_10", "mattr_50", "hdd", "mtld", "d"):
        truth = np.exp(np.log(table[key]).mean()) if key in ("mtld", "d") else table[key].mean()
        coverage = ((table[f"{key}_low"] <= truth) & (truth <= table[f"{key}_high"])).mean()
        record_property(key, float(coverage))
        assert coverage >= 0.92, key


@pytest.mark.parametrize("length", [40, 80, 150, 400])
def test_no_true_change_is_seldom_reported(length, record_property):
    false_alarms = np.mean(verdicts(length, 1_500))
    record_property("false_alarms", float(false_alarms))
    assert false_alarms <= 0.06


@pytest.mark.parametrize("after", [10, 35, 60, 200])
def test_a_change_is_clear_just_when_it_passes_the_smallest_visible(after):
    d = next(measure for measure in measures(Parameters()) if measure.key == "d")
    change = jackknife.change(d, Estimate(50, 0.3), Estimate(after, 0.3))
    assert change.is_clear == (abs(after - 50) > change.smallest_visible) == (after in (10, 200))


def test_a_large_change_is_found():
    assert np.mean(verdicts(150, 100, steepness_after=0.8)) > 0.9


@pytest.mark.parametrize(
    ("length", "key"), [(19, None), (20, "mattr_10"), (59, "mattr_10"), (60, "mattr_50")]
)
def test_length_decides_the_headline(length, key):
    assert getattr(headline(Parameters(), length), "key", None) == key
