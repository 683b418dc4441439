# ruff: noqa: E501  (files are written out as their programs save them)
import io
import zipfile

import pandas as pd
import pytest

from lexdash import InputError
from lexdash.files import Source, gather
from lexdash.vocabulary import Layout, Marking, Settings, analyse, read_sheets

TWO = {"Ana": (2, 3), "Ben": (1, 3)}
LAYOUTS = [
    "answers_with_key_row",
    "google_forms",
    "long",
    "moodle_grades",
    "qualtrics",
    "wide_01",
    "wide_truefalse_semicolon_bom",
]
QUALTRICS = """\
StartDate,Status,Finished,ResponseId,RecipientLastName,DistributionChannel,Q1,{},{},{},Q5_TEXT,SC0
Start Date,Type,Finished,Response ID,Last Name,Channel,What is your name?,cat,dog,sun,Other,Score
"{{""ImportId"":""startDate""}}",a,b,c,d,e,f,g,h,i,j,k
2025-01-01 09:00,1,1,R_0,,preview,Teacher,1,2,3,,3
2025-01-01 09:01,0,1,R_1,,anonymous,Ana,1,2,1,,2
2025-01-01 09:02,0,1,R_2,,anonymous,Ben,2,1,3,,1
2025-01-01 09:03,0,0,R_3,,anonymous,Chi,1,,,,1
"""
EXPORTS = {
    "Canvas classic quiz": """\
name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,901: cat,1.0,902: dog,2.0,\
903: Any comments?,0.0,904: sun,1.0,n correct,n incorrect,score
Ana,11,,A,5,,2025-01-01 09:00:00 UTC,1,gato,1.0,perro,2.0,no,0.0,luna,0.0,2,1,3.0
Ben,12,,A,5,,2025-01-01 09:00:00 UTC,1,,0.0,perra,1.0,,0.0,sol,1.0,1,2,2.0""",
    "Canvas new quiz": """\
Name,ID,SISID,Submitted,Attempt,ItemID,ItemType,cat,EarnedPoints,Status,ItemID,ItemType,dog,\
EarnedPoints,Status,ItemID,ItemType,sun,EarnedPoints,Status,NumberOfCorrect,OverallScore
Ana,11,,2025-01-01,1,7,choice,gato,1.0,Graded,8,choice,perro,1.0,Graded,9,choice,pan,0.0,Graded,2,2
Ben,12,,2025-01-01,1,7,choice,gato,1.0,Graded,8,choice,pez,0.0,Graded,9,choice,pan,0.0,Graded,1,1""",
    "Microsoft Forms": """\
ID,Start time,Email,Name,Total points,cat,Points - cat,Feedback - cat,dog,Points - dog,\
Feedback - dog,sun,Points - sun,Feedback - sun,Class,Points - Class,Feedback - Class
1,1/1/25 9:00:00,anonymous,Ana,2,gato,1,,perro,1,,pan,0,,7A,,
2,1/1/25 9:00:00,anonymous,Ben,1,gato,1,,pez,0,,pan,0,,7A,,""",
    "Google Forms in Spanish": """\
Marca temporal,Puntuación total,Nombre,Nombre [Puntuación],Nombre [Comentarios],cat,cat [Puntuación],\
cat [Comentarios],dog,dog [Puntuación],dog [Comentarios],dog,dog [Puntuación],dog [Comentarios]
2025/01/01 9:00:00,"3,00 / 4",Ana,-- / 0,,a,"2,00 / 2",,b,"1,00 / 1",,c,"0,00 / 1",
2025/01/01 9:00:00,"1,00 / 4",Ben,-- / 0,,b,"0,00 / 2",,b,"1,00 / 1",,,-- / 1,""",
    "Google Forms' linked sheet": """\
Timestamp,Score,Name,cat,dog,sun
1/1/2025 9:00:00,2 / 3,Ana,gato,perro,pan
1/1/2025 9:01:00,1 / 3,Ben,gato,pez,pan""",
    "Moodle in German, marked out of 10": """\
Nachname;Vorname;E-Mail-Adresse;Status;Begonnen;Beendet;Bewertung/10,00;F 1 /3,33;F 2 /3,33;F 3 /3,33
;Ana;a@example.org;Beendet;1. Mai;1. Mai;6,67;3,33;3,33;0,00
;Ben;b@example.org;Beendet;1. Mai;1. Mai;3,33;-;3,33;0,00
;Chi;c@example.org;In Bearbeitung;1. Mai;-;-;-;-;-
Gesamtdurchschnitt;;;;;;5,00;1,67;3,33;0,00""",
    "Moodle's responses": """\
Name,State,Started on,Completed,Grade/3.00,Response 1,Right answer 1,Response 2,Right answer 2,\
Response 3,Right answer 3
Ana,Finished,1 May,1 May,2.00,gato,gato,perro,perro,-,sol
Ben,Finished,1 May,1 May,1.00,pez,gato,pez,perro,sol,sol""",
}
TABLES = {
    "yes and no": "Name,cat,dog,sun\nAna,Yes,yes,NO\nBen,n,Y,n",
    "ticks and crosses": "Name,cat,dog,sun\nAna,✔️,✓,x\nBen,✗,✓,✗",
    "ticks and blanks": "Name,cat,dog,sun\nAna,1,1,\nBen,,,1",
    "decimals": 'Name,cat,dog,sun\nAna,1.0,"1,00",0.0\nBen,0,1E+00,0',
    "a title and totals": "Week 3\n\nName,cat,dog,sun,Total,%\nAna,1,1,0,2,67\nBen,0,1,0,1,33\nMean,.5,1,0,1.5,50",
    "facts about learners": "ID,Name,Gender,Age,cat,dog,sun,TOEIC,Notes\n1,Ana,1,19,1,1,0,550,\n2,Ben,0,21,0,1,0,480,late",
    "items that sound like facts": "Learner,age,total,name\nAna,1,1,0\nBen,0,1,0",
    "items named word and answer": "Learner,word,answer,format\nAna,1,1,0\nBen,0,0,1",
    "numbered items": "Name,1,2,3\nAna,1,1,0\nBen,1,0,0",
    "an unknown title for the names": "Élève,cat,dog,sun\nAna,1,1,0\nBen,0,1,0",
    "R's blank title": '"","cat","dog","sun"\n"Ana",1,1,0\n"Ben",0,1,0',
    "no header": "Ana,1,1,0\nBen,0,1,0",
    "names last": "cat,dog,sun,Name\n1,1,0,Ana\n0,1,0,Ben",
    "an item that nobody reached": "Name,cat,dog,sun\nAna,1,1,\nBen,0,1,",
    "a row for each item": "Word,Ana,Ben\ncat,1,0\ndog,1,1\nsun,0,0",
    "a row for each answer": "item,rt,subject,correct\ncat,1,Ana,1\ncat,2,Ben,0\ndog,1,ana,1\nDog,3,Ben,1\nsun,2,Ana,0",
    "the same in Spanish": "alumno,palabra,acierto\nAna,cat,1\nAna,dog,1\nAna,sun,0\nBen,cat,0\nBen,dog,1\nBen,sun,0",
    "a key at the foot": "Name,Class,cat,dog,sun\nAna,7A,a,b,a\nBen,7A,c,B,a\nAnswer key,,A,B,C",
    "a key sent in as a response": "Timestamp,Name,cat,dog,sun,Notes\n9:00,KEY,A,B,C,ok\n9:05,Ana,A,B,A,ok\n9:06,Ben,C,B,A,ok",
    "written answers": "Name,cat,nada,sun\nKey,gato|gata,None,sol\nAna,Gata,none,\nBen,pez,NONE,luna",
    "true or false, with a key": "Name,a,b,c\nKEY,TRUE,FALSE,FALSE\nAna,TRUE,FALSE,TRUE\nBen,TRUE,TRUE,TRUE",
    "bands of few items": "Name,1K /2,2K /1\nAna,2,0\nBen,0,1",
    "totals under a maximum": "Name,Age,Score (out of 3)\nAna,12,2\nBen,13,1",
    "totals beside an unknown number": "Name,Klasse,Score /3\nAna,7,2\nBen,8,1",
    "totals beside an unknown label": "Name,Grade,House,Score /3\nAna,7,Red,2\nBen,8,Blue,1",
    "totals beside a maximum": "id,correct,items\nAna,2,3\nBen,1,3",
}  # fmt: skip


