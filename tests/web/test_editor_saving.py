import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from studyguide.authoring import disk
from studyguide.course.limits import FILE_BYTES
from studyguide.settings import Settings
from tests.instructor import base_of, contents, log_in, post, save

TEXT = "## One\n\nFirst.\n\n## Two\n\nSecond.\n"
WRITES = ("edit", "rename", "delete", "restore", "images")


@pytest.fixture
def folder(write_course):
    return write_course({"a.md": TEXT})


@pytest.fixture
def client(make_client, folder):
    return log_in(make_client(folder))


def test_a_save_is_on_disk_and_on_the_page_when_it_is_acknowledged(client, folder):
    response = save(client, "a.md", "## One\n\nChanged.\n")
    assert response.json() == {"base": base_of(client, "a.md")}
    assert contents(folder) == {"a.md": b"## One\n\nChanged.\n"}
    assert "Changed." in client.get("/lectures/a").text


def test_a_save_keeps_line_endings_the_byte_order_mark_and_the_mode(client, folder):
    file = folder / "a.md"
    file.write_bytes("\N{BOM}## Cafe\u0301\r\n\r\nOld.\r\n".encode())
    file.chmod(0o640)
    text = client.get("/instructor/source/a.md").json()["text"]
    save(client, "a.md", text.replace("Old.", "New.\nMore."))
    assert file.read_bytes() == "\N{BOM}## Cafe\u0301\r\n\r\nNew.\r\nMore.\r\n".encode()
    assert stat.S_IMODE(file.stat().st_mode) == 0o640


def test_the_text_is_synced_before_it_takes_the_name_and_the_folder_after(folder, monkeypatch):
    seen = []

    def note(descriptor):
        seen.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), (folder / "a.md").read_text()))

    monkeypatch.setattr(os, "fsync", note)
    disk.write(folder / "a.md", b"New")
    assert seen == [(False, TEXT), (True, "New")]


def test_a_file_changed_meanwhile_is_a_conflict(client, folder):
    base = base_of(client, "a.md")
    theirs = TEXT.replace("Second.", "<b>Theirs</b>.")
    (folder / "a.md").write_text(theirs)
    mine = TEXT.replace("First", "Mine")
    response = post(client, "/instructor/edit/a.md", text=mine, base=base, original=TEXT)
    conflict = response.json()["conflict"]
    assert response.status_code == 409
    assert "&lt;b&gt;Theirs" in conflict["html"]
    assert conflict["combined"] == theirs.replace("First", "Mine")
    assert (folder / "a.md").read_text() == theirs


def test_a_change_made_during_the_save_is_a_conflict_too(client, folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (folder / "a.md").write_text("Theirs"))
    assert save(client, "a.md", "Mine").status_code == 409
    assert contents(folder) == {"a.md": b"Theirs"}


def test_a_file_deleted_meanwhile_is_not_quietly_put_back(client, folder):
    base = base_of(client, "a.md")
    (folder / "a.md").unlink()
    assert "is gone" in save(client, "a.md", "Mine", base).json()["conflict"]["html"]
    assert contents(folder) == {}


def test_without_script_a_conflict_keeps_the_text_and_can_be_overruled(client, folder):
    form = {"text": "My\r\nwords", "base": "stale"}
    response = client.post("/instructor/edit/a.md", data=form)
    assert response.status_code == 409
    assert "My\nwords</textarea>" in response.text
    client.post("/instructor/edit/a.md", data=form | {"overrule": base_of(client, "a.md")})
    assert contents(folder) == {"a.md": b"My\nwords"}


def test_repeating_a_save_is_harmless(client):
    base = base_of(client, "a.md")
    assert [save(client, "a.md", "Again", base).status_code for _ in range(2)] == [200, 200]


