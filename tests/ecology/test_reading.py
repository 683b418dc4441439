"""The shapes in which a class's answers arrive."""

import io

import pandas as pd
import pytest

from lexdash import InputError, ecology
from lexdash.files import Reading, Source, gather

PRE = [
    "It comes from the soil",
    "From the soil and rain",
    "The sun makes it grow",
    "Soil, I think it is",
]
POST = [
    "Carbon from the air",
    "It is carbon dioxide gas",
    "The air gives it carbon",
    "From carbon in the air",
]
WHO = ["ann@x.test", "bo@x.test", "cy@x.test", "di@x.test"]
ASKED = "Where does the mass come from?"


def csv(columns, name="form.csv"):
    return Source(name, pd.DataFrame(columns).to_csv(index=False).encode())


def analysed(*sources, **options):
    return ecology.analyse(ecology.read_responses(sources, **options))


def assert_paired(result, occasions):
    texts = result.responses.texts
    assert result.is_change
    assert result.design.names == occasions
    assert sorted((texts[a], texts[b]) for a, b in result.steps) == sorted(
        zip(PRE, POST, strict=True)
    )


@pytest.mark.parametrize(
    ("before", "after", "occasions"),
    [
        ("Pre", "Post", ["Pre", "Post"]),
        ("q1_pretest", "q1_posttest", ["Pre", "Post"]),
        ("PreAnswer", "PostAnswer", ["Pre", "Post"]),
        (f"Before the lesson: {ASKED}", f"After the lesson: {ASKED}", ["Before", "After"]),
        (f"{ASKED} (before)", f"{ASKED} (after)", ["Before", "After"]),
        ("Week 2 answer", "Week 10 answer", ["Week 2", "Week 10"]),
    ],
)
def test_pre_and_post_columns_are_stacked_and_paired(before, after, occasions):
    comments = ["I really liked this lesson a lot", "", "", "It was much too fast for me"]
    form = {"Email Address": WHO, after: POST, "Any comments?": comments, before: PRE}
    assert_paired(analysed(csv(form)), occasions)


@pytest.mark.parametrize("names", [{}, {"Name": ["Ann", "", "", "Di"]}])
def test_a_row_pairs_its_answers_when_names_are_missing(names):
    assert_paired(analysed(csv(names | {"Pre": PRE, "Post": POST})), ["Pre", "Post"])


def test_qualtrics_keeps_its_questions_in_a_second_header_row():
    def column(title, cells):
        return [title, '{"ImportId":"x"}', *cells]

    export = {
        "StartDate": column("Start Date", ["2026-09-01 10:00:00"] * 4),
        "Finished": column("Finished", [1, 1, 0, 1]),
        "ResponseId": column("Response ID", ["R_a", "R_b", "R_c", "R_d"]),
        "Q1": column("What is your student number?", [11, 12, 13, 14]),
        "Q2": column(f"PRE - {ASKED}", PRE),
        "Q3": column(f"POST - {ASKED}", POST),
    }
    result = analysed(csv(export))
    assert_paired(result, ["Pre", "Post"])
    assert (result.roles.person, result.responses.prompt, result.roles.ideas) == ("Q1", ASKED, [])


def test_a_teachers_preview_of_a_qualtrics_survey_is_left_out_and_counted():
    channels = ["preview"] + ["anonymous"] * 4
    result = analysed(
        csv({"DistributionChannel": channels, "Pre": ["a b", *PRE], "Post": ["c d", *POST]})
    )
    assert_paired(result, ["Pre", "Post"])
    assert "previews or tests of the survey: 2" in result.responses.notes[0]


def test_rows_with_a_timing_column():
    rows = {"Your name": WHO * 2, "Is this the pre or the post survey?": ["post"] * 4 + ["Pre"] * 4}
    assert_paired(analysed(csv(rows | {ASKED: POST + PRE})), ["Pre", "post"])


def test_two_exports_pair_by_person_and_not_by_position():
    pre = csv({"Username": WHO, ASKED: PRE}, "Pre-survey (Responses).csv")
    post = csv(
        {"Username": [w.upper() for w in WHO[::-1]], ASKED: POST[::-1]},
        "Post-survey (Responses).csv",
    )
    assert_paired(analysed(post, pre), ["Pre", "Post"])


def test_an_export_for_each_class_keeps_the_classes_students_apart():
    forms = [
        csv({"Pre": PRE[at], "Post": POST[at]}, f"{name}.csv")
        for name, at in {"a": slice(2), "b": slice(2, 4)}.items()
    ]
    result = analysed(*forms)
    assert_paired(result, ["Pre", "Post"])
    assert result.design.people == 4


def test_a_file_for_each_class_is_a_group_and_not_a_person():
    result = analysed(csv({"Answer": PRE}, "7a.csv"), csv({"Answer": POST}, "7b.csv"))
    assert (result.design.names, result.design.people) == (["7a", "7b"], 8)


