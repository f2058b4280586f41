"""Markup stays text, wherever it is typed and wherever it is then shown."""

import json
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.editing import log_in
from tests.study.driver import lecture, problem

# It first closes whatever it might be inside. A chart's label cannot hold a double quote.
TAG = "<b id=planted>x</b><a href=/planted>y</a>"
MARKUP = f"'\"></title></textarea></script>{TAG}"
FILE = "'\"><img id=planted src=planted>.md"
QUOTED = json.dumps(MARKUP)
CHART = f"""```chart
name: line
title: {TAG}
a = 1 from 0 to 2 "{TAG}"
x from 0 to 1 "{TAG}"
curve: a * x "{TAG}"
curve: a * x * x "{TAG} again"
mark: 0.5 "{TAG}"
preset: a=2 "{TAG}"
```
"""
COURSE = {
    "course.toml": f"id = 'course'\ntitle = {QUOTED}\nsummary = {QUOTED}\n{QUOTED} = 1\n",
    "a.md": f"---\ntitle: {QUOTED}\nsummary: {QUOTED}\npart: {QUOTED}\n---\n"
    + lecture("a", range(2), problem("sum") + CHART).removeprefix("# a\n")
    + f"\n::: {{.callout-note title='`{TAG}`'}}\n`{MARKUP}`\n:::\n",
    FILE: f"## Broken\n\n$\\oops{{{MARKUP}}}$ \\val{{{TAG}}}\n",
}


@pytest.fixture
def server(serve, write_course):
    return serve(write_course(COURSE))


def assert_only_text(page):
    assert page.locator("#planted, a[*|href='/planted']").count() == 0, page.url


def visit(page, server, path):
    assert page.goto(server.url + path).status < 500
    assert_only_text(page)


def test_what_an_author_names(server, page):
    log_in(page, server)
    for path in (
        *("/", "/explore", "/flashcards", "/practice", "/practice/sum", "/progress", "/today"),
        *("/glossary", "/formulas", "/search?q=planted", "/report?lecture=a", "/instructor"),
        *(f"/instructor/{tool}/{quote(FILE)}" for tool in ("rename", "history")),
        "/instructor/class",
    ):
        visit(page, server, path)
        assert MARKUP in page.title()

    for path in ("/explore/line", "/lectures/a", "/instructor/edit/a.md"):
        visit(page, server, path)
        slider = page.locator("input[data-param=a]")
        slider.press("ArrowRight")
        expect(page.locator(".main-svg text", has_text=TAG).first).to_be_attached()
        assert_only_text(page)

    visit(page, server, f"/instructor/edit/{quote(FILE)}")
    page.locator(".preview .card").first.wait_for(state="attached")
    assert_only_text(page)
    visit(page, server, "/")
    page.locator("main a[href^='/lectures/']", has_text="img").first.click()
    expect(page.locator(".mistakes")).to_contain_text(FILE)
    assert_only_text(page)


def test_what_a_student_sends(server, page):
    fields = ["q", "lecture", "card", "about", "note", "answer", "stamp", "next", "done", "a", "n"]
    query = urlencode(dict.fromkeys(fields, MARKUP))
    for path in ("/search", "/explore/binomial", "/explore/line", "/flashcards", "/report"):
        visit(page, server, f"{path}?{query}")
    visit(page, server, f"/practice/sum?{query}&variant=0&do=check")
    visit(page, server, f"/progress/data?imported={quote(MARKUP)}")
    visit(page, server, f"/lectures/{quote(FILE)}")

    visit(page, server, "/lectures/a")
    with page.expect_response("**/search?*"):
        page.locator("input[name=q]").first.fill(MARKUP)
    page.keyboard.press("Escape")
    page.locator("input[name=answer]").fill(MARKUP)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")
    expect(page.locator("input[name=answer]")).to_have_attribute("value", MARKUP)
    assert_only_text(page)

    visit(page, server, f"/report?lecture=a&about={quote(MARKUP)}")
    page.locator("textarea").fill(MARKUP)
    page.locator("main form button").first.click()
    page.wait_for_url("**sent=true")

    attempt = {"kind": "attempt", "subject": "sum", "outcome": f"mistake:{MARKUP}"}
    when = {"at": "2020-01-01T00:00:00Z", "detail": {"answer": MARKUP, "numbers": MARKUP}}
    history = {
        "reviews": [{"key": "a", "flashcard": MARKUP, "grade": 1} | when],
        "other_events": [{"key": "b"} | attempt | when],
    }
    for course, shown in ((MARKUP, MARKUP), ("course", "Imported.")):
        content = {"format": "studyguide-progress", "version": 1, "course": course} | history
        file = {"name": FILE, "mimeType": "text/html", "buffer": json.dumps(content).encode()}
        visit(page, server, "/progress/data")
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("button", name="Import").click()
        expect(page.locator("main")).to_contain_text(shown)
        assert_only_text(page)

    log_in(page, server)
    for path in ("/", "/progress", "/practice", "/instructor/class"):
        visit(page, server, path)
    expect(page.locator("main")).to_contain_text(MARKUP)
