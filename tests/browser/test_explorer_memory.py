"""Back and reload keep what the student had done, and a lost connection never falsifies a chart."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.exploring import (
    box,
    drag,
    expect_boxes,
    expect_sentence,
    open_explorer,
    shape,
    slider,
    type_value,
)
from tests.browser.offline import eventually, forget_http_cache, read
from tests.servers import Server

FILLER = "A paragraph that takes up room.\n\n" * 40
LECTURE = f"""# Counting

## Guess

{FILLER}
:::: predict
Q: Which count is likeliest?
Choice: None
Correct: One

::: {{.explorer name=binomial n=4 mu=0.3}}
:::
::::

{FILLER}
"""
PROBLEMS = """# Tasks

## Tasks

::: {.problem #task}
Q: Make a yes rare.
Sliders: bernoulli mu=0.5 free=mu
Goal: mu < 0.2 -> Not yet.
A: mu=0.1
:::

:::: {.problem #read}
Q: Read the mean off the chart.

::: {.explorer name=binomial n=10 mu=0.2}
:::

A: 2
::::
"""
NEEDS_ONE = "needs a connection"


@pytest.fixture(scope="module")
def lectures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "counting.md").write_text(LECTURE)
    (folder / "tasks.md").write_text(PROBLEMS)
    server = Server(folder, tmp_path_factory.mktemp("store") / "data")
    try:
        yield f"{server.start().url}/lectures"
    finally:
        server.kill()


@pytest.fixture
def page(new_page):
    return new_page(service_workers="block")


@pytest.fixture
def binomial(page, bundled_server):
    return open_explorer(page, f"{bundled_server.url}/explore/binomial")


def cut_off(page):
    page.route("**/api/**", lambda route: route.abort())


def notice(page):
    return page.locator(".explorer-alert")


def test_back_and_reload_keep_a_prediction_and_its_explorer(page, lectures):
    methods = set()
    page.on("request", lambda request: methods.add(request.method))
    page.goto(f"{lectures}/counting")
    page.get_by_role("button", name="None").click()
    type_value(page, "n", 9)
    expect(page).to_have_url(re.compile("binomial.n=9"))
    for come_back in (page.reload, lambda: (page.goto(f"{lectures}/tasks"), page.go_back())):
        come_back()
        expect(page.locator(".predict-choice.chosen")).to_have_text("None")
        expect(page.get_by_text("Not quite")).to_be_visible()
        expect_sentence(page, "In 9 trials")
        expect(box(page, "n")).to_be_in_viewport()
    assert methods == {"GET"}


def test_a_skipped_prediction_stays_open_and_can_still_be_made(page, lectures):
    page.goto(f"{lectures}/counting")
    page.get_by_text("Skip and show me").click()
    expect(page.locator(".bars path")).to_have_count(5)
    page.reload()
    expect(box(page, "n")).to_be_visible()
    page.get_by_role("button", name="One", exact=True).click()
    expect(page.get_by_text("You were right")).to_be_visible()


def test_a_shared_address_reveals_its_explorer(page, lectures):
    page.goto(f"{lectures}/counting?binomial.n=9")
    expect(page.locator(".bars path")).to_have_count(10)
    expect(page.locator(".explorer-panels")).to_be_in_viewport(ratio=1)
    expect(page.locator(".predict.answered")).to_have_count(0)


def test_a_reload_keeps_a_chart_inside_a_problem(page, lectures):
    page.goto(f"{lectures}/tasks")
    problem = page.locator("#sg-problem-read")
    type_value(problem, "n", 15)
    expect_sentence(problem, "In 15 trials")
    page.reload()
    expect_sentence(problem, "In 15 trials")
    expect_boxes(problem, n=15)


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda route: route.abort(), NEEDS_ONE),
        (lambda route: route.fulfill(status=502), NEEDS_ONE),
        (lambda route: route.fulfill(body="Sign in to wifi", content_type="text/html"), NEEDS_ONE),
        (lambda route: route.fulfill(status=500, json={}), "status 500"),
    ],
)
def test_typing_waits_for_a_connection(binomial, fail, words):
    binomial.route("**/api/**", fail)
    type_value(binomial, "n", "24/2")
    expect(notice(binomial)).to_contain_text(words)
    expect_boxes(binomial, n=8)
    binomial.unroute("**/api/**")
    expect_sentence(binomial, "In 12 trials")
    expect_boxes(binomial, n="24/2")
    expect(notice(binomial)).to_have_text("Reload")  # its hidden button, and no words


def test_the_controls_keep_to_the_picture_until_the_server_answers(binomial):
    picture, top = shape(binomial), slider(binomial, "n").bounding_box()["y"]
    cut_off(binomial)
    drag(binomial, "n", 0.16, 0.6)
    expect(notice(binomial)).to_contain_text(NEEDS_ONE)
    expect(slider(binomial, "n")).to_have_value("8")
    binomial.mouse.up()
    slider(binomial, "n").press("End")
    expect_boxes(binomial, n=8)
    expect(slider(binomial, "n")).to_have_value("8")
    expect(binomial.locator(".explorer-headline")).to_contain_text("0.7482")
    expect(binomial.locator(".explorer-panels")).to_have_css("opacity", "1")
    expect(binomial.locator(".bars path")).to_have_count(9)
    assert slider(binomial, "n").bounding_box()["y"] == top
    assert_accessible(binomial)
    binomial.unroute("**/api/**")
    expect_sentence(binomial, "In 50 trials")
    expect_boxes(binomial, n=50)
    binomial.get_by_role("button", name="Reset").click()
    assert shape(binomial) == picture


def test_a_chart_says_so_as_soon_as_the_signal_goes(binomial):
    binomial.context.set_offline(True)
    expect(notice(binomial)).to_contain_text(NEEDS_ONE)
    binomial.context.set_offline(False)
    expect(notice(binomial)).not_to_contain_text(NEEDS_ONE)


def test_a_reload_without_a_connection_shows_the_last_state(page, lectures):
    open_explorer(page, f"{lectures}/counting?binomial.n=9")
    type_value(page, "n", 12)
    expect(page).to_have_url(re.compile("binomial.n=12"))
    expect_sentence(page, "In 12 trials")
    cut_off(page)
    page.reload()
    expect(page.locator(".bars path")).to_have_count(13)
    expect_sentence(page, "In 12 trials")
    # A state that this device has never seen must wait, and the lecture's own stands in.
    page.goto(f"{lectures}/counting?binomial.n=20")
    expect(notice(page)).to_contain_text(NEEDS_ONE)
    expect(page.locator(".bars path")).to_have_count(5)
    expect_boxes(page, n=4)
    page.unroute("**/api/**")
    expect_sentence(page, "In 20 trials")
    expect(page).to_have_url(re.compile("binomial.n=20"))


def test_a_saved_lecture_keeps_its_chart_while_the_server_is_down(new_page, serve, write_course):
    page, server = new_page(), serve(write_course({"counting.md": LECTURE}))
    read(page, server.url, "counting")
    page.get_by_role("button", name="None").click()
    type_value(page, "n", 12)
    expect(page.locator(".bars path")).to_have_count(13)
    expect(page).to_have_url(re.compile("binomial.n=12"))
    eventually(page, lambda found: any("plotly" in path for path in found))
    server.kill()
    forget_http_cache(page)
    page.reload()
    expect(notice(page)).to_contain_text(NEEDS_ONE)
    expect(page.locator(".bars path")).to_have_count(13)
    slider(page, "n").press("ArrowRight")
    expect_boxes(page, n=12)
    server.start()
    expect_sentence(page, "In 13 trials")


def test_an_answer_is_not_taken_back_for_want_of_a_connection(page, lectures):
    open_explorer(page, f"{lectures}/tasks")
    task = page.locator("#sg-problem-task")
    cut_off(page)
    slider(task, "mu").press("Home")
    expect(notice(task)).to_contain_text(NEEDS_ONE)
    expect(task.locator("[data-parameter=mu]")).to_have_value("0")
    expect(task.locator(".explorer-panels")).to_be_hidden()
    page.unroute("**/api/**")
    expect(task.locator(".explorer-panels")).to_be_visible()
    expect_sentence(task, "with probability 0;")


def test_plotly_is_tried_again_and_the_figures_work_meanwhile(page, bundled_server):
    page.route("**/plotly*", lambda route: route.abort())
    page.goto(f"{bundled_server.url}/explore/binomial")
    expect(notice(page)).to_contain_text("needs a connection to load")
    type_value(page, "n", 12)
    expect_sentence(page, "In 12 trials")
    page.unroute("**/plotly*")
    expect(page.locator(".bars path")).to_have_count(13)
    expect(notice(page)).not_to_contain_text(NEEDS_ONE)
