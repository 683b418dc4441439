"""The list of pages, and what every page starts with."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lexdash.examples import APP_ROOT

_ASSETS = Path(__file__).parent / "assets"


class Analysis(NamedTuple):
    key: str
    """Names its page, its folder of examples and its package of reports."""
    title: str
    icon: str
    audience: str
    question: str


ANALYSES = (
    Analysis(
        "transcripts",
        "Transcripts",
        ":material/record_voice_over:",
        "For clinicians and researchers",
        "How varied is a speaker's vocabulary, and has it changed?",
    ),
    Analysis(
        "validity",
        "Validity",
        ":material/fact_check:",
        "For researchers",
        "Which measures of lexical diversity hold up in a cohort?",
    ),
    Analysis(
        "responses",
        "Responses",
        ":material/scatter_plot:",
        "For educators",
        "How do a class's written answers differ, and do its groups differ?",
    ),
    Analysis(
        "vocabulary",
        "Vocabulary",
        ":material/quiz:",
        "For test designers",
        "How long must a vocabulary test be, and what does a score really say?",
    ),
    Analysis(
        "russian",
        "Russian",
        ":material/menu_book:",
        "For linguists",
        "How hard is a Russian text to read, and what subject is it like?",
    ),
)


def page_path(key: str) -> Path:
    return APP_ROOT / "pages" / f"{key}.py"


def navigation() -> StreamlitPage:
    # A Material icon as the favicon would be fetched from Google.
    st.set_page_config(page_icon=_ASSETS / "icon.svg", layout="wide", initial_sidebar_state=260)
    st.html(_ASSETS / "page.css")
    pages = [
        st.Page(page_path("home"), title="LexDash", default=True),
        *(st.Page(page_path(analysis.key), title=analysis.title) for analysis in ANALYSES),
        st.Page(page_path("methods"), title="Methods"),
    ]
    return st.navigation(pages, position="top")


def heading(key: str) -> None:
    """A page's title, and the question that it answers."""
    analysis = next(analysis for analysis in ANALYSES if analysis.key == key)
    st.title(analysis.title, anchor=False)
    st.markdown(analysis.question)
    from lexdash.reports import html  # here, so that Home opens without Plotly

    st.container(key="assets").html(html.assets(), unsafe_allow_javascript=True)
