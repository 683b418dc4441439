import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexdash import InputError
from lexdash.files import Source, read_table
from lexdash.vocabulary import Grouping, Marking, interval, kr20
from lexdash.vocabulary.items import item_statistics

TWO_BANDS = "id,{},{},{},{}\nAna,1,1,1,0\nBen,1,0,0,0\n"
YES_NO = "id,cat,dog,sun,hat,*blick,*wug\nAna,1,1,1,0,0,0\nBen,1,1,1,0,1,0\nChi,1,1,1,1,1,1\n"


def as_csv(answers):
    return pd.DataFrame(answers).add_prefix("item ").rename_axis("learner").to_csv()


def test_reliability_is_alpha_from_the_covariance_matrix(answers):
    covariances = np.cov(answers.T)
    assert kr20(answers) == pytest.approx(200 / 199 * (1 - covariances.trace() / covariances.sum()))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("id,a,b\nAna,1,0\nBen,0,1", "all totals are equal"),
        ("id,a,b\nAna,1,0", "needs more than one learner"),
        ("Ana 3/5\nBen 4/5", "needs the answers to each item"),
    ],
)
def test_missing_reliability_has_its_reason(analysed, text, reason):
    result = analysed(text)
    found = result.reliability(result.forms[0])
    assert np.isnan(found.kr20)
    assert found.reason == reason


@pytest.mark.parametrize("share_asked", [1, 0.7])
def test_discrimination_is_scipys_correlation_with_the_other_items(answers, share_asked):
    asked = np.random.default_rng(0).random((40, 20)) < share_asked
    right = (answers[:, :20] == 1) & asked
    found = item_statistics(right, asked)
    for item, sat in enumerate(asked.T):
        rest = np.delete(right, item, 1).sum(axis=1) / np.delete(asked, item, 1).sum(axis=1)
        expected = stats.pointbiserialr(right[sat, item], rest[sat]).statistic
        assert found["discrimination"][item] == pytest.approx(expected)
        assert found["share_right"][item] == pytest.approx(right[sat, item].mean())


def test_an_item_that_does_not_vary_has_no_discrimination():
    right = np.array([[1, 0, 1, 1], [1, 0, 0, 1], [1, 0, 0, 0]], bool)
    found = item_statistics(right, np.ones_like(right))
    assert found["note"].tolist() == ["Everybody got it right", "Nobody got it right", "", ""]
    assert found["discrimination"].isna().tolist() == [True, True, False, False]


def test_the_class_mean_has_a_t_interval_over_items(analysed, answers):
    expected = stats.ttest_1samp(answers[:, :30].mean(axis=0), 0).confidence_interval()
    found = analysed(as_csv(answers[:, :30])).scores[0].mean
    assert found == pytest.approx((answers[:, :30].mean(), *expected))
    in_words = analysed(as_csv(answers[:, :30]), band=120).scores[0].mean
    half = 120 * (expected.high - expected.low) / 2 * np.sqrt(1 - 30 / 120)
    assert in_words.high - in_words.estimate == pytest.approx(half)


def test_totals_give_a_class_mean_without_an_interval(analysed):
    mean = analysed("24/30\n18/30", band=1000).scores[0].mean
    assert mean.estimate == 700
    assert np.isnan(mean.low)


def test_learners_may_have_sat_tests_of_different_lengths(analysed):
    rows = analysed("24/30\n6/10", band=1000).scores[0].learners
    assert rows[["low", "high"]].to_numpy().tolist() == [[617, 921], [264, 877]]  # from R


@pytest.mark.parametrize(
    ("text", "grouping"),
    [
        (TWO_BANDS.format("1K_cat", "1K_dog", "2K_sun", "2K_hat"), None),
        (TWO_BANDS.format("easy-cat", "easy-dog", "hard-sun", "hard-hat"), "names"),
        (TWO_BANDS.format(*"abcd"), 2),
        (TWO_BANDS.format(*"abcd") + "band,1,1,2,2", None),
        ("word,level,Ana,Ben\na,1K,1,1\nb,1K,1,0\nc,2K,1,0\nd,2K,0,0", None),
        (
            "id,item,band,correct\nAna,a,1,1\nAna,b,1,1\nAna,c,2,1\nAna,d,2,0\n"
            "Ben,a,1,1\nBen,b,1,0\nBen,c,2,0\nBen,d,2,0",
            None,
        ),
        ("Name,1K /2,2K /2,Total\nAna,2,1,3\nBen,1,0,1", None),
    ],
)
def test_every_way_of_giving_bands_agrees(analysed, text, grouping):
    scores = analysed(text, band=(1000, 500), grouping=Grouping(grouping)).scores[0]
    assert [rows["estimate"].tolist() for rows in scores.bands] == [[1000, 500], [250, 0]]
    assert scores.learners["estimate"].tolist() == [1250, 500]


def test_an_item_sheet_is_joined_by_name(analysed):
    sheet = read_table(Source("items.csv", b"item,topic\nD,far\nc,far\na,near\nb,near"))
    result = analysed(TWO_BANDS.format(*"abcd"), item_sheet=sheet, grouping=Grouping("topic"))
    assert result.forms[0].bands == ["near", "far"]
    assert result.forms[0].correct.tolist() == [[2, 1], [1, 0]]
    with pytest.raises(InputError, match="no row for “e”"):
        _ = analysed(TWO_BANDS.format(*"abce"), item_sheet=sheet, grouping=Grouping("topic")).forms


def test_columns_of_totals_are_not_added_up_unless_they_are_bands(analysed):
    result = analysed("Name,Pre,Post\nAna,12,20\nBen,15,", marking=Marking(out_of=30))
    assert {form.name: form.correct.tolist() for form in result.forms} == {
        "Pre": [[12], [15]],
        "Post": [[20]],
    }


def test_pseudowords_correct_the_score_and_are_no_vocabulary(analysed):
    rows = analysed(YES_NO, band=1000).scores[0].learners
    assert rows["items"].tolist() == [4, 4, 4]
    assert rows["estimate"][:2].tolist() == [750, 500]
    assert rows.loc[2, ["estimate", "low", "high"]].isna().all()
    assert "Every pseudoword" in rows["note"][2]
    named = analysed(YES_NO.replace("*", ""), band=1000, grouping=Grouping(None, ("blick", "wug")))
    assert named.scores[0].learners.equals(rows)


def test_a_score_far_below_chance_keeps_its_upper_limit_and_says_why(analysed):
    row = analysed("0/30", band=1000, options=4).scores[0].learners.iloc[0]
    assert (row["estimate"], row["low"], row["high"]) == interval(0, 30)
    assert "below chance" in row["note"]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        (TWO_BANDS.format(*"abcd"), {"band": 3}, "more items"),
        (TWO_BANDS.format(*"abcd"), {"grouping": Grouping(3)}, "do not divide into bands of 3"),
        (TWO_BANDS.format(*"abcd"), {"grouping": Grouping("names")}, "do not show their bands"),
        (TWO_BANDS.format(*"abcd"), {"band": (10, 10)}, "2 band sizes"),
        (YES_NO, {"options": 4}, "already correct for guessing"),
    ],
)
def test_settings_that_do_not_fit_the_test_are_refused(analysed, text, settings, cause):
    with pytest.raises(InputError, match=cause):
        _ = analysed(text, **settings).scores
