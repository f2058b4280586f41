"""A course inside an LMS's frame. The LMS is at localhost, and the course at 127.0.0.1."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.conftest import QUIET_CHROMIUM

LESSON = """# Odds

## Chances

![Dot](dot.svg)

::: {.explorer name=bernoulli}
:::

::: {.problem #sum}
Q: What is two and two?
A: 4
:::

::: flashcards
Q: What are even odds?
A: One to one.
:::
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


class Framing(BaseHTTPRequestHandler):
    """Frames the address that follows its own. `/probe` tries to set a third-party cookie."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        if self.path == "/probe":
            self.send_header("Set-Cookie", "probe=1; SameSite=None; Secure")
        self.end_headers()
        if self.path.startswith("/http"):
            frame = f'<iframe src="{unquote(self.path[1:])}" width="100%" height="800"></iframe>'
            self.wfile.write(frame.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def lms():
    with ThreadingHTTPServer(("127.0.0.1", 0), Framing) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def course(write_course, lms):
    settings = f'embedded_by = ["http://localhost:{lms}", "http://127.0.0.1:{lms}"]'
    return write_course({"a.md": LESSON, "dot.svg": DOT, "course.toml": settings})


@pytest.fixture(params=["blocked", "allowed"])
def profile(request, browser, lms, tmp_path):
    """A browser with that setting for third-party cookies, which only a stored profile can hold."""
    is_blocked = request.param == "blocked"
    preferences = tmp_path / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"profile": {"cookie_controls_mode": int(is_blocked)}}))
    with browser.browser_type.launch_persistent_context(
        preferences.parents[1], executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
    ) as context:
        context.pages[0].goto(f"http://localhost:{lms}/http://127.0.0.1:{lms}/probe")
        assert bool(context.cookies()) is not is_blocked
        context.clear_cookies()
        yield context


def enter(place, word):
    place.get_by_label("Passcode").fill(word)
    place.get_by_role("button", name="Continue").click()


def test_a_lecture_works_in_a_frame_and_leaves_the_students_session(serve, course, lms, profile):
    server = serve(course, "--passcode", "even odds")
    own = profile.new_page()
    own.goto(f"{server.url}/lectures/a#chances")
    enter(own, "Even odds ")
    expect(own).to_have_url(f"{server.url}/lectures/a#chances")
    own.get_by_label("Your answer").fill("4")
    own.get_by_role("button", name="Check").click()
    expect(own.get_by_text("Correct.")).to_be_visible()
    own_cookies = {(cookie["name"], cookie["value"]) for cookie in profile.cookies()}

    page = profile.new_page()
    page.goto(f"http://localhost:{lms}/{server.url}/lectures/a")
    frame = page.frame_locator("iframe")
    enter(frame, "even odds")
    assert frame.get_by_alt_text("Dot").evaluate("image => image.decode().then(() => true)")
    expect(frame.get_by_role("banner")).to_have_count(0)
    with page.expect_response(f"{server.url}/api/bernoulli?*") as slid:
        frame.get_by_role("slider").first.press("ArrowRight")
    assert slid.value.ok
    frame.get_by_label("Your answer").fill("4")
    with page.expect_request(f"{server.url}/practice/sum") as answered:
        frame.get_by_role("button", name="Check").click()
    assert "frame-token" in answered.value.headers
    expect(frame.get_by_text("Correct.")).to_be_visible()
    (course / "a.md").write_text(f"{LESSON}\nA late addition.\n")
    expect(frame.get_by_text("A late addition.")).to_be_visible()

    with profile.expect_page() as opened:
        frame.get_by_role("link", name="1 flashcard").click()
    expect(opened.value.get_by_role("button", name="Start")).to_be_visible()
    assert own_cookies < {(cookie["name"], cookie["value"]) for cookie in profile.cookies()}
    own.goto(server.url)
    expect(own.get_by_text("1 of 1 problem solved")).to_be_visible()

    page.goto(f"http://localhost:{lms}/{server.url}/explore/bernoulli")
    expect(frame.locator(".explorer-plot svg").first).to_be_visible()


def test_a_frame_on_the_same_domain_shows_the_instructor_nothing_more(serve, course, lms, page):
    server = serve(course)
    page.goto(server.run("login"))
    expect(page).to_have_url(f"{server.url}/instructor")
    page.goto(f"http://127.0.0.1:{lms}/{server.url}/lectures/a")
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("heading", name="Chances")).to_be_visible()
    (course / "a.md").write_text(f"{LESSON}\nA late addition.\n")
    expect(frame.get_by_text("A late addition.")).to_be_visible()
    expect(frame.get_by_role("link", name="Edit")).to_have_count(0)


def test_a_waiting_grade_outlives_a_new_passcode(serve, course, page):
    server = serve(course)
    page.goto(f"{server.url}/flashcards")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Show answer").click()
    server.kill()
    server.arguments = ["--passcode", "odds"]
    server.start()
    page.get_by_role("button", name="Known").click()
    expect(page.get_by_text("needs its passcode")).to_be_visible()
    page.reload()
    enter(page, "odds")
    expect(page.get_by_text("You knew them all")).to_be_visible()
