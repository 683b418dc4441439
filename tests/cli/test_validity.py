import pandas as pd
import pytest

from lexdash.validity import compare_models, simulate_speakers


@pytest.fixture
def speakers(samples):
    return samples / "validity" / "simulated_speakers.csv"


def test_a_folder_gives_a_row_for_each_text_and_the_finding(run, tmp_path):
    texts = simulate_speakers(60)
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(f"Clinician: Tell me the story.\nPatient: {text}")
    (tmp_path / "broken.docx").write_bytes(b"not a document")
    outcome = run("validity", tmp_path)
    assert outcome.table["id"].tolist() == list(texts)
    assert "broken.docx" in outcome.err
    assert "TTR also measure" in outcome.err


def test_its_own_table_gives_the_same_models(run, speakers, tmp_path):
    first = run("validity", speakers)
    (saved := tmp_path / "scores.csv").write_text(first.out)
    again = run("validity", saved)
    pd.testing.assert_frame_equal(again.table, first.table)
    assert "101 rows of scores" in again.err


def test_the_table_of_the_transcripts_command_is_read(run, samples, tmp_path):
    saved = tmp_path / "scores.csv"
    run("transcripts", samples / "transcripts" / "cohort.csv", "--with-metadata", "-o", saved)
    outcome = run("validity", saved)
    assert outcome.table["person"].nunique() == 12
    assert "“mattr_10”" in outcome.err


def test_a_table_of_scores_reaches_the_models_unchanged(run, samples):
    table = run("validity", samples / "validity" / "simulated_scores.csv").table
    assert compare_models(table).model_a.chi2_scaled == pytest.approx(8.24871109, abs=1e-3)


def test_people_and_tasks(run, samples):
    cohort = samples / "transcripts" / "cohort.csv"
    assert "Some people gave several samples" in run("validity", cohort).err
    one_task = run("validity", cohort, "--task", "holiday")
    assert one_task.table["task"].tolist() == ["Holiday"] * 12
    assert "several samples" not in one_task.err


def test_the_tasks_of_a_chat_file_are_one_persons(run, samples):
    table = run("validity", *(samples / "transcripts").glob("*.cha")).table
    assert len(table) > 3
    assert set(table["person"]) == {"control", "fluent", "nonfluent"}


def test_the_script_is_written_with_the_chosen_models(run, speakers, tmp_path):
    script, page = tmp_path / "models.R", tmp_path / "report.html"
    choice = ["--measures", "MTLD, MATTR, HD-D, Maas", "--pair", "hdd,mtld"]
    assert not run("validity", speakers, *choice, "--lavaan", script, "-o", page).status
    assert "hdd ~~ mtld" in script.read_text()
    assert "diversity =~ mtld + mattr + hdd + maas" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--measures", "mtld,d,nothing"], "no column “nothing”"),
        (["--measures", "mtld,d"], "Choose 3 to 8"),
        (["--measures", "mtld,d,ttr,tokens"], "not measures of diversity"),
        (["--measures", "mtld,d,ttr,mattr_50"], "window of 17"),
        (["--pair", "d,maas"], "two different measures among"),
        (["--task", "Cinderella"], "marks no tasks"),
        (["--cut-from", "10"], "40 to 2,000 words"),
        (["--subject", "who"], "no column “who”"),
    ],
)
def test_a_wrong_option_is_one_clear_message(run, speakers, options, message):
    outcome = run("validity", speakers, *options)
    assert outcome.status
    assert message in outcome.err
    assert not outcome.out
