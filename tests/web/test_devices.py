import re

import pytest
import segno

from tests.study.driver import Clock, Student, lecture


@pytest.fixture
def folder(write_course):
    return write_course({"odds.md": lecture("odds", range(3))})


def make_link(client):
    response = client.post("/progress/devices")
    return re.search(r'id="link" value="([^"]+)"', response.text)[1], response


def test_fetching_a_link_changes_nothing_and_joining_uses_it_up(make_client, folder):
    laptop, preview, phone = (make_client(folder) for _ in range(3))
    Student(laptop).start().grade(3)
    link, _ = make_link(laptop)
    assert preview.get(link).headers["Cache-Control"] == "no-store"
    assert Student(preview).reviews == []
    assert "share 1 flashcard grade" in phone.post(link).text
    assert preview.get(link).status_code == preview.post(link).status_code == 410
    assert "Joined" in laptop.get(link).text


def test_a_link_expires(make_client, folder):
    clock = Clock()
    link, _ = make_link(make_client(folder, clock))
    clock.wait(minutes=10)
    assert make_client(folder, clock).post(link).status_code == 410


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({}, "studyguide serve --host 0.0.0.0"), ({"host": "0.0.0.0"}, "On another device, type it")],
)
def test_a_loopback_link_is_explained(make_client, folder, settings, advice):
    _, response = make_link(make_client(folder, **settings))
    assert advice in response.text


def test_the_link_and_its_code_use_the_public_address(make_client, folder):
    link, response = make_link(make_client(folder, public_url="https://study.example"))
    assert link.startswith("https://study.example/join/")
    assert "on this computer" not in response.text
    code = segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
    assert code.replace("'", "&#39;") in response.text
