import re
from html import escape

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


@pytest.mark.parametrize(
    "retype",
    [
        lambda link: link,
        lambda link: link.rpartition("/")[2].lower().replace("-", " "),
        lambda link: link.rpartition("/")[2].replace("0", "o").replace("1", "l").replace("-", "–"),
    ],
)
def test_a_link_opened_in_the_wrong_browser_is_typed_in_the_right_one(make_client, folder, retype):
    laptop, scanner, phone = (make_client(folder) for _ in range(3))
    Student(laptop).start().grade(3)
    link, shown = make_link(laptop)
    code = link.rpartition("/")[2]
    for page in (shown, scanner.get(link)):
        assert f">{code}</p>" in page.text
    asked = phone.post("/join", data={"code": retype(link)})
    assert "share 1 flashcard grade" in phone.post(asked.url).text


def test_a_wrong_code_is_kept_to_be_mended(make_client, folder):
    client = make_client(folder)
    for code in ("ABCD-<b>", ""):
        reply = client.post("/join", data={"code": code})
        assert (reply.status_code, "does not work" in reply.text) == (422, True)
        assert f'value="{escape(code)}"' in reply.text
