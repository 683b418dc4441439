"""The settings that describe a test's design. What is chosen in the plan carries to the study."""

import re
from dataclasses import replace

import streamlit as st

from lexdash.errors import InputError
from lexdash.reports.vocabulary import Question
from lexdash.reports.vocabulary.common import confidence
from lexdash.ui.state import kept
from lexdash.ui.vocabulary import questions
from lexdash.vocabulary import Mastery, Settings
from lexdash.vocabulary.analysis import USUAL_BAND, USUAL_CANDIDATES
from lexdash.vocabulary.checks import LARGEST_BAND
from lexdash.vocabulary.intervals import METHOD_NAMES
from lexdash.vocabulary.study import PAPER_LENGTHS

_LEVELS = (0.8, 0.9, 0.95, 0.99)
_MARGIN_SHARE = "vocabulary.margin_share"
_SMALLEST_PLANNED_BAND = 10
_MOST_DRAWS = 10_000


def sidebar(question: Question) -> Settings:
    with st.sidebar:
        st.subheader("Settings", anchor=False)
        level = st.select_slider(
            "Confidence",
            _LEVELS,
            Settings.level,
            format_func=confidence,
            help="How often a margin or an interval should hold the truth.",
            **kept("vocabulary.level"),
        )
        if question != "scores":
            return Settings(level=level)
        method = st.selectbox(
            "Interval",
            list(METHOD_NAMES),
            format_func=METHOD_NAMES.__getitem__,
            help="The exact interval always keeps its promise. Wald's, which the paper uses, is "
            "too narrow on short tests.",
            **kept("vocabulary.method"),
        )
    return Settings(level=level, method=method)


def plan(settings: Settings) -> Settings:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        band = st.number_input(
            "Words in the band",
            _SMALLEST_PLANNED_BAND,
            LARGEST_BAND,
            USUAL_BAND,
            step=100,
            help="The list of words that the items are drawn from.",
            width=150,
            **kept("vocabulary.planned_band"),
        )
        margin = _margin(band)
        candidates = _candidates(band, width=125)
        questions.offer_check()
    with st.sidebar:
        mastery = _mastery(candidates[0], band)
    return replace(settings, band=band, margin=margin, candidates=candidates, mastery=mastery)


def study(settings: Settings, band: int | None) -> Settings:
    with st.sidebar:
        with st.container(horizontal=True, wrap=False):
            candidates = _candidates(band or LARGEST_BAND)
        margin = _margin(band)
        with st.expander("Simulation"):
            lengths = st.text_input(
                "Lengths",
                max_chars=100,
                placeholder=", ".join(map(str, PAPER_LENGTHS)),
                help="The numbers of items to try. By default the paper's.",
                **kept("vocabulary.lengths"),
            )
            draws = st.number_input(
                "Draws",
                100,
                _MOST_DRAWS,
                Settings.draws,
                step=500,
                help="Random tests of each length.",
                **kept("vocabulary.draws"),
            )
            seed = st.number_input(
                "Seed", 0, help="The same seed draws the same tests.", **kept("vocabulary.seed")
            )
    return replace(
        settings,
        margin=margin,
        candidates=candidates,
        lengths=whole_numbers(lengths, "lengths"),
        draws=draws,
        seed=seed,
    )


def whole_numbers(text: str, what: str) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;]+", text)
    if not all(part.isdecimal() and part[0] != "0" for part in parts):
        raise InputError(f"Write the {what} as whole numbers with commas between, as in 500, 1000.")
    return tuple(map(int, parts))


def _margin(band: int | None) -> float:
    """Remembered as a share, so that it follows the band. With no band it is in 1,000 words."""
    whole = band or 100
    step = max(whole // 100, 1)
    least = max(-(-whole // 50), 1)
    most, key = max(3 * whole // 10, least + 1), f"vocabulary.margin.{band}"
    share = st.session_state.get(_MARGIN_SHARE, 0.1)
    st.session_state[key] = min(max(round(share * whole), least), most)

    def remember() -> None:
        st.session_state[_MARGIN_SHARE] = st.session_state[key] / whole

    margin = st.slider(
        "Error that you can accept",
        least,
        most,
        step=step,
        format="±%d words" if band else "±%d points",
        help="How far a learner's estimate may be from the truth.",
        key=key,
        on_change=remember,
    )
    return margin if band else margin * USUAL_BAND / whole


def _candidates(band: int, width: int | None = None) -> tuple[int, ...]:
    """Lengths beyond a small band give way to a quarter and a half of it."""
    is_small = band <= USUAL_CANDIDATES[-1]
    usual = (-(-band // 4), -(-band // 2)) if is_small else USUAL_CANDIDATES
    return tuple(
        st.number_input(
            label,
            1,
            LARGEST_BAND,
            default,
            step=5,
            help="One of the two numbers of items to compare.",
            width=width or "stretch",
            **kept(f"vocabulary.candidate.{label}.{default}"),
        )
        for label, default in zip(["Shorter test", "Longer test"], usual, strict=True)
    )


def _mastery(items: int, band: int) -> Mastery:
    usual = Mastery()
    mark = st.number_input(
        f"Pass mark, of {items:,} items",
        1,
        items,
        usual.pass_mark(items),
        help="The score that counts as mastery. The other length asks for the same share.",
        **kept(f"vocabulary.pass_mark.{items}"),
    )
    weaker, stronger = st.slider(
        "Should fail, should pass",
        0,
        band,
        (round(usual.should_fail * band), round(usual.should_pass * band)),
        max(band // 100, 1),
        help="The words known by a learner who has not mastered the band, and by one who has.",
        **kept(f"vocabulary.learners.{band}"),
    )
    return Mastery(mark / items, weaker / band, stronger / band)
