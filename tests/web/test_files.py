"""A course's own files, under /files/."""

import os

import pytest

FILES = {
    "a.md": "## Card\n![A plot](plot.png) ![A photo](photo.png) [Notes](notes.pdf)",
    "plot.png": b"small",
    "photo.png": bytes(range(256)) * 4000,
    "notes.pdf": b"%PDF-1.4",
}


@pytest.fixture
def folder(write_course):
    return write_course(FILES)


@pytest.mark.parametrize("name", ["plot.png", "photo.png"])
def test_a_file_is_sent_again_only_once_it_has_changed(make_client, folder, name):
    client = make_client(folder)
    first = client.get(f"/files/{name}")
    assert (first.content, first.headers["content-type"]) == (FILES[name], "image/png")
    assert first.headers["content-length"] == str(len(FILES[name]))
    held = {"If-None-Match": first.headers["etag"]}
    again = client.get(f"/files/{name}", headers=held)
    assert (again.status_code, again.content) == (304, b"")
    assert "sandbox" in again.headers["content-security-policy"]

    (folder / name).write_bytes(FILES[name][::-1])
    os.utime(folder / name, (1, 1))
    assert client.get(f"/files/{name}", headers=held).content == FILES[name][::-1]


def test_part_of_a_small_file_can_be_had(make_client, folder):
    # Safari plays no sound or video from a server that ignores ranges.
    reply = make_client(folder).get("/files/plot.png", headers={"Range": "bytes=0-1"})
    assert (reply.status_code, reply.content) == (206, b"sm")


def test_a_pdf_has_no_policy_that_would_stop_its_viewer(make_client, folder):
    client = make_client(folder)
    first = client.get("/files/notes.pdf")
    again = client.get("/files/notes.pdf", headers={"If-None-Match": first.headers["etag"]})
    for reply in (first, again):
        assert reply.headers["content-security-policy"] == "frame-ancestors 'none'"
    assert "object-src 'none'" in client.get("/files/other.pdf").headers["content-security-policy"]
