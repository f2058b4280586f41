import asyncio
import re
from datetime import UTC, datetime, timedelta

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from studyguide.web.passcode import LONGEST_DELAY_SECONDS, MOST_FROM_ONE_BROWSER
from tests.faults.every_route import COURSE, whole_schema
from tests.instructor import link_token, log_in
from tests.study.driver import Student

WORD = "Bayes' rule"


@pytest.fixture
def closed(make_client, write_course):
    folder = write_course(COURSE)
    return lambda passcode=WORD, **settings: make_client(folder, passcode=passcode, **settings)


@pytest.fixture
def delays(monkeypatch):
    """How long each answer to the form was held back, without the wait."""
    asked = []

    class Clock:
        @staticmethod
        async def sleep(seconds):
            asked.append(seconds)
            await asyncio.sleep(0)

    monkeypatch.setattr("studyguide.web.routes.passcode.asyncio", Clock)
    return asked


def enter(client, word=WORD, at="/"):
    return client.post(client.get(at).url, data={"passcode": word})


def another(client):
    return TestClient(client.app, base_url="http://localhost", headers=client.headers)


def test_every_route_is_closed_but_the_few_that_must_be_open(closed):
    client, answered = closed(), set()
    for template, operations in {**whole_schema(client.app)["paths"], "/x": ["get"]}.items():
        for method in operations:
            path = re.sub(r"\{.*?\}", "a", template)
            reply = client.request(method, path, headers={"Accept": "*/*"}, follow_redirects=False)
            if reply.status_code != 401 or "passcode" not in reply.text:
                answered.add(template)
    assert answered == {"/healthz", "/favicon.ico", "/instructor/login", "/passcode"}
    assert client.get("/openapi.json").url.path == "/passcode"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("ws://localhost/live/a"):
        pass


def test_the_form_shows_nothing_of_the_course_and_its_files_load(closed):
    client = closed()
    html = client.get("/lectures/a").text
    assert "/lectures/" not in html
    for address in re.findall(r'(?:href|src)="(/[^"]*)"', html):
        assert client.get(address, follow_redirects=False).status_code == 200


@pytest.mark.parametrize("root", ["", "/~me/course"])
def test_the_page_asked_for_follows(closed, root):
    client = closed(public_url=f"http://localhost{root}")
    address = f"http://localhost{root}/explore/binomial?n=12&note=a%26b"
    assert str(enter(client, at=address).url) == address
    assert client.get(f"{root}/files/dot.svg").text.startswith("<svg")
    with client.websocket_connect(f"ws://localhost{root}/live/a") as socket:
        assert socket.receive_text()


@pytest.mark.parametrize("onward", ["//a.test", "/\\a.test", "https://a.test", "/\t/a.test", ""])
def test_it_never_leads_to_another_site(closed, onward):
    reply = closed().post(
        "/passcode", params={"next": onward}, data={"passcode": WORD}, follow_redirects=False
    )
    assert reply.headers["location"] == "/"


@pytest.mark.parametrize("typed", ["bayes' rule ", " BAYES’  RULE", "bayes'rule\u200b"])
def test_it_forgives_what_phones_do(closed, typed):
    assert enter(closed(), typed).url.path == "/"


@pytest.mark.parametrize("typed", ["", " ", "bayes", "bayes' rules", "<b>θ"])
def test_a_wrong_word_is_asked_again(closed, typed):
    client = closed()
    reply = enter(client, typed)
    assert reply.status_code == 401
    assert "That is not the passcode" in reply.text
    assert "<b>" not in reply.text
    assert client.get("/lectures/a").url.path == "/passcode"


def test_another_server_accepts_the_cookie_but_another_store_does_not(closed, tmp_path):
    first = closed()
    enter(first)
    for server, path in [(closed(), "/"), (closed(data=tmp_path / "other"), "/passcode")]:
        server.cookies = first.cookies
        assert server.get("/").url.path == path


def test_a_new_word_asks_again_and_loses_no_progress(closed):
    before = closed()
    enter(before)
    Student(before).start("review").grade(3)
    after = closed("posterior")
    after.cookies = before.cookies
    assert after.get("/progress").url.path == "/passcode"
    enter(after, "posterior")
    assert [review["grade"] for review in Student(after).reviews] == [3]


def test_no_shared_cache_may_keep_what_is_behind_it(closed):
    client = closed()
    assert client.get("/", follow_redirects=False).headers["cache-control"] == "no-store"
    enter(client)
    revision = client.get("/api/binomial").json()["revision"]
    slider = f"/api/binomial?_rev={revision}"
    for path in [slider, "/", "/lectures/a", "/files/dot.svg", "/openapi.json", "/api/nothing"]:
        caching = client.get(path).headers["cache-control"]
        assert caching.count("private") == 1
        assert "public" not in caching
    assert "immutable" in client.get(slider).headers["cache-control"]


def test_a_guesser_is_refused_for_a_minute_and_the_class_is_not(closed, delays):
    now = [datetime(2030, 1, 1, tzinfo=UTC)]
    guesser = closed(now=lambda: now[0])
    replies = [enter(guesser, f"guess {n}").status_code for n in range(MOST_FROM_ONE_BROWSER + 1)]
    assert replies == [401] * MOST_FROM_ONE_BROWSER + [429]
    assert enter(guesser).status_code == 429
    assert enter(another(guesser)).url.path == "/"
    now[0] += timedelta(minutes=1)
    assert enter(guesser).url.path == "/"


def test_guessing_without_cookies_slows_every_answer_but_refuses_none(closed, delays):
    now = [datetime(2030, 1, 1, tzinfo=UTC)]
    client = closed(now=lambda: now[0])
    for number in range(50):
        client.cookies.clear()
        client.post("/passcode", data={"passcode": str(number)})
    assert enter(another(client)).url.path == "/"
    assert (delays[0], delays[-1]) == (0, LONGEST_DELAY_SECONDS)
    now[0] += timedelta(minutes=2)
    enter(another(client))
    assert delays[-1] == 0


def test_the_instructor_needs_only_the_login_link(closed):
    client = closed()
    assert client.get(f"/instructor/login?token={link_token(client)}").status_code == 200
    assert client.get("/instructor/login?token=guess").status_code == 401
    assert log_in(client).get("/instructor").url.path == "/instructor"
    assert client.app.state.site.passcode.cookie_name in client.cookies


def test_a_join_link_asks_and_then_carries_on(closed):
    laptop = closed()
    enter(laptop)
    Student(laptop).start("review").grade(3)
    link = laptop.post("/progress/devices").url
    phone = another(laptop)
    assert enter(phone, at=link).url == link
    phone.post(link)
    assert len(Student(phone).reviews) == 1


def test_an_open_site_has_no_form(closed):
    assert closed(None).get("/passcode?next=/glossary").url.path == "/glossary"


def test_a_huge_guess_is_refused_unread(closed):
    assert enter(closed(), "a" * 100_000).status_code == 422
