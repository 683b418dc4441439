import pytest

from lexdash.examples import examples
from lexdash.ui import cache
from lexdash.vocabulary import simulation

BAND = "How many words do the items stand for?"


def widget(widgets, label):
    return next(found for found in widgets if found.label.startswith(label))


@pytest.fixture
def pasted(open_page):
    def pasted(text, question="scores"):
        app = open_page("vocabulary")
        app.radio[0].set_value(question).run()
        return app.text_area[0].set_value(text).run()

    return pasted


def test_the_page_opens_on_a_plan_that_follows_the_slider(open_page, html_of):
    app = open_page("vocabulary")
    assert "at least 95 items" in html_of(app)
    widget(app.slider, "Error").set_value(200).run()
    assert "at least 25 items" in html_of(app)


@pytest.mark.parametrize("band", [10, 49, 570, 20_000])
def test_the_margin_follows_the_band(open_page, html_of, band):
    app = open_page("vocabulary")
    widget(app.number_input, "Words in the band").set_value(band).run()
    assert f"within ±{round(band / 10):,} words" in html_of(app)


@pytest.mark.parametrize("name", examples("vocabulary"))
def test_a_link_to_an_example_shows_it_and_it_suits_both_questions(open_page, html_of, name):
    app = open_page("vocabulary", example=name)
    assert examples("vocabulary")[name].files[0] in html_of(app)
    for question, words in [("scores", "learners know"), ("study", "would be off by")]:
        assert words in html_of(app.radio[0].set_value(question).run())


def test_a_typed_score_is_asked_about_step_by_step(pasted, html_of):
    app = pasted("24")
    assert "how many items they are out of" in html_of(app)
    widget(app.number_input, "Out of").set_value(30).run()
    assert "between 61% and 92%" in html_of(app)
    widget(app.number_input, BAND).set_value(1000).run()
    assert "between 617 and 921" in html_of(app)
    widget(app.selectbox, "Could learners guess?").set_value(4).run()
    assert "between 489 and 895" in html_of(app)  # (617 − 250) / 0.75 and (921 − 250) / 0.75


def test_ratings_are_cut_on_the_page(pasted, html_of):
    app = pasted("id\ta\tb\tc\td\nAna\t1\t4\t5\t5")
    assert "where 0 and 1 were expected" in html_of(app)
    widget(app.segmented_control, "The numbers are").set_value("Ratings").run()
    widget(app.selectbox, "Level").set_value(4.0).run()
    assert "A score of 3 out of 4" in html_of(app)


def test_pseudowords_chosen_for_the_scores_stay_out_of_the_study(pasted, html_of):
    app = pasted("id,a,b,c,wug\nAna,1,0,1,0\nBen,1,1,0,0")
    widget(app.selectbox, "Could learners guess?").set_value(-1).run()
    widget(app.multiselect, "Which items are pseudowords?").set_value(["wug"]).run()
    assert "Projected from 3 items" in html_of(app.radio[0].set_value("study").run())


def test_totals_cannot_be_studied(pasted, html_of):
    assert "gives only totals" in html_of(pasted("24/30\n20/30", "study"))


def test_a_change_of_margin_draws_no_new_tests_and_shares_nothing(pasted, html_of, monkeypatch):
    runs, run = [], simulation.run
    monkeypatch.setattr(simulation, "run", lambda *design: runs.append(design) or run(*design))
    app = pasted("id,a,b,c\nAna,1,0,1\nBen,0,0,1", "study")
    monkeypatch.setattr(cache, "for_examples", lambda: pytest.fail("a visitor's data was shared"))
    widget(app.slider, "Error").set_value(20).run()
    assert "±20 points" in html_of(app)
    assert len(runs) == 1
