"""A start with an empty cache."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from studyguide.course import lecture
from studyguide.web.assets import static
from tests.servers import Server

COURSE = {
    "course.toml": 'title = "Odds"',
    "a.md": "## A\n\n::: {.explorer name=binomial}\n:::\n\n::: flashcards\nQ: One?\nA: 1\n:::",
    "b.md": "## B",
}


@pytest.fixture
def may_finish(monkeypatch):
    """Holds up rendering until it is set."""
    event, render = threading.Event(), lecture.render_lecture
    monkeypatch.setattr(lecture, "render_lecture", lambda *it: event.wait(60) and render(*it))
    return event


@pytest.fixture
def start(make_client, write_course, tmp_path):
    folder = write_course(COURSE)
    return lambda: make_client(folder, wait=False, cache=tmp_path / "cache")


def test_what_needs_no_lecture_is_served_while_the_rest_waits(start, may_finish):
    client = start()
    with ThreadPoolExecutor() as pool:
        paths = ["/", "/healthz", "/lectures/a", "/flashcards", "/explore", "/api/unknown"]
        waiting = [pool.submit(client.get, path) for path in paths]
        try:
            assert "· Odds</title>" in client.get("/explore/binomial").text
            assert client.get("/api/binomial?n=4&mu=0.5").json()["mean"] == 2
            assert client.get(static("css/site.css")).status_code == 200
            assert not any(reply.done() for reply in waiting)
        finally:
            may_finish.set()
    assert [reply.result().status_code for reply in waiting] == [200] * 5 + [404]
    assert "/lectures/b" in waiting[0].result().text
    assert len(client.app.state.site.deck.by_id) == 1
    assert "Read the lesson" in client.get("/explore/binomial").text


def test_the_next_start_is_whole_at_once(start, may_finish):
    may_finish.set()
    start().get("/")
    may_finish.clear()
    assert "Read the lesson" in start().get("/explore/binomial").text


def test_stopping_neither_finishes_the_course_nor_forgets_its_flashcards(
    start, make_client, write_course, may_finish
):
    from studyguide.store import flashcards

    may_finish.set()
    earlier = make_client(write_course(COURSE)).app.state.site
    may_finish.clear()
    client = start()
    client.portal.call(client.app.state.watcher.stopping.set)
    may_finish.set()
    client.__exit__(None, None, None)
    assert not client.app.state.site.is_open
    with earlier.database.read() as connection:
        assert [each.present for each in flashcards.records(connection).values()] == [True]


def test_a_first_load_that_fails_is_a_503_until_one_succeeds(start, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lecture, "render_lecture", None)
        client = start()
        assert client.get("/healthz").status_code == 503
    client.app.state.site.refresh()
    assert client.get("/lectures/a").status_code == 200


def test_ctrl_c_answers_those_who_wait_and_leaves_no_traceback(write_course, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    slow = {f"{n}.md": " ".join(f"$x_{{{n}.{k}}}$" for k in range(200)) for n in range(500)}
    server = Server(write_course(slow), tmp_path / "data").start(wait=False)
    waiting, slider = (HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(2))
    try:
        while "Students:" not in server.output and server.process.poll() is None:
            time.sleep(0.02)
        waiting.request("GET", "/")
        for _ in range(2):  # by the second reply, the server has read the request before them
            slider.request("GET", "/api/binomial")
            assert slider.getresponse().read()
        server.process.send_signal(signal.SIGINT)
        assert waiting.getresponse().status == 503
        server.process.wait(60)
    finally:
        waiting.close()
        slider.close()
        server.kill()
    assert "Traceback" not in server.output


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[: len(data) // 2]])
def test_damaged_compiled_templates_are_harmless(start, tmp_path, damage):
    from studyguide.web.pages import templates

    client = start()
    templates.cache.clear()
    page = client.get("/lectures/b").text
    compiled = list((tmp_path / "cache" / "templates").glob("*/*"))
    for file in compiled:
        file.write_bytes(damage(file.read_bytes()))
    templates.cache.clear()
    assert compiled
    assert client.get("/lectures/b").text == page
