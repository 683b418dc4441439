"""Boxes for pasting one text or several, each with a name."""

import datetime

import streamlit as st

from lexdash.files import Source
from lexdash.ui import inputs
from lexdash.ui.state import kept

_MOST_BOXES = 12


def paste_boxes(
    page: str,
    label: str,
    placeholder: str,
    *,
    noun: str = "sample",
    add_help: str = "",
    dated: bool = False,
) -> list[Source]:
    boxes: list[int] = st.session_state.setdefault(f"{page}.boxes", [1])
    sources = []
    if len(boxes) == 1:
        sources = inputs.paste_box(f"{page}.{boxes[0]}.text", label, placeholder)
    else:
        for place, box in enumerate(boxes):
            if place % 2 == 0:
                columns = st.columns(2)
            with columns[place % 2].container(border=True):
                name = f"{noun.capitalize()} {place + 1}"
                sources += _named_box(page, box, label, name, dated)
    st.button(
        f"Add another {noun}",
        icon=":material/add:",
        on_click=lambda: boxes.append(max(boxes) + 1),
        disabled=len(boxes) >= _MOST_BOXES,
        help=add_help or None,
    )
    return sources


def _named_box(page: str, box: int, label: str, default_name: str, dated: bool) -> list[Source]:
    key, details = f"{page}.{box}", {}
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        name = st.text_input("Name", placeholder=default_name, **kept(f"{key}.name"))
        if dated and (date := _date(f"{key}.date")):
            details["date"] = date.isoformat()
        is_filled = bool(st.session_state.get(f"{key}.text", "").strip())
        st.button(
            "Remove",
            key=f"{key}.remove",
            on_click=st.session_state[f"{page}.boxes"].remove,
            args=(box,),
            disabled=is_filled,
            type="tertiary",
            help="Empty the box first, so that no text is lost." if is_filled else None,
        )
    text = st.text_area(label, height=150, **kept(f"{key}.text"))
    return [Source.from_text(text, name.strip() or default_name, **details)] if text.strip() else []


def _date(key: str) -> datetime.date | None:
    earliest = datetime.date(1950, 1, 1)
    return st.date_input("Date", None, min_value=earliest, format="YYYY-MM-DD", **kept(key))
