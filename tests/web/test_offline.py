"""What the server tells a service worker, and how the site installs."""

import re
import struct
from unittest.mock import Mock

import pytest
from starlette.testclient import TestClient

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.web import urls
from studyguide.web.views import offline_view
from tests.browser.offline import COURSE, ODDS
from tests.instructor import log_in
from tests.store.sample import everything
from tests.study.driver import Clock, Student

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1"}
ANDROID = {"User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0"}


@pytest.fixture
def folder(write_course):
    return write_course(
        COURSE | {"4-exam.md": "---\ndraft: true\n---\n![Key](key.svg)", "key.svg": ""}
    )


def another(client):
    return TestClient(client.app, base_url="http://localhost", headers=client.headers)


def ticket_of(client):
    start = client.get("/manifest.webmanifest", headers=IPHONE).json()["start_url"]
    return start.partition("#app=")[2]


def joins(client, ticket):
    return client.post("/progress/devices/app", data={"ticket": ticket}).json()["joined"]


@pytest.mark.parametrize("root", ["", "/~me/course"])
def test_the_index_lists_what_is_published_and_each_page_may_be_kept(make_client, folder, root):
    client = make_client(folder, public_url=f"http://localhost{root}")
    index = client.get(f"{root}/offline/index").json()
    assert [*index["lectures"]] == [
        f"{root}/lectures/{slug}" for slug in ("odds", "priors", "loss")
    ]
    assert [*index["images"]] == [f"{root}/files/dot.svg", f"{root}/files/prior.svg"]
    client.cookies.set("theme", "dark")
    essentials = client.get(f"{root}/offline/essentials").json()
    pages = {path: another(client).get(path).text for path in index["essentials"]}
    assert essentials == {"index": index, "pages": pages}
    for path in index["essentials"] | index["lectures"]:
        headers = client.get(path).headers
        assert (headers["Offline-Copy"], headers["Course-Revision"]) == (
            "allowed",
            index["revision"],
        )


def test_an_explorers_copy_is_at_its_defaults_and_goes_with_its_lecture(make_client, folder):
    chart = "# {0}\n\n```chart\nname: {0}\nx from 0 to 1\ncurve: x\n```\n"
    (folder / "5-slope.md").write_text(chart.format("slope"))
    (folder / "6-key.md").write_text("---\ndraft: true\n---\n" + chart.format("key"))
    client = log_in(make_client(folder))
    before = client.get("/offline/index").json()["explorers"]
    assert before.keys() == {f"/explore/{name}" for name in (*BUILT_IN, "slope")}
    for name in ("binomial", "slope"):
        copy = client.get("/offline", params={"explorer": name, "n": 12})
        assert copy.headers["Offline-Copy"] == "allowed"
        assert copy.text == another(client).get(f"/explore/{name}").text
    assert client.get("/offline?explorer=key").status_code == 404

    (folder / "5-slope.md").write_text(chart.format("slope").replace("curve: x", "curve: x^2"))
    client.app.state.site.refresh()
    after = client.get("/offline/index").json()["explorers"]
    assert after["/explore/slope"] != before["/explore/slope"]
    assert after["/explore/bernoulli"] == before["/explore/bernoulli"]
    (folder / "5-slope.md").unlink()
    client.app.state.site.refresh()
    assert "/explore/slope" not in client.get("/offline/index").json()["explorers"]


def test_no_page_of_one_visitors_may_be_kept(make_client, folder):
    client = log_in(make_client(folder))
    paths = [
        "/",
        "/progress",
        "/today",
        "/exams",
        "/instructor",
        "/lectures/odds",
        "/lectures/exam",
    ]
    assert [path for path in paths if "Offline-Copy" in client.get(path).headers] == []


def test_an_edit_changes_only_its_own_lectures_revision(make_client, folder):
    client = make_client(folder)
    before = client.get("/offline/index").json()
    (folder / "1-odds.md").write_text(ODDS.replace("ratio", "quotient"))
    client.app.state.site.refresh()
    after = client.get("/offline/index").json()
    assert after["revision"] != before["revision"]
    assert [*dict(after["lectures"].items() - before["lectures"].items())] == ["/lectures/odds"]


def test_the_size_is_that_of_the_lectures_and_their_files(make_client, folder):
    (folder / "dot.svg").write_bytes(b" " * 3_000_000)
    client = make_client(folder)
    index = client.get("/offline/index").json()
    fonts = re.findall(r'"(fonts/[^"]+woff2)"', client.get("/worker.js").text)
    names = ["site.js", "site.css", "vendor/plotly/plotly-basic.min.js", *fonts]
    paths = [*index["lectures"], *index["images"], *(index["statics"] + name for name in names)]
    stored = sum(len(client.get(path).content) for path in paths)
    size = client.get(index["size"]).json()
    assert size["stored"] == pytest.approx(stored, rel=0.001)
    assert 3_500_000 < size["download"] < stored - 500_000


