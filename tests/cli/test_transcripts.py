"""`lexdash transcripts`, piped and writing files."""

import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lexdash import diversity
from tests.speech import as_chat, speak, zipped


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def test_the_command_gives_the_librarys_table(run, samples):
    paths = [samples / "transcripts" / name for name in ("fluent.txt", "control.cha")]
    expected = diversity.score({p.stem: p.read_text("utf-8") for p in paths}, intervals=True)
    table = run("transcripts", *paths).table.set_index("id").drop(columns="note")
    pd.testing.assert_frame_equal(table, expected, rtol=1e-14, check_index_type=False)


def test_clans_rules_and_a_named_speaker(run, data):
    path = data / "transcripts/chat/invented/fluent.cha"
    # CLAN's FREQ counts 185 words of PAR, 56 of them in the first gem, and 10 of INV.
    assert run("transcripts", path, "--rules", "clan").table["tokens"].tolist() == [185]
    apart = run("transcripts", path, "--rules", "clan", "--tasks", "apart").table
    assert dict(apart[["id", "tokens"]].values) == {
        "fluent · Window": 56,
        "fluent · Cinderella": 129,
    }
    assert run("transcripts", path, "--rules", "clan", "--speaker", "inv").table["tokens"][0] == 10


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "a.txt is empty"),
        ("um, uh... er", "no words to count in “a”, only 3 fillers"),
        (bytes(range(256)) * 8, "binary data"),
        ("Ann: Hello there.\nBob: Hi.\nAnn: Bye.", "Choose the speaker: “Ann” or “Bob”"),
        ("Clinician: Tell me more.", "Choose the speaker: “Clinician”"),
    ],
)
def test_bad_input_gets_one_message(run, write, content, said):
    outcome = run("transcripts", write("a.txt", content))
    assert (outcome.status, outcome.out) == (1, "")
    assert said in outcome.err


@pytest.mark.parametrize(
    ("text", "tokens", "said"),
    [
        ("cat", 1, "has 1 word, too few"),
        ("yes " * 60, 1, "59 repeated or revised words"),
        ("Yes. " * 60, 60, "used 1 different"),
        (" ".join(f"w{i}" for i in range(60)), 60, "used 50 different"),
    ],
)
def test_extreme_samples_get_right_values_in_every_export(run, write, tmp_path, text, tokens, said):
    outcome = run("transcripts", path := write("a.txt", text))
    assert outcome.table["tokens"][0] == tokens
    assert said in outcome.err
    for suffix in ("html", "xlsx", "txt"):
        assert run("transcripts", path, "-o", tmp_path / f"out.{suffix}").status == 0


def test_a_zip_with_a_sheet_and_a_broken_file(run, write):
    random = np.random.default_rng(0)
    files = {f"s{i}.cha": as_chat(speak(random, 120, 0.8 + 0.7 * (i % 2))) for i in range(10)}
    files["about.csv"] = "file,Type\n" + "".join(f"s{i},{'AB'[i % 2]}\n" for i in range(10))
    files["broken.docx"] = "?"
    outcome = run("transcripts", write("study.zip", zipped(files)), "--group", "type")
    assert outcome.table["Type"].tolist() == list("AB" * 5)
    assert "broken.docx is damaged" in outcome.err
    assert "The “Type” groups differ" in outcome.err


def test_a_group_has_one_spelling_in_the_table(run, write):
    path = write(
        "a.csv", "group,text\nBroca,a cat\nBroca,a dog\nbroca ,a hen\nNA,a cow\nWAB,a pig\n"
    )
    rows = run("transcripts", path, "--with-metadata").out.splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["Broca", "Broca", "Broca", "NA", "WAB"]


def test_the_output_never_replaces_the_input(run, write):
    path = write("a.csv", content := "id,text\n1,the cat sat\n")
    assert "part of the input" in run("transcripts", path, "-o", path).err
    assert path.read_text() == content


def test_formulas_stay_text_in_spreadsheets(run, write, tmp_path):
    path = write("a.csv", "id,=2+2,text\n=1+1,@SUM(1),the cat sat\n{=3+3},http://a.b,a dog ran\n")
    table = run("transcripts", path, "--with-metadata").table
    assert (table["id"][0], table["'=2+2"][0]) == ("'=1+1", "'@SUM(1)")
    run("transcripts", path, "--with-metadata", "-o", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["Results"]["A"]] == ["id", "=1+1", "{=3+3}"]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_a_terminal_gets_the_finding_and_tables_but_no_control_codes(run, write, monkeypatch):
    path = write("a.csv", "id,text\n[red]a\x1b]0;x\x07,the cat sat\nb,a dog ran\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    out = run("transcripts", path, "--encoding", "utf-8").out
    assert "No sample has the 20 words" in out
    assert "[red]a ]0;x" in out


def test_a_small_job_loads_no_heavy_library(samples):
    command = [sys.executable, "-X", "importtime", "-m", "lexdash", "transcripts"]
    done = subprocess.run([*command, samples / "transcripts/control.txt"], capture_output=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "pandas" in loaded
    assert not loaded & {"streamlit", "scipy.stats", "skbio", "sklearn", "rumorph", "simplemma"}
    assert "plotly.basedatatypes" not in loaded
