"""Every page a student can open: accessible, within the window, and served by us alone."""

import pytest
from playwright.sync_api import expect

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.settings import BUNDLED_COURSE
from tests.browser.audit import assert_accessible
from tests.browser.phones import assert_fit_for_a_phone
from tests.faults.every_route import whole_schema

PAGES = [
    *("/", "/explore", "/flashcards", "/practice", "/exams", "/progress", "/glossary"),
    *("/formulas", "/search", "/search?q=prior", "/progress/data", "/progress/devices"),
    *("/instructor", "/none", "/offline", "/join", "/flashcards/offline"),
    *("/today", "/progress/import", "/search?q=credibel+zebra", "/search?q=zebra"),
    *(f"/explore/{name}" for name in BUILT_IN),
    *(f"/lectures/{file.stem[3:]}" for file in sorted(BUNDLED_COURSE.glob("*.md"))),
]


@pytest.mark.parametrize(("width", "theme"), [(320, "dark"), (1280, "light")])
@pytest.mark.parametrize("path", PAGES)
def test_page(new_page, bundled_server, path, width, theme):
    page = new_page(width=width, color_scheme=theme, reduced_motion="reduce")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    response = page.goto(bundled_server.url + path)
    assert response.status == {"/instructor": 401, "/none": 404}.get(path, 200)
    page.evaluate("document.querySelectorAll('.prose details').forEach(d => { d.open = true })")
    if path.startswith("/explore/"):
        page.locator(".main-svg").first.wait_for()
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    expect(page.locator(".explorer.waiting")).to_have_count(0)  # for the tables just opened
    assert_accessible(page)
    if width == 320:
        assert_fit_for_a_phone(page)
    assert all(url.startswith(bundled_server.url) for url in requested)


def test_no_page_with_a_fixed_address_is_left_out(client):
    paths = whole_schema(client.app)["paths"]
    fixed = (path for path in paths if "get" in paths[path] and "{" not in path)
    replies = {path: client.get(path, follow_redirects=False) for path in fixed}
    whole = (path for path, reply in replies.items() if reply.text.lower().startswith("<!doctype"))
    pages = {path for path in whole if replies[path].is_success}
    assert len(pages) > 10
    assert pages <= {*PAGES, "/instructor/login"}


@pytest.mark.parametrize(("width", "theme"), [(320, "dark"), (1280, "light")])
def test_the_pages_of_a_typed_code(new_page, bundled_server, width, theme):
    link = new_page().request.post(f"{bundled_server.url}/progress/devices").url
    page = new_page(width=width, color_scheme=theme, reduced_motion="reduce")
    page.goto(f"{bundled_server.url}/join")
    for code, reply in [("wrong", "[aria-invalid]"), (link, "text=Continue on this device?")]:
        page.locator("[name=code]").fill(code)
        page.keyboard.press("Enter")
        expect(page.locator("main").locator(reply)).to_be_visible()
        assert_accessible(page)
