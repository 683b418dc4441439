import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdash import InputError, vocabulary
from lexdash.examples import examples
from lexdash.files import Source
from lexdash.reports import Chart, export
from lexdash.reports.vocabulary import View, report
from lexdash.reports.vocabulary.guide import guide
from lexdash.vocabulary import Settings
from lexdash.vocabulary.citations import GYLLSTAD

AWKWARD = {
    "one learner": "id,a,b,c\nAna,1,0,1",
    "nothing right": "id,a,b,c\nAna,0,0,0\nBen,0,0,0",
    "everything right": "id,a,b,c\nAna,1,1,1\nBen,1,1,1",
    "one learner in two bands": "id,1K_a,1K_b,2K_a,2K_b\nAna,1,0,0,0",
    "every pseudoword claimed": "id,a,b,*c\nAna,1,0,1\nBen,1,1,1",
    "one learner's yes and no": "id,a,b,*c\nAna,1,0,0",
}


def reported(text, question=None, **settings):
    sheets = vocabulary.read_sheets([Source("class.csv", text.encode())])
    return report(vocabulary.analyse(sheets, Settings(**settings)), View(question))


def everything(shown):
    """All the words and cells of a report, once its charts have been drawn."""
    blocks = [*shown.overview, *(block for section in shown.sections for block in section.blocks)]
    assert all(block.draw().data for block in blocks if isinstance(block, Chart))
    cells = [cell for table in shown.tables() for row in table.text_rows(50) for cell in row]
    figures = [part for figure in shown.key_figures for part in figure]
    return " ".join([shown.finding, shown.methods, *shown.notes, *figures, *cells])


def test_the_plan_decides_between_two_lengths():
    shown = report(vocabulary.analyse(settings=Settings(margin=150)))
    assert "at least 44 items" in shown.finding
    assert "so 60 will do" in shown.finding
    assert "26 of 30 25%" in everything(shown)
    assert "neither is enough" in report(vocabulary.analyse()).finding


def test_scores_are_shares_until_the_band_is_known():
    assert "between 617 and 921" in reported("24/30", band=1000).finding
    shares = reported("24/30")
    assert "between 61% and 92%" in shares.finding
    assert "Say how many words" in shares.notes[0]


def test_a_learner_who_missed_a_band_has_no_total():
    shown = reported("Name,1K /30,2K /30\nAna,27,15\nBen,22,", band=1000)
    assert shown.finding.startswith("Only “Ana” has an estimate")
    assert shown.table()["estimate"].isna().tolist() == [False, True]


def test_the_study_says_what_length_these_learners_need():
    # Half known and a very large band: 1.96² × 0.25 × 40/39 / 0.1² is 98.5.
    text = "id," + ",".join(f"w{n}" for n in range(40)) + "\nAna" + ",1,0" * 20
    assert "Reaching 95% takes about 99 items" in reported(text, "study").finding


def test_a_short_test_gives_a_projection_and_a_whole_band_does_not():
    text = "id,a,b,c,d\nAna,1,0,1,1\nBen,0,0,1,0"
    for band in (None, 1000):
        shown = reported(text, "study", band=band)
        assert shown.finding.startswith("Projected from 4 items")
        assert shown.table()["projection"].all()
        assert ("mean_abs_error_words" in shown.table()) == bool(band)
    assert "rojec" not in everything(reported(text, "study", band=4))


@pytest.mark.parametrize("question", ["scores", "study"])
@pytest.mark.parametrize("name", [*examples("vocabulary"), *AWKWARD])
def test_no_report_shows_a_number_that_is_none(name, question):
    example = examples("vocabulary").get(name)
    sources = example.sources() if example else [Source("class.csv", AWKWARD[name].encode())]
    result = vocabulary.analyse(vocabulary.read_sheets(sources), Settings(band=1000))
    words = everything(report(result, View(question))).replace("%", " ").split()
    assert not {"nan", "inf", "None"} & set(words)


@settings(max_examples=150)
@given(st.data(), st.integers(1, 4), st.integers(1, 4), st.sampled_from([None, 4, 1000]))
def test_any_small_table_gives_a_report_or_a_message(data, rows, columns, band):
    titles = st.sampled_from(["id", "a", "b", "1K", "2K_x", "item", "score", "band", "*w", "", "7"])
    cells = st.sampled_from(["0", "1", "1", "", "3", "Ana", "KEY", "B", "2/3", "total", "-1"])
    table = [
        [data.draw(cells if row else titles) for _ in range(columns)] for row in range(rows + 1)
    ]
    marking = data.draw(st.sampled_from([{}, {}, {"out_of": 3}, {"known_from": 1}, {"key": "B"}]))
    try:
        shown = reported(
            "\n".join(map(",".join, table)),
            data.draw(st.sampled_from(["scores", "scores", "study"])),
            band=band,
            marking=vocabulary.Marking(**marking, skip_blanks=data.draw(st.booleans())),
            draws=10,
        )
        said = [shown.finding, *(table.title for table in shown.tables())]
    except InputError as error:
        said = [str(error)]
    assert "nan" not in " ".join(said).split()


@pytest.mark.parametrize("question", ["scores", "study"])
def test_names_stay_text_in_every_download(question):
    text = "id,<img src=x>,=2+2,c\n<b>Ana</b>,1,0,1\n=1+1,0,1,1\nChi,0,0,1"
    shown = reported(text, question, band=1000)
    page = export(shown, ".html").decode()
    assert "<b>Ana" not in page
    assert "<img src=x>" not in page
    book = openpyxl.load_workbook(io.BytesIO(export(shown, ".xlsx")))
    found = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in found if cell.value == "=1+1"} == {"s"}


def test_the_methods_follow_the_settings():
    methods = reported("24/30", band=500, level=0.9, options=3, method="wilson").methods
    assert all(part in methods for part in ("500 words", "90% Wilson", "among 3 options"))
    study = reported(AWKWARD["one learner"], "study", band=1000, lengths=(7,), draws=50, seed=9)
    assert all(part in study.methods for part in ("7, 30 and 60 items", "50 forms", "seed 9"))
    assert GYLLSTAD.reference in guide()
