import pytest

RATINGS = "learner,a,b,c,d\nAna,1,2,5,4\nBen,1,1,3,2\n"


@pytest.fixture
def layouts(data):
    return data / "vocabulary" / "layouts"


def test_a_row_for_each_learner_in_words(run, layouts):
    table = run("vocabulary", layouts / "wide_01.csv", "--band", 1000).table
    assert list(table.columns[:6]) == ["id", "correct", "items", "estimate", "low", "high"]
    # The limits are R's.
    assert table.iloc[[1, 3], :6].to_numpy().tolist() == [
        ["Ben", 2, 5, 400, 54, 852],
        ["Dev", 0, 5, 0, 0, 520],
    ]


def test_shares_until_a_band_is_given(run, layouts):
    assert run("vocabulary", layouts / "long.csv").table["estimate"].tolist() == [1, 0.4, 0.6, 0]


def test_qualtrics_needs_only_its_key(run, layouts):
    path = layouts / "qualtrics.csv"
    assert "Give the key" in run("vocabulary", path).err
    assert run("vocabulary", path, "--key", "2,1,4,3,1").table["correct"].tolist() == [5, 2, 3, 0]


def test_typed_scores(run):
    table = run("vocabulary", "--score", "24/30", "--score", "Ben 6/10", "--band", 1000).table
    assert table[["id", "low"]].to_numpy().tolist() == [["Learner 1", 617], ["Ben", 264]]


def test_with_no_file_it_plans(run):
    outcome = run("vocabulary", "--margin", 50, "--cut", "29/30")
    assert "at least 290 items" in outcome.err
    assert outcome.table.set_index("items").loc[30, "wrong_fail"] == pytest.approx(0.45, abs=0.005)


def test_the_study_compares_two_formats_and_repeats_itself(run, samples):
    paths = [samples / "vocabulary" / name for name in ("Recall.csv", "Recognition.csv")]
    arguments = ["vocabulary", *paths, "--band", 1000, "--length", 5, "--length", 10]
    outcome = run(*arguments)
    assert outcome.table["test"].tolist() == ["Recall"] * 2 + ["Recognition"] * 2
    simulated = outcome.table["simulated_mean_abs_error_pct"]
    assert simulated.tolist() == pytest.approx([48, 35, 20, 15], abs=4)
    assert run(*arguments).out == outcome.out != run(*arguments, "--seed", 1).out


def test_ratings_are_cut_where_the_user_says(run, tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text(RATINGS)
    assert "from 1 to 5 where 0 and 1 were expected" in run("vocabulary", path).err
    assert run("vocabulary", path, "--known-from", 4).table["correct"].tolist() == [2, 0]
    assert run("vocabulary", path, "--known-up-to", 2).table["correct"].tolist() == [2, 3]


def test_bands_have_their_own_columns(run, tmp_path):
    path = tmp_path / "bands.csv"
    path.write_text("id,a,b,c,d\nAna,1,1,1,0\n")
    row = run("vocabulary", path, "--bands", 2, "--band", 1000, "--band", 500).table.iloc[0]
    assert row[["estimate", "estimate_Band 1", "estimate_Band 2"]].tolist() == [1250, 1000, 250]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--band", 4], "more items (5) than the band has words (4)"),
        (["--band", 0], "from 1 to 100,000"),
        (["--band", 5, "--length", 10], "10 items is longer than the band"),
        (["--level", 95], "give 0.95"),
        (["--study", "--learner", "Zoe"], "no learner “Zoe”"),
        (["--study", "--draws", 0], "number of draws"),
        (["--study", "--seed", -1], "seed"),
        (["--cut", "26"], "--cut 26/30"),
        (["--pseudoword", "blick"], "no column “blick”"),
    ],
)
def test_a_mistake_is_one_message(run, layouts, arguments, cause):
    outcome = run("vocabulary", layouts / "wide_01.csv", *arguments)
    assert outcome.status == 1
    assert cause in outcome.err
    assert not outcome.out
