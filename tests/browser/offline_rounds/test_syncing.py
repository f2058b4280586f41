"""What passes between a device and the server when it can be reached."""

import json
import time

from playwright.sync_api import expect

from tests.browser.drilling import Table
from tests.browser.holding import holding
from tests.browser.offline_rounds.visiting import export, until, visit
from tests.study.driver import lecture


def test_a_form_that_cannot_be_sent_starts_its_round_and_deleted_data_stays_deleted(
    server, page, visit_as
):
    visit(page, f"{server.url}/flashcards")
    table = Table(page).start()
    table.grade("3")
    page.get_by_role("link", name="Stop").click()
    page.get_by_label("Lecture").select_option("odds")
    page.wait_for_load_state("networkidle")
    server.stop()
    page.get_by_role("button", name="Start").click()
    table.grade("3", "1")
    table.expect("3 of 22", right=1, wrong=1)

    context, student = page.context, visit_as(page)
    page.close()
    server.start()
    student.client.post("/progress/delete")
    page = context.new_page()
    page.goto(f"{server.url}/glossary")
    expect(page.get_by_text("2 grades could not be saved")).to_be_visible()
    assert export(page, server) == []


def test_over_plain_http_a_round_outlasts_the_server_and_old_grades_are_sent(
    serve, write_course, page
):
    server = serve(write_course({"odds.md": lecture("odds", range(15))}))
    server.kill()
    server.arguments = ["--public-url", f"http://hall.test:{server.port}"]
    server.start()
    page.goto(f"http://hall.test:{server.port}/flashcards")
    table = Table(page).start()
    fields = page.evaluate("Object.fromEntries(new FormData(document.querySelector('.grades')))")
    old = {
        "url": f"{page.url}/grades",
        "fields": fields | {"grade": 1},
        "at": time.time() * 1000 // 1,
    }
    name = f"grade {page.locator('html').get_attribute('data-course')} /old"
    page.evaluate("([name, old]) => localStorage.setItem(name, old)", [name, json.dumps(old)])
    with holding(page, "**/flashcards/deck"):  # so that the old grade is saved first
        page.reload()
        expect(page.get_by_text("1 grade that was waiting is now saved")).to_be_visible()
    table.expect("2 of 15", right=0, wrong=1)
    assert page.evaluate("'caches' in window") is False
    server.kill()
    table.grade(*"3" * 14)
    table.expect("Finished", right=14, wrong=1)
    server.start()
    expect(page.get_by_text("14 grades that were waiting are now saved")).to_be_visible()
    page.reload()
    table.expect("Finished", right=14, wrong=1)


def test_grades_cost_no_new_queue_until_the_phone_is_pocketed(server, page):
    visit(page, server.url)
    Table(page).start("Start today’s ten minutes").grade("4")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('saved')")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, server.url)
    assert [url for url in asked if "/flashcards/queue" in url] == []
    with page.expect_response("**/flashcards/queue?*") as reply:
        page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    assert len(reply.value.json()["queue"]["flashcards"]) == 1


def test_once_the_signal_is_back_the_saved_page_starts_new_rounds_on_the_server(server, page):
    visit(page, server.url)
    table = Table(page)
    for _ in range(2):
        page.context.set_offline(True)
        page.goto(f"{server.url}/flashcards?lecture=pictures")
        page.get_by_role("button", name="Start").click()
        table.grade("3")
        page.context.set_offline(False)
        expect(page.get_by_text("1 grade that was waiting is now saved")).to_be_visible()
        table.start("Shuffle again").expect("1 of 1", right=0, wrong=0)
        table.grade("3")
        until(lambda: len(export(page, server)) % 2 == 0)

    page.context.set_offline(True)
    page.goto(f"{server.url}/today")
    expect(page.get_by_text("Problems wait for a connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Problems wait for a connection")).to_have_count(0)
    table.start("Start today’s ten minutes")


def test_a_device_with_grades_of_its_own_hears_of_a_deletion_elsewhere(server, page, visit_as):
    visit(page, f"{server.url}/flashcards")
    table = Table(page).start("Review")
    with page.expect_response("**/journal"):
        table.grade("4")
    visit(page, server.url)
    visit_as(page).client.post("/progress/delete")
    with page.expect_response("**/queue?*"):
        visit(page, server.url)

    page.context.set_offline(True)
    page.goto(f"{server.url}/today")
    page.get_by_role("button", name="Review all 20 for today").click()
    table.grade("3")
    page.context.set_offline(False)
    expect(page.get_by_text("1 grade that was waiting is now saved")).to_be_visible()
    assert [each["grade"] for each in export(page, server)] == [3]


def test_a_grade_sent_before_the_scripts_came_leads_on_to_a_running_round(server, new_page):
    page = new_page(service_workers="block")
    page.route("**/site.js", lambda route: route.abort())
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()
    page.get_by_role("button", name="Show answer").click()
    page.wait_for_url("**reveal=1*")
    page.unroute("**/site.js")
    page.locator("button[name=grade]").last.click()
    page.wait_for_function("() => !location.search")
    page.wait_for_load_state()
    table.grade("3")
    until(lambda: len(export(page, server)) == 2)
