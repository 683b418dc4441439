import pandas as pd
import pytest

from lexdash import russian


@pytest.fixture
def folder(samples):
    return samples / "russian"


def test_the_command_prints_the_librarys_table(run, folder):
    texts = {file.stem: file.read_text("utf-8") for file in sorted(folder.glob("grade_2/*"))}
    outcome = run("russian", folder / "chapters")
    expected = russian.profile(texts).reset_index().drop(columns="note")
    pd.testing.assert_frame_equal(outcome.table.drop(columns="note"), expected, check_dtype=False)
    assert "Left out: 16 page numbers, 16 running heads, 21 headings" in outcome.err


def test_a_profiler_is_trained_from_folders_saved_and_applied(run, folder, tmp_path):
    for at, lesson in pd.read_csv(folder / "lessons.csv").iterrows():
        (tmp_path / "texts" / lesson["label"]).mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / lesson["label"] / f"{at}.txt").write_text(lesson["text"], "cp1251")
    model = tmp_path / "mine.json"
    trained = run("russian", tmp_path / "texts", "--train", "--save-model", model).table
    applied = run("russian", tmp_path / "texts", "--model", model, "--with-metadata").table
    assert trained["label"].value_counts().tolist() == [7, 7, 7]
    assert applied["subject"].tolist() == applied["folder"].tolist()


def test_settings_reach_the_analysis(run, folder, tmp_path):
    (tmp_path / "ratings.csv").write_text("мерзлота,2\nгрунт,2\n", "utf-8")
    options = [
        "--restore",
        "headings",
        "--passage-words",
        200,
        "--ratings",
        tmp_path / "ratings.csv",
    ]
    usual, changed = (run("russian", folder / "adult.txt", *o).table for o in ([], options))
    assert changed["words"].sum() == usual["words"].sum() + 5
    assert changed["abstractness"].tolist() == [2, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--restore", "titles"], "--restore takes page-numbers"),
        (["--passage-words", 5], "Passages must be 50 to 5,000 words"),
        (["--train"], "have no labels"),
        (["--save-model", "mine.pkl"], "must end in .json"),
        (["--model", "absent.json"], "absent.json does not exist"),
    ],
)
def test_a_users_error_is_one_message(run, folder, options, message):
    outcome = run("russian", folder / "adult.txt", *options)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err
