"""Two courses side by side under one host, behind the manual's nginx settings."""

from playwright.sync_api import expect

from tests.nginx import make_certificate, nginx
from tests.servers import free_port

LESSON = """# {name}

## Chances

![Dot](dot.svg)

::: {{.explorer name=bernoulli}}
:::

::: {{.problem #sum}}
Q: What is two and two?
A: 4
:::

::: flashcards
Q: Which course is this?
A: {name}
:::
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_each_works_whole_and_keeps_to_its_own_path(serve, write_course, new_page, tmp_path):
    port = free_port()
    host = f"https://127.0.0.1:{port}"
    paths = {"odds": "/~me/course/", "beta": "/~me/other/"}
    servers = {
        path: serve(
            write_course({"a.md": LESSON.format(name=name), "dot.svg": DOT}, name),
            *("--public-url", host + path),
        )
        for name, path in paths.items()
    }
    odds, beta = (host + path for path in paths.values())
    page = new_page(ignore_https_errors=True)
    replies = []
    page.context.on("response", replies.append)

    with nginx(port, make_certificate(tmp_path), servers):
        page.goto(odds.rstrip("/"))
        page.get_by_role("link", name="Read: odds").click()
        assert page.get_by_alt_text("Dot").evaluate("image => image.decode().then(() => true)")
        with page.expect_response(f"{odds}api/bernoulli?*"):
            page.get_by_role("slider").first.press("ArrowRight")
        page.get_by_label("Your answer").fill("4")
        page.get_by_role("button", name="Check").click()
        expect(page.get_by_text("Correct.")).to_be_visible()

        editor = page.context.new_page()
        editor.goto(servers[paths["odds"]].run("login"))
        editor.get_by_role("link", name="Edit odds").click()
        editor.locator("textarea").fill(LESSON.format(name="odds") + "\nA late addition.")
        expect(editor.locator("#sg-preview")).to_contain_text("A late addition.")
        editor.keyboard.press("Control+s")
        page.bring_to_front()
        expect(page.get_by_text("A late addition.")).to_be_visible()

        page.goto(f"{odds}flashcards")
        page.get_by_role("button", name="Start").click()
        page.get_by_role("button", name="Show answer").click()
        page.get_by_role("button", name="Known").click()
        expect(page.get_by_text("You knew them all")).to_be_visible()
        page.get_by_label("Switch between light and dark").click()
        page.goto(f"{odds}progress/devices")
        page.locator("main form button").first.click()
        assert page.url.startswith(f"{odds}join/")
        assert page.url in page.content()

        page.goto(beta)
        expect(page.get_by_text("0 of 1 problem solved")).to_be_visible()
        assert page.request.get(f"{beta}instructor").status == 401
        page.goto(odds)
        expect(page.get_by_text("1 of 1 problem solved")).to_be_visible()

    assert {cookie["path"] for cookie in page.context.cookies()} == set(paths.values())
    assert [reply.url for reply in replies if reply.status >= 400] == []
    assert all(reply.url.startswith((odds.rstrip("/"), beta)) for reply in replies)
