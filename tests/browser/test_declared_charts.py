"""A chart declared in Markdown, from the instructor's file to the student's slider."""

from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.exploring import drag, expect_sentence, open_explorer, shape, type_value
from tests.explorers.declared.charts import NORMAL, POISSON


def lecture(chart):
    return f"# Counts\n\n## Arrivals\n\n```chart\n{chart}```\n"


def test_a_student_works_the_chart_and_an_edit_reaches_them(page, serve, write_course):
    server = serve(write_course({"counts.md": lecture(POISSON)}))
    open_explorer(page, f"{server.url}/lectures/counts")
    expect_sentence(page, "The mean is 3, and P(0) is 5.0%.")
    assert_accessible(page)
    before = shape(page)
    drag(page, "lambda", 0.15, 1)
    page.mouse.up()
    expect_sentence(page, "The mean is 20,")
    assert shape(page) != before
    type_value(page, "lambda", 1)
    expect_sentence(page, "P(0) is 37%.")

    write_course({"counts.md": lecture(POISSON.replace("(0, lambda)", "(0, 2 * lambda)"))})
    expect_sentence(page, "The mean is 1, and P(0) is 14%.")
    # This position's reply was fetched, and may be cached, from before the edit.
    type_value(page, "lambda", 20)
    expect_sentence(page, "P(0) is 4.2 × 10⁻¹⁶%.")


def test_values_with_nothing_to_draw_clear_the_chart_and_say_why(new_page, serve, write_course):
    server = serve(write_course({"bell.md": lecture(NORMAL)}))
    page = open_explorer(new_page(width=390), f"{server.url}/explore/a-bell-curve")
    type_value(page, "variance", 0)
    expect_sentence(page, "sd must be above 0")
    expect(page.locator("path.js-line")).to_have_count(0)
    page.get_by_text("Wide", exact=True).click()
    expect(page.locator(".explorer-sentence")).to_be_empty()
    assert shape(page)
