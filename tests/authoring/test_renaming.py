"""A rename is finished or undone, wherever the server is killed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import pytest

from studyguide.authoring import disk, lectures, renaming
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import DiskError
from studyguide.course.loading.library import Library
from studyguide.store.database import Database, open_database
from studyguide.web.site import wall_clock
from tests.instructor import contents

BEFORE = {
    "course.toml": b'order = [\n  "c.md",\n  "sub/a.md",\n]\n',
    "sub/a.md": b"# Old\n\n[Inner](b.md)\n",
    "sub/b.md": b"[A](a.md)\n\nMore.\n",
    "b.md": b"[A](sub/a.md)\n",
    "c.md": b"No link.\n",
}
AFTER = {
    "course.toml": b'order = [\n  "c.md",\n  "z.md",\n]\n\n[redirects]\nsub-a = "z"\n',
    "z.md": b"# New\n\n[Inner](sub/b.md)\n",
    "sub/b.md": b"[A](../z.md)\n\nMore.\n",
    "b.md": b"[A](z.md)\n",
    "c.md": b"No link.\n",
}
KILLED_RENAME = """
import os, signal, sys
from pathlib import Path
from studyguide.authoring import disk
from tests.authoring.test_renaming import Editor, open_database, rename, wall_clock

disk.write = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
rename(Editor(Path(sys.argv[1]), open_database(None, Path(sys.argv[2]), "course"), wall_clock))
"""


class Killed(BaseException):
    pass


def rename(editor):
    library = Library(editor.folder)
    renaming.rename(editor, library, lectures.find(library, "sub/a.md"), "z.md", "New")


def recover(editor):
    renaming.finish_interrupted(editor.folder, editor.database, editor.now)


@contextmanager
def at_step(number, action):
    """Steps lie before and after each transaction, and at each sync of a file or a folder."""
    steps, write = count(), Database.write

    def step(*_):
        if next(steps) == number:
            action()

    @contextmanager
    def stepping(database):
        step()
        with write(database) as connection:
            yield connection
        step()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "write", stepping)
        patch.setattr(os, "fsync", step)
        yield


def kill():
    raise Killed


@pytest.fixture
def fresh(write_course, database):
    def editor():
        shutil.rmtree(write_course({}))
        with database.write() as connection:
            connection.exec_driver_sql("DELETE FROM file_versions")
        editor = Editor(write_course(BEFORE), database, wall_clock)
        editor.back_up("sub/a.md")
        return editor

    return editor


def test_a_kill_at_any_step_leaves_all_or_nothing(fresh):
    outcomes = []
    for number in count():
        editor = fresh()
        try:
            with at_step(number, kill):
                rename(editor)
            break
        except Killed:
            recover(editor)
        outcomes.append([BEFORE, AFTER].index(contents(editor.folder)))
        history = editor.history(["sub/a.md", "z.md"][outcomes[-1]])
        assert editor.content(history[-1]) == BEFORE["sub/a.md"]
    assert contents(editor.folder) == AFTER
    assert (outcomes, {*outcomes}) == (sorted(outcomes), {0, 1})


def test_another_worker_may_start_between_any_two_transactions(fresh, monkeypatch):
    write = Database.write
    for number in count():
        editor, steps = fresh(), count()

        def interrupted(database, editor=editor, steps=steps, number=number):
            if next(steps) == number:
                recover(editor)
            return write(database)

        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", interrupted)
            rename(editor)
        assert contents(editor.folder) == AFTER
        if next(steps) <= number:
            break


def interrupted_after_the_move(editor, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(disk, "write", lambda *_: kill())
        rename(editor)
    return editor


def test_recovery_may_itself_be_killed(fresh, monkeypatch):
    editor = interrupted_after_the_move(fresh(), monkeypatch)
    for number in count():
        try:
            with at_step(number, kill):
                recover(editor)
            break
        except Killed:
            continue
    assert (contents(editor.folder), number > 5) == (AFTER, True)


def test_workers_recover_together_and_keep_what_was_written_meanwhile(fresh, monkeypatch):
    editor = interrupted_after_the_move(fresh(), monkeypatch)
    (editor.folder / "sub/b.md").write_text("[A](a.md)\n\nEdited.\n")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(recover, [editor] * 4))
    assert contents(editor.folder) == AFTER | {"sub/b.md": b"[A](../z.md)\n\nEdited.\n"}


def test_a_rename_whose_settings_cannot_be_written_is_undone(fresh, monkeypatch):
    def fail(*_):
        raise DiskError

    editor = fresh()
    with monkeypatch.context() as patch, pytest.raises(DiskError):
        patch.setattr(disk, "write", fail)
        rename(editor)
    recover(editor)
    assert contents(editor.folder) == BEFORE


def test_the_next_start_finishes_what_a_killed_process_began(write_course, make_client, tmp_path):
    folder, data = write_course(BEFORE), tmp_path / "store"
    with closing(open_database(None, data, "course")):
        killed = subprocess.run([sys.executable, "-c", KILLED_RENAME, folder, data], check=False)
    assert (killed.returncode, (folder / "z.md").exists()) == (-signal.SIGKILL, True)
    client = make_client(folder, data=data)
    assert contents(folder) == AFTER
    assert client.get("/lectures/sub-a").url.path == "/lectures/z"


def test_running_workers_finish_what_a_killed_process_began(write_course, serve):
    folder = write_course(BEFORE)
    data = serve(folder, "--workers", 2).data / "course"
    killed = subprocess.run([sys.executable, "-c", KILLED_RENAME, folder, data], check=False)
    assert killed.returncode == -signal.SIGKILL
    deadline = time.monotonic() + 30
    while any((folder / path).read_bytes() != content for path, content in AFTER.items()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
