"""Drift, screening, the questions about D, and the verdicts."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexdash import InputError, diversity
from lexdash.files import Source
from lexdash.validity import Settings, Standing, analyse, read, simulate_speakers

AS_ROWS = Settings(diversity.Settings(person=""))


def curve(result, key, column="mean"):
    curves = result.drift.curves
    return curves[curves["measure"] == key].set_index("length")[column].sort_index()


def from_csv(text, settings=None):
    return analyse(read([Source("scores.csv", text.encode())]), settings)


@pytest.mark.parametrize("seed", range(3))
def test_at_constant_diversity_ttr_falls_with_length_and_mattr_is_level(seed):
    result = analyse(simulate_speakers(60, scenes=False, length=200, seed=seed))
    ttr, mattr = curve(result, "ttr"), curve(result, "mattr")
    assert (ttr.diff().dropna() < 0).all()
    assert ttr.iloc[0] - ttr.iloc[-1] > 0.25
    assert np.ptp(mattr) < 0.01
    standings = result.verdicts["standing"]
    assert standings["ttr"] is Standing.LENGTH
    assert Standing.LENGTH not in {standings["mattr"], standings["d"]}


def test_drift_follows_the_expected_ttr_of_a_uniform_vocabulary():
    random = np.random.default_rng(0)
    texts = {str(i): " ".join(f"w{w}." for w in random.integers(60, size=160)) for i in range(80)}
    ttr = curve(analyse(texts), "ttr")
    n = ttr.index.to_numpy()
    assert ttr.to_numpy() == pytest.approx(60 * (1 - (59 / 60) ** n) / n, abs=0.01)


def test_d_rises_with_length_when_the_topic_moves_on():
    verdicts = analyse(simulate_speakers(seed=5)).verdicts
    assert verdicts["standing"]["d"] is Standing.LENGTH
    assert verdicts["shift"]["d"] < 0 < verdicts["shift"]["ttr"]


def test_a_rich_opening_does_not_pass_for_an_effect_of_length():
    opening = " ".join(f"new{i}" for i in range(30))
    speakers = simulate_speakers(40, scenes=False, length=170)
    mattr = curve(analyse({k: f"{opening} {text}" for k, text in speakers.items()}), "mattr")
    assert np.ptp(mattr) < 0.02  # the opening alone scores 1, some 0.25 above the rest


def test_five_people_are_enough_to_cut():
    words = [text.split() for text in simulate_speakers(5, length=300).values()]
    result = analyse({str(i): " ".join(text[: 75 + 40 * i]) for i, text in enumerate(words)})
    assert (result.drift.people, result.drift.lengths) == (5, (70, 35, 23))


def test_the_order_of_transcripts_changes_nothing():
    texts = simulate_speakers()
    first, second = analyse(texts), analyse(dict(reversed(texts.items())))
    pd.testing.assert_frame_equal(first.verdicts, second.verdicts)
    pd.testing.assert_frame_equal(first.missing_d.tests, second.missing_d.tests)


def test_one_persons_many_samples_are_not_a_cohort():
    rows = [f"{name},Ann,{text}" for name, text in simulate_speakers(60).items()]
    result = from_csv("\n".join(["id,participant,text", *rows]))
    assert "fewer than 5 people" in result.drift
    assert "there is 1" in result.models
    assert set(result.verdicts["standing"]) == {Standing.UNKNOWN}


def test_repeating_each_transcript_does_not_narrow_the_drift_interval():
    texts = simulate_speakers(30, length=120)
    rows = [f"{name},{text}" for name, text in texts.items()]
    once, thrice = analyse(texts), from_csv("\n".join(["speaker,text", *rows * 3]))
    ratio = [r.on_halving.eval("(high - low) / shift")["ttr"] for r in (once, thrice)]
    assert ratio[1] == pytest.approx(ratio[0])


def test_scores_use_the_papers_window_whatever_the_transcript_settings():
    texts = simulate_speakers(8) | {"short": "only a few words"}
    other = diversity.Settings(parameters=diversity.Parameters(windows=(5,), threshold=0.5))
    result = analyse(texts, Settings(other))
    assert "short" not in result.cohort.scores.index
    assert result.cohort.scores["mattr"]["S001"] == diversity.mattr(texts["S001"], 17)
    assert result.cohort.scores["mtld"]["S001"] == diversity.mtld(texts["S001"])
    assert result.missing_d.without["short"]


def test_a_table_shows_the_effect_of_length_across_people():
    random = np.random.default_rng(0)
    ability, length = random.normal(size=(2, 300))
    noise = 0.3 * random.normal(size=(4, 300))
    table = pd.DataFrame(ability[:, None] + noise.T, columns=["MTLD", "MATTR", "D", "TTR"])
    # Richer speakers say more, which must not count against MTLD.
    table = table.assign(tokens=80 * 2 ** (length + 0.3 * ability), TTR=table.TTR - 0.6 * length)
    standings = analyse(table).verdicts["standing"]
    assert standings.tolist() == [Standing.HOLDS] * 3 + [Standing.LENGTH]


def test_without_lengths_nothing_is_said_to_hold_up(scores):
    standings = analyse(scores.drop(columns="tokens")).verdicts["standing"]
    assert standings.tolist() == [Standing.AGREES] * 3 + [Standing.WEAK]  # lavaan: TTR loads .68


def test_model_b_casts_doubt_on_its_pair(reference):
    fables = pd.read_csv(reference / "validity" / "cfa_fables.csv").drop(columns="tokens")
    assert analyse(fables).verdicts["standing"]["d"] is Standing.SHARES


def test_descriptives_and_correlations_match_scipy(scores):
    result = analyse(scores)
    described = result.descriptives.loc["mtld"]
    assert described["skewness"] == pytest.approx(stats.skew(scores.MTLD, bias=False))
    assert described["kurtosis"] == pytest.approx(stats.kurtosis(scores.MTLD, bias=False))
    assert described["sd"] == pytest.approx(stats.tstd(scores.MTLD))
    expected = stats.pearsonr(scores.tokens, scores.TTR).statistic
    assert result.correlations["tokens"]["ttr"] == pytest.approx(expected)


def test_outliers_are_those_that_r_finds(visits, in_r):
    distances = np.array(in_r["distances"])
    is_extreme = (np.abs(stats.zscore(visits[["mtld", "mattr", "d", "ttr"]], ddof=1)) > 3.29).any(1)
    expected = sorted(distances[is_extreme | (distances > 18.467)], reverse=True)
    assert expected
    assert analyse(visits).outliers["distance"].tolist() == pytest.approx(expected)
    assert analyse(visits, Settings(drop_outliers=True)).models.rows == 139 - len(expected)


def test_the_curves_match_lm_and_nls(visits, in_r):
    curves = analyse(visits, AS_ROWS).curves
    assert list(curves.linear) == pytest.approx(in_r["linear"], rel=1e-6)
    assert list(curves.exponential[2:]) == pytest.approx(in_r["exponential"], rel=1e-4)


def test_the_curves_fit_as_well_on_the_papers_shifted_scale(visits):
    ours = analyse(visits).curves.exponential
    shifted = analyse(visits.assign(hdd=42 * visits.hdd - 34)).curves.exponential
    assert (shifted.r2, shifted.b) == pytest.approx((ours.r2, ours.b))
    assert np.isnan(ours.f)  # people repeat


def test_the_anova_matches_r(visits, in_r):
    test = analyse(visits, AS_ROWS).missing_d.tests.loc["d"]
    assert test[["f", "p", "levene_p"]].tolist() == pytest.approx(in_r["anova"] + in_r["levene_p"])
    sizes = test[["n_with", "n_without"]].to_numpy()
    assert test["cohens_d"] == pytest.approx(np.sqrt(in_r["anova"][0] * (1 / sizes).sum()))


def test_missing_d_is_filled_from_hdd_only_on_request(visits, in_r):
    from_clan = visits.assign(d=visits.d.where(visits.tokens >= 50))
    assert analyse(from_clan).models.rows == (visits.tokens >= 50).sum()
    filled = analyse(from_clan, Settings(fill_d=True))
    assert filled.models.rows == visits.hdd.count()
    a, _, b, _ = in_r["exponential"][2:]
    expected = from_clan.d.fillna(a * np.exp(b * 42 * visits.hdd))
    assert filled.model_scores["d"].tolist() == pytest.approx(expected.tolist(), 1e-4, nan_ok=True)


def test_logarithms_are_taken_of_mtld_and_d_only(scores):
    logged = analyse(scores.assign(MTLD=np.log(scores.MTLD), D=np.log(scores.D))).models
    assert analyse(scores, Settings(logs=True)).models.model_a.chi2 == logged.model_a.chi2


@pytest.mark.parametrize(
    "header",
    [
        ["Participant", "Total words", "mtld", "MATTR_17", "VOCD-D", "Type/Token Ratio"],
        ["File", "Tokens", "MTLD score", "MATTR (50)", "D_optimum_average", "ttr"],
    ],
)
def test_other_programs_headers_and_decimal_commas_are_read(scores, header):
    text = scores.set_axis(header, axis=1).to_csv(index=False, sep=";", decimal=",")
    pd.testing.assert_frame_equal(from_csv(text).verdicts, analyse(scores).verdicts)


def test_three_decimals_after_a_comma_are_not_thousands(scores):
    text = scores.to_csv(index=False, sep=";", decimal=",", float_format="%.3f")
    assert from_csv(text).descriptives["mean"]["d"] == pytest.approx(scores.D.mean(), abs=1e-3)


def test_unknown_columns_must_be_chosen(scores):
    text = scores.set_axis(["id", "n", "w", "x", "y", "z"], axis=1).to_csv(index=False)
    with pytest.raises(InputError, match="“w”, “x”, “y” and “z”"):
        _ = from_csv(text).indicators
    chosen = from_csv(text, Settings(indicators=("W", "x", "y", "z")))
    assert chosen.models.model_b.chi2 == pytest.approx(4.19193516)


def test_a_word_among_the_scores_is_named_with_its_row(scores):
    spoilt = scores.astype(object)
    spoilt.loc[40, "D"] = "too short"
    with pytest.raises(InputError, match=r"Row 42 of scores.csv has “too short” in column “D”"):
        from_csv(spoilt.to_csv(index=False))


def test_lexdashs_own_task_ids_name_one_person(scores):
    ids = [f"file {row // 2} · task {row % 2}" for row in range(len(scores))]
    assert analyse(scores.assign(id=ids)).models.people == 51
