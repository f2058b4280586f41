from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from starlette.testclient import TestClient

from studyguide.authoring import login
from tests.instructor import contents, link_token, log_in

START = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def folder(write_course):
    return write_course({"a.md": "## One\n\nText."})


def use(client, token, **options):
    return client.post("/instructor/login", data={"token": token}, **options)


def test_localhost_needs_a_login_too(make_client, folder):
    response = make_client(folder).get("/instructor")
    assert response.status_code == 401
    assert "studyguide login" in response.text


def test_a_link_survives_being_fetched_and_then_works_once(make_client, folder):
    client = make_client(folder)
    token = link_token(client)
    for _ in range(2):
        fetched = client.get("/instructor/login", params={"token": token})
        assert fetched.headers.get_list("referrer-policy")[-1] == "strict-origin"
        assert fetched.headers["cache-control"] == "no-store"
    assert client.get("/instructor").status_code == 401
    assert use(client, token).url.path == "/instructor"
    assert client.get("/instructor/login", params={"token": token}).url.path == "/instructor"
    client.cookies.clear()
    assert use(client, token).status_code == 401
    assert "has been used" in client.get("/instructor/login", params={"token": token}).text


def test_of_many_who_use_one_link_at_once_one_gets_in(database):
    token = login.issue_link(database, START)
    with ThreadPoolExecutor(6) as pool:
        logins = list(pool.map(lambda _: login.log_in(database, token, START), range(6)))
    assert sum(each is not None for each in logins) == 1


def test_links_and_logins_expire(make_client, folder):
    clock = [START]
    client = make_client(folder, now=lambda: clock[0])
    stale = link_token(client)
    log_in(client)
    clock[0] += login.LINK_LIFETIME
    assert use(client, stale).status_code == 401
    clock[0] = START + login.LOGIN_LIFETIME - timedelta(seconds=1)
    assert client.get("/instructor").status_code == 200
    clock[0] = START + login.LOGIN_LIFETIME
    assert client.get("/instructor").status_code == 401


def test_a_link_is_not_a_login(make_client, folder):
    client = log_in(make_client(folder))
    (name,) = [name for name in client.cookies if name.endswith("instructor")]
    client.cookies.clear()
    cookie = {"Cookie": f"{name}={link_token(client)}"}
    assert client.get("/instructor", headers=cookie).status_code == 401


def test_no_secret_is_stored(make_client, folder):
    client = log_in(make_client(folder))
    secrets = [link_token(client), *client.cookies.values()]
    stored = b"".join(contents(client.app.state.site.settings.data).values())
    assert stored
    assert not any(secret.encode() in stored for secret in secrets)


def test_logging_out_ends_the_login_on_the_server(make_client, folder):
    client = log_in(make_client(folder))
    copied = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    assert client.get("/instructor", headers={"Cookie": copied}).status_code == 200
    client.post("/instructor/logout")
    assert client.get("/instructor", headers={"Cookie": copied}).status_code == 401


def test_each_course_has_its_own_cookie(make_client, write_course):
    one, two = (log_in(make_client(write_course({"a.md": "Text."}, name))) for name in "xy")
    assert not set(one.cookies) & set(two.cookies)


PUBLIC = {"public_url": "https://stats.example"}
ROOM = {"host": "0.0.0.0"}


@pytest.mark.parametrize(
    ("settings", "address", "peer", "headers", "allowed"),
    [
        ({}, "http://localhost:8000", "127.0.0.1", {}, True),
        ({}, "http://127.0.0.1:8000", "127.0.0.1", {"Origin": "http://127.0.0.1:8000"}, True),
        (ROOM, "http://192.0.2.1", "192.0.2.7", {}, False),
        (ROOM, "http://localhost", "192.0.2.7", {}, False),
        (ROOM, "http://192.0.2.1", "192.0.2.7", {"X-Forwarded-Proto": "https"}, False),
        # A plain-http proxy on this machine, which keeps the Host or leaves some other trace.
        ({"public_url": "http://stats.example"}, "http://stats.example", "127.0.0.1", {}, False),
        ({}, "http://localhost", "127.0.0.1", {"X-Forwarded-For": "127.0.0.1"}, False),
        ({}, "http://localhost", "127.0.0.1", {"Forwarded": "for=192.0.2.7"}, False),
        (
            {"public_url": "http://stats.example"},
            "http://localhost",
            "127.0.0.1",
            {"Origin": "http://stats.example"},
            False,
        ),
        # An https proxy, on this machine or another.
        (PUBLIC, "https://stats.example", "192.0.2.7", {}, True),
        (PUBLIC, "http://stats.example", "192.0.2.2", {"Origin": "https://stats.example"}, True),
        (PUBLIC, "http://stats.example", "192.0.2.2", {"X-Forwarded-Proto": "http"}, False),
        (PUBLIC, "http://stats.example", "192.0.2.7", {"Origin": "http://stats.example"}, False),
        (PUBLIC, "http://stats.example:8000", "192.0.2.7", {}, False),
    ],
)
def test_login_needs_loopback_or_https(
    make_client, folder, settings, address, peer, headers, allowed
):
    local = make_client(folder, **settings)
    token = link_token(local)
    visitor = TestClient(local.app, address, client=(peer, 50000), headers=headers)
    response = use(visitor, token, follow_redirects=False)
    assert response.status_code == (303 if allowed else 401)
    if allowed:
        cookie = response.headers.get_list("set-cookie")[0]
        assert "HttpOnly" in cookie
        assert ("Secure" in cookie) == (settings is PUBLIC)
    else:
        assert use(local, token).status_code == 200, "the refusal spent the link"
        cookies = "; ".join(f"{name}={value}" for name, value in local.cookies.items())
        assert visitor.get("/instructor", headers={"Cookie": cookies}).status_code == 401
