import re

import pytest
from starlette.responses import Response
from starlette.testclient import TestClient

from studyguide.web import urls
from studyguide.web.assets import STATIC, download_sizes, names
from studyguide.web.middleware.static_files import StaticFilesMiddleware


@pytest.fixture(scope="module")
def static():
    return TestClient(StaticFilesMiddleware(Response("the rest of the site")))


@pytest.mark.parametrize(
    ("accepted", "encoding", "file"),
    [
        ("gzip, deflate, br, zstd", "br", "site.js.br"),
        ("gzip, deflate", "gzip", "site.js.gz"),
        ("br;q=0, GZIP; q=0.5", "gzip", "site.js.gz"),
        ("br;q=0.0, gzip;q=0", None, "site.js"),
        ("", None, "site.js"),
    ],
)
def test_the_smallest_copy_that_the_browser_accepts_is_sent(static, accepted, encoding, file):
    with static.stream("GET", urls.static("site.js"), headers={"Accept-Encoding": accepted}) as got:
        assert b"".join(got.iter_raw()) == (STATIC / file).read_bytes()
    assert got.headers.get("content-encoding") == encoding
    assert got.headers["vary"] == "Accept-Encoding"
    assert got.headers["content-type"] == "text/javascript; charset=utf-8"


def test_every_file_is_served_for_good_at_the_size_that_is_promised(static):
    for name, size in download_sizes().items():
        reply = static.head(urls.static(name), headers={"Accept-Encoding": "gzip, br"})
        assert int(reply.headers["content-length"]) == size
        assert "immutable" in reply.headers["cache-control"]
        assert static.get(urls.static(name)).content == (STATIC / name).read_bytes()


def test_a_file_that_the_browser_has_is_not_sent_again(static):
    address = urls.static("site.css")
    again = static.get(address, headers={"If-None-Match": static.get(address).headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert static.get(address, headers={"If-None-Match": '"other"'}).status_code == 200


def test_a_page_from_before_an_upgrade_gets_the_present_file_but_may_not_keep_it(static):
    reply = static.get("/static/0123456789ab/icon.svg")
    assert reply.content == (STATIC / "icon.svg").read_bytes()
    assert reply.headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("name", ["", "fonts", "site.js.br", "js/site.js", "%2e%2e/__init__.py"])
def test_nothing_else_is_served(static, name):
    assert static.get(urls.static.path.format(name)).status_code == 404


def test_files_can_only_be_read_and_other_paths_pass_through(static):
    assert static.post(urls.static("site.js")).status_code == 405
    assert static.post("/statics").text == "the rest of the site"


def test_every_file_that_a_stylesheet_names_is_there():
    sheets = "".join(file.read_text() for file in STATIC.glob("*.css"))
    named = set(re.findall(r"""url\((?!["']?data:)["']?([^"')]+)""", sheets))
    assert len(named) > 20
    assert named <= set(names())
