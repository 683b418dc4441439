"""The settings of the Russian page."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from lexdash import russian
from lexdash.files.sources import TABLE_SUFFIXES
from lexdash.russian import Aside, Model, Plan, Settings
from lexdash.russian.model import LONGEST_PASSAGE, SHORTEST_PASSAGE
from lexdash.ui import cache
from lexdash.ui.state import kept
from lexdash.ui.uploads import upload

_CHOICE, _TRAINED = "russian.profiler", "russian.trained"
_MODEL, _RATINGS = "russian.model", "russian.ratings"
_PAPER, _HERE, _FILE = "The paper's", "The one trained here", "A saved one"
_CANDIDATES: dict[Literal["paper", "all"], str] = {"paper": "The paper's", "all": "All measures"}


def draw() -> tuple[Settings, Plan]:
    """The settings, but for the visitor's own files, which `with_own_files` reads."""
    with st.sidebar:
        st.subheader("Settings", anchor=False)
        _profiler()
        restore = st.multiselect(
            "Count as running text",
            list(Aside),
            format_func=lambda kind: f"{kind.capitalize()}s",
            placeholder="Sentences only",
            help="Headings, page numbers and the like are left out, as in the paper.",
            **kept("russian.restore"),
        )
        length = st.number_input(
            "Words in a passage",
            SHORTEST_PASSAGE,
            LONGEST_PASSAGE,
            None,
            step=25,
            placeholder="Automatic",
            help="Long texts are cut at sentence ends. The paper's passages had about 875 words.",
            **kept("russian.passage_words"),
        )
        with st.expander("Abstractness"):
            st.caption("The bundled ratings are model-labelled: no person has checked them.")
            upload(
                _RATINGS,
                "Your own list",
                TABLE_SUFFIXES,
                several=False,
                help="A column of nouns, and one of ratings from 1 (concrete) to 5 (abstract).",
            )
        with st.expander("Training"):
            plan = _plan()
    return Settings(restore=frozenset(restore), passage_words=length), plan


def has_own_files() -> bool:
    return st.session_state[_CHOICE] != _PAPER or bool(st.session_state.get(_RATINGS))


def with_own_files(settings: Settings) -> Settings:
    if sources := st.session_state.get(_RATINGS):
        ratings = cache.for_visitor(_RATINGS, sources)(russian.read_ratings, sources[0])
        settings = replace(settings, ratings=ratings)
    if st.session_state[_CHOICE] == _HERE:
        return replace(settings, model=st.session_state[_TRAINED])
    if st.session_state[_CHOICE] == _FILE and (sources := st.session_state.get(_MODEL)):
        model = cache.for_visitor(_MODEL, sources)(russian.read_model, sources[0])
        return replace(settings, model=model)
    return settings


def use(model: Model) -> None:
    st.session_state[_TRAINED], st.session_state[_CHOICE] = model, _HERE


def _profiler() -> None:
    choice = st.radio(
        "Profiler",
        [_PAPER, *[_HERE] * (_TRAINED in st.session_state), _FILE],
        help="The paper's tells grade-2 science, maths and philology apart. To make your own, give "
        "labelled texts and choose *Train a profiler*.",
        **kept(_CHOICE),
    )
    if choice == _FILE and not upload(_MODEL, "Profiler file", [".json"], several=False):
        st.caption("Until you give a file, the paper's is used.")


def _plan() -> Plan:
    features = st.radio(
        "Features to try",
        list(_CANDIDATES),
        format_func=_CANDIDATES.__getitem__,
        help="Neither set has raw counts or abstractness, which would not carry over to new texts.",
        **kept("russian.candidates"),
    )
    level = st.select_slider(
        "Keep features with p under",
        [0.001, 0.01, 0.05, 0.1],
        Plan.level,
        help="For both the screening and the stepwise selection. Lower keeps fewer features.",
        **kept("russian.level"),
    )
    return Plan(features=features, level=level)
