import re

import pytest


@pytest.fixture
def folder(write_course):
    return write_course({"a.md": "## One\nText."})


def test_the_cookie_is_a_token_renewed_for_a_year(make_client, folder):
    client = make_client(folder)
    first = client.get("/").headers["set-cookie"]
    assert re.fullmatch(
        r"studyguide-\w+=[\w-]{43}; Max-Age=31536000; Path=/; HttpOnly; SameSite=Lax", first
    )
    assert client.get("/glossary").headers["set-cookie"] == first


def test_it_is_secure_behind_an_https_proxy(make_client, folder):
    client = make_client(folder, public_url="https://study.example")
    assert (
        client.get("/", headers={"Host": "study.example"}).headers["set-cookie"].endswith("Secure")
    )


def test_each_course_has_a_cookie_of_its_own(make_client, folder):
    names = {
        make_client(folder, course_id=name).get("/").headers["set-cookie"].partition("=")[0]
        for name in ("stats 1", "Wahrscheinlichkeit für alle")
    }
    assert len(names) == 2


def test_shared_replies_carry_no_cookie(make_client, folder):
    assert "set-cookie" not in make_client(folder).get("/api/binomial").headers
