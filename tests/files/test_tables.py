"""Tables as spreadsheets and survey tools really save them."""

import io

import openpyxl
import pandas as pd
import pytest

from lexdash import InputError
from lexdash.files import Reading, Source, columns, read_corpus, read_table

ROWS = [
    ["id", "group", "answer"],
    ["007", "A", "The cat, I think, sat; then it left."],
    ["008", "B", "None"],
    ["009", "A", 'She said "null" and\nwent to the café.'],
]


def delimited(separator, rows=ROWS):
    return pd.DataFrame(rows).to_csv(sep=separator, header=False, index=False)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


QUALTRICS = [ROWS[0], ["Id", "Group", "What happened?"], ['{"ImportId":"QID1"}'] * 3, *ROWS[1:]]


@pytest.mark.parametrize(
    "source",
    [
        Source("comma.csv", delimited(",").encode()),
        Source("titled.csv", ("Results, spring term\n\n" + delimited(";")).encode("cp1252")),
        Source("unicode.tsv", delimited("\t").encode("utf-16")),
        Source("declared.csv", ("sep=;\r\n" + delimited(";")).encode("utf-8-sig")),
        Source("qualtrics.csv", delimited(",", QUALTRICS).encode()),
        Source("totals.csv", delimited(",", [*ROWS, ["Total", "", "3"]]).encode()),
        Source("offset.xlsx", workbook(Data=[[], *([None, *row] for row in ROWS)])),
        Source("book.xlsx", workbook(Notes=[["See next"]], Data=[["Title"], [], *ROWS])),
        Source.from_text(delimited("\t")),
    ],
    ids=lambda source: source.name,
)
def test_every_cell_comes_through_whole(source):
    frame = read_table(source).frame
    assert [list(frame.columns), *frame.to_numpy().tolist()] == ROWS
    corpus = read_corpus([source])
    assert corpus.ids == ["007", "008", "009"]
    assert corpus.texts == [row[2] for row in ROWS[1:]]


@pytest.mark.parametrize("name", ["answers.xls", "answers.ods"])
def test_libreoffice_workbooks(data, name):
    frame = read_table(Source(name, (data / "files" / name).read_bytes())).frame
    assert [list(frame.columns), *frame.to_numpy().tolist()] == ROWS


@pytest.mark.parametrize("header", [[], ["Answer"]])
def test_one_column_of_prose_is_not_cut_at_its_commas(header):
    answers = ["Well, it burns off.", "As heat, mostly.", "No idea, sorry.", "It is exhaled"]
    assert read_corpus([Source("a.csv", "\n".join(header + answers).encode())]).texts == answers


def test_an_unclosed_quotation_mark_swallows_no_rows():
    source = Source("a.csv", b'id,text\n1,"it ran away\n2,it sat down\n3,it ate it\n')
    assert read_corpus([source]).ids == ["1", "2", "3"]


def test_rows_keep_the_numbers_that_the_sheet_shows():
    table = read_table(Source("a.xlsx", workbook(Data=[[], [], *ROWS])))
    assert (table.header_row, table.frame.index.tolist()) == (3, [4, 5, 6])


def test_a_row_of_units_is_no_data():
    table = read_table(Source("a.csv", b"id,age,text\n,years,\na,61,a cat\nb,58,a dog\n"))
    assert table.frame["age"].tolist() == ["61", "58"]
    assert table.notes == ("Row 2 gives units and no data, and was left out.",)


def test_qualtrics_questions_are_kept():
    table = read_table(Source("a.csv", delimited(",", QUALTRICS).encode()))
    assert table.descriptions["answer"] == "What happened?"
    rows = [["StartDate", "ResponseId", "Q1"], ["Start Date", "Response ID", "Why?"], ROWS[1]]
    table = read_table(Source("a.xlsx", workbook(Sheet0=rows)))
    assert (len(table.frame), table.descriptions["Q1"]) == (1, "Why?")


@pytest.mark.parametrize("cell", ["U1048576", "XFD1048576"])
def test_a_stray_far_cell_is_refused_before_it_fills_the_memory(cell):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[cell] = "x"
    book.save(content)
    with pytest.raises(InputError, match="spans over 20,000,000 cells"):
        read_table(Source("a.xlsx", content.getvalue()))


def test_overrides():
    source = Source("b.xlsx", workbook(Big=ROWS, Small=[["x", "y"], ["a b", "c"], ["d e", "f"]]))
    corpus = read_corpus([source], Reading(sheet="Small", header_row=0, text_columns=("column 2",)))
    assert corpus.texts == ["y", "c", "f"]


def test_text_columns_stack_and_keep_their_person():
    source = Source("a.csv", b"Pre,Post\nit burns,it is exhaled\nno idea,as gas\n")
    corpus = read_corpus([source], Reading(text_columns=("Pre", "Post")))
    assert corpus.texts == ["it burns", "no idea", "it is exhaled", "as gas"]
    assert corpus.metadata.to_dict("list") == {
        "column": ["Pre", "Pre", "Post", "Post"],
        "respondent": ["1", "2", "1", "2"],
    }


@pytest.mark.parametrize(
    ("source", "reading", "cause"),
    [
        (Source("a.xlsx", workbook(Blank=[])), None, "“Blank” of a.xlsx is empty"),
        (Source("a.xlsx", workbook(One=ROWS)), Reading(sheet="Two"), "Choose “One”"),
        (Source("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600)), None, "password-protected"),
        (Source("a.csv", b"id,text\n"), None, "no rows of data"),
        (Source("a.csv", b"a,b\n1,2\n3,4\n"), None, "no column of text"),
        (Source("a.csv", b"id,group,age\nab-c,x,6\nde-f,x,7\n"), None, "no column of text"),
        (Source("a.csv", b"id,text\n1,a b\n2,c d\n3,e,f\n"), None, "row 4, has 3 cells"),
        (Source("a.csv", b"id,text\n1,a b\n"), Reading(text_columns=("x",)), "no column “x”"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(source, reading, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus([source], reading)


def test_labels_that_differ_in_case_or_spaces_are_one_group():
    labels = columns.labels(pd.Series(["Broca", " broca.", "Ｂroca ", "None", "NA", ""]))
    assert labels.fillna("?").tolist() == ["Broca", "Broca", "Broca", "None", "?", "?"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [(["1,5", "2"], [1.5, 2]), (["1,200.5", "3"], [1200.5, 3]), (["1.200,5", "−3"], [1200.5, -3])],
)
def test_numbers_with_commas(cells, numbers):
    assert columns.numbers(pd.Series(cells)).tolist() == numbers


def test_dates_are_read_unless_day_and_month_could_be_either():
    assert columns.dates(pd.Series(["01/02/2026", "03/04/2026"])) is None
    for cells in (["13/02/2026"], ["02/13/2026"], ["13.02.2026"], ["13-FEB-2026"], ["2026-02-13"]):
        assert columns.dates(pd.Series(cells)).tolist() == [pd.Timestamp(2026, 2, 13)]
