"""The Transcripts page under AppTest."""

import pytest

from lexdash import diversity
from lexdash.examples import examples


@pytest.fixture
def pasted(open_page):
    def pasted(text):
        app = open_page("transcripts").text_area("transcripts.1.text").set_value(text).run()
        assert not app.exception
        return app

    return pasted


@pytest.mark.parametrize("name", examples("transcripts"))
def test_a_link_opens_each_example(open_page, html_of, name):
    assert 'class="ld-finding"' in html_of(open_page("transcripts", example=name))


def test_the_page_agrees_with_the_library(pasted, html_of, samples):
    text = (samples / "transcripts/fluent.txt").read_text("utf-8")
    page = html_of(pasted(text))
    assert f">{diversity.mattr(text):.2f}<" in page
    assert f">{diversity.d(text):.1f}<" in page


@pytest.mark.parametrize(
    ("text", "said"), [("um uh", "only 2 fillers"), ("cat", "1 word, too few"), ("?!", "no words")]
)
def test_bad_input_gets_a_message_and_is_kept(pasted, html_of, text, said):
    app = pasted(text)
    assert said in html_of(app)
    assert app.text_area("transcripts.1.text").value == text


def test_an_unclear_speaker_is_asked_for(pasted, html_of):
    app = pasted("Ann: What did you do all day?\nBob: Garden work.\nAnn: And then?")
    assert 'class="ld-finding"' not in html_of(app)
    assert "2 words by “Bob”" in html_of(app.multiselect[0].select("Bob").run())


def test_visits_whose_tasks_are_worded_differently_are_compared(pasted, html_of):
    app = pasted("Task: Picnic\n" + "one two three. " * 9)
    next(button for button in app.button if button.label == "Add another sample").click().run()
    app.text_area("transcripts.2.text").set_value("Task: The picnic\n" + "a b c d e. " * 9).run()
    assert "more varied in “Sample 2”" in html_of(app)
    swap = next(toggle for toggle in app.toggle if toggle.label.startswith("Swap"))
    assert "less varied in “Sample 1”" in html_of(swap.set_value(True).run())


def test_a_setting_recomputes_only_its_own_stages(pasted, monkeypatch):
    calls = []

    def spy(module, name):
        stage = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: calls.append(name) or stage(*args))

    spy(diversity.analysis, "read_transcripts")
    spy(diversity.analysis, "draw_samples")
    spy(diversity.scoring, "score_words")
    app = pasted("one two three " * 3 + "four five six seven eight " * 2)
    assert calls == ["read_transcripts", "draw_samples", "score_words"]
    calls.clear()
    tab = next(key for key in app.session_state if key.startswith("transcripts.tab."))
    app.session_state[tab] = "Word frequencies"
    assert app.run().get("plotly_chart")
    assert calls == []
    app.number_input("transcripts.threshold").set_value(0.6).run()
    assert calls == ["score_words"]
    app.toggle("transcripts.keep_repetitions").set_value(True).run()
    assert calls == ["score_words", "draw_samples", "score_words"]