def test_text_that_is_not_analysed_is_named():
    responses = ecology.read_responses([csv({"Why?": POST, "Comments": PRE})])
    assert "Not analysed: the text in “" in responses.notes[0]


def test_two_sheets_of_one_workbook():
    content = io.BytesIO()
    with pd.ExcelWriter(content) as book:
        for sheet, texts in {"Post": POST, "Notes": ["x"] * 4, "Pre": PRE}.items():
            pd.DataFrame({"Student": WHO, "Answer": texts}).to_excel(
                book, sheet_name=sheet, index=False
            )
    assert_paired(analysed(Source("class.xlsx", content.getvalue())), ["Pre", "Post"])


@pytest.mark.parametrize(
    "days",
    [
        ("2026/09/03 9:1{}:00 AM EST", "2026/10/01 1:1{}:00 PM EST"),
        ("11/09/2026 9:1{}:00", "02/10/2026 13:1{}:00"),
        ("9/3/2026 9:1{}:00", "9/3/2026 10:2{}:00"),
    ],
)
def test_one_form_filled_in_twice_is_split_by_its_timestamps(days):
    stamps = [day.format(minute) for day in days for minute in range(4)]
    result = analysed(csv({"Timestamp": stamps, "Email Address": WHO * 2, ASKED: PRE + POST}))
    assert_paired(result, ["Earlier", "Later"])


def test_several_questions_asked_twice_get_a_map_each():
    other = "Why are leaves green in summer?"
    form = {
        f"{when}: {q}": texts
        for when, texts in (("Pre", PRE), ("Post", POST))
        for q in (ASKED, other)
    }
    result = analysed(csv(form))
    assert (result.question, result.questions) == (ASKED, [ASKED, other])
    assert_paired(result, ["Pre", "Post"])


def test_after_inside_a_question_does_not_make_it_a_post_test():
    form = {
        "What did you believe before this about trees and soil?": PRE,
        "What happens to wood after it is burnt in a stove?": POST,
    }
    assert len(ecology.read_responses([csv(form)]).texts) == 4


def test_pasted_lines_and_lists():
    plain = ecology.read_responses([Source.from_text("\n\n".join(PRE))])
    numbered = "\n".join(f"{number}. {text}" for number, text in enumerate(PRE, 1))
    assert plain.texts == ecology.read_responses([Source.from_text(numbered)]).texts == PRE


@pytest.mark.parametrize("heading", ["Answers", ASKED])
def test_a_heading_pasted_with_the_answers_is_named_and_is_no_answer(heading):
    responses = ecology.read_responses([Source.from_text("\n".join([heading, *PRE]))])
    assert responses.texts == PRE
    assert heading in responses.notes[0]


def test_a_folder_has_an_answer_a_file_unless_told_otherwise():
    files = [
        Source(f"{when}/{n}.txt", f"{text}\nThat is all".encode())
        for when, texts in (("pre", PRE), ("post", POST))
        for n, text in enumerate(texts)
    ]
    assert analysed(*files).design.sizes.tolist() == [4, 4]
    assert analysed(*files, layout="lines").design.sizes.tolist() == [8, 8]


def test_a_column_of_school_subjects_is_not_taken_for_people():
    result = analysed(csv({"Subject": ["Biology", "Physics"] * 8, "Answer": (PRE + POST) * 2}))
    assert (result.roles.person, result.group) == (None, "Subject")


def test_a_ready_matrix_is_used_as_it_is(data, gradient):
    result = analysed(*gather([data / "responses/gradient_matrix.csv"]))
    pd.testing.assert_frame_equal(
        result.matrix.to_frame(),
        gradient,
        check_dtype=False,
        check_index_type=False,
        check_column_type=False,
    )


def test_a_matrix_may_have_words_that_look_like_column_names():
    words = {"no": [1, 0, 0, 2], "name": [0, 1, 0, 0], "the": [1, 1, 0, 0], "person": [0, "", 1, 1]}
    result = analysed(csv({"id": [7, 8, 9, 10], "group": list("aabb")} | words))
    assert (list(result.matrix.words), result.responses.ids, result.group) == (
        list(words),
        ["7", "8", "9", "10"],
        "group",
    )


def test_a_fault_in_a_matrix_is_named(gradient):
    table = gradient.astype(object)
    table.iloc[2, 4] = "x"
    with pytest.raises(InputError, match="row 4, column “w5”"):
        analysed(Source("m.csv", table.to_csv().encode()))


def test_chosen_columns_that_are_not_occasions_become_groups():
    result = analysed(
        csv({"Mine": PRE, "Partner": POST}), reading=Reading(text_columns=("Mine", "Partner"))
    )
    assert (result.design.names, result.design.people, result.is_change) == (
        ["Mine", "Partner"],
        4,
        False,
    )
