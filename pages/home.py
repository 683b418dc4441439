import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash.examples import examples
from lexdash.ui.shell import ANALYSES, page_path

st.title("LexDash", anchor=False)
st.markdown(
    "Published methods of measuring language, with no programming. Paste a text or upload the "
    "files you have, and get a plain answer, the evidence for it and a report to keep."
)

places = [column for _ in range(2) for column in st.columns(3)]


def card(title: str, audience: str, question: str) -> DeltaGenerator:
    """Draws the next card, and returns the row for its links."""
    with places.pop(0).container(border=True, height="stretch"):
        st.subheader(title, anchor=False)
        st.caption(audience)
        st.markdown(question)
        return st.container(horizontal=True, height="stretch", vertical_alignment="bottom")


for analysis in ANALYSES:
    links = card(f"{analysis.icon} {analysis.title}", analysis.audience, analysis.question)
    page, example = page_path(analysis.key), {"example": next(iter(examples(analysis.key)))}
    links.page_link(page, label="Open", icon=":material/arrow_forward:")
    links.page_link(
        page, label="See an example", icon=":material/play_circle:", query_params=example
    )

links = card(":material/function: Methods", "For everyone", "Where does each number come from?")
links.page_link(page_path("methods"), label="Open", icon=":material/arrow_forward:")

st.caption(
    ":material/lock: Your texts stay on the computer that runs LexDash, and are never written to "
    "its disk. LexDash describes language; it does not diagnose."
)
