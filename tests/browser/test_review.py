from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.drilling import Table
from tests.study.driver import lecture, problem

ZONE = "Pacific/Kiritimati"


@pytest.fixture
def server(serve, write_course):
    return serve(write_course({"1-odds.md": lecture("odds", range(2), problem("sum"))}))


def test_ten_minutes_from_the_home_page(server, new_page):
    page = new_page(width=390)
    page.goto(server.url)
    table = Table(page).start("Start today’s ten minutes")
    table.grade("1")
    expect(page.get_by_role("link", name="Try the problem")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Try the problem").click()
    page.get_by_role("textbox").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Correct").first).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    page.wait_for_url("**/rounds/*")
    table.expect("3 of 3", right=0, wrong=1)
    table.grade("4")
    page.get_by_role("link", name="See your progress").click()
    expect(page.get_by_text("1 of 1 problem solved")).to_be_visible()
    page.get_by_role("link", name="About odds").click()
    expect(page).to_have_url(f"{server.url}/lectures/odds#about-odds")


def test_review_before_an_exam_and_through_an_outage(server, new_page):
    page = new_page(timezone_id=ZONE, color_scheme="dark")
    page.goto(f"{server.url}/progress")
    tomorrow = datetime.now(ZoneInfo(ZONE)).date() + timedelta(days=1)
    page.get_by_label("Exam date").fill(str(tomorrow))
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Exam tomorrow")).to_be_visible()
    expect(page.get_by_text(f"{ZONE} time")).to_be_visible()
    page.get_by_text("Show as a table").click()
    assert_accessible(page)

    page.goto(f"{server.url}/flashcards")
    table = Table(page).start("Review")
    page.keyboard.press("Space")
    expect(page.locator(".grades small")).to_have_text(["today", "1 day", "1 day", "1 day"])
    assert_accessible(page)
    page.context.set_offline(True)
    page.keyboard.press("1")
    table.grade("4")
    table.expect("1 to go", right=1, wrong=1)
    table.grade("4")
    table.expect("Finished", right=2, wrong=1)
    page.context.set_offline(False)
    expect(page.get_by_text("3 grades that were waiting are now saved")).to_be_visible()
    assert table.saved() == 3
    page.get_by_role("button", name="Drill the weakest").click()
    expect(table.question).to_have_text("odds question 1?")


@pytest.mark.parametrize("opened", [False, True])
def test_one_press_skips_a_problem(server, page, opened):
    page.goto(server.url)
    table = Table(page).start("Start today’s ten minutes")
    table.grade("3")
    if opened:
        page.get_by_role("link", name="Try the problem").click()
        page.wait_for_url("**/practice/*")
    page.get_by_role("button", name="Skip it").click()
    table.expect("3 of 3", right=1, wrong=0)
    expect(table.question).to_be_visible()
