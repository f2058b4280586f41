"""An instructor saves a file while it is being read."""

from playwright.sync_api import expect

from tests.browser.editing import log_in
from tests.browser.holding import IMPATIENT

FILLER = "A paragraph to scroll past.\n\n" * 30
LECTURE = f"""
## First
{FILLER}
## Second
Old words.

::: {{.explorer name=binomial}}
:::

::: {{.problem #half}}
Q: What is half of one?
A: 1/2
:::

## Third
{FILLER}
"""


def test_a_save_keeps_scroll_sliders_and_typing(serve, write_course, page):
    server = serve(write_course({"a.md": LECTURE}))
    page.goto(f"{server.url}/lectures/a#second")
    slider = page.locator("input[type=range][data-param=n]")
    page.locator(".bars path").first.wait_for()
    slider.press("ArrowRight")
    answer = page.locator("#second input[name=answer]")
    answer.press_sequentially("0.")
    top = page.locator("#second").bounding_box()["y"]

    write_course({"a.md": LECTURE.replace("Old", "New").replace("First\n", f"First\n{FILLER}")})
    expect(page.locator("#second")).to_contain_text("New words.")
    assert abs(page.locator("#second").bounding_box()["y"] - top) < 2
    expect(slider).to_have_value("9")
    page.keyboard.type("5")
    expect(answer).to_have_value("0.5")
    slider.press("ArrowRight")
    expect(page.locator(".bars .point")).to_have_count(11)


def test_many_tabs_all_follow_and_a_mistake_is_located(serve, write_course, page):
    server = serve(write_course({"a.md": "## One\nOld."}))
    tabs = [page.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(f"{server.url}/lectures/a")
    write_course({"a.md": "## One\nNew.\n\n$\\oops$"})
    for tab in tabs:
        expect(tab.locator(".mistakes")).to_contain_text("a.md:4: ")
        expect(tab.locator("#one")).to_contain_text("New.")
    assert "a.md:4: " in server.output


def test_follows_a_restart_and_a_folder_replaced_whole(serve, write_course, page, tmp_path):
    folder = write_course({"a.md": "## One\nFirst."})
    server = serve(folder)
    page.goto(f"{server.url}/lectures/a")
    server.kill()
    write_course({"a.md": "## One\nSecond."})
    server.start()
    expect(page.locator("#one")).to_contain_text("Second.", timeout=40_000)

    folder.rename(tmp_path / "previous")
    write_course({"a.md": "## One\nThird."})
    expect(page.locator("#one")).to_contain_text("Third.")


SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", {value, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_withdrawn_lecture_leaves_the_page_until_it_is_published_again(serve, write_course, page):
    folder = write_course({"a.md": LECTURE, "b.md": "Another."})
    page.goto(f"{serve(folder).url}/lectures/a")
    notice, answer = (
        page.get_by_text("This lecture is not available"),
        page.locator("[name=answer]"),
    )
    answer.fill("0.5")

    write_course({"a.md": f"---\ndraft: true\n---\n{LECTURE}"})
    expect(notice).to_be_visible()
    assert not any(words in page.content() for words in ("Old words", "Second"))
    write_course({"a.md": LECTURE})
    expect(answer).to_have_value("0.5")
    expect(notice).to_have_count(0)
    expect(page.locator(".outline-cards")).to_contain_text("Second")

    page.evaluate(SET_HIDDEN, True)
    (folder / "a.md").unlink()
    page.evaluate(SET_HIDDEN, False)
    expect(notice).to_be_visible()


def test_a_lecture_that_is_gone_for_a_moment_does_not_flicker(serve, write_course, page):
    folder = write_course({"a.md": "## One\nOld.", "b.md": "Another."})
    address = f"{serve(folder).url}/lectures/a"
    heard = []
    with page.expect_websocket() as opened:
        page.goto(address)
    opened.value.on("framereceived", lambda message: heard.append(message))
    (folder / "a.md").unlink()
    while page.request.get(address).ok:
        page.wait_for_timeout(20)
    write_course({"a.md": "## One\nNew."})
    expect(page.locator("#one")).to_contain_text("New.")
    assert heard
    assert "withdrawn" not in heard


def test_a_lecture_that_back_returns_to_has_been_withdrawn(serve, write_course, page):
    folder = write_course({"a.md": "## One\nOld.", "b.md": "Another."})
    address = f"{serve(folder).url}/lectures/a"
    page.goto(address)
    page.get_by_role("link", name="Next").click()
    (folder / "a.md").unlink()
    while page.request.get(address).ok:
        page.wait_for_timeout(20)
    page.go_back()
    expect(page.locator("main")).to_contain_text("lecture")
    expect(page.get_by_text("Old.")).to_have_count(0)


def test_an_update_that_hangs_does_not_keep_a_withdrawn_lecture(serve, write_course, new_page):
    page = new_page(service_workers="block")
    page.add_init_script(IMPATIENT)
    page.goto(f"{serve(write_course({'a.md': 'Old.', 'b.md': 'Another.'})).url}/lectures/a")
    page.route("**/lectures/a", lambda _: None, times=1)
    with page.expect_request("**/lectures/a"):
        write_course({"a.md": "New."})
    write_course({"a.md": "---\ndraft: true\n---\nNew."})
    expect(page.get_by_text("This lecture is not available")).to_be_visible()


def test_a_reworded_prediction_hides_its_answer_again(serve, write_course, page):
    text = "## One\n\n::: predict\nQ: Which?\nCorrect: This\nChoice: That\n\nBecause.\n:::\n"
    page.goto(f"{serve(write_course({'a.md': text})).url}/lectures/a")
    page.get_by_role("button", name="That").click()
    write_course({"a.md": text.replace("Because", "Since")})
    expect(page.get_by_text("Since.")).to_be_visible()
    write_course({"a.md": text.replace("Which", "What")})
    expect(page.get_by_text("What?")).to_be_visible()
    expect(page.get_by_text("Because.")).to_be_hidden()


def test_edit_links_follow_their_cards_down_the_file(serve, write_course, page):
    server = serve(write_course({"a.md": "## One\n\n## Two\nText."}))
    log_in(page, server).goto(f"{server.url}/lectures/a")
    write_course({"a.md": "## One\nMore.\n\n## Two\nText."})
    link = page.locator("#two").get_by_role("link", name="Edit")
    expect(link).to_have_attribute("href", "/instructor/edit/a.md?line=4")
