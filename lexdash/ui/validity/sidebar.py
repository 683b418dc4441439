"""The settings of the Validity page. Those that depend on the input join once it is read."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash.reports.validity import View
from lexdash.ui.state import kept
from lexdash.validity import Settings, names
from lexdash.validity.analysis import usual_indicators
from lexdash.validity.cohort import Cohort
from lexdash.validity.drift import LONGEST_RANGE
from lexdash.validity.models import FEWEST_INDICATORS, MOST_INDICATORS, usual_pair


class Panel(NamedTuple):
    settings: Settings
    view: View
    head: DeltaGenerator
    foot: DeltaGenerator
    last: DeltaGenerator
    """Places above and below the settings that every input has."""


def draw() -> Panel:
    with st.sidebar:
        st.subheader("Settings", anchor=False)
        head = st.container()
        logs = st.toggle(
            "Logarithms of MTLD and D",
            help="A few very high scores can strain the models. The paper took no logarithms.",
            **kept("validity.logs"),
        )
        drop_outliers = st.toggle(
            "Leave out outliers",
            help="From the models only. They are listed under Descriptives.",
            **kept("validity.drop_outliers"),
        )
        published = st.toggle(
            "Show the paper's figures",
            value=True,
            help="Those of Fergadiotis et al. (2013), from 101 people with aphasia.",
            **kept("validity.published"),
        )
        foot, last = st.container(), st.container()
    return Panel(
        Settings(logs=logs, drop_outliers=drop_outliers), View(published), head, foot, last
    )


def fit_to_cohort(panel: Panel, everyone: Cohort, settings: Settings) -> Settings:
    scores = everyone.scores
    with panel.head:
        options = tuple(key for key in scores.columns if key not in names.COUNTS)
        indicators = st.multiselect(
            "Measures to compare",
            options,
            usual_indicators(scores),
            format_func=names.label,
            max_selections=MOST_INDICATORS,
            help="The models' indicators. The paper's are MTLD, MATTR, D and TTR.",
            **kept(f"validity.indicators.{hash(options)}"),
        )
        settings = replace(settings, indicators=tuple(indicators), pair=_pair(tuple(indicators)))
    with panel.foot:
        if everyone.words is not None:
            return replace(settings, longest=_longest())
        if "hdd" in scores and "d" in indicators and scores["d"].isna().any():
            help = (
                "As the paper did, by the exponential curve. Otherwise the models lose those rows."
            )
            fill_d = st.toggle("Fill in D from HD-D", help=help, **kept("validity.fill_d"))
            return replace(settings, fill_d=fill_d)
    return settings


def _pair(indicators: tuple[str, ...]) -> tuple[str, ...]:
    if len(indicators) <= FEWEST_INDICATORS:
        return ()
    pairs = list(combinations(indicators, 2))
    return st.selectbox(
        "Linked in Model B",
        pairs,
        pairs.index(usual_pair(indicators)),
        format_func=lambda pair: " and ".join(map(names.label, pair)),
        help="The two measures that may share something besides diversity: their residuals may "
        "correlate.",
        **kept(f"validity.pair.{hash(indicators)}"),
    )


def _longest() -> int | None:
    return st.number_input(
        "Cut down from",
        *LONGEST_RANGE,
        value=None,
        step=10,
        placeholder="The median",
        help="In words. Length drift uses the transcripts that are at least this long.",
        **kept("validity.longest"),
    )
