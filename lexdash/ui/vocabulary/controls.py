"""What the items stand for, whether learners could guess, and which part of the result to show."""

from dataclasses import replace

import streamlit as st

from lexdash.files import read_table
from lexdash.files.sources import TABLE_SUFFIXES
from lexdash.reports.vocabulary import Question, View
from lexdash.reports.vocabulary.study_tabs import everyone, shown_learner
from lexdash.ui import inputs
from lexdash.ui.inputs import Input
from lexdash.ui.state import kept
from lexdash.ui.uploads import upload
from lexdash.ui.vocabulary import design, questions
from lexdash.vocabulary import Grouping, Result, Settings, analyse
from lexdash.vocabulary.bands import BY_NAMES, ONE_BAND
from lexdash.vocabulary.checks import LARGEST_BAND
from lexdash.vocabulary.forms import Form
from lexdash.vocabulary.study import band_position

_NO_GUESSING, _YES_NO = 0, -1
_GUESSING = {
    _NO_GUESSING: "No, or do not correct",
    **{options: f"Yes, among {options} options" for options in (2, 3, 4, 5, 6)},
    _YES_NO: "Yes/no with pseudowords",
}
_IN_RUNS = "runs"
_BANDS = {
    ONE_BAND: "All items are one band",
    BY_NAMES: "The start of each item's name",
    _IN_RUNS: "Every so many items",
}


def bands(given: Input, result: Result) -> tuple[Input, Result]:
    """The result with its items sorted into bands as the sidebar says."""
    if len(result.sheets[0].items) < 2:
        return given, result
    with st.sidebar.expander("Several bands"):
        top = st.container()
        sources = upload(
            given.key("item_sheet"),
            "A sheet about the items",
            TABLE_SUFFIXES,
            several=False,
            help="A row for each item, with its name and its band or type (word or pseudoword).",
        )
    given = given.for_visitor() if sources else given
    about = given.memo(read_table, sources[0]) if sources else None
    how: str | int | None = top.selectbox(
        "Bands come from",
        [*_BANDS, *(about.frame.columns[1:] if about else ())],
        None,
        placeholder="Whatever the file shows",
        format_func=lambda way: _BANDS.get(way, f"Item sheet: {way}"),
        help="Names such as 2K_arena, and a row or column called *band*, are found unasked.",
        **kept(given.key("bands")),
    )
    if how == _IN_RUNS:
        how = top.number_input("Items in each band", 1, value=None, **kept(given.key("run")))
    settings = replace(result.settings, grouping=Grouping(how))
    return given, analyse(result.sheets, settings, about, given.memo)


def describe(given: Input, result: Result, question: Question) -> tuple[Settings, View]:
    """The row of choices above the answer."""
    settings, forms, view = result.settings, result.forms, View(question)
    form = forms[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if question == "scores" and len(forms) > 1:
            names = [form.name for form in forms]
            view = replace(
                view, test=st.selectbox("Test", names, width=200, **kept(given.key("test")))
            )
            form = forms[names.index(view.test or form.name)]
        settings = replace(settings, band=_band(given, form))
        if question == "scores":
            return _guessing(given, form, settings), view
        if st.session_state.get(given.key("pseudowords")):
            settings = _pseudowords(given, form, settings)
        if len(form.bands) > 1:
            view = replace(
                view, band=st.selectbox("Band", form.bands, width=160, **kept(given.key("in_band")))
            )
    band = settings.band
    size = band[band_position(form, view.band) % len(band)] if isinstance(band, tuple) else band
    learner = st.session_state.get(given.key("shown_learner"))
    is_known = any(learner in form.learners for form in forms)
    return design.study(settings, size), replace(view, learner=learner if is_known else None)


def learner(given: Input, result: Result, view: View) -> None:
    studies = result.studies(view.band)
    st.selectbox(
        "Learner",
        everyone(studies),
        None,
        placeholder=shown_learner(studies, None),
        width=260,
        **kept(given.key("shown_learner")),
    )


def _band(given: Input, form: Form) -> int | tuple[int, ...] | None:
    several = len(form.bands) > 1
    label = "Words in each band" if several else "How many words do the items stand for?"
    if not given.example:  # as state and not as the default, so that it can be emptied
        st.session_state.setdefault(given.key("band"), st.session_state.get(questions.CHECKED_BAND))
    band: int | None = st.number_input(
        label,
        1,
        LARGEST_BAND,
        given.preset("band"),
        step=100,
        placeholder="Often 1000",
        help="The size of the list that the items were drawn from. If every word of the list was "
        "tested, that is the number of items.",
        width=300,
        **kept(given.key("band")),
    )
    if not several:
        return band
    sizes = st.sidebar.text_input(
        "Band sizes, if they differ",
        placeholder="1000, 1000, 570",
        help="The words in each band, in order.",
        **kept(given.key("band_sizes")),
    )
    return design.whole_numbers(sizes, "band sizes") or band


def _guessing(given: Input, form: Form, settings: Settings) -> Settings:
    ways = [way for way in _GUESSING if way != _YES_NO or form.marked.has_items]
    usual = _YES_NO if form.pseudowords else given.preset("options")
    name = "" if given.mode == inputs.PASTE else form.name
    way = st.selectbox(
        "Could learners guess?",
        ways,
        None if usual is None else ways.index(usual),
        format_func=_GUESSING.__getitem__,
        placeholder="Choose",
        help="A learner who guesses gets credit for some words that they do not know.",
        width=250,
        disabled=bool(form.pseudowords),
        **kept(given.key(f"guessing.{name}.{usual}")),
    )
    if way != _YES_NO:
        st.session_state.pop(given.key("pseudowords"), None)
        return replace(settings, options=way or None)
    return settings if form.pseudowords else _pseudowords(given, form, settings)


def _pseudowords(given: Input, form: Form, settings: Settings) -> Settings:
    chosen = st.multiselect(
        "Which items are pseudowords?",
        form.marked.columns,
        help="Their cells should say whether the learner claimed to know them.",
        **kept(given.key("pseudowords")),
    )
    return replace(settings, grouping=replace(settings.grouping, pseudowords=tuple(chosen)))
