"""Sliders, typed values and the network between them and the chart."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import (
    box,
    drag,
    expect_sentence,
    open_explorer,
    shape,
    slider,
    type_value,
)

BETA = "/explore/beta-posterior?a=2&b=2&n=200&m=100"


@pytest.fixture
def beta(page, bundled_server):
    return open_explorer(page, bundled_server.url + BETA)


def ticks(page):
    return page.locator(".xtick, .ytick").all_text_contents()


def test_a_drag_holds_the_axes_leaves_a_ghost_and_settles_on_its_parameters(beta):
    axes, lines = ticks(beta), beta.locator("path.js-line").count()
    drag(beta, "m", 0.5, 0.8, 0.03)
    expect_sentence(beta, "After 6 events")
    assert (ticks(beta), beta.locator("path.js-line").count()) == (axes, lines + 1)
    beta.mouse.up()
    expect(beta).to_have_url(re.compile("m=6&"))
    settled = shape(beta)
    assert ticks(beta) != axes
    assert shape(open_explorer(beta, beta.url)) == settled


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
        ("", "m must"),
    ]:
        type_value(beta, "m", wrong)
        expect(beta.get_by_role("alert")).to_contain_text(message)
        expect(box(beta, "m")).to_have_attribute("aria-invalid", "true")
    type_value(beta, "m", 4033)
    expect_sentence(beta, "After 4,033 events")
    expect(beta.locator(".explorer.failed")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "keys", "words"),
    [
        ("a", "0,5", "Beta(100.5, 102)"),
        ("level", "57%", "with probability 57%"),
        ("level", "99,9%", "with probability 99.9%"),
        ("level", "3/4\n", "with probability 75%"),
        ("n", "1,000", "in 1,000 trials"),
        ("a", "1,25", "Beta(101.25, 102)"),
        ("a", "1.125", "Beta(101.125, 102)"),
        ("a", "0,125", "Beta(100.125, 102)"),
        ("a", "1,000,000", "Beta(1000100, 102)"),
        ("a", "1,000.5", "Beta(1100.5, 102)"),
        ("a", "1.000,5", "Beta(1100.5, 102)"),
        ("n", "12 000", "in 12,000 trials"),
        ("a", "1/2,5", "Beta(100.4, 102)"),
        ("level", "99,999%", "with probability 99.999%"),
    ],
)
def test_commas_fractions_and_percentages_are_read_as_meant(beta, name, keys, words):
    box(beta, name).select_text()
    beta.keyboard.type(keys)
    expect_sentence(beta, words)


@pytest.mark.parametrize("how", ["type", "insert_text"])
def test_a_comma_with_two_meanings_is_asked_about(beta, how):
    box(beta, "a").select_text()
    getattr(beta.keyboard, how)("1,500")
    beta.keyboard.press("Tab")
    expect(beta.locator(".explorer-alert")).to_contain_text("1,500 could mean 1500 or 1.5.")
    box(beta, "a").select_text()
    beta.keyboard.type(",5")
    expect_sentence(beta, "Beta(100.5, 102)")
    expect(beta.locator(".explorer.failed")).to_have_count(0)


def test_a_comma_goes_in_at_the_caret_and_a_preset_replaces_a_doubt(beta):
    box(beta, "a").select_text()
    beta.keyboard.type("125")
    for key in ("ArrowLeft", "ArrowLeft", ","):
        beta.keyboard.press(key)
    expect_sentence(beta, "Beta(101.25, 102)")
    beta.keyboard.type("1")
    expect(beta.locator(".explorer-alert")).to_contain_text("1,125 could mean 1125 or 1.125.")
    beta.get_by_text("0 of 4").click()
    expect_sentence(beta, "Beta(4, 15)")
    expect(box(beta, "a")).to_have_value("4")


def test_negative_numbers_take_commas_too(page, serve, write_course):
    chart = "title: Shift\nmu = 0 from -5000 to 5000\nx from 0 to 1\ncurve: x + mu\n"
    lesson = f"```chart\n{chart}says: It is \\val{{mu : .1}}.\n```"
    page.goto(f"{serve(write_course({'a.md': lesson})).url}/explore/shift")
    for keys, words in [("-1,000.5", "−1000.5"), ("-12,500", "−12.5")]:  # −12,500 is out of range
        box(page, "mu").select_text()
        page.keyboard.type(keys)
        expect_sentence(page, words)
    box(page, "mu").select_text()
    page.keyboard.type("-1,500")
    expect(page.locator(".explorer-alert")).to_contain_text("could mean -1500 or -1.5.")


def test_a_fraction_is_divided_out_on_leaving_its_box(beta):
    box(beta, "a").select_text()
    beta.keyboard.type("1/2")
    beta.keyboard.press("Tab")
    expect_sentence(beta, "Beta(100.5, 102)")


def test_a_refused_value_does_not_stretch_its_slider(beta):
    type_value(beta, "level", 95)
    expect(beta.get_by_role("alert")).to_contain_text("Interval level must be")
    slider(beta, "level").press("Home")
    slider(beta, "level").press("End")
    expect_sentence(beta, "with probability 99%")


def test_a_stretched_slider_keeps_its_length_while_others_move(beta):
    type_value(beta, "a", 200)
    slider(beta, "a").press("Home")
    slider(beta, "m").press("ArrowLeft")
    expect_sentence(beta, "Beta(99.1, 103)")
    expect(slider(beta, "a")).to_have_attribute("max", "200")


def test_a_mistyped_n_does_not_cost_m_its_value(beta):
    type_value(beta, "n", -5)
    expect(beta.get_by_role("alert")).to_contain_text("Trials N must be")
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
    beta.route(re.compile("&m=10&"), lambda route: held.append(route))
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


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=500, json={}),
        lambda route: route.fulfill(body="Sign in to the wifi", content_type="text/html"),
    ],
)
def test_a_failed_request_is_shown_until_a_retry_succeeds(beta, fail):
    beta.route("**/api/**", fail)
    type_value(beta, "m", 7)
    expect(beta.get_by_role("alert")).to_contain_text("out of date")
    expect(beta.locator(".explorer-panels")).not_to_have_css("opacity", "1")
    beta.unroute("**/api/**")
    beta.get_by_role("button", name="Try again").click()
    expect_sentence(beta, "After 7 events")
    expect(beta.locator(".explorer-panels")).to_have_css("opacity", "1")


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
