"""No text is lost or misplaced while a script or a reply is on its way."""

import pytest
from playwright.sync_api import expect

from tests.browser.editing import TEXT, edit, log_in, press, saved
from tests.browser.holding import IMPATIENT, holding
from tests.browser.offline import DOT
from tests.browser.offline_rounds.visiting import until


@pytest.fixture
def page(new_page, server):
    return log_in(new_page(service_workers="block"), server)  # or requests slip past routes


def test_text_typed_before_the_script_arrives_is_kept(page, server):
    source = page.get_by_role("textbox", name="Source")
    with holding(page, "**/instructor.js"):
        page.goto(f"{server.url}/instructor/edit/a.md", wait_until="commit")
        expect(source).to_have_value(TEXT)
        source.fill(f"{TEXT}Early")
    expect(page.locator("#sg-status")).to_have_text("Unsaved")
    page.reload()
    expect(source).to_have_value(f"{TEXT}Early")


def test_text_that_is_opened_during_a_save_cannot_undo_it(page, server):
    source, other = edit(page, server), page.context.new_page()
    edit(other, server).fill(TEXT.replace("Second", "Left"))
    other.close()
    source.fill(TEXT.replace("First", "Saved"))
    offer = page.get_by_role("button", name="Open it")
    # The closed tab's lock takes a moment to go.
    until(lambda: page.evaluate("dispatchEvent(new Event('focus'))") and offer.count())
    with holding(page, "**/instructor/edit/*"):
        press(page, "Save")
        offer.click()
    expect(source).to_have_value(TEXT.replace("Second", "Left"))
    press(page, "Save")
    press(page, "Combine and save")
    assert saved(page, server) == TEXT.replace("First", "Saved").replace("Second", "Left")


def test_a_save_that_hangs_does_not_block_the_next(page, server):
    page.add_init_script(IMPATIENT)
    edit(page, server).fill("New")
    page.route("**/instructor/edit/*", lambda _: None, times=1)
    press(page, "Save")
    press(page, "Save")
    assert saved(page, server) == "New"


def test_an_image_that_arrives_late_leaves_the_sentence_whole(page, server):
    source = edit(page, server)
    with holding(page, "**/instructor/images/**"):
        file = {"name": "dot.svg", "mimeType": "image/svg+xml", "buffer": DOT.format(9).encode()}
        page.locator("input[type=file]").set_input_files(file)
        source.press("End")
        page.keyboard.type(" The mean")
    page.locator(".preview img").wait_for()
    page.keyboard.type(" is small.")
    written = "First. The mean is small.\n\n![Describe the image](images/dot.svg)"
    expect(source).to_have_value(TEXT.replace("First.", written))


def test_a_failed_move_is_not_hidden_by_the_next(page, server):
    for name in "bc":
        (server.folder / f"{name}.md").write_text(f"# {name.upper()}\n\nText.\n")
    until(lambda: page.reload() and page.locator("#lectures > li").count() == 3)
    page.route("**/instructor/order", lambda route: route.abort(), times=1)
    press(page, "Move B up")
    press(page, "Move C up")
    expect(page.locator("#order-status")).to_contain_text("C is now number 2")
    expect(page.get_by_text("The new order was not saved")).to_be_visible()