@pytest.mark.parametrize("name", LAYOUTS)
def test_all_seven_layouts_give_the_same_totals(data, name):
    sheets = read_sheets(gather([data / "vocabulary" / "layouts" / f"{name}.csv"]))
    marking = Marking(key="2, 1, 4, 3, 1" if name == "qualtrics" else "")
    result = analyse(sheets, Settings(marking=marking))
    rows = result.scores[0].learners
    assert rows["id"].str.extract("(Ana|Ben|Chi|Dev)")[0].tolist() == ["Ana", "Ben", "Chi", "Dev"]
    assert rows["correct"].tolist() == [5, 2, 3, 0]
    assert rows["items"].tolist() == [5] * 4
    assert result.forms[0].marked.notes == ("1 blank answer was counted as wrong.",)
    if name != "moodle_grades":
        assert sheets[0].items == ["arena", "null", "TRUE", "choir", "año"]


@pytest.mark.parametrize("name", [*EXPORTS, *TABLES])
def test_other_layouts_need_no_setting(totals, name):
    assert totals((EXPORTS | TABLES)[name]) == TWO


def test_a_workbook_and_a_zip(totals):
    table = pd.DataFrame({"Name": ["Ana", "Ben"], "a": [True, False], "b": 1.0, "c": [0, None]})
    book, archive = io.BytesIO(), io.BytesIO()
    table.to_excel(book, index=False)
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("Quiz.csv", table.to_csv(index=False))
    for source in (Source("a.xlsx", book.getvalue()), Source("Quiz.csv.zip", archive.getvalue())):
        assert analyse(read_sheets([source])).forms[0].correct.tolist() == [[2], [1]]


