"""A chart declared in Markdown, from the instructor's file to the student's slider."""

from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.exploring import drag, expect_sentence, open_explorer, shape, type_value
from tests.explorers.declared.charts import NORMAL, POISSON, RAIN, SCATTER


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


def crowd(page):
    """The canvas's dots: how much ink they have, and how far it leans like a rising line."""
    return page.locator(".explorer-crowd").evaluate("""canvas => {
        const { width, height } = canvas;
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        const sums = { ink: 0, x: 0, y: 0, xy: 0 };
        for (let at = 0; at < width * height; at++) {
            const [ink, x, y] = [data[4 * at + 3], at % width, -Math.floor(at / width)];
            sums.ink += ink, sums.x += ink * x, sums.y += ink * y, sums.xy += ink * x * y;
        }
        return { ink: sums.ink, lean: (sums.xy - sums.x * sums.y / sums.ink) / sums.ink };
    }""")


def test_a_scatter_follows_its_slider_and_seed_and_is_not_sent_twice(new_page, serve, write_course):
    server = serve(
        write_course({"pairs.md": lecture(SCATTER + r"says: \val{rho}, \val{xs[1]}" "\n")})
    )
    page = open_explorer(new_page(width=390), f"{server.url}/explore/scatter")
    assert_accessible(page)
    first = crowd(page)
    assert first["lean"] > 0
    with page.expect_response(
        lambda reply: "rho=-0.9&" in reply.url and "_known" in reply.url
    ) as sent:
        type_value(page, "rho", -0.9)
    assert sent.value.json()["view"]["frames"][0]["traces"]["series0"]["x"].keys() == {"key"}
    expect_sentence(page, "0.9,")
    assert crowd(page)["lean"] < 0

    page.get_by_role("button", name="Reset").click()
    expect_sentence(page, "0.5,")
    assert crowd(page) == first
    sentence = page.locator(".explorer-sentence")
    before = sentence.text_content()
    page.get_by_role("button", name="Draw again").click()
    expect(sentence).not_to_have_text(before)
    assert crowd(page) != first


def test_saving_a_data_file_redraws_an_open_page(page, serve, write_course):
    header = 'day,"mm, from #1"\n'
    server = serve(write_course({"rain.md": lecture(RAIN), "rain.csv": header + "1,4\n2,6\n"}))
    open_explorer(page, f"{server.url}/lectures/rain")
    expect(page.locator(".scatterlayer .point")).to_have_count(2)
    write_course({"rain.csv": header + "1,4\n2,6\n3,5\n"})
    expect_sentence(page, "In all, 15 mm.")
    expect(page.locator(".scatterlayer .point")).to_have_count(3)
    type_value(page, "s", 2)
    expect_sentence(page, "In all, 30 mm.")