def test_a_long_course_is_sized_from_a_few_of_its_lectures(make_client, write_course, monkeypatch):
    sums = {n: " and ".join(f"$x_{{{i}}}$" for i in range(n * 37 % 400)) for n in range(30)}
    client = make_client(write_course({f"l{n}.md": f"# L{n}\n\n{sums[n]}\n" for n in sums}))
    measure = Mock(wraps=offline_view._lecture_size)
    monkeypatch.setattr(offline_view, "_lecture_size", measure)
    estimate = client.get("/offline/size").json()["stored"]
    files = offline_view._files_size(client.app.state.site.course).stored
    pages = sum(len(client.get(f"/lectures/l{n}").content) for n in sums)
    assert measure.call_count == offline_view.MOST_MEASURED
    assert estimate - files == pytest.approx(pages, rel=0.1)


@pytest.mark.parametrize("root", ["", "/~me/course"])
def test_the_manifest_keeps_to_the_sites_path_and_its_icons_are_as_it_says(
    make_client, folder, root
):
    client = make_client(folder, public_url=f"http://localhost{root}")
    address = re.search(r'rel="manifest" href="(.*?)"', client.get(f"{root}/glossary").text)[1]
    manifest = client.get(address).json()
    assert {manifest[key] for key in ("id", "scope", "start_url")} == {f"{root}/"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).content[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_reading_on_an_iphone_stores_nothing(make_client, folder):
    client = make_client(folder)
    before = everything(client.app.state.site.database)
    for path in ("/lectures/odds", "/worker.js", "/offline", "/offline/index", "/offline/size"):
        assert client.get(path, headers=IPHONE).status_code == 200
    assert ticket_of(client) == ""
    assert everything(client.app.state.site.database) == before


def test_an_iphones_app_joins_its_browser_once(make_client, folder):
    safari = make_client(folder)
    Student(safari).start().grade(3)
    assert "#" not in safari.get("/manifest.webmanifest", headers=ANDROID).json()["start_url"]
    manifest = safari.get("/manifest.webmanifest", headers=IPHONE)
    assert manifest.headers["Cache-Control"] == "no-store"
    assert not any(token in manifest.text for token in safari.cookies.values())
    ticket, app, stranger = ticket_of(safari), another(safari), another(safari)
    assert not joins(safari, ticket)  # as in an app that was given the browser's cookies
    assert joins(app, ticket)
    assert len(Student(app).reviews) == 1
    assert not joins(stranger, ticket)
    assert Student(stranger).reviews == []


def test_a_disconnected_app_cannot_come_back_with_its_ticket(make_client, folder):
    clock = Clock()
    safari = make_client(folder, clock)
    Student(safari).start().grade(3)
    ticket, app = ticket_of(safari), another(safari)
    assert joins(app, ticket)
    safari.post("/progress/devices/disconnect-others")
    clock.wait(minutes=59)
    assert not joins(app, ticket)
    assert joins(app, ticket_of(safari))


def test_a_disconnected_device_cannot_use_a_ticket_that_it_kept(make_client, folder):
    clock = Clock()
    safari = make_client(folder, clock)
    Student(safari).start().grade(3)
    library, app = another(safari), another(safari)
    assert joins(library, ticket_of(safari))
    kept = ticket_of(library)
    safari.post("/progress/devices/disconnect-others")
    clock.wait(minutes=1)
    assert joins(app, ticket_of(safari))
    assert not joins(another(safari), kept)


def test_a_ticket_expires_and_cannot_be_altered_or_merge_two_histories(make_client, folder):
    clock = Clock()
    safari = make_client(folder, clock)
    app, classmate = another(safari), another(safari)
    for client in (safari, classmate):
        Student(client).start().grade(3)
    ticket = ticket_of(safari)
    student, expires, signature = ticket.split(".")
    altered = [f"{int(student) + 1}.{expires}.{signature}", f"{student}.9{expires}.{signature}"]
    assert not any(joins(app, wrong) for wrong in [*altered, "", "1.2.é", ticket[:-1]])
    assert not joins(classmate, ticket)
    clock.wait(hours=1)
    assert not joins(app, ticket)


def test_back_cannot_show_a_deleted_history_or_the_instructors_pages(make_client, write_course):
    client = log_in(make_client(write_course({"odds.md": "# Odds\n"})))
    theirs = [urls.editor(), urls.class_view(), "/instructor/source/odds.md"]
    for path in (urls.data(), urls.devices(), *theirs):
        reply = client.get(path)
        assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