@pytest.mark.parametrize(
    "key", ["123", "1 2 3", "1,2,3", "1\n2\n3\n", "1\t2\t3", "1. 1\n2. 2\n3. 3"]
)
def test_qualtrics_is_marked_by_a_key_however_it_is_typed(totals, key):
    assert totals(QUALTRICS.format("Q2", "Q3", "Q4"), marking=Marking(key)) == TWO


def test_qualtrics_workbook_has_one_header_row_fewer(totals):
    titles, wording, _, *rows = QUALTRICS.format("Q2", "Q3", "Q4").splitlines()
    assert totals("\n".join([titles, wording, *rows]), marking=Marking("123")) == TWO


def test_a_key_may_follow_qualtrics_numbers_where_the_files_totals_confirm_it(totals):
    assert totals(QUALTRICS.format("Q4", "Q2", "Q3"), marking=Marking("231")) == TWO


def test_a_slip_in_the_key_shows_against_qualtrics_own_totals(analysed):
    marked = analysed(QUALTRICS.format("Q2", "Q3", "Q4"), marking=Marking("124")).forms[0].marked
    assert "“Ben” has 0 here and 1 there" in marked.problems[0]
    assert "“Teacher” and “Chi”" in marked.sheet.problems[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("24", {"Learner 1": 24}),
        ("24 out of 30", {"Learner 1": 24}),
        ("1", {"Learner 1": 1}),
        ("24\n\n0\n30\n", {"Learner 1": 24, "Learner 2": 0, "Learner 3": 30}),
        ("24, 27 19", {"Learner 1": 24, "Learner 2": 27, "Learner 3": 19}),
        ("24\t27\t19", {"Learner 1": 24, "Learner 2": 27, "Learner 3": 19}),
        ("Week 3\n24\n27", {"Learner 1": 24, "Learner 2": 27}),
        ("Test 1\nMark 24\nMax 27", {"Mark": 24, "Max": 27}),
        ("Mark 24\nMax 27", {"Mark": 24, "Max": 27}),
        ("Score\n24\n27", {"Learner 1": 24, "Learner 2": 27}),
        ("Score /30\n24\n27", {"Learner 1": 24, "Learner 2": 27}),
        ("Ana Díaz: 24/30\nBen - 7\nPupil 3 12", {"Ana Díaz": 24, "Ben": 7, "Pupil 3": 12}),
        ("Ana\t24\nBen\t7", {"Ana": 24, "Ben": 7}),
        ("Díaz, Ana\t24\nLi, Ben\t7", {"Díaz, Ana": 24, "Li, Ben": 7}),
        ("Name Score\nAna 24\nBen 7", {"Ana": 24, "Ben": 7}),
        ("Ana 24\nBen\nChi absent\nDev 7", {"Ana": 24, "Dev": 7}),
        ("007\t24\n008\t7", {"007": 24, "008": 7}),
        ("Pupil\tWeek 3\nAna\t24\nBen\t7", {"Ana": 24, "Ben": 7}),
        ("Ana\t24.0\nBen\t7.0", {"Ana": 24, "Ben": 7}),
        ("Ana\t24\nBen\t7\nAverage\t15.5", {"Ana": 24, "Ben": 7}),
    ],
)
def test_typed_scores(totals, text, expected):
    found = totals(text, name=None, marking=Marking(out_of=30))
    assert found == {name: (correct, 30) for name, correct in expected.items()}


def test_ratings_are_cut_at_either_end(totals):
    text = "Name,Class,cat,dog,sun,TOEIC\nAna,1,5,4,1,550\nBen,2,3,5,,480"
    layout = Layout(not_items=("toeic",))
    assert totals(text, layout=layout, marking=Marking(known_from=4)) == TWO
    assert totals(text, layout=layout, marking=Marking(known_up_to=3)) == {
        "Ana": (1, 3),
        "Ben": (1, 3),
    }


def test_real_ratings_cut_at_2_are_the_known_words(reference):
    def right(name, marking):
        sheets = read_sheets(gather([reference / "vocabulary" / f"spanish_l2_{name}_wide.csv"]))
        return analyse(sheets, Settings(marking=marking)).forms[0].right()

    known = right("known", Marking())
    assert known.shape == (26, 1000)
    assert (right("ratings", Marking(known_up_to=2)) == known).all()


