"""The house style, as Plotly objects: bare axes, and a colour and line style for each role.

Colours name theme variables, which the browser resolves. Plotly validates each object, which is too
slow for a slider, so call these only from a panel's `figure`.
"""

from typing import Any

import plotly.graph_objects as go

from studyguide.explorers.controls import Role

_DASHES: dict[Role, str] = {"prior": "dash", "likelihood": "dot", "evidence": "dashdot"}
_EVERY_POINT = {"simplify": False}  # else Plotly drops points, and a smooth curve shows corners


def colour(role: Role | str) -> str:
    return f"var(--{role})"


def curve(uid: str, role: Role, *, ghost: bool = False, **style: Any) -> go.Scatter:
    """A line. With `ghost`, a faint copy stays where it was when a drag began."""
    line = {"color": colour(role), "width": 2.5, "dash": _DASHES.get(role, "solid")}
    trace = go.Scatter(uid=uid, mode="lines", line=line | _EVERY_POINT, hoverinfo="skip")
    return trace.update(meta="ghost" if ghost else None).update(style)


def rule(uid: str, role: Role = "muted", **style: Any) -> go.Scatter:
    """Thin guide lines; `None` in the data separates one from the next."""
    return curve(uid, role, line={"width": 1.25}).update(style)


def area(uid: str, role: Role, opacity: float = 0.18, **style: Any) -> go.Scatter:
    """Shading between a curve and zero."""
    # Plotly ignores the opacity of a trace that is only a fill, so the colour carries it.
    fill = f"var(--{role}/{opacity})"
    trace = go.Scatter(uid=uid, mode="none", fill="tozeroy", fillcolor=fill, hoverinfo="skip")
    return trace.update(line=_EVERY_POINT).update(style)


def dots(uid: str, role: Role, **style: Any) -> go.Scatter:
    marker = {"color": colour(role), "size": 10, "line": {"color": colour("surface"), "width": 1.5}}
    trace = go.Scatter(uid=uid, mode="markers", marker=marker, hoverinfo="skip", cliponaxis=False)
    return trace.update(style)


def bars(uid: str, role: Role, *, ghost: bool = False, **style: Any) -> go.Bar:
    """Bars, which in a panel with `hover` show their `hovertext`."""
    marker = {"color": colour(role), "line": {"width": 0}}
    trace = go.Bar(uid=uid, marker=marker, hoverinfo="text", meta="ghost" if ghost else None)
    return trace.update(style)


def axis(title: str = "", **style: Any) -> dict[str, Any]:
    return {
        "type": "linear",
        "title": {"text": title, "standoff": 6, "font": {"size": 13}},
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
        "gridcolor": colour("line"),
        "linecolor": colour("muted"),
        "tickcolor": colour("muted"),
        "exponentformat": "power",
        "minexponent": 5,
        **style,
    }


def figure(*traces: Any, x: str = "", y: str = "", **layout: Any) -> go.Figure:
    """Traces on bare axes titled `x` and `y`. `layout` overrides any of the style."""
    base = {
        "template": {},
        "margin": {"l": 52 if y else 40, "r": 14, "t": 8, "b": 44 if x else 26},
        "font": {"color": colour("muted"), "size": 12},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "dragmode": False,
        "barmode": "overlay",
        "hovermode": "x",
        "hoverlabel": {
            "bgcolor": colour("ink"),
            "bordercolor": colour("ink"),
            "font": {"color": colour("surface")},
        },
        "xaxis": axis(x, showline=True, ticks="outside", ticklen=4, tickangle=0),
        "yaxis": axis(y, showline=False, ticks="", ticklabelstandoff=4, showgrid=True, nticks=6),
    }
    return go.Figure(list(traces), base).update_layout(layout)
