"""Nothing outside the course folder, or hidden within it, can be read or written."""

from hashlib import sha256

import pytest

from tests.instructor import contents, log_in, post, save

SECRET = b"Private words"
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def outside(write_course):
    return write_course({"secret.md": SECRET}, "outside")


@pytest.fixture
def folder(write_course, outside):
    folder = write_course({"a.md": "Text.", ".git/notes.md": SECRET, ".env": SECRET})
    for name, target in {
        "out.md": outside / "secret.md",
        "dangling.md": outside / "new.md",
        "away": outside,
        "images": outside,
        "git": folder / ".git",
        "env.md": folder / ".env",
        "course.toml": outside / "secret.md",
        "loop.md": folder / "loop.md",
    }.items():
        (folder / name).symlink_to(target)
    return folder


def test_no_route_reaches_past_the_course(make_client, folder, outside):
    client = log_in(make_client(folder))
    before = contents(folder), contents(outside)
    paths = [
        *("%2e%2e/outside/secret.md", "..%2Foutside%2Fsecret.md", "..%5Coutside%5Csecret.md"),
        *(f"{outside}/secret.md", "a.md%00.md", "x" * 300 + ".md", "x/" * 3000 + "a.md"),
        *(".git/notes.md", "x/%2e%2e/.git/notes.md", ".env", ".new/a.md"),
        *("out.md", "dangling.md", "away/secret.md", "away/new.md", "git/notes.md", "env.md"),
        *("course.toml", "loop.md"),
    ]
    fields = {"text": "New", "base": sha256(SECRET).hexdigest(), "version": 1, "name": "b.md"}
    for path in paths:
        for verb in ("edit", "source", "history", "files", "rename"):
            response = client.get(f"/instructor/{verb}/{path}")
            assert (response.status_code, SECRET in response.content) == (404, False), (verb, path)
        for verb in ("edit", "preview", "delete", "restore", "rename", "images"):
            assert post(client, f"/instructor/{verb}/{path}", **fields).status_code == 404, path
    for name in ("../outside/b.md", f"{outside}/b.md", "away/b.md", ".git/b.md", "git/b", "out.md"):
        assert post(client, "/instructor/rename/a.md", name=name).status_code == 422, name
    assert client.post("/instructor/images/a.md?name=x.png", content=PNG).is_client_error
    assert (contents(folder), contents(outside)) == before


def test_only_sources_can_be_written(make_client, write_course):
    folder = write_course({"run.sh": "echo", "a.md": "Text."})
    (folder / "script.md").symlink_to("run.sh")
    client = log_in(make_client(folder))
    for path in ("run.sh", "script.md", "page.html"):
        assert save(client, path, "New", sha256(b"echo").hexdigest()).status_code == 404


def test_a_link_within_the_course_stays_a_link(make_client, write_course):
    folder = write_course({"_shared/a.md": "Old"})
    (folder / "a.md").symlink_to("_shared/a.md")
    client = log_in(make_client(folder))
    save(client, "a.md", "New")
    assert (folder / "a.md").is_symlink()
    post(client, "/instructor/delete/a.md")
    assert contents(folder) == {"_shared/a.md": b"New"}
