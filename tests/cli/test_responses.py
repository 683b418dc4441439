"""`lexdash responses`."""

import numpy as np
import pandas as pd
import pytest

from lexdash import ecology


@pytest.fixture
def oak(samples):
    return samples / "responses/oak.csv"


def test_a_row_per_response_agrees_with_the_library(run, oak):
    table, given = run("responses", oak).table, pd.read_csv(oak)
    pd.testing.assert_frame_equal(table[given.columns], given)
    expected = ecology.indices(ecology.word_matrix(given["Answer"]))
    np.testing.assert_allclose(table[expected.columns], expected)
    assert {"pcoa_1", "pcoa_4", "dca_1", "dca_4"} <= set(table)


def test_columns_can_be_named_and_students_ignored(run, oak):
    by_rows = run("responses", oak, "--group", "course", "--subject", "")
    assert "“Course” groups" in by_rows.err
    assert "together" not in by_rows.err
    assert "together (by “Student”)" in run("responses", oak, "--group", "course").err


def test_other_questions_keep_their_rows_unless_one_is_named(run, oak):
    everyone = run("responses", oak, "--question-column", "Course").table
    others = everyone[everyone["Course"] != "Biology for non-majors"]
    assert (len(everyone), set(others["note"])) == (244, {"Answers another question."})
    assert others["pcoa_1"].isna().all()
    assert others["richness"].notna().all()
    one = run("responses", oak, "--question-column", "Course", "--question", "cell biology").table
    assert set(one["Course"]) == {"Cell biology"}


def test_a_users_column_with_one_of_our_names_is_kept(run, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        "richness,text\nhigh,the red fox ran\nlow,a red hen sat\nlow,the blue hen ran off\n"
    )
    table = run("responses", path).table
    assert table["richness"].tolist() == [4, 4, 5]
    assert table["richness (2)"].tolist() == ["high", "low", "low"]


def test_every_file_is_written(run, oak, tmp_path):
    files = {
        "-o": "r.html",
        "--slide": "s.pptx",
        "--matrix": "m.csv",
        "--distances": "d.txt",
        "--ordination": "o.txt",
    }
    options = [part for option, name in files.items() for part in (option, tmp_path / name)]
    assert run("responses", oak, "--leave-out", "tree", *options).status == 0
    assert all((tmp_path / name).stat().st_size > 1_000 for name in files.values())
    assert {"soil", "tree", "the"} & set(pd.read_csv(tmp_path / "m.csv")) == {"soil"}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--group", "Year"], "no column “Year”"),
        (["--colour", "Year"], "no column “Year”"),
        (["--question", "Q1"], "No column names the questions"),
        (["--language", "xx"], "no language “xx”"),
        (["--language", "cy"], "Count lemmas instead"),
    ],
)
def test_a_mistake_gets_one_clear_message(run, oak, options, said):
    outcome = run("responses", oak, *options)
    assert (outcome.status, outcome.out) == (1, "")
    assert said in outcome.err


def test_a_group_has_one_spelling_in_the_table(run, tmp_path):
    rows = ["Pre,from the soil", "Pre,soil and water", "pre.,the soil", "Post,air", "Post,from air"]
    (tmp_path / "a.csv").write_text("\n".join(["Timing,Answer", *rows]))
    table = run("responses", tmp_path / "a.csv").table
    assert table["Timing"].tolist() == ["Pre"] * 3 + ["Post"] * 2
