"""The floor: a bare Streamlit app with one plot of 500 points and a grid."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st


def main() -> None:
    st.title("Bare")
    points = pd.DataFrame(np.random.default_rng(0).normal(size=(500, 3)), columns=["x", "y", "z"])
    axis = st.segmented_control("Axis", ["y", "z"], default="y", required=True)
    st.plotly_chart(
        go.Figure(go.Scatter(x=points["x"], y=points[axis], mode="markers")), key="plot"
    )
    st.dataframe(points)


app = st.App(main)
