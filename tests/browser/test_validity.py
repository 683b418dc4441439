from itertools import combinations

import pytest
from playwright.sync_api import expect

from lexdash.validity import simulate_speakers

pytestmark = pytest.mark.browser

_BOXES = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"


def diagram(visitor, position):
    return visitor.page.locator(".js-plotly-plot", has_text="Lexical").nth(position)


def assert_labels_are_apart(plot, count):
    labels = plot.locator(".annotation-text")
    expect(labels).to_have_count(count)
    frame, boxes = plot.evaluate_all(_BOXES)[0], labels.evaluate_all(_BOXES)
    for box in boxes:
        assert frame["left"] <= box["left"] < box["right"] <= frame["right"]
        assert frame["top"] <= box["top"] < box["bottom"] <= frame["bottom"]
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_cohort_goes_from_transcripts_to_the_finding_and_the_diagram(visitor, samples, tmp_path):
    visitor.open("transcripts")
    visitor.press("Upload")
    visitor.upload(samples / "validity" / "simulated_speakers.csv")
    expect(visitor.finding).to_contain_text("The middle sample")

    visitor.go_to("Validity")
    expect(visitor.finding).to_contain_text("MTLD and MATTR hold up in this cohort")
    expect(visitor.finding).to_contain_text("D and TTR also measure length")
    for name in ("MTLD", "MATTR", "TTR", "−.46"):  # lavaan puts the residual correlation at −.458
        expect(diagram(visitor, 1)).to_contain_text(name)
    assert_labels_are_apart(diagram(visitor, 0), 13)
    assert_labels_are_apart(diagram(visitor, 1), 14)
    assert "d ~~ ttr" in visitor.download("lavaan syntax (R)", tmp_path).read_text()


def test_every_tab_opens_for_a_folder_of_transcripts(visitor, tmp_path):
    for name, text in simulate_speakers(40, seed=1).items():
        (tmp_path / f"{name}.txt").write_text(text)
    visitor.open("validity")
    visitor.press("Upload")
    visitor.upload(*tmp_path.iterdir())
    expect(visitor.finding).to_contain_text("length")
    for tab, text in {
        "Estimates": "Modification index",
        "Length drift": "Mean score at each length",
        "Descriptives": "Paper's mean",
        "Correlations": "Each measure against length",
        "D and HD-D": "The two fits",
        "Missing D": "Who would have had no D",
        "Samples": "Every sample",
        "lavaan": "satorra.bentler.2001",
    }.items():
        visitor.tab(tab)
        expect(visitor.page.get_by_role("tabpanel", name=tab)).to_contain_text(text)
