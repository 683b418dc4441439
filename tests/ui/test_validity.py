import pytest

from lexdash.validity import drift, models
from tests.conftest import ROOT


def widget(elements, label):
    return next(element for element in elements if element.label == label)


def paste(app, text):
    app.text_area(key="validity.text").set_value(text).run()
    assert not app.exception


@pytest.fixture
def scores(samples):
    return (samples / "validity" / "simulated_scores.csv").read_text()


def test_the_example_is_called_simulated_and_gets_its_finding(open_page, html_of):
    app = open_page("validity", example="speakers")
    assert "MTLD and MATTR hold up" in html_of(app)
    assert any("Simulated" in caption.value for caption in app.caption)


def test_other_indicators_and_another_pair(open_page, html_of):
    app = open_page("validity", example="speakers")
    widget(app.multiselect, "Measures to compare").select("yule_k").run()
    widget(app.selectbox, "Linked in Model B").select(("mtld", "mattr")).run()
    assert "Model B: MTLD and MATTR also share" in html_of(app)
    widget(app.multiselect, "Measures to compare").set_value(["d", "ttr"]).run()
    assert "Choose 3 to 8" in html_of(app)


def test_pasted_scores_give_lavaans_fit(open_page, html_of, scores):
    app = open_page("validity")
    paste(app, scores.replace(",", "\t"))
    assert "χ²(2) = 8.25" in html_of(app)


def test_unknown_columns_can_be_chosen(open_page, html_of, scores):
    app = open_page("validity")
    paste(app, scores.replace("MTLD,MATTR,D,TTR", "w,x,y,z").replace(",", "\t"))
    assert "choose the measures" in html_of(app)
    widget(app.multiselect, "Measures to compare").set_value(list("wxyz")).run()
    assert "χ²(2) = 8.25" in html_of(app)


def test_the_cohort_of_the_transcripts_page_is_taken_up(open_page, html_of):
    app = open_page("transcripts", example="cohort")
    app.switch_page(str(ROOT / "pages" / "validity.py")).run()
    assert "24 samples" in html_of(app)
    assert "Some people gave several samples" in html_of(app)
    widget(app.selectbox, "Task").select("Holiday").run()
    assert "“Holiday”: 12 samples" in html_of(app)


def test_samples_of_one_name_are_one_person_until_the_user_objects(open_page, html_of, scores):
    header, *rows = scores.splitlines()
    rows = [f"P{i // 2}_{'ab'[i % 2]},{row.partition(',')[2]}" for i, row in enumerate(rows)]
    app = open_page("validity")
    paste(app, "\n".join([header, *rows]).replace(",", "\t"))
    assert "such as “P0_a” and “P0_b”" in html_of(app)
    widget(app.toggle, "Each transcript or row is another person's").set_value(True).run()
    assert "χ²(2) = 8.25" in html_of(app)


def test_a_change_of_view_recomputes_nothing(open_page, html_of, monkeypatch):
    app = open_page("validity", example="speakers")
    monkeypatch.delattr(models, "minimise")
    monkeypatch.delattr(drift, "score_words")
    widget(app.toggle, "Show the paper's figures").set_value(False).run()
    assert not app.exception
    assert "17.74" not in html_of(app)
    assert "hold up" in html_of(app)
