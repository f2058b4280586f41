"""Sliders, typed values and the network between them and the chart."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import (
    box,
    drag,
    expect_sentence,
    open_explorer,
    question,
    shape,
    slider,
    type_value,
)

BETA = "/explore/beta-posterior?a=2&b=2&n=200&m=100"
WATCH_FOR_CLIPPING = """() => {
  const plot = [...document.querySelectorAll('.js-plotly-plot')].at(-1);
  Object.assign(window, { clipped: new Set(), heights: new Set() });
  (function look() {
    const curves = plot.data.filter(({ uid }) => /^(posterior|inside|outside|series0)$/.test(uid));
    for (const { uid, x, y } of curves) {
      heights.add(Math.max(...y));
      if (Math.max(...y) > plot.layout.yaxis.range[1]) clipped.add(`${uid} above`);
      if (Math.max(...x) > plot.layout.xaxis.range[1]) clipped.add(`${uid} beside`);
    }
    requestAnimationFrame(look);
  })();
}"""


@pytest.fixture
def beta(page, bundled_server):
    return open_explorer(page, bundled_server.url + BETA)


def ticks(page):
    return page.locator(".xtick, .ytick").all_text_contents()


def test_a_drag_never_shrinks_the_axes_leaves_a_ghost_and_settles_on_its_parameters(beta):
    type_value(beta, "m", 2)
    expect_sentence(beta, "After 2 events")
    axes, lines = ticks(beta), beta.locator("path.js-line").count()
    drag(beta, "m", 0.01, 0.8, 0.03)
    expect_sentence(beta, "After 6 events")
    assert (ticks(beta), beta.locator("path.js-line").count()) == (axes, lines + 1)
    beta.mouse.up()
    expect(beta).to_have_url(re.compile("m=6&"))
    settled = shape(beta)
    assert ticks(beta) != axes
    assert shape(open_explorer(beta, beta.url)) == settled


@pytest.mark.parametrize(
    ("address", "name", "shares"),
    [
        ("beta-posterior?a=2&b=2&n=200&m=100", "m", (0.5, 0.2, 0.01)),
        ("beta-posterior?n=10&m=2", "n", (0.05, 0.5, 1)),
        ("binomial?n=8", "mu", (0.3, 0.1, 0)),
        ("binomial?n=8&mu=0.5", "n", (0.16, 0.5, 1)),
        ("coin-flips", "n", (0.05, 0.5, 1)),
        ("beta-shapes", "a", (0.2, 0.6, 1)),
    ],
)
def test_no_curve_is_clipped_during_a_drag(page, bundled_server, address, name, shares):
    open_explorer(page, f"{bundled_server.url}/explore/{address}")
    page.evaluate(WATCH_FOR_CLIPPING)
    drag(page, name, *shares)
    shape(page)
    assert page.evaluate("[...clipped]") == []
    assert page.evaluate("heights.size") > 2


def test_m_never_passes_n_and_comes_back_if_n_does(beta):
    drag(beta, "n", 1, 0.2)
    expect(box(beta, "m")).to_have_value("40")
    expect(slider(beta, "m")).to_have_attribute("max", "40")
    area = slider(beta, "n").bounding_box()
    beta.mouse.move(area["x"] + area["width"], area["y"])
    beta.mouse.up()
    expect_sentence(beta, "After 100 events in 200 trials")


def test_a_typed_value_may_pass_the_sliders_end_but_not_its_limits(beta):
    type_value(beta, "n", 18923)
    expect_sentence(beta, "After 100 events in 18,923 trials")
    expect(slider(beta, "n")).to_have_value("18923")
    for wrong, message in [
        (20000, "Events m must be at most Trials N, which is 18,923."),
        (2.5, "whole number"),
        ("", "Type a number"),
    ]:
        type_value(beta, "m", wrong)
        expect(question(beta, "m")).to_contain_text(message)
        expect(box(beta, "m")).to_have_attribute("aria-invalid", "true")
    type_value(beta, "m", 4033)
    expect_sentence(beta, "After 4,033 events")
    expect(question(beta, "m")).to_be_empty()


def test_a_refused_value_does_not_stretch_its_slider(beta):
    type_value(beta, "level", 95)
    expect(question(beta, "level")).to_contain_text("Interval level must be")
    slider(beta, "level").press("Home")
    slider(beta, "level").press("End")
    expect_sentence(beta, "with probability 99%")


def test_a_stretched_slider_keeps_its_length_while_others_move(beta):
    type_value(beta, "a", 200)
    expect_sentence(beta, "Beta(300, 102)")
    slider(beta, "a").press("Home")
    slider(beta, "m").press("ArrowLeft")
    expect_sentence(beta, "Beta(99.1, 103)")
    expect(slider(beta, "a")).to_have_attribute("max", "200")


def test_a_mistyped_n_does_not_cost_m_its_value(beta):
    type_value(beta, "n", -5)
    expect(question(beta, "n")).to_contain_text("Trials N must be")
    type_value(beta, "n", 150)
    expect_sentence(beta, "After 100 events in 150 trials")


def test_presets_and_reset(beta):
    beta.get_by_role("link", name="The prior wins").click()
    expect(beta.locator(".explorer-facts")).to_contain_text("0.3769")
    expect(beta).to_have_url(re.compile("a=199&b=286&n=45&m=1&"))
    beta.get_by_role("button", name="Reset").click()
    expect_sentence(beta, "After 2 events in 10 trials")


def test_neighbours_are_fetched_before_a_key_asks_and_no_more(beta):
    asked = []
    beta.on("request", lambda request: asked.extend(map(int, re.findall(r"&m=(\d+)", request.url))))
    slider(beta, "m").focus()
    beta.wait_for_function(
        "() => performance.getEntries().filter(e => /api/.test(e.name)).length == 4"
    )
    assert sorted(asked) == [98, 99, 101, 102]
    beta.route("**/api/**", lambda route: None)  # from here on, nothing is answered
    beta.keyboard.press("ArrowLeft")
    expect_sentence(beta, "After 99 events")


def test_a_late_reply_never_replaces_a_newer_one(beta):
    held = []
    beta.route(re.compile("&m=10&(?!.*_typed)"), lambda route: held.append(route))
    type_value(beta, "m", 10)
    expect(beta.locator(".explorer.waiting")).to_have_count(1)
    type_value(beta, "m", 20)
    expect_sentence(beta, "After 20 events")
    drawn = shape(beta)
    with beta.expect_request_finished():
        held[0].continue_()
    assert shape(beta) == drawn


def test_a_stalled_server_is_sent_few_requests_and_then_the_last(beta):
    held = []
    beta.route("**/api/**", lambda route: held.append(route))
    drag(beta, "m", 0.5, 0.9, 0.1)
    beta.mouse.up()
    assert len(held) == 5
    beta.unroute("**/api/**")
    expect_sentence(beta, "After 20 events")


def test_a_page_older_than_the_server_asks_to_be_reloaded(beta):
    beta.route(
        "**/api/**", lambda route: route.fulfill(json=route.fetch().json() | {"revision": "new"})
    )
    type_value(beta, "m", 7)
    expect(beta.get_by_role("button", name="Reload")).to_be_visible()


def test_the_data_table_follows_the_sliders(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/binomial")
    type_value(page, "n", 2)
    expect_sentence(page, "In 2 trials")
    page.get_by_text("Data table").click()
    expect(page.locator(".explorer-data td")).to_have_text(["0.49", "0.42", "0.09"])
    type_value(page, "mu", 0.5)
    expect(page.locator(".explorer-data td")).to_have_text(["0.25", "0.5", "0.25"])


def test_a_log_slider_runs_from_one_in_a_million_by_keyboard(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/diagnostic")
    slider(page, "prevalence").press("Home")
    expect(slider(page, "prevalence")).to_have_attribute("aria-valuetext", "0.000001")
    expect(page.locator(".tree")).to_contain_text("100,000,000")
    page.keyboard.press("ArrowRight")
    expect(box(page, "prevalence")).to_have_value("0.0000011")
    page.keyboard.press("End")
    expect_sentence(page, "100%")
