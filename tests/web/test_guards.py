import re
import socket
from datetime import UTC, datetime, timedelta

import pytest
from fastapi.routing import iter_route_contexts
from starlette.websockets import WebSocketDisconnect

PUBLIC = {"public_url": "https://study.example"}
ROOM = {"host": "0.0.0.0"}


@pytest.fixture
def small(write_course, make_client):
    folder = write_course({"a.md": "## One\nText."})
    return lambda **settings: make_client(folder, **settings)


def every_route(app):
    """Each (method, address) that the app serves, with its placeholders filled."""
    return sorted(
        (method, re.sub(r"\{[^}]*\}", "a.md", route.path))
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ()
    )


def test_no_instructor_route_answers_without_login(small):
    client = small()
    routes = [
        (method, path)
        for method, path in every_route(client.app)
        if path.startswith("/instructor") and not path.startswith("/instructor/login")
    ]
    assert len(routes) > 10
    assert {route: client.request(*route).status_code for route in routes} == dict.fromkeys(
        routes, 401
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:9"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Origin": ""},
    ],
)
def test_no_write_accepts_a_cross_site_request(small, headers):
    client = small()
    writes = [route for route in every_route(client.app) if route[0] not in ("GET", "HEAD")]
    assert len(writes) > 10
    for route in writes:
        response = client.request(*route, headers=headers)
        assert (route, response.status_code) == (route, 403)
        assert "set-cookie" not in response.headers


def test_another_site_cannot_open_the_live_socket(small):
    headers = {"Origin": "http://other.example"}
    with pytest.raises(WebSocketDisconnect):
        small().websocket_connect("ws://localhost/live/a", headers=headers).__enter__()


@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({}, {"Sec-Fetch-Site": "same-origin"}),
        (ROOM, {"Host": "192.0.2.7:8000", "Origin": "http://192.0.2.7:8000"}),
        (PUBLIC, {"Host": "127.0.0.1:8000", "Origin": "https://study.example"}),
    ],
)
def test_our_own_pages_may_write(small, settings, headers):
    assert small(**settings).post("/nowhere", headers=headers).status_code == 404


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8000", 200),
        ({}, "[::1]:8000", 200),
        ({}, "other.example", 400),
        ({}, "localhost.other.example", 400),
        ({}, "other.example@localhost", 400),
        ({}, "[", 400),
        ({}, "192.0.2.7", 400),
        (ROOM, "192.0.2.7:8000", 200),
        (ROOM, "other.example", 400),
        (PUBLIC, "study.example", 200),
        (PUBLIC, "other.example", 400),
    ],
)
def test_only_known_hosts_are_answered(small, settings, host, status):
    assert small(**settings).get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("machine", ["lab7.stats.example", "lab7", "Lab7.local"])
def test_a_room_answers_to_each_form_of_the_machines_name(small, monkeypatch, machine):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    monkeypatch.setattr(socket, "getfqdn", lambda: "lab7.stats.example")
    client = small(**ROOM)
    expected = dict.fromkeys(["lab7", "LAB7.local", "lab7.local.", "lab7.stats.example"], 200)
    expected |= dict.fromkeys(["lab7.other.example", "lab8", "stats.example"], 400)
    assert expected == {
        name: client.get("/healthz", headers={"Host": f"{name}:8000"}).status_code
        for name in expected
    }


@pytest.mark.parametrize("path", ["/", "/lectures/a", "/nowhere", "/api/binomial", "/instructor"])
def test_the_policy_allows_no_inline_script_or_eval(small, path):
    policy = small().get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert re.findall(r"[\w-]+ 'unsafe-\w+'", policy) == ["style-src-attr 'unsafe-inline'"]


def test_a_large_request_is_refused(small):
    client = small()
    response = client.post("/report", content=b"x" * 1_000_001)
    assert (response.status_code, "limit of 1 MB" in response.text) == (413, True)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    unannounced = client.post("/report", content=iter([b"a=" + b"x" * 1_000_001]), headers=form)
    assert unannounced.status_code == 413


def test_the_write_rate_is_per_visitor_and_per_minute(small):
    time = [datetime(2027, 1, 4, tzinfo=UTC)]
    client = small(writes_per_minute=2, now=lambda: time[0])
    assert [client.post("/nowhere").status_code for _ in range(3)] == [404, 404, 429]
    time[0] += timedelta(minutes=1)
    assert [client.post("/nowhere").status_code for _ in range(3)] == [404, 404, 429]
    client.cookies.clear()  # a classmate, at the same address
    assert client.post("/nowhere").status_code == 404