def test_of_saves_racing_through_two_servers_one_wins(make_client, folder, database_url):
    servers = [log_in(make_client(folder, database_url=database_url)) for _ in range(2)]
    base = base_of(servers[0], "a.md")
    with ThreadPoolExecutor(6) as pool:
        saves = pool.map(lambda n: save(servers[n % 2], "a.md", f"Text {n}", base), range(6))
        statuses = [response.status_code for response in saves]
    assert sorted(statuses) == [200] + [409] * 5
    assert contents(folder) == {"a.md": f"Text {statuses.index(200)}".encode()}
    assert all("First." in server.get("/instructor/history/a.md").text for server in servers)


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(errno.ENOSPC, 507, "is full"), (errno.EROFS, 403, "read-only"), (errno.EIO, 507, "failed")],
)
def test_a_disk_fault_is_explained_and_loses_nothing(client, folder, fault, status, words):
    def fail(_):
        raise OSError(fault, os.strerror(fault))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        response = save(client, "a.md", "New")
    assert response.status_code == status
    assert words in response.json()["detail"]
    assert contents(folder) == {"a.md": TEXT.encode()}
    assert save(client, "a.md", "New").status_code == 200


def test_a_read_only_file_stays_as_it_is(client, folder):
    (folder / "a.md").chmod(0o444)
    assert "read-only" in save(client, "a.md", "New").json()["detail"]
    assert contents(folder) == {"a.md": TEXT.encode()}


def test_what_a_killed_save_left_is_cleared_by_the_next(client, folder):
    (folder / f"{disk.UNFINISHED}123").write_text("Half")
    save(client, "a.md", "")
    assert contents(folder) == {"a.md": b""}


def test_a_file_may_be_as_large_as_the_limit_and_no_larger(client):
    text = "é" * (FILE_BYTES // 2)
    assert save(client, "_part.md", text).status_code == 200
    assert "up to 1,000,000 bytes" in save(client, "_part.md", text + "x").json()["detail"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_file_in_another_encoding_is_refused_rather_than_garbled(client, folder, encoding):
    (folder / "a.md").write_bytes("Café".encode(encoding))
    assert "not UTF-8" in client.get("/instructor/edit/a.md").text


def test_the_settings_and_macros_can_be_created_and_edited(client):
    assert client.get("/instructor/edit/course.toml").status_code == 200
    save(client, "course.toml", 'title = "Renamed course"\n')
    save(client, "macros.tex", r"\newcommand{\half}{\frac12}")
    save(client, "a.md", r"$\half$")
    assert "Renamed course" in client.get("/").text
    assert client.app.state.site.course.diagnostics == ()


def test_any_version_can_be_viewed_and_restored(client, folder):
    save(client, "a.md", "Saved here")
    (folder / "a.md").write_bytes(b"By another\r\nprogram")
    save(client, "a.md", "Latest")
    assert "By another\nprogram" in client.get("/instructor/history/a.md").text
    assert "First." in client.get("/instructor/history/a.md?version=1").text
    assert post(client, "/instructor/restore/a.md", version=1, base="stale").status_code == 409
    post(client, "/instructor/restore/a.md", version=1, base=base_of(client, "a.md"))
    assert contents(folder) == {"a.md": TEXT.encode()}
    assert "Latest" in client.get("/instructor/history/a.md").text
    assert client.get("/instructor/history/b.md?version=1").status_code == 404


def test_an_installed_course_says_how_to_get_an_editable_one(client, folder, monkeypatch):
    monkeypatch.setattr(Settings, "editable", False)
    for address in ("/instructor", "/instructor/edit/a.md"):
        assert "studyguide init DIR --example" in client.get(address).text
    fields = {"text": "New", "base": base_of(client, "a.md"), "title": "T", "name": "b.md"}
    for action in ("new", "order", *(f"{verb}/a.md" for verb in WRITES)):
        assert post(client, f"/instructor/{action}", **fields).status_code == 403
    assert contents(folder) == {"a.md": TEXT.encode()}
