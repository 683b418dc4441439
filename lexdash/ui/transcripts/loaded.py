"""The transcripts now on the Transcripts page, for another page to take up."""

import streamlit as st

from lexdash.diversity import Result

_KEY = "transcripts.loaded"


def remember(result: Result | None) -> None:
    st.session_state[_KEY] = result


def cohort() -> Result | None:
    """The result, if it has more than one transcript."""
    result: Result | None = st.session_state.get(_KEY)
    return result if result and len(result.corpus.texts) > 1 else None
