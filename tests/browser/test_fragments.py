"""What every swap promises: a failure loses nothing, and focus and typing are kept."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.study.driver import lecture, problem

WIFI_LOGIN = {"content_type": "text/html", "body": "<!DOCTYPE html><h1>Accept our terms</h1>"}
PROXY_ERROR = {"status": 502, "body": "Bad gateway"}


@pytest.fixture
def server(serve, write_course):
    odds = lecture("odds", range(2), problem("sum") + "## Second\n\nMore.")
    return serve(write_course({"1-odds.md": odds, "2-bets.md": lecture("bets", [0])}))


def test_search_asks_nothing_until_it_is_used(server, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.url}/explore/beta-posterior")
    assert not [url for url in requested if "search" in url]

    search, results = page.get_by_role("searchbox"), page.locator(".search-results")
    search.fill("bets")
    expect(results).to_contain_text("About bets")
    page.context.set_offline(True)
    search.fill("odds")
    expect(results).to_have_text("Search needs a connection.")
    page.context.set_offline(False)
    search.fill("")
    expect(results).to_be_hidden()


def test_back_and_reload_show_a_whole_search_page(server, page):
    page.goto(f"{server.url}/search")
    page.get_by_role("searchbox").fill("about bets")
    page.get_by_role("link", name="About bets").click()
    page.wait_for_url("**/lectures/bets*")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("h1")).to_have_text("Search")
        expect(page.get_by_role("searchbox")).to_have_value("about bets")
        expect(page.get_by_role("link", name="About bets")).to_be_visible()


def test_an_answer_outlasts_replies_that_are_not_ours_and_typing_a_slow_one(server, page):
    page.goto(f"{server.url}/lectures/odds")
    form, answer = page.locator(".problem"), page.get_by_label("Your answer")
    answer.fill("6/2")
    expect(form).to_contain_text("Read as 6/2 = 3")
    page.route("**/read-answer*", lambda route: route.abort())
    answer.fill("5")
    expect(form).not_to_contain_text("Read as")

    held = []
    page.route("**/practice/sum", lambda route: held.append(route))
    for reply in (WIFI_LOGIN, PROXY_ERROR, None):
        with page.expect_request("**/practice/sum"):
            answer.press("Enter")
        expect(form).to_have_class(re.compile("htmx-request"))
        if reply:
            held.pop().fulfill(**reply)
            expect(form).not_to_have_class(re.compile("htmx-request"))
            expect(form).to_contain_text("could not be reached")
            expect(answer).to_have_value("5")
    page.keyboard.type("-1")
    held.pop().continue_()
    expect(form).to_contain_text("Not quite")
    expect(answer).to_have_value("5-1")
    expect(answer).to_be_focused()


def test_a_problem_added_to_an_open_lecture_is_marked_in_place(server, page):
    page.goto(f"{server.url}/lectures/bets")
    (server.folder / "2-bets.md").write_text(lecture("bets", [0], problem("new")))
    page.get_by_label("Your answer").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("Correct")
    assert page.url == f"{server.url}/lectures/bets"


def test_the_exam_form_is_refused_saved_and_cleared_in_place(server, new_page):
    page = new_page(timezone_id="UTC")
    page.goto(f"{server.url}/progress")
    day, save = page.get_by_label("Exam date"), page.get_by_role("button", name="Save")
    soon = str(datetime.now(UTC).date() + timedelta(days=5))
    day.fill(soon)
    page.get_by_text("Choose what it covers").click()
    page.get_by_label("odds").uncheck()
    page.get_by_label("bets").uncheck()
    save.press("Enter")
    expect(page.locator("#exam-status")).to_contain_text("Tick at least one lecture")
    expect(day).to_have_value(soon)

    page.get_by_label("bets").check()
    save.press("Enter")
    expect(page.locator("#exam-status")).to_contain_text("Saved")
    expect(page.locator("figcaption")).to_contain_text("Exam in 5 days")
    expect(save).to_be_focused()
    assert_accessible(page)

    page.get_by_role("button", name="Remove the exam").press("Enter")
    expect(day).to_have_value("")
    expect(page.get_by_label("odds")).to_be_checked()
    expect(page.locator("figcaption")).not_to_contain_text("Exam")
    expect(save).to_be_focused()


def test_a_double_click_deals_with_one_note(server, page):
    page.goto(server.url)
    for card in ("about-odds", "second"):
        note = {"lecture": "odds", "card": card, "note": "A slip."}
        page.request.post(f"{server.url}/report", form=note)
    token = re.search(r"token=([\w-]+)", server.run("login"))[1]
    page.request.post(f"{server.url}/instructor/login", form={"token": token})
    page.goto(f"{server.url}/instructor/class")
    close = page.get_by_role("button", name="Mark as dealt with")
    close.first.dblclick(delay=60)
    expect(page.get_by_role("heading", name="Errors reported")).to_be_focused()
    expect(close).to_have_count(1)

    page.get_by_text("Dealt with (1 card)").click()
    page.get_by_role("button", name="Reopen").click()
    expect(close).to_have_count(2)
    page.context.clear_cookies()
    close.first.click()
    expect(page.locator("#notes-failure")).to_contain_text(re.compile("log ?in", re.IGNORECASE))
    expect(close).to_have_count(2)
