"""A device over time: installing, upgrades, other courses beside this one, and being cleared."""

import json
import shutil
import sys
from contextlib import closing
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.offline import (
    COURSE,
    copies,
    eventually,
    expect_heading,
    forget_http_cache,
    read,
)
from tests.browser.test_data import grade, press
from tests.conftest import QUIET_CHROMIUM
from tests.nginx import make_certificate, nginx
from tests.servers import free_port

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15"
NEXT_RELEASE = f"""#!{sys.executable}
from studyguide.web import assets
assets.VERSION = "next"
from studyguide.cli import main
main()
"""
STORED = "[...Object.keys(localStorage), ...Object.keys(sessionStorage)]"


def test_an_iphones_app_starts_with_the_progress_and_has_a_way_back(serve, write_course, new_page):
    server = serve(write_course(COURSE))
    safari, app, follower = (new_page(width=320, user_agent=IPHONE) for _ in range(3))
    grade(safari, server, 1)
    manifest = safari.context.new_cdp_session(safari).send("Page.getAppManifest")
    start = server.url + json.loads(manifest["data"])["start_url"]
    follower.goto(start)  # as a link, it joins nobody

    app.add_init_script("navigator.standalone = true")
    app.goto(server.url)
    expect(app.get_by_role("link", name="Bring your progress here")).to_be_visible()
    app.goto("about:blank")
    app.goto(start)
    expect(app.get_by_role("heading", name="Begin at the beginning")).to_have_count(0)
    assert app.url == f"{server.url}/"
    app.goto(f"{server.url}/progress/data")
    expect(app.locator("main")).to_contain_text("holds 1 flashcard grade")
    assert_accessible(app)
    app.get_by_role("button", name="Back").click()
    app.wait_for_url(f"{server.url}/")
    follower.goto(f"{server.url}/progress/data")
    expect(follower.locator("main")).to_contain_text("Nothing is stored about you")


def test_an_upgrade_renews_the_copies_and_another_course_gets_its_own(
    serve, write_course, page, tmp_path
):
    server = serve(write_course(COURSE))
    read(page, server.url, "odds")
    server.stop()
    server.command = tmp_path / "next-release"
    server.command.write_text(NEXT_RELEASE)
    server.command.chmod(0o755)
    server.start()
    page.goto(f"{server.url}/progress")
    page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.endsWith('next')")
    found = eventually(page, lambda found: "/static/next/" in found["/lectures/odds"])
    assert {path.split("/")[2] for path in found if path.startswith("/static/")} == {"next"}
    server.stop()
    forget_http_cache(page)
    page.goto(f"{server.url}/lectures/odds")
    expect(page.locator(".main-svg").first).to_be_visible()

    server.folder = write_course({"a.md": "# Geology\n\n## Rocks\n"}, "geology")
    page.goto("about:blank")
    server.start()
    read(page, server.url, "a")
    page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.includes('geology')")
    server.stop()
    page.goto(f"{server.url}/lectures/odds")
    expect_heading(page, "This page needs a connection")
    expect(page.locator(".saved-lectures h3 a")).to_have_text(["Geology"])


def test_deleting_clears_one_of_two_courses_on_a_host(serve, write_course, browser, tmp_path):
    port = free_port()
    host = f"https://127.0.0.1:{port}"
    servers = {
        path: serve(write_course(COURSE, name), "--public-url", host + path)
        for name, path in [("outer", "/"), ("inner", "/~me/course/")]
    }
    sites = outer, inner = host, f"{host}/~me/course"
    # A worker is refused a certificate that only the page has been told to accept.
    trusting = browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=[*QUIET_CHROMIUM, "--ignore-certificate-errors"],
    )
    with nginx(port, make_certificate(tmp_path), servers), closing(trusting):
        context = trusting.new_context()
        page, other_tab = context.new_page(), context.new_page()
        for site in sites:
            read(page, site, "odds")
            page.evaluate(
                "localStorage[`paper ${document.documentElement.dataset.course} 12345678 q1`] = 1"
            )
            grade(page, SimpleNamespace(url=site), 1)
        read(other_tab, inner, "loss")

        page.goto(f"{inner}/progress/data")
        press(page, "Delete my data…")
        with other_tab.expect_navigation():
            press(page, "Yes, delete everything")
        page.wait_for_function("() => !document.cookie.includes('clear')")
        other_tab.wait_for_load_state("networkidle")
        assert [path for path in copies(page) if path.startswith("/~me/")] == []
        for tab in (page, other_tab):
            assert [key for key in tab.evaluate(STORED) if "inner" in key] == []
        assert any(key.startswith("paper outer") for key in page.evaluate(STORED))

        read(page, inner, "priors")
        for server in servers.values():
            server.stop()  # so nginx answers 502
        for site, slug, heading in [
            (outer, "odds", "Odds"),
            (inner, "priors", "Priors"),
            (inner, "odds", "This page needs a connection"),
        ]:
            page.goto(f"{site}/lectures/{slug}")
            expect_heading(page, heading)
