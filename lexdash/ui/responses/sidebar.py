"""The settings of the Responses page."""

from dataclasses import replace

import streamlit as st

from lexdash.ecology import Responses, Settings
from lexdash.ecology.dissimilarity import METRICS
from lexdash.ecology.stages import MIN_RESPONSES
from lexdash.ui.state import kept
from lexdash.words import split_words
from lexdash.words.stems import LANGUAGES, Unit, stop_words

_UNITS: dict[Unit, str] = {"stems": "Stems", "lemmas": "Lemmas", "forms": "Words as spelled"}
_CELLS = {None: "Automatic", True: "Whether a word is used", False: "How often it is used"}
_AXIS_SHUFFLES, _BALANCED_DRAWS = 199, 200


def settings() -> Settings:
    with st.sidebar:
        st.subheader("Settings", anchor=False)
        chosen = _words()
        with st.expander("Map and tests"):
            return _tests(chosen)


def holds_own_words(chosen: Settings) -> bool:
    return chosen.stop_words is not None


def for_input(chosen: Settings, responses: Responses) -> Settings:
    """A ready matrix keeps its stop words unless the list was edited, or this is asked for."""
    if responses.counts and chosen.stop_words is None:
        help = "Otherwise the matrix is mapped as it is."
        if st.sidebar.toggle(
            "Take stop words out of the matrix", help=help, **kept("responses.trim")
        ):
            return replace(chosen, stop_words=stop_words(chosen.language))
    return chosen


def _words() -> Settings:
    language = st.selectbox(
        "Language",
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        help="For stems, lemmas and stop words.",
        **kept("responses.language"),
    )
    unit = st.selectbox(
        "Count",
        list(_UNITS),
        format_func=_UNITS.__getitem__,
        help="As stems, *convert* and *converted* are one word. Lemmas also join *is* and *was*.",
        **kept("responses.unit"),
    )
    least = st.number_input(
        "Fewest answers for a word",
        1,
        100_000,
        None,
        placeholder=f"Usually {MIN_RESPONSES}",
        help="Rarer words are left off the map and out of the group tests.",
        **kept("responses.min_responses"),
    )
    usual = stop_words(language)
    typed = st.text_area(
        "Stop words",
        ", ".join(usual),
        height=150,
        help="Left off the map and out of the group tests. Add the question's own words if many "
        "students only repeat them. Diversity always counts every word.",
        **kept(f"responses.stop_words.{language}"),
    )
    own = tuple(split_words(typed))
    return Settings(
        unit=unit, language=language, min_responses=least, stop_words=None if own == usual else own
    )


def _tests(chosen: Settings) -> Settings:
    presence = st.selectbox(
        "Compare answers by",
        list(_CELLS),
        format_func=_CELLS.__getitem__,
        help="Automatic is whether a word is used, or a ready matrix's own numbers.",
        **kept("responses.presence"),
    )
    metric = st.selectbox(
        "Distance",
        list(METRICS),
        format_func=lambda key: METRICS[key][0].upper() + METRICS[key][1:],
        help="For PCoA and the group tests. Bray-Curtis is the share of words that two answers "
        "do not have in common.",
        **kept("responses.metric"),
    )
    permutations = st.selectbox(
        "Permutations",
        [999, 4_999, 9_999],
        format_func="{:,}".format,
        help="More give a finer p, and take longer.",
        **kept("responses.permutations"),
    )
    downweight = st.toggle(
        "Down-weight rare words in DCA",
        True,
        help="Keeps rare words from deciding the axes.",
        **kept("responses.downweight"),
    )
    test_axes = st.toggle(
        "Test the axes",
        help=f"In the Axes tab: each axis against {_AXIS_SHUFFLES} shuffles of the words.",
        **kept("responses.test_axes"),
    )
    balance = st.toggle(
        "Balanced resampling",
        help=f"In the Groups tab: PERMANOVA again on {_BALANCED_DRAWS} samples with equal groups.",
        **kept("responses.balance"),
    )
    return replace(
        chosen,
        presence=presence,
        metric=metric,
        permutations=permutations,
        downweight=downweight,
        axis_shuffles=_AXIS_SHUFFLES * test_axes,
        balanced_draws=_BALANCED_DRAWS * balance,
    )
