import re

import pytest

from studyguide.store import students
from studyguide.store.copying import copy
from studyguide.store.errors import StoreError
from studyguide.study.data import pairing
from studyguide.web.middleware.session_cookie import MAX_KEPT
from tests.study.driver import Student, lecture


@pytest.fixture
def folder(write_course):
    return write_course({"a.md": lecture("a", range(6))})


@pytest.fixture
def client(make_client, folder, database_url):
    return make_client(folder, database_url=database_url)


def grades(client):
    return sorted(review["grade"] for review in Student(client).reviews)


def stray(client, method, path, **options):
    """A request that leaves the cookies out, though the browser keeps those of its reply."""
    headers = {"Cookie": ""} | options.pop("headers", {})
    return client.request(method, path, headers=headers, follow_redirects=False, **options)


def test_the_cookie_is_a_token_renewed_for_a_year(client):
    first = client.get("/").headers["set-cookie"]
    assert re.fullmatch(
        r"studyguide-\w+-\w+=[\w-]{43}; Max-Age=31536000; Path=/; HttpOnly; SameSite=Lax", first
    )
    assert client.get("/glossary").headers["set-cookie"] == first


def test_it_is_secure_behind_an_https_proxy(make_client, folder):
    client = make_client(folder, public_url="https://study.example")
    reply = client.get("/", headers={"Host": "study.example"})
    assert reply.headers["set-cookie"].endswith("Secure")


@pytest.mark.parametrize(
    ("path", "headers"),
    [("/api/binomial", {}), ("/apple-touch-icon.png", {}), ("/", {"Sec-Fetch-Dest": "empty"})],
)
def test_only_a_page_or_a_write_starts_a_visit(client, path, headers):
    assert "set-cookie" not in client.get(path, headers=headers).headers


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "/apple-touch-icon.png", {}),
        ("GET", "/lectures/a", {"Sec-Fetch-Dest": "document"}),
        ("GET", "/lectures/a", {"Sec-Purpose": "prefetch"}),
        ("POST", "/progress/delete", {"Sec-Fetch-Site": "cross-site"}),
        ("POST", "/progress/delete", {}),
    ],
)
def test_a_student_outlasts_requests_that_lack_the_cookie(client, method, path, headers):
    Student(client).start().grade(3)
    before = dict(client.cookies)
    for _ in range(8):
        stray(client, method, path, headers=headers)
    assert grades(client) == [3]
    client.cookies.delete("studyguide-clear")  # which a page's script would have removed
    assert dict(client.cookies) == before


def test_what_was_saved_without_the_cookie_is_merged(client):
    Student(client).start().grade(3)
    left_out = list(client.cookies.jar)
    client.cookies.clear()
    Student(client).start().grade(1)
    for cookie in left_out:
        client.cookies.jar.set_cookie(cookie)
    assert grades(client) == [1, 3]
    (token,) = client.cookies.values()
    with client.app.state.site.database.read() as connection:
        assert students.count(connection) == 1
        assert students.count_devices(connection, students.find(connection, token)) == 1


def test_many_first_tabs_at_once_are_one_student(client):
    for _ in range(10):
        stray(client, "GET", "/")
    client.get("/")
    assert len(client.cookies) == MAX_KEPT
    Student(client).start().grade(3)
    assert (grades(client), len(client.cookies)) == ([3], 1)


def test_no_cookie_is_removed_while_the_database_is_down(client, monkeypatch):
    def fail(*_):
        raise StoreError("It cannot be reached.")

    Student(client).start().grade(3)
    stray(client, "GET", "/")
    with monkeypatch.context() as patch:
        patch.setattr(pairing, "reunite", fail)
        assert client.get("/lectures/a").status_code == 200
    assert grades(client) == [3]


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_deleting_on_one_port_leaves_the_other(make_client, folder, tmp_path, is_a_copy):
    one, two = (make_client(folder, data=tmp_path / name) for name in ("one", "two"))
    two.cookies = one.cookies.jar  # a browser's cookies ignore the port
    Student(one).start().grade(3)
    if is_a_copy:
        copy(one.app.state.site.database, two.app.state.site.database)
    assert grades(two) == [3] * is_a_copy
    Student(two).start().grade(1)
    one.post("/progress/delete")
    assert (grades(one), grades(two)) == ([], [1] + [3] * is_a_copy)
