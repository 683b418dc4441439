"""The Responses page in Chromium."""

from itertools import combinations, product

import pandas as pd
import pytest
from playwright.sync_api import expect
from pptx import Presentation

pytestmark = pytest.mark.browser

# Each dot's row, its trace's name and its place on the screen, as Plotly has drawn it.
_DOTS = """() => {
    const plot = document.querySelector('.js-plotly-plot'), {xaxis, yaxis} = plot._fullLayout;
    const area = plot.querySelector('.nsewdrag').getBoundingClientRect();
    return plot._fullData.flatMap(trace => Array.from(trace.customdata || [], (row, at) => ({
        row, name: trace.name,
        x: area.x + xaxis.l2p(trace.x[at]), y: area.y + yaxis.l2p(trace.y[at])})));
}"""


def dots(visitor):
    visitor.page.locator(".scatterlayer .point").first.wait_for()
    visitor.settle()
    return pd.DataFrame(visitor.page.evaluate(_DOTS))


def upload(visitor, path):
    visitor.page.set_viewport_size({"width": 1280, "height": 1800})
    visitor.open("responses")
    visitor.press("Upload")
    visitor.upload(path)
    visitor.finding.wait_for()


def within(drawn, left, top, side, margin=0):
    across = drawn["x"].between(left - margin, left + side + margin)
    return across & drawn["y"].between(top - margin, top + side + margin)


def clear_square(drawn, side=90):
    """A corner in the thick of the dots for a square whose edges pass no dot within two pixels."""
    x, y = (drawn[["x", "y"]].median() - side / 2).astype(int)
    for left, top in product(range(x - 40, x + 40), range(y - 60, y + 60)):
        if within(drawn, left, top, side, 2).equals(within(drawn, left, top, side, -2)):
            return left, top, left + side, top + side
    raise AssertionError("The dots leave no clear path.")


def test_a_lasso_on_the_dca_reads_back_exactly_its_answers(visitor, samples, tmp_path):
    sheet = pd.read_csv(samples / "responses/oak.csv")
    sheet.to_excel(tmp_path / "class.xlsx", index=False)
    upload(visitor, tmp_path / "class.xlsx")
    visitor.select("Colour by", "Thinking")
    visitor.press("DCA")
    expect(visitor.page.locator(".xtitle").first).to_contain_text("DCA axis 1")

    drawn = dots(visitor)
    left, top, right, bottom = clear_square(drawn)
    inside = drawn[within(drawn, left, top, right - left)]
    assert inside["name"].nunique() >= 2
    mouse = visitor.page.mouse
    mouse.move(left, top)
    mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom), (left, top)]:
        mouse.move(*corner, steps=5)
    mouse.up()

    listed = visitor.page.get_by_role("region", name=f"{len(inside)} answers chosen")
    expected = sheet.loc[sorted(inside["row"]), ["Thinking", "Answer"]]
    expect(listed.locator("> div")).to_have_text(expected.to_numpy().ravel().tolist())
    visitor.press("PCoA")
    expect(listed).to_have_count(0)


def test_markup_stays_text_in_hovers_legends_and_the_report(visitor, tmp_path):
    markup = "<a href='//x.test'><b>hi</b></a>"
    texts = [
        "soil water",
        "soil rain",
        "rain water soil",
        "air gas",
        "gas carbon",
        "air carbon gas",
    ]
    table = {
        "Group": [markup] * 3 + ["![](//x.test/a.png)"] * 3,
        "Answer": [f"{markup} {t}" for t in texts],
    }
    pd.DataFrame(table).to_csv(tmp_path / "class.csv", index=False)
    upload(visitor, tmp_path / "class.csv")
    page = visitor.page
    for _ in ("the page", "its report"):
        dot = page.locator(".scatterlayer .point").first
        dot.hover(force=True)
        # This group's three dots nearly coincide, so the hover may be of any of them.
        expect(page.locator(".hovertext").first).to_contain_text(f"![](//x.test/a.png){markup} ")
        expect(page.locator(".legendtext").filter(has_text=markup).first).to_be_visible()
        expect(
            page.locator(".js-plotly-plot a[*|href*='x.test'], img[src*='x.test']")
        ).to_have_count(0)
        if page.url.startswith("http"):
            page.goto(visitor.download("Report (HTML)", tmp_path).as_uri())


def test_a_survey_export_becomes_a_slide_in_three_clicks(visitor, samples, tmp_path):
    upload(visitor, samples / "responses/survey.csv")
    expect(visitor.finding).to_contain_text("changed from “Before” to “After”")
    [slide] = Presentation(visitor.download("Make a slide", tmp_path)).slides
    assert slide.shapes.title.text == "The answers changed from “Before” to “After”"


def test_the_words_on_the_map_do_not_overlap(visitor):
    visitor.open("responses?example=oak")
    dots(visitor)
    chips = visitor.page.locator(".js-plotly-plot").first.locator(".annotation .bg").all()
    boxes = [box for chip in chips if (box := chip.bounding_box()) and box["width"] > 8]
    assert len(boxes) >= 12
    for a, b in combinations(boxes, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at]
            for at, size in (("x", "width"), ("y", "height"))
        )
