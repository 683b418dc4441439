from functools import cache
from math import comb

import numpy as np
import pytest

from lexdash import InputError
from lexdash.vocabulary import Mastery, Settings, analyse, margin_of, pass_chance, shortest_test


@cache
def worst_coverage(band):
    """By length and margin, summed over every vocabulary and every score with no short cut."""
    worst = np.ones((band + 1, band + 1))
    for items in range(1, band + 1):
        scores = np.arange(items + 1)
        for known in range(band + 1):
            ways = [comb(known, x) * comb(band - known, items - x) for x in range(items + 1)]
            chances = np.array([way / comb(band, items) for way in ways])
            within = np.abs(band * scores - known * items) <= items * np.arange(band + 1)[:, None]
            worst[items] = np.minimum(worst[items], within @ chances)
    return worst + 1e-10


def test_lengths_for_a_band_of_a_thousand():
    assert [shortest_test(margin) for margin in (200, 150, 100, 50)] == [25, 44, 95, 290]


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95, 0.99, 0.999])
@pytest.mark.parametrize("band", [1, 2, 7, 20, 61, 100])
def test_the_planner_agrees_with_trying_everything(band, level):
    keeps = worst_coverage(band) >= level
    for size in range(1, band + 1):
        assert margin_of(size, band, level) == keeps[size].argmax()
        assert (
            shortest_test(size, band, level) == max(np.flatnonzero(~keeps[:, size]), default=0) + 1
        )


def test_chances_of_passing_match_r(golden):
    for row in golden("mastery").itertuples():
        found = pass_chance(row.known, row.cut, row.items, row.pool)
        assert found == pytest.approx(row.p_pass, abs=5.1e-7)


def test_a_mastery_cut_passes_and_fails_the_wrong_learners():
    assert round(analyse().plan.candidates.loc[30, "wrong_pass"], 2) == 0.25
    strict = analyse(settings=Settings(mastery=Mastery(29 / 30))).plan.candidates
    assert strict["pass_mark"].to_dict() == {30: 29, 60: 58}
    assert round(strict.loc[30, "wrong_fail"], 2) == 0.45


@pytest.mark.parametrize("band", [1, 10, 45, 60, 570, 20_000])
def test_any_band_has_a_plan_with_no_other_setting(band):
    plan = analyse(settings=Settings(band=band)).plan
    assert plan.curve.index.max() >= plan.shortest
    assert max(plan.curve.index.max(), plan.candidates.index.max()) <= band


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (Settings(margin=0.1), "between 10 and 1,000 words"),
        (Settings(band=50, candidates=(60,)), "longer than the band"),
        (Settings(band=(1000, 500)), "one band at a time"),
    ],
)
def test_impossible_plans_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        _ = analyse(settings=settings).plan
