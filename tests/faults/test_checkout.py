"""The course folder is swapped by git under a class that is grading."""

import subprocess
import time

import pytest

from tests.faults.classroom import Grader, Saver, at_work
from tests.study.driver import lecture


def git(folder, *arguments):
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True)


def commit_as(folder, branch):
    git(folder, "checkout", "-b", branch)
    git(folder, "add", "--all")
    git(folder, "commit", "--message", branch)


@pytest.fixture
def repository(folder, write_course):
    git(folder, "init")
    commit_as(folder, "autumn")
    for file in folder.glob("*.md"):
        file.unlink()
    write_course({f"week {n}/part.md": lecture(f"week{n}", range(3)) for n in range(8)})
    write_course({"course.toml": "title = unquoted", Saver.PATH: "## Other notes\n"})
    commit_as(folder, "spring")
    git(folder, "checkout", "autumn")
    return folder


def wait_for(client, path):
    deadline = time.monotonic() + 60
    while client.get(path).status_code != 200:
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Reader:
    def __init__(self, client):
        self.client = client

    def step(self):
        for path in ("/", "/flashcards", "/progress", "/search?q=question", "/lectures/odds"):
            assert self.client.get(path).status_code in (200, 404)


def test_the_site_follows_and_no_grade_or_history_is_lost(serve, repository, visit):
    server = serve(repository, "--writes-per-minute", 100_000)
    grader, client = Grader(visit(server.url)), visit(server.url)
    with at_work(grader, Reader(grader.client)):
        for branch in ["spring", "autumn"] * 5 + ["spring"]:
            git(repository, "checkout", branch)
            time.sleep(0.05)
        wait_for(client, "/lectures/week-7-part")
        assert "course.toml:1: " in server.output
        git(repository, "checkout", "autumn")
        wait_for(client, "/lectures/odds")
    assert grader.stored() == grader.acknowledged
    assert list(grader.client.get("/progress/export").json()["flashcards"]) == [grader.flashcard]
    assert "Traceback" not in server.output


def test_an_editor_left_open_does_not_overwrite_the_other_branch(serve, repository, visit):
    server = serve(repository)
    client = Saver(visit(server.url), server).client
    base = client.get(f"/instructor/source/{Saver.PATH}").json()["base"]
    git(repository, "checkout", "spring")
    response = client.post(f"/instructor/edit/{Saver.PATH}", data={"text": "Mine", "base": base})
    assert (response.status_code, "Other notes" in response.text) == (409, True)
    git(repository, "diff", "--exit-code")
