"""The Beta explorer in marimo."""

import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    from model import INTRO, SLIDERS, compute, figure

    mo.md(f"# Beta posterior\n\n{INTRO}")
    return SLIDERS, compute, figure, mo


@app.cell
def _(SLIDERS, mo):
    a, b, n, m = (
        mo.ui.slider(low, high, value=value, label=name, show_value=True, full_width=True)
        for name, (low, high, value) in SLIDERS.items()
    )
    mo.vstack([a, b, n, m])
    return a, b, m, n


@app.cell
def _(a, b, compute, figure, m, mo, n):
    curves, interval = compute(a.value, b.value, n.value, m.value)
    mo.vstack([figure(curves), mo.md(interval)])
    return


if __name__ == "__main__":
    app.run()
