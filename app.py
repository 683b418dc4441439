"""The navigation shell. Start it with `lexdash`, or with `streamlit run app.py`."""

import streamlit as st

from lexdash.ui import server, shell


def main() -> None:
    shell.navigation().run()


app = st.App(main, middleware=server.middleware(), lifespan=server.lifespan)
