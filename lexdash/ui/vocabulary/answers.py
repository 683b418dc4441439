"""Reading the answers, and asking what a file cannot say about itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from lexdash import vocabulary
from lexdash.errors import InputError
from lexdash.phrasing import counted
from lexdash.ui import inputs
from lexdash.ui.inputs import Input
from lexdash.ui.state import kept
from lexdash.vocabulary import Layout, Marking
from lexdash.vocabulary.checks import LARGEST_BAND
from lexdash.vocabulary.marking import has_only_usable_totals, stated_maxima
from lexdash.vocabulary.reading import Sheet
from lexdash.vocabulary.reading.cells import number

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, 40
_BLANKS = {False: "Wrong", True: "Not asked"}
_RATINGS, _CHOICES, _TOTALS = _NUMBERS = ("Ratings", "Choices", "Totals")


def read(given: Input) -> tuple[Sheet, ...]:
    """The sheets, with a preview and the overrides behind the line on what was read."""
    learner, not_items, also_items = (
        st.session_state.get(given.key(name)) for name in ("learner", "not_items", "also_items")
    )
    layout = Layout(learner, tuple(not_items or ()), tuple(also_items or ()))
    place = given.options.container(width=640)
    try:
        sheets = given.memo(vocabulary.read_sheets, given.sources, inputs.reading(given), layout)
    except InputError:
        with place:
            inputs.overrides(given, None)
            _columns(given, layout, None)
        raise
    with place:
        st.dataframe(sheets[0].preview(_PREVIEW_ROWS, _PREVIEW_COLUMNS))
        inputs.overrides(given, sheets[0].table)
        if sheets[0].table:
            _columns(given, layout, sheets[0])
    return sheets


def marking(given: Input, sheets: Sequence[Sheet]) -> Marking:
    """Ask for a key, a rating's cut or a number of items, where the cells call for one."""
    skip_blanks = given.options.selectbox(
        "A blank answer is",
        list(_BLANKS),
        None,
        placeholder="Automatic",
        format_func=_BLANKS.__getitem__,
        help="Wrong, unless the file shows that learners were given different items.",
        width=200,
        **kept(given.key("blanks")),
    )
    chosen = Marking(skip_blanks=skip_blanks)
    sheet = next((sheet for sheet in sheets if _is_unmarked(sheet)), None)
    if sheet is None:
        return chosen
    with st.container(horizontal=True, vertical_alignment="bottom"):
        held: str | None = _TOTALS if sheet.kind == "totals" else _CHOICES
        if sheet.kind == "numbers":
            usual = _CHOICES if sheet.program else None
            held = st.segmented_control(
                "The numbers are", _NUMBERS, default=usual, **kept(given.key("numbers"))
            )
        if held == _RATINGS:
            return _cut(given, sheet, chosen)
        if held == _TOTALS:
            return replace(chosen, out_of=_out_of(given))
        return replace(chosen, key=_key(given, sheet)) if held else chosen


def _is_unmarked(sheet: Sheet) -> bool:
    if sheet.kind == "totals":
        return bool((np.isnan(stated_maxima(sheet)) & ~sheet.cells.blank).any())
    return sheet.kind != "marks" and "key" not in sheet.facts


def _key(given: Input, sheet: Sheet) -> str:
    is_optional = has_only_usable_totals(sheet, Marking())
    return st.text_area(
        f"The key: the right answer to each of the {counted(len(sheet.items), 'item')}"
        + " (optional)" * is_optional,
        placeholder="2, 1, 4, 3, …" if sheet.kind == "numbers" else "B, A, D, C, …",
        height=68,
        help="In the items' order, and written as the file writes them. Paste a row or a column, "
        "or type commas between. `big|large` accepts either.",
        **kept(given.key("key")),
    )


def _out_of(given: Input) -> int | None:
    return st.number_input(
        "Out of how many items?", 1, LARGEST_BAND, None, width=220, **kept(given.key("out_of"))
    )


def _cut(given: Input, sheet: Sheet, chosen: Marking) -> Marking:
    levels = sorted(set(pd.Series(sheet.cells.values)[sheet.cells.used].map(number).dropna()))
    is_high = st.selectbox(
        "A word is known if rated",
        [True, False],
        format_func=lambda is_high: "at least" if is_high else "at most",
        width=200,
        **kept(given.key("direction")),
    )
    level = st.selectbox(
        "Level", levels, None, format_func="{:g}".format, width=160, **kept(given.key("level"))
    )
    return replace(chosen, known_from=level) if is_high else replace(chosen, known_up_to=level)


def _columns(given: Input, layout: Layout, sheet: Sheet | None) -> None:
    """What has been chosen stays on offer, so that it can be undone."""
    items, others = (sheet.items, sheet.other_columns) if sheet else ([], ())
    row = st.container(horizontal=True)
    for name, label, chosen, offered in [
        ("not_items", "Not items", layout.not_items, items),
        ("also_items", "Items too", layout.also_items, others),
    ]:
        options = list(dict.fromkeys([*chosen, *offered]))
        row.multiselect(label, options, placeholder="Choose columns", **kept(given.key(name)))
    titles = list(sheet.table.frame.columns) if sheet and sheet.table else []
    options = list(dict.fromkeys([*filter(None, [layout.learner]), *others, *titles]))
    row.selectbox(
        "Learners' names", options, None, placeholder="Automatic", **kept(given.key("learner"))
    )
