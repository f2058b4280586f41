"""The short cuts that keep a slider quick must never change what it shows."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from studyguide.explorers.catalogue import BUILT_IN
from tests.browser.exploring import box, drag, expect_sentence, open_explorer, shape, type_value

BETA = "/explore/beta-posterior?a=2&b=2&n=200&m=100"
PICTURES = """async () => {
  const picture = () => [...document.querySelectorAll('.scatterlayer path, .cartesianlayer text')]
    .map((path) => `${path.getAttribute('d')} ${path.getAttribute('transform')}`).sort();
  const shown = picture();
  for (const plot of document.querySelectorAll('.js-plotly-plot')) {
    await Plotly.newPlot(plot, structuredClone(plot.data), plot.layout, { staticPlot: true });
  }
  return [shown, picture()];
}"""


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "joint-table"])
def test_moved_points_look_as_if_plotly_had_drawn_them_afresh(page, bundled_server, name):
    open_explorer(page, f"{bundled_server.url}/explore/{name}")
    drag(page, page.locator("[data-param]").first.get_attribute("data-param"), 0.5, 0.3, 0.6)
    shape(page)
    shown, afresh = page.evaluate(PICTURES)
    assert shown == afresh


def test_a_drag_fetches_a_bounded_run_of_states_ahead_of_the_thumb(page, bundled_server):
    asked = set()

    def note(request):
        for values in parse_qs(urlsplit(request.url).query).get("m", []):
            asked.update(map(int, values.split(",")))

    open_explorer(page, bundled_server.url + BETA).on("request", note)
    drag(page, "m", 0.5, 0.46)
    m = int(box(page, "m").input_value())
    expect_sentence(page, f"After {m} events")
    assert m - 50 < min(asked) < m - 3
    assert max(asked) <= 102


@pytest.mark.parametrize("fault", ["abort", "fulfill"])
def test_a_drag_ends_on_its_value_when_batches_fail(page, bundled_server, fault):
    page.route(lambda url: "_batch" in url, lambda route: getattr(route, fault)())
    open_explorer(page, bundled_server.url + BETA)
    drag(page, "m", 0.5, 0.4, 0.3)
    expect_sentence(page, f"After {box(page, 'm').input_value()} events")
    expect(page.locator(".explorer.failed")).to_have_count(0)


def test_a_chart_fades_while_its_reply_is_overdue(page, bundled_server):
    open_explorer(page, bundled_server.url + BETA)
    page.route(lambda url: "m=10&" in url and "_typed" not in url, lambda route: None)
    type_value(page, "m", 10)
    expect(page.locator(".explorer-panels")).to_have_css("opacity", "0.35")
    type_value(page, "m", 20)
    expect(page.locator(".explorer-panels")).to_have_css("opacity", "1")
