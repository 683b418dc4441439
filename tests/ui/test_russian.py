import pandas as pd
import pytest

from lexdash.examples import examples
from lexdash.russian import morphology
from lexdash.ui import cache

STORY = "Кошки и мышки\nКошка ловит мышку. Серая кошка крепко спит. Мышка уже убежала."


def widget(widgets, label):
    return next(found for found in widgets if found.label == label)


def open_tab(app, title):
    titles = [tab.label for tab in app.tabs]
    app.session_state[f"russian.tab.{titles}"] = title
    return app.run()


@pytest.mark.parametrize("example", examples("russian"))
def test_every_example_gives_a_finding_and_is_called_model_written(open_page, html_of, example):
    app = open_page("russian", example=example)
    assert 'class="ld-finding"' in html_of(app)
    assert any("Model-written" in caption.value for caption in app.caption)


def test_english_gets_a_message(open_page, html_of):
    app = open_page("russian")
    app.text_area[0].set_value("Plain English words.").run()
    assert "is not in Russian" in html_of(app)
    assert not app.exception


def test_a_change_of_view_tags_nothing_again(open_page, html_of, monkeypatch):
    app = open_page("russian", example="chapters")
    monkeypatch.setattr(morphology, "tag", None)
    widget(app.selectbox, "Plot").select("mtld").run()
    assert "MTLD of each text" in html_of(app)
    widget(app.selectbox, "Show the evidence for").select("Математика").run()
    assert "ld-blue" in html_of(open_tab(app, "Parts of speech"))
    assert not app.exception


def test_a_line_that_was_left_out_can_be_restored(open_page, html_of):
    app = open_page("russian")
    app.text_area[0].set_value(STORY).run()
    assert "10 words, from pasted text. Left out: 1 heading." in html_of(app)
    restore = widget(open_tab(app, "Left out").multiselect, "Restore a line that is running text")
    restore.select("Кошки и мышки").run()
    assert "13 words, from pasted text." in html_of(open_tab(app, "Subject"))


def test_a_visitors_own_profiler_stays_out_of_the_shared_cache(open_page, html_of, monkeypatch):
    app = open_page("russian", example="lessons")
    shared, remember = [], cache.Cache.__call__

    def spy(self, stage, *args):
        shared.extend([stage.__name__] * (self is cache.for_examples()))
        return remember(self, stage, *args)

    monkeypatch.setattr(cache.Cache, "__call__", spy)
    widget(app.button, "Use this profiler").click().run()
    assert "7 texts are most like “maths”" in html_of(app).replace("&#34;", '"')
    assert set(shared) <= {"sources"}


def test_loose_files_are_labelled_by_typing(open_page, html_of, samples):
    lessons = pd.read_csv(samples / "russian" / "lessons.csv")
    app = open_page("russian")
    app.session_state["russian.mode"] = "Upload"
    files = [(f"{at}.txt", text.encode(), "text/plain") for at, text in lessons["text"].items()]
    app.run().main.file_uploader[0].set_value(files).run()
    task = widget(app.button_group, "What to do")
    task.set_value("Train a profiler").run()
    assert 'class="ld-finding"' not in html_of(app)
    typed = {(str(at), "Label"): label for at, label in lessons["label"].items()}
    app.session_state[task.key.replace("task", "typed")] = typed
    assert "where guessing would give 33%" in html_of(app.run())
