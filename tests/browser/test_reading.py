"""Reading a lecture and looking things up."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible


@pytest.fixture
def bayes(bundled_server):
    return f"{bundled_server.url}/lectures/bayes-theorem"


def test_the_drawer_leads_to_a_card_on_a_phone(new_page, bayes):
    page = new_page(width=390)
    page.goto(bayes)
    last = page.locator(".outline-cards a").last
    expect(last).to_be_hidden()
    page.get_by_role("button", name="Menu", exact=True).click()
    last.click()
    expect(last).to_be_hidden()
    expect(page.locator("section.card > header").last).to_be_in_viewport()


@pytest.mark.parametrize("how", ["hover", "focus", "tap"])
def test_a_term_shows_its_definition(new_page, bayes, how):
    page = new_page(width=390, has_touch=True)
    page.goto(bayes)
    getattr(page.locator("a.term", has_text="sum rule").first, how)()
    definition = page.get_by_role("tooltip")
    expect(definition).to_contain_text("Sum rule")
    expect(definition).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(definition).to_be_hidden()
    assert page.url.startswith(bayes)


def test_a_prediction_hides_the_answer_until_it_is_made(page, bayes):
    page.goto(bayes)
    predict = page.locator("#positive-test .predict")
    slider = predict.locator("input[type=range]").first
    expect(slider).to_be_hidden()
    predict.locator("[data-correct=false]").first.click()
    expect(predict).to_contain_text("Not quite")
    expect(slider).to_be_visible()


def test_code_is_copied(new_page, bayes):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(bayes)
    code = page.locator(".prose .code").last
    code.get_by_role("button", name="Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == code.locator("pre").text_content().strip()


def test_search_as_you_type_lands_on_the_card(page, bundled_server):
    page.goto(f"{bundled_server.url}/explore")
    page.keyboard.press("/")
    page.keyboard.type("base-rate negl")
    first = page.locator(".hit").first
    expect(first.locator("strong")).to_have_text("Base-rate neglect")
    assert_accessible(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("section.card:target")).to_contain_text("Base-rate neglect")
    expect(page.locator("section.card:target > header")).to_be_in_viewport()


def test_searching_keeps_the_reader_s_place(page, bayes):
    page.goto(bayes)
    card = page.locator("section.card").nth(1)
    page.locator(f".outline-cards a[href='#{card.get_attribute('id')}']").click()
    top = card.bounding_box()["y"]
    page.keyboard.press("/")
    page.keyboard.type("prior")
    expect(page.locator(".hit").first).to_be_visible()
    assert abs(card.bounding_box()["y"] - top) < 2


def test_the_glossary_filters_as_you_type(page, bundled_server):
    page.goto(f"{bundled_server.url}/glossary")
    page.get_by_label("Filter the terms").fill("clopper-p")
    expect(page.locator("dt:visible")).to_have_text([re.compile("Clopper–Pearson")])
    page.get_by_label("Filter the terms").fill("zebra")
    expect(page.get_by_text("No term matches that.")).to_be_visible()


def test_the_chosen_theme_lasts(page, bayes):
    page.goto(bayes)
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_lecture_reads_without_javascript(new_page, bayes):
    page = new_page(width=390, java_script_enabled=False)
    page.goto(bayes)
    expect(page.locator(".labelled .katex-html")).to_be_visible()
    page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("link", name="Glossary").click()
    expect(page.locator("h1")).to_have_text("Glossary")


def test_no_printed_formula_is_cut_off(new_page, bundled_server):
    page = new_page(width=673)  # A4 less its margins
    page.emulate_media(media="print")
    page.goto(f"{bundled_server.url}/formulas")
    formulas = page.locator(".maths-scroll")
    assert formulas.count() > 20
    cut = "all => all.filter(f => f.scrollWidth > f.clientWidth + 1).map(f => f.textContent)"
    assert formulas.evaluate_all(cut) == []
    expect(page.locator(".bar")).to_be_hidden()


def test_hebrew_reads_from_the_right_and_its_maths_from_the_left(serve, write_course, page):
    notes = "## First\nText.\n\n## Part two\n\n## שלום\n**ראשון** $a < b$ *אחרון*"
    page.goto(f"{serve(write_course({'a.md': notes})).url}/lectures/a")
    parts = ("em", ".katex-html .mathnormal >> nth=0", ".katex-html .mathnormal >> nth=1", "strong")
    places = [page.locator(f".card .prose {part}").bounding_box()["x"] for part in parts]
    assert places == sorted(places)
    expect(page.locator("#part-two")).to_have_text("Part two")


def test_a_link_in_a_definition_can_be_followed(serve, write_course, page):
    glossary = "## Terms\n\n::: glossary\nOdds\n: See [the ratio](b.md).\n:::\n"
    files = {"a.md": "## One\nThe odds are even.", "b.md": "## Ratio\nText.", "c.md": glossary}
    page.goto(f"{serve(write_course(files)).url}/lectures/a")
    page.locator("a.term").click()
    page.get_by_role("tooltip").get_by_role("link", name="the ratio").click()
    page.wait_for_url("**/lectures/b")
