import pandas as pd
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

BAND = "How many words do the items stand for?"


def test_all_three_questions(visitor, tmp_path):
    visitor.open("vocabulary")
    expect(visitor.finding).to_contain_text("at least 95 items")
    slider = visitor.page.get_by_role("slider", name="Error that you can accept")
    for _ in range(5):
        slider.press("ArrowRight")
        visitor.settle()
    expect(visitor.finding).to_contain_text("±150 words in 95% of tests, use at least 44 items")

    visitor.press("What do these scores say?")
    visitor.type("Scores", "24/30")
    expect(visitor.finding).to_contain_text("between 61% and 92%")
    visitor.type(BAND, 1000)
    expect(visitor.finding).to_contain_text("between 617 and 921")

    visitor.press("What would a shorter test have given?")
    visitor.press("Example")
    expect(visitor.finding).to_contain_text("within ±150 words")
    row = visitor.page.get_by_role("tabpanel").locator("tbody tr").first
    assert float(row.locator("td").nth(3).inner_text()) == pytest.approx(48, abs=4)
    table = pd.read_csv(visitor.download("Results (CSV)", tmp_path)).query("items <= 10")
    assert table["mean_abs_error_pct"].tolist() == pytest.approx([48, 35, 20, 15], abs=4)


def test_a_designer_checks_30_against_60_items_on_a_quiz(visitor, data):
    visitor.open("vocabulary")
    expect(visitor.finding).to_contain_text("neither is enough")
    visitor.press("Check on a quiz")
    visitor.upload(data / "vocabulary" / "layouts" / "qualtrics.csv")
    expect(visitor.alert).to_contain_text("Give the key")
    visitor.type("The key: the right answer to each of the 5 items", "2 1 4 3 1")
    expect(visitor.page.get_by_label(BAND, exact=True)).to_have_value("1000")
    visitor.type(BAND, "")
    expect(visitor.finding).to_contain_text("percentage points")
    visitor.type(BAND, 1000)
    expect(visitor.finding).to_contain_text("Projected from 5 items, a test of 30 items")
    expect(visitor.page.get_by_role("heading", name="30 or 60 items?")).to_be_visible()

    visitor.press("What do these scores say?")
    expect(visitor.finding).to_contain_text("these 4 learners know 500 of the 1,000 words")


def test_the_link_from_home_shows_the_example(visitor):
    visitor.open()
    visitor.page.locator('a[href*="vocabulary?example="]').click()
    expect(visitor.finding).to_contain_text("In “Recall”, a test of 30 items")
    visitor.tab("One learner")
    visitor.page.get_by_role("combobox", name="Learner").scroll_into_view_if_needed()
    visitor.settle()
    visitor.select("Learner", "L003")
    expect(visitor.page.get_by_role("heading", name="Estimates for L003: Recall")).to_be_visible()
