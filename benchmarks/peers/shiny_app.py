"""The Beta explorer in Shiny."""

from model import INTRO, SLIDERS, compute, figure
from shiny import App, reactive, render, ui
from shinywidgets import output_widget, render_plotly

page = ui.page_fluid(
    ui.h1("Beta posterior"),
    ui.p(INTRO),
    *(ui.input_slider(n, n, *spec, step=1, width="100%") for n, spec in SLIDERS.items()),
    output_widget("chart"),
    ui.output_text("interval"),
    style="max-width: 700px",
)


def server(input, output, session):
    @reactive.calc
    def result():
        return compute(*(input[name]() for name in SLIDERS))

    @render_plotly
    def chart():
        with reactive.isolate():  # draw once, then update in place
            return figure(result()[0])

    @reactive.effect
    def update():
        with chart.widget.batch_update():
            for trace, y in zip(chart.widget.data, result()[0], strict=True):
                trace.y = y

    @render.text
    def interval():
        return result()[1]


app = App(page, server)
