"""Reading with no signal. These tests really stop the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.exploring import expect_boxes, open_explorer, type_value
from tests.browser.offline import (
    COURSE,
    DOT,
    ODDS,
    PRIORS,
    answering,
    copies,
    eventually,
    expect_heading,
    forget_http_cache,
    read,
)

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
HALF_A_PAGE = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9999\r\n\r\n<p>"
SAY_LAST = "async () => (await clients.matchAll()).forEach((page) => page.postMessage('last'))"


@pytest.fixture
def server(serve, write_course):
    return serve(write_course(COURSE))


def test_the_first_page_and_the_reference_pages_are_read_offline(server, new_page):
    page = new_page(width=390)
    read(page, server.url, "odds")
    page.get_by_label("Switch between light and dark").click()
    eventually(page, lambda found: "/?theme" in found)
    server.stop()
    forget_http_cache(page)

    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    assert 'data-theme="dark"' in page.goto(f"{server.url}/lectures/odds?from=bus").text()
    assert page.get_by_alt_text("Dot").evaluate("image => image.decode().then(() => true)")
    expect(page.locator(".main-svg").first).to_be_visible()
    page.get_by_label("Your answer").fill("4")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".problem")).to_contain_text("needs a connection")
    expect(page.get_by_label("Your answer")).to_have_value("4")
    for path, text in [("glossary", "A prior on a prior."), ("formulas", "Flat prior")]:
        page.goto(f"{server.url}/{path}")
        expect(page.locator("main")).to_contain_text(text)
        page.evaluate("document.fonts.ready")
    assert [url for url in failed if "/static/" in url and not url.endswith(".png")] == []

    page.goto(server.url)
    marks = ["Saved", "Not saved", "Not saved"]
    expect(page.locator(".saved-mark")).to_have_text(marks)
    assert_accessible(page)
    page.goto(f"{server.url}/search?q=<i>odds")
    expect(page.locator("main")).to_contain_text("Your search for “<i>odds”")
    page.get_by_role("link", name="Loss", exact=True).click()
    expect_heading(page, "This page needs a connection")
    assert_accessible(page)
    server.start()
    expect_heading(page, "Loss")


def test_an_opened_explorer_is_reloaded_offline_in_its_last_state(server, page):
    open_explorer(page, f"{server.url}/explore/binomial?n=12")
    eventually(page, lambda found: "/explore/binomial" in found)
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    open_explorer(page, f"{server.url}/explore/bernoulli?mu=0.2")
    eventually(page, lambda found: "/explore/bernoulli" in found)
    page.go_back()
    type_value(page, "mu", 0.5)
    expect(page).to_have_url(re.compile("mu=0.5"))
    figures = page.locator(".explorer-headline dd")
    expect(figures).to_have_text(["0.07275", "6"])
    server.stop()
    forget_http_cache(page)

    page.reload()
    expect(page.locator(".explorer-alert")).to_contain_text("needs a connection")
    expect_boxes(page, n=12, mu=0.5)
    expect(figures).to_have_text(["0.07275", "6"])
    expect(page.locator(".xtick").last).to_have_text("12")

    # A state that this tab has not seen waits for the server.
    page.goto(f"{server.url}/explore/bernoulli?mu=0.9")
    expect(page.locator(".explorer-alert")).to_contain_text("needs a connection")
    expect_boxes(page, mu=0.45)
    server.start()
    expect_boxes(page, mu=0.9)


def test_a_form_sent_with_no_signal_keeps_what_was_typed(server, page):
    read(page, server.url, "odds")
    page.goto(f"{server.url}/join")
    page.get_by_label("Code").fill("abcd")
    server.stop()
    page.get_by_role("button", name="Use the code").click()
    expect(page.get_by_role("alert")).to_contain_text("needs a connection")
    expect(page.get_by_label("Code")).to_have_value("abcd")


def test_a_page_load_that_changes_no_copy_sends_other_pages_no_message(server, page):
    """Chromium drops a page from its back/forward cache if a message reaches it there."""
    read(page, server.url, "odds")
    page.evaluate("""() => {
      window.news = [];
      navigator.serviceWorker.addEventListener("message", ({ data }) => news.push(data));
    }""")
    other = page.context.new_page()
    worker = page.context.service_workers[0]

    def news_after_opening(path):
        other.goto(server.url + path, wait_until="networkidle")
        eventually(other, lambda found: path in found and "/flashcards/deck" in found)
        worker.evaluate(SAY_LAST)
        page.wait_for_function("() => news.includes('last')")
        return page.evaluate("news.splice(0)")

    assert news_after_opening("/lectures/loss") != ["last"]
    assert news_after_opening("/lectures/loss") == news_after_opening("/glossary") == ["last"]


def test_a_proxys_failure_and_a_hang_count_as_no_signal(server, page):
    read(page, server.url, "odds")
    server.stop()
    for reply in (BAD_GATEWAY, b"", HALF_A_PAGE):
        page.goto("about:blank")
        with answering(server.port, reply):
            page.goto(f"{server.url}/lectures/odds", timeout=8_000)
            expect_heading(page, "Odds")
            assert page.get_by_alt_text("Dot").evaluate("image => image.decode().then(() => true)")


def test_edits_arrive_and_withdrawn_lectures_leave_unopened(server, page):
    for slug in ("priors", "loss", "odds"):
        read(page, server.url, slug)
    assert "Hyperprior" in copies(page)["/glossary"]
    server.stop()
    page.goto(f"{server.url}/lectures/loss")
    (server.folder / "1-odds.md").write_text(ODDS.replace("a ratio", "a quotient"))
    (server.folder / "2-priors.md").write_text(f"---\nrelease: 2999-01-01\n---\n{PRIORS}")
    (server.folder / "3-loss.md").write_text("# Loss\n\n## Costs\n\nErrors have prices.\n")
    (server.folder / "dot.svg").write_text(DOT.format(77))
    server.start()

    expect(page.locator("main")).to_contain_text("Errors have prices.")
    expect(page.locator("html")).not_to_have_attribute("data-offline", "copy")
    found = eventually(page, lambda found: "a quotient" in found["/lectures/odds"])
    assert 'width="77"' in found["/files/dot.svg"]
    held = repr(found).replace("/explore/priors", "")  # a built-in explorer of the same name
    for trace in ("priors", "prior.svg", "Hyperprior", "Flat prior"):
        assert trace not in held

    page.goto(f"{server.url}/lectures/loss")
    (server.folder / "1-odds.md").rename(server.folder / "1-evens.md")
    assert "/lectures/odds" not in eventually(page, lambda found: "/lectures/evens" in found)
    (server.folder / "1-evens.md").unlink()
    found = eventually(page, lambda found: "/lectures/evens" not in found)
    assert "/files/dot.svg" not in found


def test_the_whole_course_is_saved_and_removed(server, page):
    read(page, server.url, "loss")
    page.goto(server.url)
    panel = page.get_by_role("region", name="Study without a signal")
    expect(panel).to_contain_text("1 of 3 lectures")
    save = panel.get_by_role("button", name=re.compile(r"Save the whole course \(\d\.\d MB\)"))
    expect(save).to_be_enabled()
    assert_accessible(page)

    devtools = page.context.new_cdp_session(page)
    used = page.evaluate("navigator.storage.estimate()")["usage"]
    quota = {"origin": server.url, "quotaSize": used + 300_000}
    devtools.send("Storage.overrideQuotaForOrigin", quota)
    save.dblclick()
    expect(panel).to_contain_text("no room")
    assert "/lectures/loss" in copies(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    server.stop()
    panel.get_by_role("button", name="Try again").click()
    expect(panel).to_contain_text("connection dropped")
    server.start()
    page.reload()
    expect(panel).to_contain_text("The whole course is saved")

    (server.folder / "4-risk.md").write_text("# Risk\n\n## Spread\n\nA late lecture.\n")
    while "Risk" not in page.content():
        page.reload()
    found = eventually(page, lambda found: "/lectures/risk" in found)
    assert {"/lectures/odds", "/lectures/priors", "/files/prior.svg"} < found.keys()
    panel.get_by_role("button", name="Remove the download").click()
    expect(panel).to_contain_text("1 of 4 lectures")
    assert [path for path in copies(page) if "/files/" in path or "plotly" in path] == []


def test_nothing_of_the_instructors_is_saved(server, page):
    (server.folder / "4-exam.md").write_text("---\ndraft: true\n---\n# Exam\n\nSECRET\n")
    page.goto(server.run("login"))
    for path in ("lectures/exam", "lectures/odds", "instructor", "instructor/edit/4-exam.md", ""):
        assert page.goto(f"{server.url}/{path}").status == 200
    page.get_by_role("button", name="Save the whole course").click()
    expect(page.locator("main")).to_contain_text("shown to you as their author")
    found = copies(page)
    assert "/glossary" in found
    assert [path for path in found if path.startswith(("/lectures", "/instructor"))] == []
    for trace in ("SECRET", "lectures/exam", "/instructor"):
        assert trace not in repr(found)


def test_a_new_passcode_takes_the_copies_away_until_it_is_given(
    serve, write_course, page, monkeypatch
):
    def enter(word):
        page.get_by_label("Passcode").fill(word)
        page.get_by_role("button", name="Continue").click()

    monkeypatch.setenv("STUDYGUIDE_PASSCODE", "old")
    server = serve(write_course(COURSE))
    page.goto(server.url)
    enter("old")
    read(page, server.url, "odds")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], "standalone" in manifest["data"]) == ([], True)
    server.stop()
    monkeypatch.setenv("STUDYGUIDE_PASSCODE", "new")
    server.start()
    page.goto(server.url)
    eventually(page, lambda found: list(found) == ["/?record"])
    enter("new")
    eventually(page, lambda found: "/lectures/odds" in found)


def test_over_plain_http_nothing_is_offered_and_deleting_still_clears(server, page):
    server.stop()
    site = f"http://room.test:{server.port}"
    server.arguments = ["--public-url", site]
    server.start()
    page.goto(site)
    expect(page.get_by_role("link", name="Read: Odds")).to_be_visible()
    expect(page.get_by_text("Study without a signal")).to_be_hidden()
    page.evaluate("localStorage[`grade ${document.documentElement.dataset.course} /a`] = '{}'")
    page.evaluate("fetch('/progress/delete', { method: 'POST' })")
    page.goto(f"{site}/glossary")
    page.wait_for_function("() => localStorage.length === 0 && !document.cookie")
