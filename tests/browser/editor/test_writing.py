"""Logging in, writing with a preview, and arranging lectures."""

from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.editing import TEXT, edit, log_in, press, saved
from tests.building import serve_sources

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="window.ran = 1"/>'
TRANSFER = """([svg, name, kind]) => {
  const files = new DataTransfer();
  files.items.add(new File([svg], name, {type: "image/svg+xml"}));
  const options = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
  const event = new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options);
  document.querySelector("textarea").dispatchEvent(event);
}"""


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
