"""A clinician's and a researcher's way through the Transcripts page."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.speech import as_chat, speak, zipped

pytestmark = pytest.mark.browser


@pytest.fixture
def control(data):
    case = json.loads((data / "transcripts/measures.json").read_text("utf-8"))["cases"][0]
    return case["tokens"], case["by_definition"]


def key_figure(visitor, label):
    return visitor.page.locator(".ld-figure", has_text=label).locator(".ld-value")


def test_paste_change_leave_return_and_download(visitor, control, tmp_path):
    words, expected = control
    text = f"Clinician: Tell me the story.\nPatient: Um, {words}"
    visitor.open("transcripts")
    visitor.type("Transcript", text)
    expect(key_figure(visitor, "Moving-average")).to_have_text(f"{expected['mattr_50']:.2f}")
    expect(key_figure(visitor, "MTLD score")).to_have_text(f"{expected['mtld_lt']:.1f}")

    visitor.press("Measures")
    visitor.type("Long MATTR window", 17)
    expect(key_figure(visitor, "17 words")).to_have_text(f"{expected['mattr_17']:.2f}")

    visitor.go_to("Methods")
    visitor.go_to("Transcripts")
    expect(visitor.page.get_by_label("Transcript", exact=True)).to_have_value(text)
    expect(key_figure(visitor, "17 words")).to_have_text(f"{expected['mattr_17']:.2f}")

    table = pd.read_csv(visitor.download("Results (CSV)", tmp_path))
    assert table["d"][0] == pytest.approx(expected["d_exact"], rel=1e-6)
    assert visitor.download("Save the plot as SVG", tmp_path).read_bytes().startswith(b"<svg")
    assert visitor.download("Save the plot as PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    finding = visitor.finding.inner_text()
    visitor.page.goto(visitor.download("Report (HTML)", tmp_path).as_uri())
    expect(visitor.finding).to_have_text(finding)
    expect(visitor.page.locator(".js-plotly-plot")).to_have_count(4)


def test_editing_one_word_changes_the_result(visitor):
    visitor.open("transcripts")
    visitor.type("Transcript", "the zorp saw a cat and one dog")
    expect(visitor.page.locator(".ld-marked .ld-underlined")).to_have_text("zorp")
    expect(visitor.page.locator(".ld-figure").first).to_contain_text("8 different")
    visitor.type("Transcript", "the zorp saw a cat and one cat")
    expect(visitor.page.locator(".ld-figure").first).to_contain_text("7 different")
    visitor.select("Change a word", "zorp")
    visitor.press("Leave out")
    expect(key_figure(visitor, "Words counted")).to_have_text("7")
    expect(visitor.page.locator(".ld-marked .ld-struck")).to_have_text("zorp")
    visitor.press("Undo")
    expect(key_figure(visitor, "Words counted")).to_have_text("8")


def test_two_pasted_samples_are_compared(visitor, control):
    words, expected = control
    visitor.open("transcripts")
    visitor.type("Transcript", "Girl go party. Man look shoe. " * 12)
    visitor.press("Add another sample")
    visitor.type("Name", "June", position=1)
    visitor.type("Transcript", words, position=1)
    expect(visitor.finding).to_contain_text(
        f"more varied in “June” than in “Sample 1”: from 6.0 to {50 * expected['mattr_50']:.1f}"
    )


def test_a_zip_and_a_sheet_give_a_comparison_of_groups(visitor, tmp_path):
    random = np.random.default_rng(0)
    files = {f"s{i}.cha": as_chat(speak(random, 120, 0.8 + 0.7 * (i % 2))) for i in range(10)}
    (tmp_path / "study.zip").write_bytes(zipped(files))
    about = pd.DataFrame({"File": list(files), "Type": ["Anomic", "Broca"] * 5})
    about[::-1].to_excel(tmp_path / "about.xlsx", index=False)
    visitor.open("transcripts")
    visitor.press("Upload")
    visitor.upload(tmp_path / "study.zip", tmp_path / "about.xlsx")
    visitor.select("Compare groups by", "Type")
    expect(visitor.finding).to_contain_text("The “Type” groups differ")
    expect(visitor.finding).to_contain_text("“Anomic” averages")

    visitor.page.get_by_test_id("stDataFrame").last.click(position={"x": 70, "y": 88})
    expect(visitor.finding).to_contain_text("this speaker")
    visitor.press("All samples")
    visitor.tab("Groups")
    expect(visitor.page.locator(".ld-table").first).to_contain_text("Broca")

    visitor.go_to("Methods")
    visitor.go_to("Transcripts")
    expect(visitor.finding).to_contain_text("The “Type” groups differ")


def test_markup_stays_text_and_nothing_reaches_the_disk_or_the_log(visitor, server, tmp_path):
    markup = "<b>bold<b> **quokka** ![x](y.png) =1+1"
    text = f"Clinician: Go on.\nPatient <i>: {markup} " + " ".join(f"w{i % 40}" for i in range(80))
    paths = [tmp_path / f"{name}.txt" for name in ("=1+1", markup)]
    for path in paths:
        path.write_text(text + "\n" * 1_200_000)
    visitor.open("transcripts")
    visitor.press("Upload")
    visitor.upload(*paths)
    expect(visitor.finding).to_contain_text(markup)
    expect(visitor.page.locator(".xtick").last).to_contain_text("<b>bold<b>")
    visitor.tab("What was counted")
    expect(visitor.page.locator(".ld-marked").first).to_contain_text(markup)
    expect(visitor.page.locator(".ld-marked").first).to_contain_text("Patient <i>")
    book = openpyxl.load_workbook(visitor.download("Tables (xlsx)", tmp_path))
    assert (book["Results"]["A2"].value, book["Results"]["A2"].data_type) == ("=1+1", "s")

    assert not any("y.png" in request for request in visitor.requests)
    written = [server.log, *(path for path in server.folder.rglob("*") if path.is_file())]
    assert not any(b"quokka" in path.read_bytes() for path in written)
