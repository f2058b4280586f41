"""The main journeys in Firefox and WebKit, in a window as narrow as they allow."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.exploring import SHAPE
from tests.other_browsers.drivers import Tab, firefox, webkit, webkit_without_popovers
from tests.servers import Server

pytestmark = [
    pytest.mark.other_browsers,
    # Selenium's WebKitGTK driver calls a part of Selenium that is deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

COURSE = {
    "course.toml": 'title = "Chance"',
    "1-odds.md": r"""---
title: Odds
---

## What odds are

The odds of an event are $\frac{p}{1 - p}$.

## To remember

::: glossary
Odds
: A probability divided by its complement.
:::

::: flashcards
Q: What are the odds of an even chance?
A: One.

Q: What are the odds of the impossible?
A: Zero.
:::

## Counting

::: {.problem #sum title="A sum"}
Q: What is 2 + 3?
A: 5
:::
""",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    folder = tmp_path_factory.mktemp("course")
    for name, text in COURSE.items():
        (folder / name).write_text(text)
    server = Server(folder, tmp_path_factory.mktemp("journeys") / "data")
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture(scope="module", params=[firefox, webkit, webkit_without_popovers])
def tab(request, server):
    with request.param() as driver:
        driver.set_window_size(500, 900)
        tab = Tab(driver, server.url)
        tab.open("/healthz")
        has_popovers = tab.run("return 'popover' in document.body")
        assert has_popovers is (request.param is not webkit_without_popovers)
        tab.needs_polyfill = not has_popovers
        yield tab


def open_with_popovers(tab, path):
    tab.open(path)
    tab.until(lambda: tab.run("return 'popover' in document.body"))


def test_a_lecture_has_maths_and_definitions(tab):
    open_with_popovers(tab, "/lectures/odds")
    tab.find(".card .katex .mfrac")
    loaded = "return [...document.fonts].filter(f => f.status === 'loaded').map(f => f.family)"
    tab.until(lambda: "KaTeX_Math" in "".join(tab.run(loaded)))
    assert tab.run("return document.documentElement.scrollWidth <= innerWidth")

    assert tab.find("a.term").value_of_css_property("text-decoration-line") == "underline"
    tab.expect_hidden(".definition")
    tab.click("a.term")
    definition, term = tab.find(".definition", "its complement").rect, tab.find("a.term").rect
    assert 0 <= definition["y"] - term["y"] - term["height"] < 20
    tab.click("h1")
    tab.expect_hidden(".definition")


def test_the_menu_opens_closes_and_leads_on(tab):
    open_with_popovers(tab, "/lectures/odds")
    assert tab.run("return !!document.querySelector('[src$=\"popover.js\"]')") is tab.needs_polyfill
    tab.expect_hidden(".drawer")
    tab.click("[aria-label=Menu]")
    tab.click("[aria-label='Close the menu']")
    tab.expect_hidden(".drawer")

    tab.click("[aria-label=Menu]")
    drawer = tab.find(".drawer")
    outside = drawer.rect["width"] // 2 + 20
    ActionChains(tab.driver).move_to_element_with_offset(drawer, outside, 0).click().perform()
    tab.expect_hidden(".drawer")

    tab.click("[aria-label=Menu]")
    tab.click(".drawer a", "Glossary")
    tab.find(".entry", "Odds")


def test_a_slider_can_be_seen_and_moves_the_chart(tab):
    tab.open("/explore/beta-posterior")
    before = tab.until(lambda: tab.run(f"return ({SHAPE})()"))
    sentence = tab.run("return document.querySelector('.explorer-sentence').textContent")
    slider = tab.centred("input[type=range][data-param=a]")
    coloured = [rgb for rgb in tab.pixels(slider) if max(rgb) - min(rgb) > 60]
    assert len(coloured) > 150  # a thumb's worth

    width = slider.rect["width"]
    filled = float(
        tab.run("return getComputedStyle(arguments[0]).getPropertyValue('--filled')", slider)
    )
    thumb = round((filled - 0.5) * (width - 20))
    drag = ActionChains(tab.driver).move_to_element_with_offset(slider, thumb, 0).click_and_hold()
    drag.move_by_offset(30, 0).move_by_offset(30, 0).release().perform()
    tab.until(lambda: tab.run(f"return ({SHAPE})()") != before)
    tab.until(lambda: tab.find(".explorer-sentence").text != sentence)


def test_a_round_of_flashcards_is_finished(tab):
    tab.open("/flashcards")
    tab.click("button[value=shuffle]")
    for _ in range(3):
        tab.click(".reveal button")
        tab.click(".grades button", "Known")
    tab.find(".finished")
    tab.open("/progress")
    tab.find(".totals")


def test_a_problem_is_marked(tab):
    tab.open("/practice/sum")
    tab.find(".problem-number").send_keys("6")
    tab.click(".problem button[value=check]")
    tab.find("[data-verdict=wrong]")
    tab.find(".problem-number").send_keys(Keys.END, Keys.BACKSPACE, "10/2", Keys.ENTER)
    tab.find("[data-verdict=correct]")


def test_search_finds_a_card(tab):
    tab.open("/search")
    tab.find("main input[type=search]").send_keys("complement")
    tab.click(".hit", "Odds")
    tab.find(".entry, .card")


def test_a_mock_exam_is_saved_and_marked(tab):
    tab.open("/exams")
    tab.click("button", "Start")
    tab.find("[name='answer.q1']").send_keys("5")
    tab.find("#paper-saving", "Saved")
    tab.driver.refresh()
    assert tab.find("[name='answer.q1']").get_property("value") == "5"
    tab.click("button", "Hand in")
    tab.find(".paper-total", "1 of 1")


def test_the_dark_theme_is_dark_and_is_remembered(tab):
    def brightness():
        return max(tab.pixels(tab.find("#sg-theme"))[0])

    tab.open("/")
    assert brightness() > 200
    tab.click("#sg-theme")
    tab.until(lambda: brightness() < 50)
    tab.open("/glossary")
    assert brightness() < 50
    tab.click("#sg-theme")
    tab.until(lambda: brightness() > 200)
