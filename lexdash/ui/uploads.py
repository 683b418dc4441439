"""An uploader whose files outlast a visit to another page, and never add up past the limit."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lexdash.errors import InputError
from lexdash.files import Source, limits
from lexdash.files.sources import SUFFIXES
from lexdash.phrasing import listed
from lexdash.reports import html


def upload(
    key: str,
    label: str,
    suffixes: Sequence[str] = SUFFIXES,
    *,
    several: bool = True,
    help: str = "",
) -> tuple[Source, ...]:
    """The files, which are also kept in the session under `key`."""
    state = st.session_state
    uploader = f"{key}.uploader{state.get(f'{key}.refusals', '')}"
    # Any type is accepted, so that the reader can say what is wrong with a file and what to do.
    shown = st.file_uploader(
        label,
        accept_multiple_files=several,
        key=uploader,
        on_change=lambda: _take(key, state[uploader] if several else [state[uploader]]),
        help=f"{help} Reads {listed(suffixes, most=20)}.".strip(),
    )
    if refusal := state.get(f"{key}.refusal"):
        st.html(html.fragment("alert", [refusal], "error"))
    sources: tuple[Source, ...] = state.get(key, ())
    if sources and not shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Using {listed((source.name for source in sources), 3)}")
            st.button("Remove", key=f"{key}.remove", on_click=_take, args=(key, []))
    return sources


def _take(key: str, uploaded: Sequence[Any]) -> None:
    state, files = st.session_state, list(filter(None, uploaded))
    held = {file.file_id for file in files} | state.get(f"{key}.ids", set())
    try:
        limits.check_size("The upload", sum(file.size for file in files))
        state[f"{key}.refusal"] = ""
    except InputError as error:
        # A new key empties the uploader.
        state[f"{key}.refusals"] = state.get(f"{key}.refusals", 0) + 1
        state[f"{key}.refusal"], files = str(error), []
    state[key] = tuple(Source(file.name, file.getvalue()) for file in files)
    state[f"{key}.ids"] = {file.file_id for file in files}
    # Streamlit would keep the files of an uploader that is gone until the visitor leaves.
    context: Any = get_script_run_ctx()
    for file_id in held - state[f"{key}.ids"]:
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
