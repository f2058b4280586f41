import html
import json
import re

import pytest

from tests.faults.every_route import COURSE
from tests.instructor import log_in

HELD = {"flag": "draft: true", "date": "release: 2999-02-11"}


@pytest.fixture(params=HELD)
def folder(request, write_course):
    return write_course(COURSE | {"a.md": f"---\n{HELD[request.param]}\n---\n{COURSE['a.md']}"})


def test_the_instructor_reads_a_draft_with_its_images_and_charts(make_client, folder):
    client = log_in(make_client(folder))
    reply = client.get("/lectures/a")
    assert "Draft: only you can see this." in reply.text
    assert ("11 February 2999" in reply.text) == ("release" in (folder / "a.md").read_text())
    assert reply.headers["cache-control"] == "private, no-store"
    image = re.search(r'<img[^>]* src="(.*?)"', reply.text)[1]
    chart = json.loads(re.findall(r"data-setup>(.*?)</script>", reply.text)[-1])["api"]
    addresses = ["/lectures/a", html.unescape(image), chart]
    for address in addresses:
        assert client.get(address).raise_for_status().headers["cache-control"].startswith("private")
    assert client.get("/lectures/a", headers={"Sec-Fetch-Dest": "iframe"}).status_code == 404
    client.cookies.clear()
    assert [client.get(address).status_code for address in addresses] == [404, 401, 401]


def test_only_the_instructor_hears_of_edits_to_it(make_client, folder):
    client = log_in(make_client(folder))

    def shown():
        return re.search(r'data-revision="(.*?)"', client.get("/lectures/a").text)[1]

    with client.websocket_connect("ws://localhost/live/a?draft=true") as socket:
        first = socket.receive_text()
        assert first == shown()
        (folder / "a.md").write_text((folder / "a.md").read_text() + "\nA late addition.\n")
        assert socket.receive_text() == shown() != first
    client.cookies.clear()
    with client.websocket_connect("ws://localhost/live/a?draft=true") as socket:
        assert socket.receive_text() == "withdrawn"
