import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# 14 words of 36 syllables in 2 sentences: 0.36 × 7 + 5.76 × 36/14 − 11.97 = 5.36.
TEXT = (
    "Птицы осенью\nОсенью перелётные птицы собираются в большие стаи.\n"
    "Потом птицы улетают на далёкий юг зимовать."
)


def test_paste_a_text_then_train_save_and_reload_a_profiler(visitor, samples, tmp_path):
    page = visitor.page
    visitor.open("russian")
    visitor.type("Russian text", TEXT)
    expect(visitor.finding).to_contain_text("This text reads at about grade 5.")
    expect(page.locator(".ld-value").first).to_have_text("5.4")
    marked = page.locator(".ld-marked")
    visitor.tab("Parts of speech")
    expect(marked.locator(".ld-orange")).to_have_text(["собираются", "улетают", "зимовать"])
    visitor.tab("Shared nouns")
    expect(marked.locator(".ld-blue")).to_have_text(["птицы", "птицы"])
    visitor.tab("Left out")
    expect(marked.locator(".ld-struck")).to_have_text(["Птицы осенью"])

    visitor.press("Upload")
    visitor.upload(samples / "russian" / "lessons.csv")
    visitor.press("Train a profiler")
    expect(visitor.finding).to_contain_text("where guessing would give 33%")
    saved = visitor.download("Profiler (JSON)", tmp_path)
    assert json.loads(saved.read_text("utf-8"))["version"] == 1
    visitor.press("Use this profiler")
    expect(visitor.finding).to_contain_text("most like “maths”")
    before = visitor.download("Results (CSV)", tmp_path).read_bytes()

    visitor.open("russian")
    visitor.press("Upload")
    visitor.upload(samples / "russian" / "lessons.csv")
    expect(visitor.finding).to_contain_text("No text gets a subject")
    visitor.press("A saved one")
    model_box = page.get_by_test_id("stSidebar").locator("input[type=file]").first
    model_box.set_input_files(saved)
    expect(visitor.finding).to_contain_text("most like “maths”")
    visitor.settle()
    assert visitor.download("Results (CSV)", tmp_path).read_bytes() == before

    damaged = tmp_path / "cut short.json"
    damaged.write_bytes(saved.read_bytes()[:300])
    model_box.set_input_files(damaged)
    expect(visitor.alert).to_contain_text("is damaged")


def test_a_linguist_compares_three_chapters_saved_as_pdf(visitor, samples):
    visitor.open("russian")
    visitor.press("Upload")
    visitor.upload(*sorted((samples / "russian" / "chapters").iterdir()))
    expect(visitor.finding).to_contain_text("“Окружающий мир”, the hardest")
    expect(visitor.page.get_by_text("16 page numbers, 16 running heads")).to_be_visible()
    visitor.select("Show the evidence for", "Математика")
    visitor.tab("Left out")
    struck = visitor.page.locator(".ld-marked .ld-struck")
    expect(struck.first).to_have_text("Математика. 2 класс")
