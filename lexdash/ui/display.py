"""A Report on the page. Its text goes through escaped HTML, never through Markdown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash import progress
from lexdash.errors import InputError
from lexdash.reports import Block, Chart, Code, Marked, Report, Table, Text, export, figures, html
from lexdash.reports.model import MISSING, Section
from lexdash.ui.inputs import Input

Widgets = Mapping[str, Callable[[], None]]

_MOST_STATIC_ROWS = 14
_DOWNLOADS = {
    ".html": ("Report (HTML)", ":material/description:"),
    ".xlsx": ("Tables (xlsx)", ":material/table:"),
    ".csv": ("Results (CSV)", ":material/csv:"),
    ".txt": ("Methods (text)", ":material/format_quote:"),
}


@contextmanager
def working() -> Iterator[None]:
    """Shows the progress of long work, and a user's error as a message in place of the answer."""
    bar = st.empty()

    def show_progress(label: str, done: float) -> None:
        bar.progress(done, label)

    try:
        with progress.listening(show_progress):
            yield
    except InputError as error:
        st.html(html.fragment("alert", str(error).split("\n"), "error"))
    bar.empty()


def show(
    report: Report,
    given: Input | str,
    in_tabs: Widgets | None = None,
    answer_in: DeltaGenerator | None = None,
    atop_tabs: Widgets | None = None,
) -> None:
    """The answer, its tabs and its downloads.

    `in_tabs` and `atop_tabs` add widgets at the foot and the head of named tabs.
    A page with no input step gives its name in place of an Input. `answer_in` is an earlier place
    for the finding, so that a plot's controls can stand between the two.
    """
    page = given if isinstance(given, str) else given.page
    read_line = st.empty() if isinstance(given, str) else given.read_line
    read_line.html(html.fragment("caption", report.read))
    with answer_in or st.container():
        if report.problems:
            st.html(html.fragment("alert", report.problems[:20], "warning"))
        st.html(html.fragment("answer", report))
    with st.container():
        show_blocks(report.overview, page)
        if report.notes:
            st.html(html.fragment("notes", report.notes))

    _show_tabs(report, page, atop_tabs or {}, in_tabs or {})
    st.divider()
    with st.container(horizontal=True):
        for suffix, (label, icon) in _DOWNLOADS.items():
            name = f"lexdash-{page}{suffix}"
            st.download_button(
                label, partial(export, report, suffix), name, icon=icon, on_click="ignore"
            )
        for label, name, make in report.attachments.values():
            icon = ":material/download:"
            st.download_button(label, make, f"lexdash-{page}-{name}", icon=icon, on_click="ignore")


def show_blocks(blocks: Sequence[Block], key: str) -> None:
    for position, block in enumerate(blocks):
        with st.container(gap="xsmall"):
            if isinstance(block, Chart):
                st.html(html.fragment("chart_heading", block.title))
            elif block.title:
                st.html(html.fragment("heading", block.title))
            match block:
                case Chart():
                    _show_chart(block, f"{key}.{position}")
                case Table():
                    _show_table(block)
                case Marked():
                    st.html(html.fragment("marked", block))
                case Code():
                    st.code(block.text, language=None, wrap_lines=True)
                case Text():
                    st.html(html.fragment("paragraph", block.text))
            if isinstance(block, Chart | Table | Marked) and block.caption:
                st.html(html.fragment("caption", block.caption))


def chosen_points(select: str) -> list[Any]:
    """The `customdata` of the points chosen in the Chart with this `select`."""
    points = st.session_state.get(select, {}).get("selection", {}).get("points", [])
    return [point["customdata"] for point in points if "customdata" in point]


def chosen_row(select: str) -> Any:
    """The first cell of the row last chosen in the Table with this `select`, or None."""
    return st.session_state.get(_row_key(select))


def choose_row(select: str, first_cell: Any) -> None:
    st.session_state[_row_key(select)] = first_cell


def _show_tabs(report: Report, page: str, heads: Widgets, feet: Widgets) -> None:
    """A change of tab redraws only the tabs. A widget inside one redraws the whole page."""
    sections = [*report.sections, Section("Methods", lambda: [Text(report.methods)])]
    titles, last_open = [section.title for section in sections], None

    @st.fragment
    def draw() -> None:
        nonlocal last_open
        tabs = st.tabs(titles, key=f"{page}.tab.{titles}", on_change="rerun")
        tab, section = next(pair for pair in zip(tabs, sections, strict=True) if pair[0].open)
        is_same_tab, last_open = section is last_open, section
        with tab, working():
            heads.get(section.title, lambda: None)()
            if not is_same_tab:
                show_blocks(section.blocks, f"{page}.{section.title}")
            feet.get(section.title, lambda: None)()
            if section is sections[-1]:
                st.html(html.fragment("notes", report.references))
        if is_same_tab:
            st.rerun()

    draw()


def _row_key(select: str) -> str:
    return f"{select}.row"


def _show_chart(chart: Chart, key: str) -> None:
    st.plotly_chart(
        chart.draw(),
        key=chart.select or key,
        on_select="rerun" if chart.select else "ignore",
        config=figures.config(),
        alt=chart.title,
    )


def _show_table(table: Table) -> None:
    most_static = _MOST_STATIC_ROWS if table.sortable else html.MOST_ROWS
    if len(table.frame) <= most_static and not table.select:
        st.html(html.fragment("table", table))
        return
    config: dict[str, Any] = {}
    for name in table.frame.columns:
        column = table.column(name)
        digits = 3 if column.is_p else column.digits
        if digits is not None and table.frame[name].dtype.kind in "iuf":
            config[name] = st.column_config.NumberColumn(
                column.label, help=column.help or None, format=f"%,.{digits}f"
            )
        else:
            config[name] = st.column_config.Column(column.label, help=column.help or None)

    def remember_row() -> None:
        selection = st.session_state[table.select]["selection"]
        rows = selection["rows"] or [row for row, _ in selection["cells"]]
        choose_row(table.select, table.frame.iloc[rows[0], 0] if rows else None)

    choosing: dict[str, Any] = (
        {"key": table.select, "on_select": remember_row} if table.select else {}
    )
    st.dataframe(
        table.frame,
        hide_index=True,
        column_config=config,
        placeholder=MISSING,
        alt=table.title,
        selection_mode=["single-row", "single-cell"],
        **choosing,
    )
