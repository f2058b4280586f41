import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.drilling import Table
from tests.browser.offline_rounds.visiting import until
from tests.study.driver import lecture


@pytest.fixture
def server(serve, write_course):
    return serve(
        write_course({"1-odds.md": lecture("odds", range(4)), "2-b.md": lecture("b", [0])})
    )


def test_a_round_by_keyboard_and_mouse(server, page):
    page.goto(f"{server.url}/flashcards")
    page.get_by_label("Lecture").select_option("odds")
    expect(page.get_by_text("4 flashcards", exact=True)).to_be_visible()
    assert_accessible(page)
    table = Table(page).start()

    missed = table.question.inner_text()
    page.keyboard.press("3")  # not before the answer is showing
    expect(table.answer).to_be_hidden()
    table.question.click()
    expect(table.answer).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Missed").dblclick()
    table.expect("2 of 4", right=0, wrong=1)
    expect(table.answer).to_be_hidden()

    page.get_by_role("link", name="About odds").click()
    expect(page).to_have_url(f"{server.url}/lectures/odds#about-odds")
    page.go_back()
    table.expect("2 of 4", right=0, wrong=1)

    second = table.question.inner_text()
    table.grade("3")
    page.keyboard.press("u")
    expect(table.question).to_have_text(second)
    table.expect("2 of 4", right=0, wrong=1)
    expect(page.locator(".front")).to_be_focused()

    table.grade("3", "3", "Space")
    table.expect("Finished", right=3, wrong=1)
    assert_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(table.question).to_have_text(missed)
    table.expect("1 of 1", right=0, wrong=0)
    until(lambda: table.saved() == 4)


def test_two_tabs_an_edit_and_a_phone(server, new_page):
    page = new_page(width=320, color_scheme="dark", has_touch=True)
    page.goto(f"{server.url}/flashcards?lecture=odds")
    table = Table(page).start()
    expect(table.question).to_have_css("-webkit-tap-highlight-color", "rgba(0, 0, 0, 0)")
    page.wait_for_load_state("networkidle")
    other = Table(page.context.new_page())
    other.page.goto(page.url)
    other.grade("3")
    other.expect("2 of 4", right=1, wrong=0)

    page.get_by_role("button", name="Show answer").tap()
    expect(table.answer).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Missed").tap()
    table.expect("2 of 4", right=1, wrong=0)
    until(lambda: table.saved() == 1)

    page.keyboard.press("Space")
    (server.folder / "1-odds.md").write_text(lecture("odds", range(5)))
    until(lambda: "question 4" in page.request.get(f"{server.url}/flashcards/deck").text())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.expect("2 of 5", right=1, wrong=0)
    expect(table.answer).to_be_visible()
    assert table.saved() == 1


def test_without_javascript(server, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/flashcards")
    page.get_by_role("button", name="Start").click()
    table = Table(page)
    expect(table.answer).to_be_hidden()
    page.get_by_role("button", name="Show answer").click()
    expect(table.answer).to_be_visible()
    page.get_by_role("button", name="Known").click()
    table.expect("2 of 5", right=1, wrong=0)
    page.go_back()
    table.expect("2 of 5", right=1, wrong=0)
    page.get_by_role("button", name="Undo").click()
    table.expect("1 of 5", right=0, wrong=0)


def test_grades_outlast_a_lost_reply_a_reload_and_a_killed_server(server, new_page):
    page = new_page(service_workers="block")  # or requests may slip past the route
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/journal", lose_the_reply)
    table.grade("3", "1")
    expect(page.get_by_text("2 grades are kept on this device")).to_be_visible()
    table.expect("3 of 5", right=1, wrong=1)
    assert_accessible(page)
    third = table.question.inner_text()
    page.reload()
    expect(table.question).to_have_text(third)
    table.expect("3 of 5", right=1, wrong=1)
    page.unroute_all(behavior="ignoreErrors")
    expect(page.get_by_text("2 grades that were waiting are now saved")).to_be_visible()
    assert table.saved() == 2

    server.kill()
    table.grade("3", "3", "3")
    expect(page.get_by_text("3 grades are kept on this device")).to_be_visible()
    context = page.context
    page.close()
    server.start()
    table = Table(context.new_page())
    table.page.goto(f"{server.url}/flashcards")
    expect(table.page.locator(".tally b")).to_have_text(["4", "1"])
    expect(table.page.get_by_text("3 grades that were waiting are now saved")).to_be_visible()
    assert table.saved() == 5


def test_a_grade_held_offline_is_sent_from_the_next_page(server, new_page):
    page = new_page(service_workers="block")
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()
    page.route("**/journal", lambda route: route.abort())
    table.grade("3")
    expect(page.get_by_text("1 grade is kept on this device")).to_be_visible()
    table = Table(page.context.new_page())
    page.close()
    with table.page.expect_response("**/journal"):
        table.page.goto(f"{server.url}/glossary")
    assert table.saved() == 1


def test_coming_back_to_a_tab_updates_the_score_and_keeps_the_flashcard(server, page):
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()
    table.grade("3")
    table.expect("2 of 5", right=1, wrong=0)
    page.keyboard.press("Space")
    in_hand = table.question.inner_text()
    other = Table(page.context.new_page())
    other.page.goto(page.url)
    other.page.keyboard.press("u")
    other.expect("1 of 5", right=0, wrong=0)

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.expect("1 of 5", right=0, wrong=0)
    expect(table.question).to_have_text(in_hand)
    expect(table.answer).to_be_focused()


def test_a_review_moves_on_when_storage_is_full(server, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start("Review")
    table.grade(*"44444")
    table.expect("Finished", right=5, wrong=0)


def test_a_round_goes_on_when_storage_is_full(server, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    table.grade("3", "1", "3", "3", "3")
    table.expect("Finished", right=4, wrong=1)
    expect(page.get_by_text("5 grades are kept on this device")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("5 grades that were waiting are now saved")).to_be_visible()
    table.expect("Finished", right=4, wrong=1)
    assert table.saved() == 5


def test_a_double_tap_grades_nothing_where_taps_are_not_counted(server, new_page):
    page = new_page(390, has_touch=True)
    page.goto(f"{server.url}/flashcards")
    table = Table(page).start()
    page.get_by_role("button", name="Show answer").evaluate("""(button) => {
      const { x, y } = button.getBoundingClientRect();
      const tap = { bubbles: true, cancelable: true, pointerType: "touch", detail: 1 };
      for (const type of ["pointerdown", "click", "pointerdown", "click"]) {
        const event = new PointerEvent(type, { ...tap, clientX: x + 40, clientY: y + 20 });
        document.elementFromPoint(event.x, event.y).dispatchEvent(event);
      }
    }""")
    expect(table.answer).to_be_visible()
    table.expect("1 of 5", right=0, wrong=0)
