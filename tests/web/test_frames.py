import json
import re

import pytest

from studyguide.store import students
from tests.faults.every_route import COURSE
from tests.instructor import log_in
from tests.problems import fields_of

LMS = "https://canvas.example"
FRAME = {"Sec-Fetch-Dest": "iframe"}


@pytest.fixture
def folder(write_course):
    return write_course(COURSE | {"course.toml": f'embedded_by = ["{LMS}"]'})


@pytest.fixture
def client(make_client, folder):
    return make_client(folder)


def allowed(client, path, directive="frame-ancestors"):
    policy = client.get(path, follow_redirects=False).headers["content-security-policy"]
    return re.search(f"{directive} ([^;,]*)", policy)[1]


def test_the_policy_follows_course_toml_without_a_restart(client, folder):
    assert allowed(client, "/lectures/a") == allowed(client, "/explore/binomial") == LMS
    (folder / "course.toml").write_text('embed_hosts = ["video.example"]')
    client.app.state.site.refresh()
    assert allowed(client, "/lectures/a") == "'none'"
    assert allowed(client, "/lectures/a", "frame-src") == "https://video.example"


@pytest.mark.parametrize("root", ["", "/~me/course"])
def test_the_instructors_pages_are_never_framed(make_client, folder, root):
    client = log_in(make_client(folder, public_url=f"http://localhost{root}"))
    for path in ["", "/login", "/class", "/edit/a.md", "/files/dot.svg"]:
        assert allowed(client, f"{root}/instructor{path}") == "'none'"


@pytest.mark.parametrize("framed", [FRAME, {"Framed": "true"}])
def test_a_frame_shows_nothing_of_the_instructors(client, folder, framed):
    (folder / "b.md").write_text("## Spare\n\n$\\nonsense{$\n")
    client.app.state.site.refresh()
    own = log_in(client).get("/lectures/b").text
    assert "/instructor/edit" in own
    assert "To mend" in own
    in_frame = client.get("/lectures/b", headers=framed).text
    assert "/instructor" not in in_frame
    assert "To mend" not in in_frame


@pytest.mark.parametrize("path", ["/", "/flashcards?lecture=a", "/progress/data", "/join/abc"])
def test_other_pages_offer_a_tab_of_their_own(client, path):
    reply = client.get(path, headers=FRAME)
    assert f'href="{path}" target="_blank"' in reply.text
    assert "<form" not in reply.text
    assert "set-cookie" not in reply.headers


def test_a_frame_sets_only_a_partitioned_cookie(client):
    (cookie,) = client.get("/lectures/a", headers=FRAME).headers.get_list("set-cookie")
    assert cookie.endswith("SameSite=None; Secure; Partitioned")


def test_a_frame_that_is_allowed_no_cookie_is_still_one_student(client):
    html = client.get("/lectures/a", headers=FRAME).text
    headers = json.loads(re.search(r"hx-headers:inherited='(.*?)'", html)[1])
    for answer in ("0.9", "0.8"):
        form = fields_of(client.get("/practice/screening").text) | {"do": "check", "answer": answer}
        client.cookies.clear()
        client.post("/practice/screening", data=form, headers=headers, follow_redirects=False)
    with client.app.state.site.database.read() as connection:
        assert students.count(connection) == 1


def test_the_students_own_token_is_never_written_into_a_page(client):
    client.get("/")
    (token,) = client.cookies.values()
    assert token not in client.get("/lectures/a", headers=FRAME).text


def test_a_frame_that_cannot_keep_the_passcode_offers_a_tab(make_client, folder):
    client = make_client(folder, passcode="odds")
    form = client.get("/lectures/a", headers=FRAME).url
    sent = client.post(form, data={"passcode": "odds"}, headers=FRAME, follow_redirects=False)
    client.cookies.clear()
    html = client.get(sent.headers["location"], headers=FRAME).text
    assert 'href="/lectures/a" target="_blank"' in html
