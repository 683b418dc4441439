import streamlit as st

from lexdash.examples import examples
from lexdash.ui.shell import ANALYSES, page_path

st.title("LexDash", anchor=False)
st.markdown(
    "Published methods of measuring language, with no programming. Paste a text or upload the "
    "files you have, and get a plain answer, the evidence for it and a report to keep."
)

for start in range(0, len(ANALYSES), 3):
    for column, analysis in zip(st.columns(3), ANALYSES[start : start + 3], strict=False):
        with column.container(border=True, height="stretch"):
            st.subheader(f"{analysis.icon} {analysis.title}", anchor=False)
            st.caption(analysis.audience)
            st.markdown(analysis.question)
            with st.container(horizontal=True, height="stretch", vertical_alignment="bottom"):
                page = page_path(analysis.key)
                st.page_link(page, label="Open", icon=":material/arrow_forward:")
                st.page_link(
                    page,
                    label="See an example",
                    icon=":material/play_circle:",
                    query_params={"example": next(iter(examples(analysis.key)))},
                )

st.caption(
    ":material/lock: Your texts stay on the computer that runs LexDash, and are never written to "
    "its disk. LexDash describes language; it does not diagnose."
)
