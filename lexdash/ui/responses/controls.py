"""The choices on the Responses page that depend on what was read."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash.ecology import Responses, Result, Settings, read_responses, stages
from lexdash.ecology.diversity import PER_RESPONSE
from lexdash.ecology.maps import AXES
from lexdash.ecology.reading import Layout
from lexdash.ecology.roles import default_group, find_roles
from lexdash.files import Source
from lexdash.reports import Report
from lexdash.reports.responses import View
from lexdash.reports.responses.view import METHODS
from lexdash.ui import display, inputs
from lexdash.ui.inputs import Input
from lexdash.ui.paste import paste_boxes
from lexdash.ui.state import kept

_PLACEHOLDER = "One answer a line, or cells copied from a spreadsheet with their header row."
_LAYOUTS: dict[Layout, str] = {
    "lines": "One answer a line",
    "files": "One answer a file or row",
    "matrix": "A ready word matrix",
}
_INDEX = "responses.index"


def paste() -> list[Source]:
    add_help = "To compare two sets, such as Pre and Post."
    return paste_boxes("responses", "Answers", _PLACEHOLDER, noun="set", add_help=add_help)


def read(given: Input) -> Responses:
    key = given.key("layout")
    try:
        return inputs.corpus(given, read_responses, st.session_state.get(key))
    finally:  # it stays on show when the reading fails, so that a choice can be undone
        given.options.selectbox(
            "Layout",
            list(_LAYOUTS),
            None,
            format_func=_LAYOUTS.__getitem__,
            placeholder="Automatic",
            **kept(key),
        )


def choose_columns(
    given: Input, responses: Responses, settings: Settings, row: DeltaGenerator
) -> Settings:
    """Students, occasions and questions behind the preview; the question and groups in `row`."""
    if responses.metadata.columns.empty:
        return settings
    found = given.memo(find_roles, responses, None, None, None)
    with given.options.container(horizontal=True):
        person = _column(
            given,
            responses,
            "Student column",
            found.person,
            "A student's several answers stay together in every test.",
        )
        time = _column(given, responses, "Time column", found.time, "Tells earlier from later.")
        asked = _column(
            given,
            responses,
            "Question column",
            found.question,
            "Each question gets a map of its own.",
        )
    roles = given.memo(find_roles, responses, person, asked, time)
    question, answers = given.memo(stages.select, responses, roles.question, None)
    if question:
        questions = given.memo(stages.questions, responses, roles.question)
        key = given.key(f"question.{roles.question}")
        question = row.selectbox(
            "Question", questions, questions.index(question), width=420, **kept(key)
        )
    group = _choice(
        row,
        "Compare groups by",
        [*roles.groups, *roles.others],
        given.memo(default_group, answers, roles),
        "No groups",
        given.key("group"),
        responses,
    )
    return replace(
        settings, subject=person, time=time, question_column=asked, question=question, group=group
    )


def view(given: Input, result: Result) -> View:
    """The row of choices above the map."""
    chosen = View(index=st.session_state.get(_INDEX, View.index))
    if isinstance(result.pcoa, str):
        return chosen
    roles, responses = result.roles, result.responses
    row = st.container(horizontal=True, vertical_alignment="bottom")
    method = row.segmented_control(
        "Map",
        list(METHODS),
        default="pcoa",
        required=True,
        format_func=METHODS.__getitem__,
        help="Two layouts of the same answers. Trust a pattern more if it shows in both.",
        **kept("responses.method"),
    )
    every = [*roles.groups, *roles.others, *filter(None, [roles.person])]
    compared = result.group if result.has_groups else None
    colour = _choice(
        row, "Colour by", every, compared, "One colour", given.key("colour"), responses
    )
    search = row.text_input(
        "Find a word", width=180, icon=":material/search:", **kept(given.key("search"))
    )
    with row.popover("More", icon=":material/tune:"):
        shape = _choice(
            st.container(),
            "Shape by",
            every,
            None,
            "As the colour",
            given.key("shape"),
            responses,
        )
        chosen = replace(chosen, method=method, colour=colour, shape=shape or None, search=search)
        chosen = _display(result, chosen)
    # A lasso belongs to one picture, so any other picture gets a name of its own.
    select = given.key(f"lasso.{hash((result.matrix, result.group, replace(chosen, index='')))}")
    rows = sorted({int(row) for row in display.chosen_points(select)})
    return replace(chosen, select=select, chosen=tuple(rows))


def choose_index() -> None:
    st.selectbox(
        "Index to plot",
        list(PER_RESPONSE),
        list(PER_RESPONSE).index(View.index),
        format_func=lambda key: PER_RESPONSE[key].name,
        width=220,
        **kept(_INDEX),
    )


def offer_slide(row: DeltaGenerator, report: Report) -> None:
    if slide := report.attachments.get("slide"):
        row.download_button(
            "Make a slide",
            slide.make,
            f"lexdash-responses-{slide.name}",
            icon=":material/slideshow:",
            help="For PowerPoint, Google Slides or Keynote: the finding, the map, the words that "
            "differ and a typical answer of each group, without names.",
            on_click="ignore",
        )


def _display(result: Result, chosen: View) -> View:
    in_3d = st.toggle("3-D view", **kept("responses.3d"))
    axes: list[int] = []
    with st.container(horizontal=True, wrap=False):
        for name in ("Across", "Deep", "Up") if in_3d else ("Across", "Up"):
            free = [axis for axis in range(1, AXES + 1) if axis not in axes]
            axes.append(
                st.selectbox(
                    name,
                    free,
                    format_func="Axis {}".format,
                    width=110,
                    **kept(f"responses.axis.{name}.{axes}"),
                )
            )
    return replace(
        chosen,
        axes=tuple(axes),
        words=st.slider("Words on the map", 0, 60, View.words, 5, **kept("responses.words")),
        ellipses=st.toggle("Ellipses and centres", True, **kept("responses.ellipses")),
        lines=st.toggle(
            "Each student's path",
            disabled=not len(result.steps),
            help="From the earlier answer to the later. It needs a student and a time column.",
            **kept("responses.lines"),
        ),
    )


def _column(
    given: Input, responses: Responses, label: str, found: str | None, help: str
) -> str | None:
    """An override of a column that was found: None leaves it, and "" says that there is none."""
    return st.selectbox(
        label,
        ["", *responses.metadata.columns],
        None,
        format_func=lambda name: name or "None",
        placeholder=found or "None found",
        help=help,
        **kept(given.key(label)),
    )


def _choice(
    place: DeltaGenerator,
    label: str,
    columns: Sequence[str],
    default: str | None,
    nothing: str,
    key: str,
    responses: Responses,
) -> str:
    """One of the columns or "". The choice starts again whenever its default changes."""
    if not columns:
        return ""
    options = ["", *columns]

    def title(column: str) -> str:
        asked = responses.title(column)
        return (column if asked == column else f"{column}: {asked}") or nothing

    index = options.index(default) if default in options else 0
    return place.selectbox(
        label, options, index, format_func=title, width=200, **kept(f"{key}.{default}")
    )
