"""A mock exam on a phone, through a lost connection, a killed server and the bell."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.offline import read
from tests.study.exams.candidate import COURSE


@pytest.fixture
def server(serve, write_course):
    return serve(write_course(COURSE))


def test_no_answer_is_lost(server, new_page):
    page = new_page(390, has_touch=True)
    page.clock.install()
    page.goto(f"{server.url}/exams")
    page.get_by_role("button", name="Start Midterm").tap()
    first, third = page.locator("[name='answer.q1']"), page.locator("[name='answer.q2']")
    first.fill("1,000")
    first.press("Enter")
    expect(page.locator("#paper-saving")).to_have_text("Saved")
    expect(page.get_by_role("link", name="Question 1, unclear")).to_be_visible()

    server.kill()
    third.fill("1/3")
    page.get_by_role("button", name="Hand in").tap()
    expect(page.locator("#trouble")).to_contain_text("No connection, so not handed in")
    address = page.url
    page.goto("about:blank")
    server.start()
    page.goto(address)
    expect(page.get_by_role("link", name="Question 2, answered")).to_be_visible()
    expect(third).to_have_value("1/3")

    page.get_by_role("button", name="Hand in").tap()
    expect(page.get_by_text("cannot be marked as it is typed")).to_be_visible()
    page.context.set_offline(True)
    first.fill("1000")
    page.clock.fast_forward("21:00")
    expect(page.get_by_role("timer")).to_have_text("0:00")
    expect(page.locator("#q1")).to_have_attribute("inert", "")
    with page.expect_navigation():
        page.context.set_offline(False)
    expect(first).to_have_value("1000")
    page.get_by_role("button", name="Hand in as it is").tap()
    expect(page.locator(".paper-total")).to_contain_text("1 of 3")


def test_a_paper_reloaded_with_no_signal_comes_back_with_its_answers(server, new_page):
    page = new_page(390, 400)
    read(page, server.url, "odds")
    page.goto(f"{server.url}/exams")
    page.get_by_role("button", name="Start Midterm").click()
    answer = page.locator("[name='answer.q2']")
    page.wait_for_load_state("networkidle")
    server.kill()
    answer.fill("1/3")
    page.get_by_role("button", name="Hand in").scroll_into_view_if_needed()
    page.reload()
    expect(page.get_by_text("Everything that you typed is kept")).to_be_visible()
    expect(page.get_by_text("Study without a signal")).to_be_visible()  # the last part to be shown
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    server.start()
    expect(answer).to_have_value("1/3")


def test_an_unclear_answer_is_asked_about_once_it_is_left(server, new_page):
    page = new_page(390, has_touch=True)
    page.goto(f"{server.url}/exams")
    page.get_by_role("button", name="Start Final").tap()
    formula, meant = page.locator("[name='answer.q5']"), page.get_by_role("button", name="I meant")
    formula.fill("m/2N")
    expect(page.get_by_role("link", name="Question 5, unclear")).to_be_attached()
    expect(meant).to_have_count(0)
    formula.blur()
    expect(meant).to_have_count(2)

    page.get_by_role("button", name="Hand in").tap()
    expect(page.locator("#findings")).to_contain_text("question 5 cannot be marked")
    assert_accessible(page)
    formula.fill("m/N")
    expect(meant).to_have_count(0)
    expect(page.locator("#findings")).not_to_contain_text("cannot be marked")
    page.get_by_role("button", name="Hand in as it is").tap()
    expect(page.locator(".paper-total")).to_contain_text("1 of 11")
    assert_accessible(page)


def test_what_is_typed_before_the_script_arrives_is_saved(server, new_page):
    page, held = new_page(), []
    page.goto(f"{server.url}/exams")
    page.route("**/site.js", lambda route: held.append(route))
    page.get_by_role("button", name="Start Midterm").click()
    page.locator("[name='answer.q2']").fill("1/3")
    held[0].continue_()
    expect(page.get_by_role("link", name="Question 2, answered")).to_be_visible()
