"""The boxes for pasting one sample or several."""

import datetime

import streamlit as st

from lexdash.files import Source
from lexdash.ui import inputs
from lexdash.ui.state import kept

_BOXES = "transcripts.boxes"
_MOST_BOXES = 12
_PLACEHOLDER = (
    "Clinician: Tell me what is happening in this picture.\n"
    "Patient: The, um, the boy is reaching for the c- cookies.\n\n"
    "Plain prose, lines with speaker labels, CHAT, SALT and cells from a spreadsheet all work."
)


def paste_boxes() -> list[Source]:
    boxes: list[int] = st.session_state.setdefault(_BOXES, [1])
    sources = []
    if len(boxes) == 1:
        sources = inputs.paste_box(f"transcripts.text.{boxes[0]}", "Transcript", _PLACEHOLDER)
    else:
        for start in range(0, len(boxes), 2):
            for column, box in zip(st.columns(2), boxes[start : start + 2], strict=False):
                with column.container(border=True):
                    sources += _named_box(box, boxes)
    st.button(
        "Add another sample",
        icon=":material/add:",
        on_click=lambda: boxes.append(max(boxes) + 1),
        disabled=len(boxes) >= _MOST_BOXES,
        help="To see whether the speaker's vocabulary has changed.",
    )
    return sources


def _named_box(box: int, boxes: list[int]) -> list[Source]:
    default_name = f"Sample {boxes.index(box) + 1}"
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        name = st.text_input("Name", placeholder=default_name, **kept(f"transcripts.name.{box}"))
        date = st.date_input(
            "Date",
            None,
            min_value=datetime.date(1950, 1, 1),
            format="YYYY-MM-DD",
            **kept(f"transcripts.date.{box}"),
        )
        is_filled = bool(st.session_state.get(f"transcripts.text.{box}", "").strip())
        st.button(
            ":material/close:",
            key=f"transcripts.remove.{box}",
            on_click=boxes.remove,
            args=(box,),
            disabled=is_filled,
            type="tertiary",
            help="Empty the box first, then remove it." if is_filled else "Remove this box.",
        )
    text = st.text_area("Transcript", height=150, **kept(f"transcripts.text.{box}"))
    details = {"date": date.isoformat()} if date else {}
    return [Source.from_text(text, name.strip() or default_name, **details)] if text.strip() else []
