"""A histogram of 10,000 draws in Dash, binned on the server, sending only the changed heights."""

import numpy as np
import plotly.graph_objects as go
from dash import Dash, Input, Output, Patch, dcc, html

DRAWS = np.random.default_rng(1).standard_normal(10_000)
EDGES = np.linspace(-6, 6, 61)
X = np.linspace(-6, 6, 201)
# name: (minimum, maximum, step, default)
SLIDERS = {"sd": (0.5, 2, 0.01, 1.5), "mean": (-2, 2, 0.02, 0)}

app = Dash(__name__, serve_locally=True, compress=True, update_title=None)
server = app.server


def heights(sd, mean):
    counts, _ = np.histogram(mean + sd * DRAWS, len(EDGES) - 1, (EDGES[0], EDGES[-1]))
    density = np.exp(-(((X - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))
    return counts / (len(DRAWS) * np.diff(EDGES)), density


def slider(name, low, high, step, value):
    control = dcc.Slider(low, high, step, value=value, marks=None, updatemode="drag", id=name)
    return html.Div([html.Label(name), control])


bars, curve = heights(*(spec[3] for spec in SLIDERS.values()))
figure = go.Figure(
    [go.Bar(x=(EDGES[:-1] + EDGES[1:]) / 2, y=bars), go.Scatter(x=X, y=curve, mode="lines")],
    layout={"height": 400, "yaxis": {"range": (0, 0.9)}},
)
app.layout = html.Div(
    [
        *(slider(name, *spec) for name, spec in SLIDERS.items()),
        dcc.Graph(id="chart", figure=figure),
    ],
    style={"maxWidth": 700},
)


@app.callback(Output("chart", "figure"), *(Input(name, "value") for name in SLIDERS))
def update(sd, mean):
    patch = Patch()
    for index, y in enumerate(heights(sd, mean)):
        patch["data"][index]["y"] = y
    return patch
