from importlib import import_module

import streamlit as st

from lexdash.ui.shell import ANALYSES

st.title("Methods", anchor=False)
st.caption("Every formula, default and source, and where LexDash differs from other programs.")

tabs = st.tabs([analysis.title for analysis in ANALYSES], key="methods.tab", on_change="rerun")
for tab, analysis in zip(tabs, ANALYSES, strict=True):
    if tab.open:
        tab.markdown(import_module(f"lexdash.reports.{analysis.key}.guide").guide())
