"""The measures against `measures.json` (exact values, koRpus, CLAN) and against derivations."""

import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

from lexdash import InputError, diversity
from lexdash.diversity import formulas
from lexdash.diversity.batch import Batch
from tests.speech import speak

CASES = json.loads(
    (Path(__file__).parents[1] / "data/transcripts/measures.json").read_text("utf-8")
)["cases"]
KEYS = {
    "ttr": "ttr",
    "mattr_5": "mattr_5",
    "mattr_10": "mattr_10",
    "mattr_17": "mattr_17",
    "mattr_50": "mattr_50",
    "msttr_50": "msttr_50",
    "mtld": "mtld_lt",
    "hdd": "hdd_42",
    "maas": "maas_a2_ln",
    "yule_k": "yule_k",
}
texts = st.lists(st.sampled_from("abcdefghijklmnop"), max_size=90)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_measure_matches_its_definition(case):
    words, expected = case["tokens"].split(), case["by_definition"]
    parameters = diversity.Parameters(windows=(5, 10, 17, 50))
    row = diversity.score({"text": words}, parameters=parameters).iloc[0]
    for ours, theirs in KEYS.items():
        value = math.nan if expected[theirs] is None else expected[theirs]
        assert row[ours] == pytest.approx(value, abs=1e-9, nan_ok=True), ours
    if expected["d_exact"] is not None:
        assert row["d"] == pytest.approx(expected["d_exact"], rel=1e-6)


@pytest.mark.parametrize("length", [20, 23, 30, 49])
def test_short_sample_d_is_the_least_squares_fit_to_the_last_three_tenths(length):
    words = speak(np.random.default_rng(length), length, steepness=1.3)
    n = np.arange(math.ceil(7 * length / 10), length + 1)
    counts = Counter(words).values()
    types = [sum(1 - math.comb(length - f, k) / math.comb(length, k) for f in counts) for k in n]

    def misfit(d):
        return np.sum((types / n - d / n * (np.sqrt(1 + 2 * n / d) - 1)) ** 2)

    best = minimize_scalar(misfit, bounds=(0.1, 500), method="bounded", options={"xatol": 1e-9})
    assert diversity.d(words) == pytest.approx(best.x, rel=1e-6)


def test_the_table_has_the_documented_columns():
    table = diversity.score({"a": "one two three"}, intervals=True)
    measures = "tokens types ttr mattr_10 mattr_50 msttr_50 mtld hdd d maas yule_k".split()
    with_ends = ["mattr_10", "mattr_50", "mtld", "hdd", "d"]
    assert list(table) == measures + [f"{m}_{end}" for m in with_ends for end in ("low", "high")]
    assert table.index.tolist() == ["a"]


def test_single_functions_agree_with_the_table():
    words = CASES[0]["tokens"].split()
    row = diversity.score({"a": words}).iloc[0]
    for name in ("ttr", "mtld", "hdd", "d", "maas", "yule_k"):
        assert getattr(diversity, name)(words) == row[name]
    assert diversity.mattr(words, window=10) == row["mattr_10"]
    assert diversity.msttr(words) == row["msttr_50"]


def test_one_word_sixty_times_shows_perseveration():
    row = diversity.score({"a": ["yes"] * 60}).iloc[0]
    assert (row["mtld"], row["mattr_50"], row["hdd"]) == pytest.approx((2, 1 / 50, 1 / 42))


def test_a_missing_score_has_its_reason():
    unique = [f"w{i}" for i in range(60)]
    table = diversity.score({"new": unique, "one": ["a"], "few": [*unique, "w0"]}, notes=True)
    assert table.loc["new", ["mtld", "d"]].isna().all()
    assert table["note"]["new"] == "MTLD: needs a repeated word; D: needs a repeated word"
    assert "MATTR-10: needs 10 words" in table["note"]["one"]
    assert table["mtld"]["few"] == pytest.approx(61 * 61 * 0.28)
    assert table["note"]["few"] == "MTLD: unstable: too few repeats"


@pytest.mark.parametrize("wrong", [{"windows": (1,)}, {"threshold": 1}, {"hdd_sample": 5_000}])
def test_impossible_parameters_are_refused(wrong):
    with pytest.raises(InputError):
        diversity.Parameters(**wrong)


@given(st.lists(texts, min_size=1, max_size=4))
def test_no_text_changes_another_and_no_score_is_infinite(word_lists):
    together = diversity.score(dict(enumerate(word_lists)), intervals=True)
    alone = diversity.score({0: word_lists[0]}, intervals=True)
    pd.testing.assert_frame_equal(together.iloc[:1], alone, rtol=1e-9)
    assert not np.isinf(together.to_numpy(float)).any()


@given(texts.filter(lambda words: len(words) >= 7))
def test_the_plotted_windows_are_the_windows(words):
    expected = [len(set(words[i : i + 7])) / 7 for i in range(len(words) - 6)]
    assert formulas.window_ttrs(Batch.of([words]), 7) == pytest.approx(expected)
