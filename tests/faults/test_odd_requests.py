"""Whatever any route is sent, the answer is no 500, and is JSON if it says so."""

import gc
import json
from dataclasses import replace

import pytest

from tests.faults.every_route import COURSE, calls

VALUES = [
    b"",
    b"a\0b",
    b"\xed\xa0\x80",  # a lone surrogate, as a careless encoder writes it
    b"a\r\nb: c",
    b"../..",
    b"-1",
    b"9" * 30,
    b"9" * 5000,
    b"1e999",
    b"nan",
    b"0001-01-01",
    "²٣𝕏\u202e\u2028".encode(),
]
MULTIPART = "multipart/form-data; boundary=b"
BODIES = [
    ("application/json", b'{"a": NaN}'),
    ("text/plain; charset=none", b"\xff"),
    ("application/x-www-form-urlencoded", b"\xff=%&=&" * 2000),
    ("multipart/form-data", b"--b--"),
    (MULTIPART, b"nonsense"),
    (MULTIPART, b"--b\r\nContent-Disposition: form-data\r\n\r\na\r\n--b--\r\n"),
    (MULTIPART, b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\ncut'),
]
HEADERS = [
    {"HX-Request-Type": "partial"},
    {"Accept": "application/json"},
    {"Range": "bytes=9-1,x", "If-Modified-Since": "never", "If-None-Match": '"'},
    {"Cookie": b'=;;"\xff=\\0', "Accept-Encoding": b"\xff"},
    {"Host": "localhost:99999999"},
    {"Origin": "http://[", "Sec-Fetch-Site": "same-origin"},
]
# These want a file or a login link. Every other usual call must work, or its odd ones would not
# get far.
NEED_MORE = {"/progress/import", "/instructor/images/{path}", "/instructor/login"}


@pytest.fixture
def client(make_client, write_course, database_url):
    return make_client(write_course(COURSE), database_url=database_url, writes_per_minute=10**6)


def fault(client, call, **changes):
    try:
        response = call.send(client, **changes)
        assert response.status_code < 500, response.text
        if response.content and response.headers.get("content-type") == "application/json":
            json.loads(response.content, parse_constant=int)  # which refuses NaN and Infinity
    except Exception as error:
        return f"{error!r:.150} from {call!r:.300} {changes!r:.150}"
    return None


def as_files(form):
    head = '--b\r\nContent-Disposition: form-data; name="{}"; filename="a"\r\n\r\na\r\n'
    return MULTIPART, "".join(map(head.format, form)).encode() + b"--b--\r\n"


def test_odd_values_in_every_field(client):
    found = [fault(client, odd) for call in calls(client) for odd in call.variations(VALUES)]
    assert len(found) > 1000
    assert list(filter(None, found)) == []


# Starlette leaves the file of an upload that was cut short to the garbage collector.
@pytest.mark.filterwarnings("ignore:Unclosed file:ResourceWarning")
def test_odd_bodies_headers_and_methods(client):
    found, refused = [], set()
    for call in calls(client):
        if call.send(client).status_code >= 400:
            refused.add(call.template)
        found += [fault(client, call, headers=headers) for headers in HEADERS]
        found += [fault(client, replace(call, method=method)) for method in ("HEAD", "PUT")]
        for kind, body in [*BODIES, as_files(call.form)] if call.method == "POST" else ():
            found.append(fault(client, call, headers={"Content-Type": kind}, content=body))
    gc.collect()
    assert refused == NEED_MORE
    assert list(filter(None, found)) == []
