import json
import shutil
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import Error, expect

from studyguide.authoring.login import issue_link
from studyguide.store.database import open_database
from studyguide.web.site import wall_clock
from tests.browser.audit import assert_accessible
from tests.building import serve_sources
from tests.servers import Server

TEXT = "## Diagnostics\n\nFirst.\n\n## Two\n\nSecond.\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="window.ran = 1"/>'
TRANSFER = """([svg, name, kind]) => {
  const files = new DataTransfer();
  files.items.add(new File([svg], name, {type: "image/svg+xml"}));
  const options = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
  const event = new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options);
  document.querySelector("textarea").dispatchEvent(event);
}"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editing") / "course"
    folder.mkdir()
    server = Server(folder, folder.with_name("data"))
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture
def server(running):
    for entry in running.folder.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    (running.folder / "a.md").write_text(TEXT)
    database = open_database(None, running.data / "course", "course")
    with database.write() as connection:
        connection.exec_driver_sql("DELETE FROM file_versions")
    database.close()
    return running


def log_in(page, server):
    database = open_database(None, server.data / "course", "course")
    link = f"{server.url}/instructor/login?token={issue_link(database, wall_clock())}"
    database.close()
    page.goto(link, wait_until="commit")
    page.wait_for_url("**/instructor")
    return page


def edit(page, server, line=3):
    page.goto(f"{server.url}/instructor/edit/a.md?line={line}")
    page.locator(".preview .card").first.wait_for(state="attached")
    return page.get_by_role("textbox", name="Source")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, server, path="a.md"):
    expect(page.locator("#sg-status")).to_have_text("Saved")
    return (server.folder / path).read_text()


def test_a_link_logs_in_at_once_and_leaves_no_trace(page, server):
    link = server.run("login")
    token = link.partition("token=")[2]
    referrers = []
    page.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    page.goto(link, wait_until="commit")
    page.wait_for_url("**/instructor")
    assert any(referrers)
    assert token not in "".join([*referrers, server.output])
    page.goto(f"{server.url}/lectures/a")
    page.locator("#two").get_by_role("link", name="Edit").click()
    page.wait_for_selector("textarea:focus")
    page.keyboard.type("Here")
    expect(page.get_by_role("textbox", name="Source")).to_have_value(
        TEXT.replace("## Two", "Here## Two")
    )
    page.get_by_role("link", name="All lectures").click()
    expect(page.get_by_text("Unsaved changes")).to_be_visible()
    press(page, "Log out")
    page.wait_for_url(f"{server.url}/")
    assert page.goto(link).status == 401


def test_writing_mending_and_saving(page, server):
    source = edit(log_in(page, server), server, line=7)
    page.keyboard.type(r"$\fraq12$ ")
    source.press("Control+Home")
    page.get_by_role("link", name="Line 7").click()
    expect(page.locator("#sg-lines > :nth-child(7)")).to_have_attribute("data-severity", "error")
    for key in ["ArrowRight"] * 5 + ["Delete", "c", "Control+s"]:
        page.keyboard.press(key)
    assert saved(page, server) == TEXT.replace("Second", r"$\frac12$ Second")
    expect(page.locator(".preview mfrac")).to_have_count(1)
    expect(page.get_by_text("Nothing to mend.")).to_be_visible()


def test_line_numbers_stay_level_with_wrapped_lines(page, server):
    (server.folder / "a.md").write_text(("Some words\tand 概率  " * 12 + "x" * 150 + "\n\n") * 20)
    source = edit(log_in(page, server), server)
    page.keyboard.type("New\nlines\n")
    page.keyboard.press("Backspace")
    assert page.locator("#sg-lines > *").all_text_contents() == source.input_value().split("\n")
    numbered = page.locator("#sg-lines").evaluate("lines => lines.offsetHeight")
    needed = source.evaluate("area => { area.style.height = 0; return area.scrollHeight }")
    assert needed == pytest.approx(numbered, abs=2)


def test_snippets_go_between_blocks_and_can_be_undone(page, server):
    source = edit(log_in(page, server), server)
    press(page, "Insert")
    press(page, "Steps")
    page.keyboard.press("Control+z")
    expect(source).to_have_value(TEXT)
    for label in ("Card", "Side by side", "Code", "Numeric problem"):
        press(page, "Insert")
        press(page, label)
    page.keyboard.type("Typed over")
    expect(page.locator(".preview")).to_contain_text("Typed over")
    expect(page.get_by_text("Nothing to mend.")).to_be_visible()
    assert source.input_value().endswith("explains.\n\n## Two\n\nSecond.\n")
    assert_accessible(page)


def test_any_text_replaces_any_other_exactly_and_as_one_undo(page, server):
    edit(log_in(page, server), server)
    random = Random(1)
    texts = ["".join(random.choices("a\n\n \t<&🎲🎯\xa0", k=length % 7)) for length in range(80)]
    pairs = [[old, new] for old, new in pairwise(texts)]
    serve_sources(page)
    assert pairs == page.evaluate(
        """async (pairs) => {
          const {area, replaceAll, reset} = await import("/sources/editor/source.js");
          return pairs.map(([old, fresh]) => {
            reset(old);
            replaceAll(fresh);
            const replaced = area.value;
            document.execCommand("undo");
            return [area.value, replaced];
          });
        }""",
        pairs,
    )


def test_an_unsaved_chart_follows_its_slider_and_survives_typing(page, server):
    source = edit(log_in(page, server), server)
    press(page, "Insert")
    press(page, "Slider chart")
    page.locator("input[type=range][data-param=mu]").fill("1")
    expect(page.locator(".preview")).to_contain_text("15.87%")  # the standard Normal below -1
    source.press("Control+End")
    source.press_sequentially("More.")
    expect(page.locator(".preview")).to_contain_text("More.")
    source.fill(source.input_value().replace("First.", "Same card."))
    expect(page.locator(".preview")).to_contain_text("Same card.")
    expect(page.locator(".preview")).to_contain_text("15.87%")
    assert page.url.endswith("a.md?line=3")


def test_a_chart_sticks_to_the_very_top_of_the_preview(page, server):
    chart = "::: {.explorer name=binomial}\n:::\n\n"
    (server.folder / "a.md").write_text(f"## One\n\n{chart}" + "More.\n\n" * 40)
    edit(log_in(page, server), server)
    pane, stage = page.locator(".preview"), page.locator(".explorer-stage")
    below = stage.bounding_box()["y"] - pane.bounding_box()["y"]
    pane.evaluate("(pane, distance) => pane.scrollBy(0, distance)", below + 40)
    assert stage.bounding_box()["y"] == pytest.approx(pane.bounding_box()["y"], abs=1)


def test_images_can_be_chosen_pasted_or_dropped_and_run_no_script(page, server):
    edit(log_in(page, server), server)
    chosen = {"name": "one.svg", "mimeType": "image/svg+xml", "buffer": SVG.encode()}
    page.locator("input[type=file]").set_input_files(chosen)
    for count, kind in enumerate(("paste", "drop"), 1):
        expect(page.locator(".preview img")).to_have_count(count)
        page.evaluate(TRANSFER, [SVG, f"{kind}.svg", kind])
    expect(page.locator(".preview img")).to_have_count(3)
    expect(page.locator(".preview img").last).to_have_js_property("naturalWidth", 40)
    page.keyboard.press("Control+s")
    assert "![Describe the image](images/drop.svg)" in saved(page, server)
    for prefix in ("/instructor/files", "/files"):
        assert page.goto(f"{server.url}{prefix}/images/one.svg").ok
        assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("Combine and save", TEXT.replace("First", "My First").replace("Second", "Theirs")),
        ("Replace it with my text", TEXT.replace("First", "My First")),
        ("Use the file on disk", TEXT.replace("Second", "Theirs")),
    ],
    ids=["both", "mine", "theirs"],
)
def test_a_conflict_even_after_a_reload(page, server, choice, expected):
    source = edit(log_in(page, server), server)
    page.keyboard.type("My ")
    (server.folder / "a.md").write_text(TEXT.replace("Second", "Theirs"))
    page.reload()
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Theirs")
    assert "My" not in (server.folder / "a.md").read_text()
    press(page, choice)
    assert saved(page, server) == source.input_value() == expected


def test_unsaved_text_outlives_the_login_and_the_tab(page, server):
    edit(log_in(page, server), server)
    page.keyboard.type("Kept ")
    page.context.clear_cookies()
    page.keyboard.press("Control+s")
    expect(page.get_by_role("alert")).to_contain_text("Your login has ended")
    tab = log_in(page.context.new_page(), server)
    page.close()
    source = edit(tab, server)
    press(tab, "Discard them")
    expect(source).to_have_value(TEXT)
    tab.keyboard.press("Control+z")
    tab.keyboard.press("Control+s")
    assert saved(tab, server) == TEXT.replace("First", "Kept First")
    tab.reload()
    expect(tab.get_by_role("alert")).to_have_text("")


def test_unsaved_text_outlives_its_file(page, server):
    edit(log_in(page, server), server)
    page.keyboard.type("Kept ")
    (server.folder / "a.md").unlink()
    page.get_by_role("link", name="All lectures").click()
    press(page, "Open")
    page.get_by_text("Your unsaved changes are back.").wait_for()
    press(page, "Save")
    press(page, "Save it again")
    assert saved(page, server) == TEXT.replace("First", "Kept First")


def crash(tab):
    with tab.expect_event("crash"), suppress(Error):
        tab.goto("chrome://crash")


@pytest.mark.parametrize("end", [lambda tab: tab.close(), crash], ids=["closed", "crashed"])
def test_unsaved_text_outlives_a_save_in_another_tab(page, server, end):
    first, second = log_in(page, server), page.context.new_page()
    edit(first, server)
    first.keyboard.type("Kept ")
    source = edit(second, server, line=7)
    expect(second.get_by_role("alert")).to_have_text(
        "Another tab has unsaved changes to this file."
    )
    second.keyboard.type("Saved ")
    press(second, "Save")
    assert saved(second, server) == TEXT.replace("Second", "Saved Second")
    end(first)
    second.reload()
    expect(source).to_have_value(TEXT.replace("First", "Kept First"))
    press(second, "Save")
    press(second, "Combine and save")
    assert saved(second, server) == TEXT.replace("First", "Kept First").replace("Sec", "Saved Sec")


def texts_on_offer(tab, count):
    source, found = tab.get_by_role("textbox", name="Source"), set()
    tab.get_by_text("Your unsaved changes are back.").wait_for()
    for _ in range(count):
        found.add(text := source.input_value())
        tab.get_by_role("button", name="Open").click()
        expect(source).not_to_have_value(text)
    return found


def test_each_tab_keeps_its_own_text_through_a_reload_and_after_closing(page, server):
    tabs = [page.context.new_page() for _ in range(3)]
    log_in(page, server)
    for number, tab in enumerate(tabs):
        edit(tab, server).fill(f"Text {number}")
    with tabs[0].expect_popup() as opened:  # which copies sessionStorage, as Duplicate does
        tabs[0].evaluate("open(location.href)")
    tabs.append(opened.value)
    tabs[3].get_by_text("Another tab has unsaved changes").wait_for()
    tabs[3].get_by_role("textbox", name="Source").fill("Text 3")
    for number, tab in enumerate(tabs):
        tab.reload()
        expect(tab.get_by_role("textbox", name="Source")).to_have_value(f"Text {number}")
    tabs[3].close()  # a reload still prefers its own text to a newer one that was left
    tabs[0].reload()
    expect(tabs[0].get_by_role("textbox", name="Source")).to_have_value("Text 0")
    for tab in tabs:
        tab.close()
    edit(page, server)
    assert texts_on_offer(page, 4) == {f"Text {number}" for number in range(4)}


def test_text_left_by_the_first_release_is_recovered(page, server):
    opened = {"text": TEXT, "base": "stale"}
    log_in(page, server).evaluate(
        """([mine, others]) => {
          const key = `studyguide-unsaved "${document.documentElement.dataset.course}" a.md`;
          sessionStorage.setItem(key, mine);
          localStorage.setItem(key, others);
        }""",
        [json.dumps({"text": text, "opened": opened}) for text in ("Mine", "Other")],
    )
    expect(edit(page, server)).to_have_value("Mine")
    assert texts_on_offer(page, 2) == {"Mine", "Other"}


def test_restoring_a_version_shows_it_and_only_offers_unsaved_text(page, server):
    source = edit(log_in(page, server), server)
    source.fill("Saved")
    press(page, "Save")
    saved(page, server)
    source.fill("Unsaved")
    page.get_by_role("link", name="History").click()
    press(page, "Restore this version")
    for _ in range(2):
        page.get_by_role("button", name="Open it").wait_for()
        expect(source).to_have_value(TEXT)
        page.reload()
    press(page, "Open it")
    expect(source).to_have_value("Unsaved")


@pytest.mark.parametrize("reload", [False, True])
def test_a_tab_follows_its_lecture_to_a_new_name(page, server, reload):
    source = edit(log_in(page, server), server)
    page.keyboard.type("Kept ")
    assert page.request.post(f"{server.url}/instructor/rename/a.md", form={"name": "b.md"}).ok
    if reload:
        page.reload()
        expect(source).to_have_value(TEXT.replace("First", "Kept First"))
    with page.expect_response("**/instructor/edit/*"):
        press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("b.md")
    assert (server.folder / "b.md").read_text() == TEXT.replace("First", "Kept First")
    assert not (server.folder / "a.md").exists()


def test_a_change_on_disk_is_offered_on_coming_back_to_the_tab(page, server):
    source = edit(log_in(page, server), server)
    (server.folder / "a.md").write_text("## New 🎲\n")
    page.evaluate("dispatchEvent(new Event('focus'))")
    press(page, "Catch up")
    assert source.input_value() == saved(page, server) == "## New 🎲\n"


def test_create_reorder_rename_delete_and_restore(page, server):
    titles = log_in(page, server).locator("#lectures .file-name a")
    page.get_by_label("Title").fill("Next")
    press(page, "Create")
    page.get_by_role("link", name="All lectures").click()
    up = page.get_by_role("button", name="Move Next up")
    up.press("Enter")
    expect(page.locator("#order-status")).to_have_text("Next is now number 1 of 2.")
    expect(up).to_be_focused()
    page.locator("#lectures small").first.drag_to(page.locator("#lectures small").last)
    expect(page.locator("#order-status")).to_have_text("Next is now number 2 of 2.")
    page.get_by_role("link", name="Rename Next").click()
    page.get_by_label("Title").fill("Later")
    page.get_by_label("File name").fill("later")
    press(page, "Rename")
    press(page, "Delete A")
    expect(titles).to_have_text(["Later"])
    press(page, "Undo")
    expect(titles).to_have_text(["A", "Later"])


@pytest.mark.parametrize(("width", "theme"), [(320, "dark"), (1280, "light")])
def test_every_page_is_accessible(new_page, server, width, theme):
    page = log_in(new_page(width=width, color_scheme=theme), server)
    edit(page, server)
    page.keyboard.type(r"$\nonsense$ ")
    page.get_by_role("link", name="Line 3").wait_for()
    if width == 320:
        press(page, "Preview")
    expect(page.locator(".preview")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Line 3").click()
    expect(page.get_by_role("textbox", name="Source")).to_be_focused()
    (server.folder / "a.md").write_text(TEXT + "Theirs")
    press(page, "Save")
    page.get_by_role("dialog").wait_for()
    assert_accessible(page)
    press(page, "Combine and save")
    saved(page, server)
    assert_accessible(page)
    for address in ("", "/rename/a.md", "/history/a.md"):
        page.goto(f"{server.url}/instructor{address}")
        assert_accessible(page)
    press(page, "Restore this version")
    expect(page.get_by_role("textbox", name="Source")).to_have_value(TEXT + "Theirs")
