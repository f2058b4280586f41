"""The maths and the figure that all peer apps share, so only the framework differs."""

import numpy as np
import plotly.graph_objects as go
from scipy.stats import beta

X = np.linspace(0.0025, 0.9975, 200)
NAMES = ("Prior", "Scaled likelihood", "Posterior")
INTRO = "Move the sliders to see how data update a Beta prior."
# name: (minimum, maximum, default)
SLIDERS = {"a": (1, 50, 2), "b": (1, 50, 2), "N": (1, 200, 200), "m": (0, 200, 100)}


def compute(a, b, n, m):
    """Return the three curves and the 90% interval sentence."""
    m = min(m, n)
    shapes = ((a, b), (m + 1, n - m + 1), (a + m, b + n - m))
    low, high = beta.ppf([0.05, 0.95], *shapes[2])
    return [beta.pdf(X, *s) for s in shapes], f"90% interval: {low:.3f} to {high:.3f}"


def figure(curves):
    traces = [
        go.Scatter(x=X, y=y, name=n, mode="lines") for n, y in zip(NAMES, curves, strict=True)
    ]
    return go.Figure(traces, layout={"height": 400})
