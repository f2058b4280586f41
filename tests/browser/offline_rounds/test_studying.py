"""Flashcards with the server really stopped."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.drilling import Table
from tests.browser.offline_rounds.visiting import export, until, visit

STORED_TEXT = """async () =>
  JSON.stringify(localStorage) + (await (await caches.match("/flashcards/deck"))?.text())"""


def test_days_of_study_after_one_visit_to_a_lecture(server, new_page):
    page = new_page(width=390, timezone_id="UTC")
    visit(page, f"{server.url}/lectures/odds")
    server.stop()
    table = Table(page)

    page.goto(f"{server.url}/flashcards?lecture=pictures")
    expect(page.get_by_text("1 flashcard", exact=True)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Start").click()
    expect(table.question.locator(".katex")).to_be_visible()
    expect(table.question.get_by_role("img")).to_have_js_property("naturalWidth", 9)
    assert page.evaluate("document.fonts.load('1em KaTeX_AMS').then((found) => found.length)")
    table.grade("1")
    assert_accessible(page)
    page.get_by_role("button", name="Retry the 1 missed").click()
    table.grade("3")
    expect(page.get_by_text("You knew them all")).to_be_visible()

    page.goto(f"{server.url}/today")
    expect(page.get_by_text("1 due · 19 new today")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Review all 20 for today").click()
    page.keyboard.press("Space")
    expect(page.locator(".grades small")).to_have_text(["1 min", "6 min", "10 min", "8 days"])
    page.keyboard.press("1")
    table.grade("3", "2")
    page.reload()
    table.expect("20 to go", right=2, wrong=1)
    page.keyboard.press("u")
    expect(table.question).to_have_text("odds question 2?")
    table.grade(*"4" * 17)
    expect(table.question).to_have_text("odds question 0?")
    table.grade("4", "3", "3")
    table.expect("Finished", right=21, wrong=1)
    expect(page.get_by_text("24 grades are kept on this device")).to_be_visible()

    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=2))
    page.goto(f"{server.url}/flashcards")
    expect(page.get_by_text("3 due · 3 new")).to_be_visible()
    page.get_by_role("button", name="Review").click()
    table.grade(*"4" * 6)
    table.expect("Finished", right=6, wrong=0)

    server.start()
    expect(page.get_by_text("30 grades that were waiting are now saved")).to_be_visible()
    reviews = export(page, server)
    assert "".join(str(each["grade"]) for each in reviews) == "1313" + "4" * 18 + "33" + "4" * 6
    assert datetime.fromisoformat(reviews[-1]["at"]).timestamp() <= time.time()
    page.goto(f"{server.url}/progress")
    expect(page.get_by_text("Today: 0 due and 0 new")).to_be_attached()


def test_a_round_begun_online_puts_its_problem_off_and_a_withdrawn_lecture_leaves(server, page):
    visit(page, server.url)
    table = Table(page).start("Start today’s ten minutes")
    table.grade("3")
    total = int(page.locator(".position").inner_text().split()[-1])
    until(lambda: len(export(page, server)) == 1)
    server.kill()
    table.grade("3", "3")
    page.reload()
    table.expect(f"4 of {total}", right=3, wrong=0)
    table.grade(*"3" * (total - 4))
    expect(page.get_by_text("That’s your ten minutes")).to_be_visible()
    expect(page.get_by_text("A problem needs a connection, so it is put off")).to_be_visible()

    page.goto(f"{server.url}/flashcards")
    other = page.context.new_page()
    other.goto(f"{server.url}/today")
    expect(other.get_by_text(f"{total - 2} grades are kept")).to_be_visible()
    (server.folder / "2-pictures.md").unlink()
    server.start()
    until(lambda: "A dot" not in page.evaluate(STORED_TEXT))
    until(lambda: len(export(page, server)) == total - 1)
    page.goto(f"{server.url}/today")
    expect(page.get_by_role("link", name="Try the problem")).to_be_visible()
    assert len(export(page, server)) == total - 1


@pytest.mark.parametrize(("exam", "mode"), [("", "review"), ("", "today"), (6, "review")])
def test_the_device_deals_what_the_server_would(server, page, visit_as, exam, mode):
    """The history comes from another device, after this one has fetched its queue."""
    visit(page, f"{server.url}/flashcards")
    student = visit_as(page)
    if exam:
        student.set_exam(datetime.now(UTC).date() + timedelta(exam), ["odds"])
    student.start("review").grade(3).grade(1).grade(4).grade(2)
    with page.expect_response("**/queue?*"):
        page.reload()
    page.wait_for_load_state("networkidle")
    page.goto("about:blank")
    dealt = []
    student.start(mode).skip("sum")
    for grade in "4" * 14 + "3434":
        if student.question:
            dealt.append((student.question, student.intervals, grade))
            student.grade(grade)
    assert len(dealt) > 15
    server.kill()

    page.goto(f"{server.url}/flashcards/offline?mode={mode}")
    table = Table(page)
    for question, intervals, grade in dealt:
        expect(table.question).to_have_text(question)
        expect(page.locator(".grades small")).to_have_text(intervals)
        table.grade(grade)


def test_an_exam_date_set_just_before_holds_through_missed_days(server, new_page):
    page, now = new_page(timezone_id="UTC"), datetime.now(UTC)
    visit(page, f"{server.url}/progress")
    page.get_by_label("Exam date").fill(str((now - timedelta(hours=4)).date() + timedelta(5)))
    with page.expect_response("**/queue?*"):
        page.get_by_role("button", name="Save").click()
    page.wait_for_function("() => JSON.stringify(localStorage).includes('near_exam\\\\\":true')")
    server.kill()
    table = Table(page)

    def on_day(number, work):
        page.clock.set_system_time(now + timedelta(number))
        page.goto(f"{server.url}/flashcards?lecture=pictures")
        expect(page.get_by_text(work)).to_be_visible()
        page.get_by_role("button", name="Review").click()
        table.grade("4")

    page.clock.set_system_time(now + timedelta(2))
    page.goto(f"{server.url}/today")
    expect(page.get_by_text("0 due · 23 new today")).to_be_visible()
    on_day(2, "0 due · 1 new")
    on_day(4, "1 due · 0 new")
    on_day(5, "1 due · 0 new")


def test_an_undone_first_grade_leaves_its_flashcard_new(server, page):
    visit(page, f"{server.url}/flashcards")
    table = Table(page).start("Review")
    table.grade("4")
    until(lambda: export(page, server))
    page.reload()
    table.expect("19 to go", right=1, wrong=0)
    server.kill()
    page.keyboard.press("u")
    expect(page.locator(".grades small")).to_have_text(["1 min", "6 min", "10 min", "8 days"])
    page.goto(f"{server.url}/today")
    expect(page.get_by_text("0 due · 20 new today")).to_be_visible()
