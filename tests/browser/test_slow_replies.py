"""What a student does while a reply is on its way is neither lost nor undone by it."""

import pytest
from playwright.sync_api import expect

from tests.browser.drilling import Table
from tests.browser.exploring import box, expect_boxes, open_explorer, slider, swipe
from tests.browser.holding import holding
from tests.browser.offline_rounds.visiting import until
from tests.study.driver import lecture

TASK = """# Tasks

::: {.problem #prior}
Q: Make the first shape 6.
Sliders: beta-posterior n=0 m=0 free=a
Goal: a == 6 -> Not yet.
A: a=6
:::

::: {.problem #peak}
Q: What is one and one?
A: 2

Q: Which estimate is the peak?
Correct: The MAP
Choice: The mean
:::
"""


@pytest.fixture
def server(serve, write_course):
    return serve(write_course({"odds.md": lecture("odds", range(15)), "tasks.md": TASK}))


@pytest.fixture
def phone(new_page):
    return new_page(390, has_touch=True, service_workers="block")  # or requests slip past routes


@pytest.mark.parametrize(("typed", "verdict"), [("12/2", "correct"), ("6,000", "unclear")])
def test_a_slider_task_marks_what_is_typed_before_the_chart_has_it(server, phone, typed, verdict):
    open_explorer(phone, f"{server.url}/practice/prior")
    with holding(phone, "**/api/**"):
        box(phone, "a").fill(typed)
        phone.get_by_role("button", name="Check").tap()
        expect(phone.locator("[data-verdict]")).to_have_attribute("data-verdict", verdict)


def test_a_slider_takes_the_answer_back_from_text_that_was_refused(server, phone):
    open_explorer(phone, f"{server.url}/practice/prior")
    answer = phone.locator("[name=answer-a]")
    box(phone, "a").fill("six or so")
    expect(answer).to_have_value("six or so")
    phone.reload()
    expect(box(phone, "a")).to_have_value("six or so")
    slider(phone, "a").press("End")
    expect(box(phone, "a")).not_to_have_value("six or so")
    expect(answer).to_have_value(box(phone, "a").input_value())


def test_a_choice_made_while_another_part_is_marked_stays(server, phone):
    phone.goto(f"{server.url}/practice/peak")
    phone.get_by_label("The mean").check()
    phone.get_by_label("Your answer to (a)").fill("3")
    with holding(phone, "**/practice/*"), phone.expect_request("**/practice/*"):
        phone.get_by_role("button", name="Check").first.tap()
        phone.get_by_label("The MAP").check()
    expect(phone.locator("[data-verdict]").first).to_have_attribute("data-verdict", "wrong")
    expect(phone.get_by_label("The MAP")).to_be_checked()


def start_paper(page, server):
    page.goto(f"{server.url}/exams")
    page.get_by_role("button", name="Start").first.tap()
    page.wait_for_url("**/exams/*")


def test_an_unsaved_slider_comes_back_with_its_paper(server, phone):
    start_paper(phone, server)
    phone.route(phone.url, lambda one: one.abort() if one.request.post_data else one.continue_())
    box(phone, "a").fill("6")
    expect(phone.locator("#paper-saving")).to_have_text("Not saved yet")
    phone.reload()
    expect_boxes(phone, a=6)
    expect(slider(phone, "a")).to_have_attribute("aria-valuetext", "6")
    expect(phone.locator("[data-parameter=a]")).to_have_value("6")


def test_a_chart_that_answers_after_the_bell_does_not_make_the_answer_late(server, phone):
    phone.clock.install()
    start_paper(phone, server)
    with holding(phone, "**/api/*_typed*"):
        box(phone, "a").fill("12/2")
        expect(phone.locator("#paper-saving")).to_have_text("Saved")
        phone.route(phone.url, lambda route: route.abort())
        phone.clock.fast_forward("03:00:00")
        expect(phone.get_by_role("timer")).to_have_text("0:00")
    expect(slider(phone, "a")).to_have_attribute("aria-valuetext", "6", timeout=30_000)
    expect(phone.locator("[data-parameter=a]")).to_have_value("12/2")
    assert phone.evaluate("Object.keys(localStorage).filter((k) => k.startsWith('paper'))") == []


def test_a_reload_keeps_a_slider_that_was_moved_after_text_was_checked(server, phone):
    open_explorer(phone, f"{server.url}/practice/prior")
    box(phone, "a").fill("8/2")
    phone.get_by_role("button", name="Check").tap()
    expect(phone.locator("[data-verdict]")).to_have_attribute("data-verdict", "wrong")
    slider(phone, "a").press("End")
    expect(box(phone, "a")).not_to_have_value("8/2")
    end = box(phone, "a").input_value()
    with holding(phone, lambda url: f"answer-a={end}" in url):
        phone.reload()
        expect(slider(phone, "a")).to_have_attribute("aria-valuetext", "4")
        expect(phone.locator("input[aria-busy]")).to_have_count(0)
    expect_boxes(phone, a=end)
    expect(phone.locator("[name=answer-a]")).to_have_value(end)


def test_a_paper_carries_on_after_a_hand_in_that_went_nowhere(server, phone):
    start_paper(phone, server)

    def stay(route):  # as the service worker does when the signal drops
        route.fulfill(status=204) if route.request.is_navigation_request() else route.continue_()

    phone.route(phone.url, stay)
    with phone.expect_request(lambda request: request.is_navigation_request()):
        phone.get_by_role("button", name="Hand in").tap()
    phone.get_by_label("Your answer to (a)").fill("1,2,)(")
    phone.get_by_label("Your answer to (a)").blur()
    expect(phone.locator(".exam-query .notice")).to_be_visible()


def test_text_that_is_read_during_a_drag_does_not_undo_it(bundled_server, phone):
    open_explorer(phone, f"{bundled_server.url}/explore/binomial")
    slider(phone, "mu").scroll_into_view_if_needed()
    with holding(phone, "**/api/*_typed*"):
        box(phone, "n").focus()
        area = slider(phone, "mu").bounding_box()
        x, y = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
        box(phone, "n").fill("30")
        swipe(phone, (x, y), (x + area["width"] / 2, y), steps=3, rest=600)
    expect(slider(phone, "n")).to_have_attribute("aria-valuetext", "30")
    expect_boxes(phone, mu=1)


def test_an_outdated_deck_does_not_end_a_round(server, phone):
    def outdate(route):
        deck = route.fetch().json()
        route.fulfill(json=deck | {"revision": "older", "flashcards": []})

    phone.route("**/flashcards/deck", outdate)
    phone.goto(f"{server.url}/flashcards")
    table = Table(phone).start()
    phone.wait_for_load_state("networkidle")
    table.grade("3")
    table.expect("2 of 15", right=1, wrong=0)
    phone.unroute_all(behavior="ignoreErrors")
    table.grade(*"3" * 14)
    table.expect("Finished", right=15, wrong=0)


def test_a_grade_that_is_saved_late_does_not_cancel_a_tap(server, phone):
    phone.route("**/journal", lambda route: route.abort())
    phone.goto(f"{server.url}/flashcards")
    Table(phone).start().grade("3")
    phone.goto(f"{server.url}/practice")
    # The next page is never let through, so that this one is still here when the grade is saved.
    phone.route("**/next-problem*", lambda route: route.fulfill(status=204))
    phone.locator("a.button.primary").first.tap()
    phone.evaluate("window.isSamePage = true")
    phone.unroute("**/journal")
    until(lambda: Table(phone).saved() == 1)
    expect(phone.get_by_text("1 grade that was waiting is now saved")).to_be_visible()
    assert phone.evaluate("window.isSamePage")
