"""The choices on the Russian page that depend on what was read."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash.files import Source
from lexdash.reports.russian import View
from lexdash.russian import FEATURES, Result, Settings
from lexdash.ui.inputs import Input
from lexdash.ui.paste import paste_boxes
from lexdash.ui.state import kept

PROFILE, TRAIN = "Profile", "Train a profiler"
_MOST_LINES_OFFERED = 2_000
_PLACEHOLDER = (
    "Осенью дни становятся короче. Птицы собираются в стаи и улетают на юг.\n\n"
    "Text copied from a PDF is fine, with its page numbers and hyphenation. "
    "A subject takes 400 words."
)


def paste() -> list[Source]:
    add_help = "To compare several texts."
    return paste_boxes("russian", "Russian text", _PLACEHOLDER, noun="text", add_help=add_help)


def task(given: Input, row: DeltaGenerator) -> str:
    return row.segmented_control(
        "What to do",
        [PROFILE, TRAIN],
        default=TRAIN if given.preset("train") else PROFILE,
        required=True,
        label_visibility="collapsed",
        **kept(task_key(given)),
    )


def task_key(given: Input) -> str:
    return given.key("task")


def view(given: Input, result: Result, row: DeltaGenerator) -> View:
    """Which text and passage to show, and what to plot. One short text has no choices."""
    result.require_texts()
    text, passage, feature = result.ids[0], None, View.feature
    if len(result.ids) > 1:
        text = row.selectbox(
            "Show the evidence for",
            ["", *result.ids],
            format_func=lambda name: name or "All texts",
            width=250,
            **kept(given.key("text")),
        )
    passages = int(result.by_text["passages"][text]) if text else 0
    if passages > 1:
        passage = row.selectbox(
            "Passage",
            range(passages + 1),
            format_func=lambda number: f"{number} of {passages}" if number else "The whole text",
            width=170,
            **kept(given.key(f"passage.{text}.{passages}")),
        )
    if not text or (passages > 1 and not passage):
        feature = row.selectbox(
            "Plot",
            list(FEATURES),
            list(FEATURES).index(feature),
            format_func=lambda key: FEATURES[key].name,
            width=220,
            **kept("russian.feature"),
        )
    return View(text or None, passage or None, feature, metadata=True)


def with_restored_lines(given: Input, settings: Settings) -> Settings:
    return replace(settings, restore=settings.restore | set(_restored(given)))


def restore_lines(given: Input, result: Result, view: View) -> None:
    """Count single lines as running text after all."""
    layouts = [result.texts.layouts[name] for name in ([view.text] if view.text else result.ids)]
    left_out = (piece.text for layout in layouts for piece in layout.left_out)
    offered = list(dict.fromkeys([*_restored(given), *left_out]))[:_MOST_LINES_OFFERED]
    key = given.key("restoring")

    def remember() -> None:
        st.session_state[given.key("restored")] = st.session_state[key]

    if offered:
        st.session_state[key] = _restored(given)
        st.multiselect(
            "Restore a line that is running text",
            offered,
            placeholder="Choose lines",
            help="To restore all of a kind, use *Count as running text* in the settings.",
            key=key,
            on_change=remember,
        )


def _restored(given: Input) -> list[str]:
    return list(st.session_state.get(given.key("restored"), ()))