def test_blanks_can_be_items_not_asked(totals):
    text = "Name,a,b,c\nAna,1,,0\nBen,0,1,1"
    assert totals(text) == {"Ana": (1, 3), "Ben": (2, 3)}
    assert totals(text, marking=Marking(skip_blanks=True)) == {"Ana": (1, 2), "Ben": (2, 3)}


def test_items_drawn_from_a_bank_are_not_counted_against_those_who_never_saw_them(totals):
    rows = [
        f"{who},w{n},{n % 2}"
        for who, start in [("Ana", 0), ("Ben", 4)]
        for n in range(start, start + 4)
    ]
    assert totals("\n".join(["id,item,resp", *rows])) == {"Ana": (2, 4), "Ben": (2, 4)}


def test_an_absent_learner_is_named_and_not_scored_zero(analysed):
    marked = analysed("Name,a,b\nAna,1,0\nBen,,\nChi,0,0").forms[0].marked
    assert marked.learners == ["Ana", "Chi"]
    assert marked.problems == ("Left out 1 learner with every answer blank: “Ben”.",)


def test_a_column_that_nobody_answered_is_named(analysed):
    notes = analysed("Name,a,b,Signature\nAna,1,0,\nBen,0,0,").forms[0].marked.notes
    assert "Nobody answered “Signature”" in notes[1]


def test_repeated_names_stay_apart(analysed):
    sheet = analysed("Name,a,b\nAna,1,0\nAna,1,1\nBen,0,0").sheets[0]
    assert sheet.learners == ["Ana", "Ana (2)", "Ben"]
    assert "repeated attempts" in sheet.notes[0]


def test_a_column_of_formats_gives_a_test_for_each(analysed):
    forms = analysed("id,format,a,b\nAna,recall,1,0\nAna,choice,1,1\nBen,recall,0,0").forms
    assert {f.name: f.correct.ravel().tolist() for f in forms} == {"recall": [1, 0], "choice": [2]}


def test_a_doubtful_column_is_named_and_can_be_counted_in(analysed, totals):
    text = "Name,group,cat,dog\nAna,1,1,0\nBen,0,1,0"
    assert analysed(text).sheets[0].notes == ("Columns not counted as items: “group”.",)
    assert totals(text, layout=Layout(also_items=("group",))) == TWO


def test_one_bad_file_is_named_and_the_others_go_on():
    sheets = read_sheets([Source("bad.xlsx", b"not a workbook"), Source("ok.csv", b"24/30")])
    assert [sheet.name for sheet in sheets] == ["ok.csv"]
    assert "bad.xlsx" in sheets[0].problems[0]


@pytest.mark.parametrize(
    ("text", "marking", "cause"),
    [
        (
            "Name,a,b,c\nAna,1,5,3\nBen,2,1,1",
            {},
            "from 1 to 5 where 0 and 1 were expected.*ratings",
        ),
        ("Name,a,b,c\nAna,1,1,2", {}, "“Ana” has “2” under “c”"),
        ("Name,a,b,c\nAna,1,0,1\nBen,0,0.5,1", {}, "“Ben” has “0.5” under “b”"),
        ("Name,a,b,c\nAna,1,0,1\nBen,l,0,1", {}, "“Ben” has “l” under “a”"),
        ("Name,a,b,c\nAna,A,B,C\nBen,A,C,C", {}, "Give the key"),
        ("Name,a,b,c\nAna,x,,x\nBen,,x,", {}, "Give the key"),
        ("Name,a,b,c\nAna,A,B,C\nBen,A,C,C", {"key": "AB"}, "key has 2 answers.*3 items"),
        ("Name,a,b,c\nAna,A,B,C\nBen,A,C,C", {"key": "123"}, "No answer.*matches the key"),
        (
            "Name,a,b,c\nAna,1,?,3\nBen,2,4,1",
            {"known_from": 3},
            "“\\?” under “b”, which is not a rating",
        ),
        ("24\n27", {}, "how many items they are out of"),
        ("24\n37", {"out_of": 30}, "“37”, which is more than the 30 items"),
        ("Name,Score\nAna,80%\nBen,75%", {"out_of": 30}, "not a percentage"),
        ("Name,Score\nAna,-2\nBen,7", {"out_of": 30}, "whole number"),
        ("-2/30", {}, "whole number"),
        ("3/0", {}, "number of items"),
        ("Name,Class\nAna,7A\nBen,7B", {}, "no column of answers"),
        ("id,item,resp\nAna,a,1\nAna,b,1\nAna,a,0", {}, "row 4, is a second answer"),
    ],
)
def test_what_cannot_be_marked_is_named(analysed, text, marking, cause):
    with pytest.raises(InputError, match=cause):
        _ = analysed(text, marking=Marking(**marking)).scores
