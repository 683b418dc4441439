"""The report on responses: what it says of awkward input, and what it draws and exports."""

import io
import re
from itertools import combinations

import numpy as np
import openpyxl
import pandas as pd
import pytest
import skbio
from pptx import Presentation

from lexdash import ecology
from lexdash.ecology import Settings
from lexdash.files import Corpus, Source, gather
from lexdash.reports import Chart, Marked, export
from lexdash.reports.responses import View, report
from lexdash.reports.responses.guide import guide
from lexdash.reports.responses.lettering import extent
from lexdash.reports.responses.scene import Scene

SOIL = [
    "from the soil",
    "soil and water",
    "water in the soil",
    "the soil feeds it",
    "it is soil",
    "soil water it",
]
AIR = [
    "from the air",
    "air and carbon",
    "carbon in the air",
    "the air feeds it",
    "it is air",
    "air carbon it",
]


@pytest.fixture(scope="module")
def oak(samples):
    return ecology.analyse(ecology.read_responses(gather([samples / "responses/oak.csv"])))


def analysed(texts, groups=None, **settings):
    metadata = pd.DataFrame(
        {} if groups is None else {"g": list(groups)}, index=list(map(str, range(len(texts))))
    )
    return ecology.analyse(Corpus(texts, metadata), Settings(group=groups and "g", **settings))


def blocks(shown):
    return [*shown.overview, *(block for section in shown.sections for block in section.blocks)]


def dots(figure):
    return [trace for trace in figure.data if trace.customdata is not None]


def slide_text(shown):
    [page] = Presentation(io.BytesIO(shown.attachments["slide"].make())).slides
    return [shape.text_frame.text for shape in page.shapes if shape.has_text_frame]


