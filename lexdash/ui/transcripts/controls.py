"""The choices on the Transcripts page that depend on what was read."""

from dataclasses import replace

import streamlit as st

from lexdash import diversity
from lexdash.diversity import Result, Settings, cohort
from lexdash.diversity.course import Course
from lexdash.files import Corpus, Source
from lexdash.reports.transcripts import View, question_for
from lexdash.reports.transcripts.choice import Question, group_for, samples_shown
from lexdash.reports.transcripts.cohort import SAMPLE_CHOICE
from lexdash.reports.transcripts.counted import unknown_words
from lexdash.ui import display
from lexdash.ui.inputs import Input
from lexdash.ui.paste import paste_boxes
from lexdash.ui.state import kept
from lexdash.ui.transcripts.sidebar import EDITS

_QUESTIONS: dict[Question, str] = {"change": "One speaker over time", "cohort": "Several speakers"}
_VIEWED = "transcripts.viewed"
_MOST_WORDS_OFFERED = 3_000
_PLACEHOLDER = (
    "Clinician: Tell me what is happening in this picture.\n"
    "Patient: The, um, the boy is reaching for the c- cookies.\n\n"
    "Plain prose, lines with speaker labels, CHAT, SALT and cells from a spreadsheet all work."
)


def paste() -> list[Source]:
    add_help = "To see whether the speaker's vocabulary has changed."
    return paste_boxes("transcripts", "Transcript", _PLACEHOLDER, add_help=add_help, dated=True)


def ask_speaker(given: Input, corpus: Corpus, settings: Settings) -> Settings:
    """Ask whose words to count where the labels do not say; otherwise offer it as an override."""
    labels, is_unclear = diversity.speakers(corpus, given.memo)
    place = st.container() if is_unclear else given.options
    if len(labels) < 2 and not is_unclear:
        return settings
    chosen = place.multiselect(
        "Whose words should be counted?",
        labels,
        placeholder="Choose the speaker" if is_unclear else "The participant's",
        help="With several transcripts, choose the label that the speaker has in each.",
        **kept(given.key("speakers")),
    )
    if is_unclear and not chosen and len(corpus.texts) == 1:
        place.caption("The labels do not say who the participant is.")
        st.stop()
    return replace(settings, speakers=tuple(chosen))


def view(given: Input, result: Result) -> View:
    """The row of choices above the answer. It is empty for a single sample."""
    if st.session_state.get(_VIEWED) != given.key("samples"):
        st.session_state[_VIEWED] = given.key("samples")
        display.choose_row(SAMPLE_CHOICE, None)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    chosen = View(metadata=True)
    with row:
        if question_for(result, chosen) != "one":
            chosen = replace(chosen, question=_question(given, result))
        if chosen.question == "cohort":
            group = group_for(
                result, replace(chosen, group=st.session_state.get(given.key("group")))
            )
            if (opened := display.chosen_row(SAMPLE_CHOICE)) in result.scores.index:
                return _opened_sample(result, replace(chosen, sample=opened, group=group))
            chosen = replace(chosen, group=_group(given, result, group))
        chosen = replace(chosen, task=_task(given, result, chosen))
        if chosen.question == "change" and not Course.of(samples_shown(result, chosen)).is_by_date:
            help = "These samples have no dates to go by, so they stand in the order given."
            reverse = st.toggle("Swap earlier and later", help=help, **kept(given.key("reverse")))
            chosen = replace(chosen, reverse=reverse)
        return chosen


def person(given: Input, corpus: Corpus, settings: Settings) -> Settings:
    if corpus.metadata.columns.empty and len(corpus.texts) < 3:
        return settings
    column = given.options.selectbox(
        "Column that identifies people",
        ["", *corpus.metadata.columns],
        None,
        format_func=lambda name: name or "None: each text is another person's",
        placeholder="Automatic",
        help="A person's several samples count as one in group comparisons. With no such column, "
        "names such as *P01_pre* and *P01_post* are taken for one person's.",
        **kept(given.key("person")),
    )
    return replace(settings, person=column)


def edit_words(result: Result, view: View) -> None:
    """Leave out or replace a word."""
    edits: dict[str, str] = st.session_state[EDITS]
    samples = samples_shown(result, view).samples.items
    language = result.settings.rules.language
    words = [word for sample in samples for word in unknown_words(sample, language)]
    words += sorted({word for sample in samples for word in sample.words})

    def apply(replacing: bool) -> None:
        if word := st.session_state["transcripts.edit.word"]:
            edits[word] = st.session_state["transcripts.edit.new"].strip() if replacing else ""

    with st.form("transcripts.edit", clear_on_submit=True, border=False, enter_to_submit=False):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        row.selectbox(
            "Change a word",
            list(dict.fromkeys(words))[:_MOST_WORDS_OFFERED],
            None,
            accept_new_options=True,
            placeholder="Choose or type a word",
            key="transcripts.edit.word",
        )
        row.form_submit_button("Leave out", on_click=apply, args=(False,))
        row.text_input("Or count it as", key="transcripts.edit.new")
        row.form_submit_button("Replace", on_click=apply, args=(True,))


def _question(given: Input, result: Result) -> Question:
    default = question_for(result, View())
    return st.segmented_control(
        "These samples are from",
        list(_QUESTIONS),
        default=default,
        required=True,
        format_func=_QUESTIONS.__getitem__,
        **kept(given.key(f"question.{default}")),
    )


def _group(given: Input, result: Result, current: str | None) -> str:
    if not result.group_columns:
        return ""
    options = ["", *result.group_columns]
    return st.selectbox(
        "Compare groups by",
        options,
        options.index(current or ""),
        format_func=lambda name: name or "No groups",
        width=220,
        **kept(given.key("group")),
    )


def _task(given: Input, result: Result, view: View) -> str | None:
    samples = result.tasks.value_counts(sort=False)
    fewest = 2 if view.question == "change" else 1
    tasks = [str(task) for task, count in samples.items() if task and count >= fewest]
    if len(tasks) < 2:
        return None
    if view.question == "cohort":
        options, current = ["", *tasks], ""
    else:
        options, current = tasks, samples_shown(result, view).tasks.iloc[0]
    return st.selectbox(
        "Task",
        options,
        options.index(current) if current in options else None,
        format_func=lambda name: name or "All tasks",
        width=220,
        **kept(given.key(f"task.{view.question}")),
    )


def _opened_sample(result: Result, view: View) -> View:
    st.button(
        "All samples",
        icon=":material/arrow_back:",
        on_click=display.choose_row,
        args=(SAMPLE_CHOICE, None),
    )
    if not view.group or result.reference:
        return view
    groups = sorted(cohort.groups(result, view.group).dropna().unique())
    label = "Place this speaker in the group"
    return replace(view, reference_group=st.selectbox(label, groups, None, width=260))
