"""An instructor saves a file while it is being read."""

from playwright.sync_api import expect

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
