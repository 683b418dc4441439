"""Every page, example, tab and download. CI also runs this on installed copies."""

import pytest
from playwright.sync_api import expect

from lexdash.ui.shell import ANALYSES
from tests.browser.driver import Visitor

pytestmark = pytest.mark.browser
KEYS = [analysis.key for analysis in ANALYSES]
OVERFLOW = "main => main.scrollWidth - main.clientWidth"


@pytest.mark.parametrize("key", KEYS)
def test_a_page_opens_cold_on_its_example(visitor, key, tmp_path):
    visitor.open(key)
    assert not visitor.crashes.count()
    visitor.go_to("LexDash")
    visitor.page.get_by_text("See an example").nth(KEYS.index(key)).click()
    expect(visitor.finding).to_be_visible()
    expect(visitor.page.locator(".js-plotly-plot").first).to_be_visible()
    visitor.settle()
    for title in visitor.page.get_by_role("tab").all_inner_texts():
        visitor.tab(title)
        assert not visitor.crashes.count() + visitor.page.locator(".ld-error").count(), title
        assert visitor.page.get_by_test_id("stMain").evaluate(OVERFLOW) == 0, title
    for label in ("Tables (xlsx)", "Results (CSV)", "Methods (text)"):
        assert visitor.download(label, tmp_path).stat().st_size > 100
    finding = visitor.finding.inner_text()
    visitor.page.goto(visitor.download("Report (HTML)", tmp_path).as_uri())
    expect(visitor.finding).to_have_text(finding)
    expect(visitor.page.locator(".js-plotly-plot").first).to_be_visible()


def test_every_formula_of_the_methods_page_is_typeset(visitor):
    visitor.open("methods")
    for analysis in ANALYSES:
        visitor.tab(analysis.title)
        expect(visitor.page.locator(".katex:visible").first).to_be_visible()
        expect(visitor.page.locator(".katex-error")).to_have_count(0)


def test_a_transcript_can_be_scored_by_keyboard_alone(visitor):
    visitor.open("transcripts")
    box, keyboard = visitor.page.get_by_label("Transcript", exact=True), visitor.page.keyboard
    for _ in range(40):
        keyboard.press("Tab")
        if box.evaluate("box => box === document.activeElement"):
            break
    keyboard.insert_text("one two three four five. " * 5)
    keyboard.press("Tab")
    expect(visitor.finding).to_contain_text("5.0 different")


def test_visitors_never_see_each_others_texts(visitor, browser, server):
    other = Visitor(browser, server.url)
    for who, text in [(visitor, "one two three. " * 9), (other, "four five. " * 12)]:
        who.open("transcripts")
        expect(who.page.get_by_label("Transcript", exact=True)).to_be_empty()
        who.type("Transcript", text)
    visitor.tab("Word frequencies")
    expect(visitor.finding).to_contain_text("3.0 different")
    expect(other.finding).to_contain_text("2.0 different")
    other.context.close()
