import io
from dataclasses import replace

import openpyxl
import pytest

from lexdash import InputError, russian
from lexdash.files import Corpus, gather, read_corpus
from lexdash.reports import Chart, export
from lexdash.reports.russian import View, report, training_report
from lexdash.reports.russian.guide import guide
from lexdash.russian import FEATURES, Settings

STORY = "Кошки\nКошка ловит мышку. Серая кошка спит. Удивительную кошку любят.\n7"
HOSTILE = "<img src=x onerror=alert(1)>"


def of_texts(**texts):
    return russian.analyse(Corpus.from_texts(texts))


@pytest.fixture(scope="module")
def example(samples):
    return lambda name, **settings: russian.analyse(
        read_corpus(gather([samples / "russian" / name])), Settings(**settings)
    )


def blocks(shown, title):
    return next(section.blocks for section in shown.sections if section.title == title)


def marks(marked):
    return [(span.text, span.style) for line in marked.lines for span in line.spans if span.style]


def test_the_finding_leads_with_the_grade_and_names_what_rules_out_a_subject(example):
    finding = report(example("adult.txt")).finding
    assert finding.startswith("This text reads at adult level, above grade 11. It gets no subject")
    assert "words per sentence" in finding


def test_the_evidence_marks_what_was_counted():
    shown = report(of_texts(story=STORY))
    [parts] = blocks(shown, "Parts of speech")
    assert [line.label for line in parts.lines] == ["1", "2", "3"]
    assert "".join(span.text for span in parts.lines[1].spans) == "Серая кошка спит."
    assert marks(parts)[3:6] == [("Серая", "pink"), ("кошка", "blue"), ("спит", "orange")]
    hardest, long_words = blocks(shown, "Hard sentences")
    assert hardest.frame["text"].iloc[0] == "Удивительную кошку любят."
    assert marks(long_words) == [("Удивительную", "pink")]
    [shared] = blocks(shown, "Shared nouns")
    assert marks(shared) == [("Кошка", "blue"), ("кошка", "blue"), ("кошку", "orange")]
    assert marks(blocks(shown, "Left out")[1]) == [("Кошки", "struck"), ("7", "struck")]


def test_the_marks_add_up_to_the_features(example):
    result = example("chapters")
    [parts] = blocks(report(result, View("Русский язык")), "Parts of speech")
    styles = [style for _, style in marks(parts)]
    counts = result.by_text.loc["Русский язык", ["nouns", "verbs", "adjectives"]]
    assert [styles.count(style) for style in ("blue", "orange", "pink")] == counts.tolist()


def test_abstractness_has_its_coverage_and_is_not_drawn_against_the_paper():
    shown = report(of_texts(story=STORY))
    assert shown.key_figures[-1].detail == "of 5; 75% of nouns rated"
    assert "model-labelled" in shown.notes[-1]
    figure = shown.overview[0].draw()
    panel = [note.text.split(" <b>")[0] for note in figure.layout.annotations].index("Abstractness")
    assert len(figure.layout.annotations) == 14
    assert [trace.name for trace in figure.data if trace.xaxis == f"x{panel + 1}"] == ["this text"]


def test_a_long_text_is_plotted_and_opened_passage_by_passage(example):
    result = example("adult.txt", passage_words=140)
    whole, second = report(result), report(result, View(passage=2))
    assert "its 3 passages range from" in whole.finding
    chart, _ = blocks(whole, "Passage by passage")
    assert list(chart.draw().data[0].y) == result.features["fk_sis"].tolist()
    assert second.finding.startswith("Passage 2 reads")
    first_line = blocks(second, "Parts of speech")[0].lines[0]
    assert int(first_line.label) == result.features["sentences"].iloc[0] + 1


def test_a_bad_text_is_named_and_the_others_go_on():
    shown = report(of_texts(english="Plain English words.", story=STORY))
    assert shown.problems[0].startswith("“english” is not in Russian")
    assert shown.table()["id"].tolist() == ["english", "story"]
    with pytest.raises(InputError, match="only numbers"):
        report(of_texts(digits="12 34"))


@pytest.mark.parametrize("view", [View("other"), View(passage=2), View(feature="rhyme")])
def test_a_view_of_what_is_not_there_is_refused(view):
    with pytest.raises(InputError):
        report(of_texts(story=STORY), view)


def test_a_profiler_that_is_no_better_than_chance_says_so(example):
    result = example("lessons.csv")
    metadata = result.corpus.metadata.assign(label=list("ab") * 10 + ["a"])
    training = russian.train(replace(result, corpus=replace(result.corpus, metadata=metadata)))
    assert "not clearly better than chance" in training_report(training).finding


@pytest.fixture(scope="module")
def hostile_training(example):
    result = example("lessons.csv")
    labels = [HOSTILE] * 7 + ["=1+1"] * 14
    corpus = replace(result.corpus, metadata=result.corpus.metadata.assign(label=labels))
    return russian.train(replace(result, corpus=corpus))


@pytest.mark.parametrize("kind", ["one", "few", "many", "training"])
def test_every_report_exports_with_users_text_as_text(example, hostile_training, kind):
    text = f"Мама мыла раму и долго пела песню {HOSTILE} про наш старый дом. Беги!"
    lesson = hostile_training.result.corpus.texts[0] + text
    texts = {"one": {HOSTILE: lesson}, "few": {HOSTILE: lesson * 3, "=1+1": "Беги!"}}
    texts["many"] = {f"{HOSTILE} {at}": text for at in range(45)}
    if kind == "training":
        shown = training_report(hostile_training)
    else:
        corpus = Corpus.from_texts(texts[kind])
        shown = report(russian.analyse(corpus, Settings(hostile_training.model)))
    assert HOSTILE not in export(shown, ".html").decode()
    every = [*shown.overview, *(block for section in shown.sections for block in section.blocks)]
    drawn = [str(block.draw().to_dict()) for block in every if isinstance(block, Chart)]
    assert drawn
    assert not any("<img" in figure for figure in drawn)
    book = openpyxl.load_workbook(io.BytesIO(export(shown, ".xlsx")))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


def test_the_methods_page_defines_every_feature():
    text = guide()
    assert all(
        f"| {feature.russian} | {feature.definition} |" in text for feature in FEATURES.values()
    )
