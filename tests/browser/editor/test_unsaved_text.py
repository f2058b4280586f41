"""No text is lost to a conflict, a closed tab, or a file that changes."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.editing import TEXT, edit, log_in, press, saved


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
