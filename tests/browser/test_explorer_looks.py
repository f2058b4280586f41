"""Charts stay legible: labels keep off the curves, and paper gets every chart whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import open_explorer, shape
from tests.browser.test_explorer_pages import LESSON

COVERING = """() => [...document.querySelectorAll('.explorer-labels span')].filter((label) => {
  const { left, right, top, bottom } = label.getBoundingClientRect();
  return [...document.querySelectorAll('path.js-line')].some((line) =>
    Array.from({ length: line.getTotalLength() }, (_, along) =>
      line.getPointAtLength(along).matrixTransform(line.getScreenCTM()),
    ).some(({ x, y }) => x > left && x < right && y > top + 3 && y < bottom - 3));
}).map((label) => label.textContent)"""
FITS = """(plot) => plot.firstChild.querySelector('svg').clientHeight === plot.clientHeight"""


@pytest.mark.parametrize("address", ["diagnostic?prevalence=0.01", "entropy?p=0.5&q=0.5"])
def test_labels_keep_off_the_curves_on_a_phone(new_page, bundled_server, address):
    page = open_explorer(new_page(width=390), f"{bundled_server.url}/explore/{address}")
    shape(page)
    assert page.evaluate(COVERING) == []


def test_paper_gets_a_chart_that_was_never_in_view(new_page, serve, write_course):
    page = new_page(width=390, color_scheme="dark")
    page.goto(f"{serve(write_course({'counting.md': LESSON})).url}/lectures/counting")
    page.wait_for_function("() => document.querySelector('[aria-valuetext]')")
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    page.keyboard.press("Control+p")
    plot = page.locator(".printing .explorer-plot").first
    expect(plot.locator(".bars path")).to_have_count(5)
    ink = plot.locator(".bars path").last.evaluate("(bar) => bar.style.fill")
    page.emulate_media(media="print")
    assert plot.evaluate(FITS)

    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(".bars").first.locator("path").last).not_to_have_css("fill", ink)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
