"""The Responses page under AppTest."""

import pytest

from lexdash.examples import examples
from lexdash.ui import cache


def widget(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def computed(memo):
    """How many times each stage has really run."""
    return {stage: cached.cache_info().misses for stage, cached in memo._stages.items()}


@pytest.mark.parametrize("name", examples("responses"))
def test_a_link_opens_each_example(open_page, html_of, name):
    assert "The answers changed from" in html_of(open_page("responses", example=name))


def test_pasted_lines_are_answers(open_page, html_of):
    app = open_page("responses").text_area("responses.1.text").set_value("red fox").run()
    assert "at least three" in html_of(app)
    app.text_area("responses.1.text").set_value("red fox\nred hen\nblue hen").run()
    assert "share 33% of their words" in html_of(app)


def test_changing_the_view_recomputes_nothing(open_page):
    app = open_page("responses", example="oak")
    before = computed(cache.for_examples())
    widget(app.selectbox, "Colour by").select("Thinking").run()
    widget(app.selectbox, "Shape by").select("Course").run()
    widget(app.selectbox, "Up").select(3).run()
    widget(app.toggle, "3-D view").set_value(True).run()
    widget(app.toggle, "Each student's path").set_value(True).run()
    widget(app.text_input, "Find a word").set_value("soil").run()
    assert not app.exception
    assert computed(cache.for_examples()) == before


def test_a_visitors_stop_words_stay_out_of_the_shared_cache(open_page, html_of):
    app = open_page("responses", example="oak")
    before = computed(cache.for_examples())
    assert "more often use “carbon”" in html_of(app)
    app.text_area("responses.stop_words.en").set_value("the, carbon").run()
    assert "more often use “carbon”" not in html_of(app)
    assert computed(cache.for_examples()) == before


def test_the_groups_and_the_student_column_can_be_changed(open_page, html_of):
    app = open_page("responses", example="oak")
    widget(app.selectbox, "Compare groups by").select("Course").run()
    assert "“Course” groups" in html_of(app)
    assert widget(app.selectbox, "Colour by").value == "Course"
    widget(app.selectbox, "Student column").select("").run()
    assert "answers together" not in html_of(app)
