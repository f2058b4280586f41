"""The Beta explorer in Streamlit."""

import streamlit as st
from model import INTRO, SLIDERS, compute, figure

st.title("Beta posterior")
st.write(INTRO)


@st.fragment
def explorer():
    values = [st.slider(name, *spec, key=name) for name, spec in SLIDERS.items()]
    curves, interval = compute(*values)
    st.plotly_chart(figure(curves), key="chart")
    st.write(interval)


explorer()