@pytest.mark.parametrize(
    ("texts", "groups", "said", "has_p"),
    [
        (["red fox", "red hen", "blue hen"], None, "share 33% of their words", False),
        (["red fox", "red hen", "blue hen"], "aab", "too few students", False),
        (["the same thing"] * 12, "ab" * 6, "all responses use the same words", False),
        ([f"w{n} v{n}" for n in range(12)], "ab" * 6, "no two responses share a word", False),
        (["the", "an", "of the"] * 4, "ab" * 6, "fewer than three responses have a word", False),
        (SOIL + AIR, "abcdefghijkl", "every response is in a group of its own", False),
        (SOIL + AIR, [""] * 12, "fewer than two groups", False),
        ((SOIL + AIR) * 6, [str(n // 2) for n in range(72)], "the limit is 30", False),
        ([*SOIL, *AIR, "", "?!"], "aaaaaabbbbbbab", "2 empty, left out", True),
        ([*SOIL, *AIR, "soil air"], "aaaaaabbbbbbc", "word their answers differently", True),
        ([*SOIL, *AIR, "soil air"], [*"aaaaaabbbbbb", "NA"], "in no test: 1 response", True),
        (["soil water"] * 6 + ["air carbon"] * 6, "aaaaaabbbbbb", "DCA cannot be drawn", True),
    ],
)
def test_awkward_input_gets_a_right_result_or_a_reason(texts, groups, said, has_p):
    shown = report(analysed(texts, groups), View("dca"))
    words = " ".join([shown.read, shown.finding, *shown.notes, *map(" ".join, shown.key_figures)])
    assert said in words
    assert ("(p = " in shown.finding) == has_p
    assert not re.search(r"\b(nan|inf)\b", words)
    assert len(shown.table()) == len(texts)
    for block in blocks(shown):
        if isinstance(block, Chart):
            block.draw()
    for table in shown.tables():
        numbers = table.frame.select_dtypes("number")
        assert not np.isinf(numbers).any(axis=None)
        shares = numbers[[name for name in numbers if table.column(name).label.startswith("%")]]
        assert not ((shares < 0) | (shares > 100 + 1e-9)).any(axis=None)


def test_every_response_has_a_position_or_a_reason(oak):
    table = report(oak).table()
    assert len(table) == 244
    assert (table[["pcoa_1", "dca_1"]].notna().all(axis=1) | (table["note"] != "")).all()
    assert (table["note"] == "Empty.").sum() == 3


def test_the_finding_names_the_change_and_time_runs_rightwards(oak):
    shown = report(oak)
    assert re.match(
        "The answers changed from “Pre” to “Post”.*more often use “carbon”.*less often use “soil”",
        shown.finding,
    )
    centres = shown.table().groupby("Timing")["pcoa_1"].mean()
    assert centres["Pre"] < centres["Post"]


@pytest.mark.parametrize(
    "view",
    [
        View(),
        View("dca", "Course", "Thinking", (2, 3)),
        View(colour="Student"),
        View(colour="", axes=(1, 2, 4), lines=True),
    ],
)
def test_each_dot_carries_its_own_row_and_answer(oak, view):
    figure, chart = report(oak, view).overview[0].draw(), oak.map(view.method)
    rows = [row for trace in dots(figure) for row in trace.customdata]
    assert sorted(rows) == np.flatnonzero(chart.placed).tolist()
    across = chart.ordination.scores.iloc[:, view.axes[0] - 1].to_numpy()
    for trace in dots(figure):
        for row, x, hover in zip(trace.customdata, trace.x, trace.hovertext, strict=True):
            assert x == across[row] or not chart.fitted[row]
            assert oak.responses.texts[row].split()[0] in hover


def test_numbers_colour_by_a_scale_and_shape_by_quartile():
    result = ecology.analyse(
        Corpus(
            SOIL + AIR,
            pd.DataFrame({"score": [f"{n},5" for n in range(12)]}, index=list("abcdefghijkl")),
        )
    )
    [trace] = dots(report(result, View(colour="score")).overview[0].draw())
    assert list(trace.marker.color) == [n + 0.5 for n in range(12)]
    figure = report(result, View(shape="score")).overview[0].draw()
    assert [t.name.strip() for t in figure.data if t.showlegend] == [
        "0.5 to 2.5",
        "3.5 to 5.5",
        "6.5 to 8.5",
        "9.5 to 11.5",
    ]


def test_word_labels_do_not_overlap(oak):
    labels = Scene(oak, oak.pcoa, View(words=60)).labels(em=0.02)
    assert len(labels) > 25
    for a, b in combinations(labels, 2):
        room = (np.array(extent(a.text, 0.02)) + extent(b.text, 0.02)) / 2
        assert (np.abs([a.x - b.x, a.y - b.y]) >= room).any()


def test_a_lasso_lists_its_answers_and_their_words():
    _, listed, words = report(analysed(SOIL + AIR), View(chosen=(6, 7, 8, 11))).overview
    assert ["".join(span.text for span in line.spans) for line in listed.lines] == [
        *AIR[:3],
        AIR[5],
    ]
    assert words.frame.values.tolist()[:2] == [["carbon", 75, 0], ["air", 100, 25]]


def test_a_search_finds_every_form_of_a_word():
    texts = [*SOIL, "Watering helps", "waterfall"]
    [listed] = [
        b for b in report(analysed(texts), View(search="waters")).overview if isinstance(b, Marked)
    ]
    marked = [span.text for line in listed.lines for span in line.spans if span.style]
    assert marked == ["water", "water", "water", "Watering"]


def test_markup_and_formulas_stay_text():
    link, formula = "<a href='//x.test'>go</a>%{x}", '=HYPERLINK("//x.test")'
    texts = [f"{formula} {text}" for text in SOIL] + [f"{link} {text}" for text in AIR]
    shown = report(analysed(texts, [formula] * 6 + [link] * 6), View(chosen=(6, 7)))
    drawn = str([block.draw().to_dict() for block in blocks(shown) if isinstance(block, Chart)])
    assert "&lt;a href" in drawn
    assert "<a " not in drawn
    assert "<a href='//x" not in export(shown, ".html").decode()
    assert not re.search('(^|,)"?=', export(shown, ".csv").decode(), re.M)
    book = openpyxl.load_workbook(io.BytesIO(export(shown, ".xlsx")))
    assert not [c for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"]
    assert link in slide_text(shown)


def test_scikit_bio_reads_the_distances_and_the_ordination(oak):
    files = report(oak, View("dca")).attachments
    distances = skbio.DistanceMatrix.read(io.StringIO(files["distances"].make().decode()))
    counts = pd.read_csv(io.BytesIO(files["word matrix"].make()), index_col=0).loc[
        list(distances.ids)
    ]
    expected = skbio.diversity.beta_diversity("braycurtis", counts)
    np.testing.assert_allclose(distances.data, expected.data, atol=1e-12)
    ordination = skbio.OrdinationResults.read(io.StringIO(files["ordination"].make().decode()))
    np.testing.assert_allclose(ordination.samples, oak.dca.ordination.scores.dropna())


def test_the_word_matrix_reads_back_to_the_same_map(oak):
    matrix = Source("matrix.csv", report(oak).attachments["word matrix"].make())
    again = ecology.analyse(ecology.read_responses([matrix]))
    np.testing.assert_allclose(again.pcoa.ordination.eigenvalues, oak.pcoa.ordination.eigenvalues)


def test_the_slide_shows_the_change_and_names_no_student(samples):
    path = samples / "responses/survey.csv"
    texts = slide_text(report(ecology.analyse(ecology.read_responses(gather([path])))))
    assert texts[0] == "The answers changed from “Before” to “After”"
    assert texts[1].startswith("A tiny acorn")
    after = pd.read_csv(path).iloc[:, -1].dropna()
    assert f"{after.str.contains('(?i)carbon').mean():.0%}" in texts
    assert not re.search(r"S\d{3}", " ".join(texts))


def test_coded_ideas_by_group(oak, samples):
    [ideas] = [table for table in report(oak).tables() if table.title == "Answers with each idea"]
    expected = 100 * pd.read_csv(samples / "responses/oak.csv").groupby("Timing")["Soil"].mean()
    assert ideas.frame.set_index("Idea").loc["Soil"].tolist() == pytest.approx(
        expected[["Pre", "Post"]].tolist()
    )


def test_the_methods_say_what_was_done():
    counts = report(analysed(SOIL + AIR, "ab" * 6, presence=False, metric="cosine", unit="forms"))
    assert all(
        part in counts.methods for part in ("the counts of", "cosine distances", "as spelled")
    )
    assert "presence or absence" in report(analysed(SOIL + AIR)).methods
    assert "Half changes" in guide()
