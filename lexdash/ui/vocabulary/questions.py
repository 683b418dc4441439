"""The three questions of the Vocabulary page, and the way from one to the next."""

import streamlit as st

from lexdash.examples import examples
from lexdash.files import Source
from lexdash.reports.vocabulary import Question
from lexdash.ui import inputs
from lexdash.ui.state import kept

PAGE = "vocabulary"
CHECKED_BAND = f"{PAGE}.checked_band"
_KEY = f"{PAGE}.question"
_QUESTIONS: dict[Question, str] = {
    "plan": "How long should my test be?",
    "scores": "What do these scores say?",
    "study": "What would a shorter test have given?",
}


def choose() -> Question:
    """A link to an example opens the question that the example was made for."""
    if linked := examples(PAGE).get(st.query_params.get("example", "")):
        st.session_state[_KEY] = linked.options["question"]
    st.radio(
        "Question",
        list(_QUESTIONS),
        format_func=_QUESTIONS.__getitem__,
        captions=["Needs no data", "From scores or answers", "From answers to each item"],
        horizontal=True,
        label_visibility="collapsed",
        **kept(_KEY),
    )
    question: Question = st.session_state[_KEY]
    return question


def offer_check() -> None:
    def go_on() -> None:
        st.session_state[_KEY] = "study"
        st.session_state[CHECKED_BAND] = st.session_state[f"{PAGE}.planned_band"]
        st.session_state[f"{PAGE}.mode"] = inputs.UPLOAD

    st.button(
        "Check on a quiz",
        icon=":material/arrow_forward:",
        on_click=go_on,
        help="See how these lengths would do with your own learners, from a quiz that they sat.",
    )


def paste_box(question: Question) -> list[Source]:
    if question == "study":
        label = "Answers, copied from a spreadsheet"
        hint = (
            "A row for each learner and a column for each item, with 1 for right and 0 for wrong."
        )
    else:
        label = "Scores"
        hint = (
            "24/30\n\nOne score, a column of totals with or without names (Ana 24), or a table of "
            "answers copied from a spreadsheet."
        )
    return inputs.paste_box(f"{PAGE}.text", label, hint)
