"""Which store a folder gets, on both databases."""

import re
import shutil
from contextlib import closing
from random import Random

import httpx2
import pytest

from studyguide.cli.options import UsageError, settings_for
from studyguide.cli.stores import about_new_store, keeping_owner, open_store
from studyguide.store import events, students
from studyguide.store.copying import copy
from studyguide.web.site import Site, wall_clock
from tests.study.driver import lecture, problem


@pytest.fixture
def notes(tmp_path):
    def write(path, subject, settings=""):
        folder = tmp_path / path
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lecture.md").write_text(lecture(subject, range(4)))
        (folder / "course.toml").write_text(settings)
        return folder

    return write


@pytest.fixture
def settings_of(tmp_path, database_url):
    return lambda folder: settings_for(folder, tmp_path / "data", database_url)


@pytest.fixture
def store_of(settings_of):
    def open_one(folder, **options):
        with open_store(settings_of(folder), **options) as store:
            return store.database.location, store.settings.browser_key

    return open_one


def test_folders_of_one_name_share_nothing(notes, store_of, settings_of):
    folders = notes("a/notes", "odds"), notes("b/notes", "bayes"), notes("copy/notes", "odds")
    stores = [store_of(folder) for folder in folders]
    assert [len(set(column)) for column in zip(*stores, strict=True)] == [3, 3]
    assert [store_of(folder, create=False) for folder in folders] == stores
    assert len({settings_of(folder).course_cache for folder in folders}) == 3


def test_a_folder_never_served_has_no_login_or_backup(notes, store_of):
    store_of(notes("a/notes", "odds"))
    with pytest.raises(UsageError, match=r"no progress.*`studyguide serve` first"):
        store_of(notes("b/notes", "odds"), create=False)


def test_browsers_tell_two_courses_apart_whose_data_is_apart(notes, tmp_path):
    keys = set()
    for name in ("a", "b"):
        with open_store(settings_for(notes(f"{name}/notes", name), tmp_path / name, None)) as store:
            keys.add(store.settings.browser_key)
    assert len(keys) == 2


@pytest.mark.parametrize("to", ["elsewhere/notes", "elsewhere/renamed"])
def test_a_moved_folder_keeps_its_store(notes, store_of, tmp_path, to):
    other = store_of(notes("a/notes", "odds"))
    folder = notes("b/notes", "bayes")
    before = store_of(folder)
    moved = shutil.copytree(folder, tmp_path / to)  # as between two disks
    shutil.rmtree(folder)
    (moved / "more.md").write_text(lecture("more", range(20)))
    assert store_of(moved) == before != other


def test_a_folder_cloned_again_or_rewritten_keeps_its_store(notes, store_of, tmp_path):
    folder = notes("notes", "odds")
    before = store_of(folder)
    shutil.copytree(folder.rename(tmp_path / "old"), folder)
    assert store_of(folder) == before
    assert store_of(notes("notes", "bayes")) == before


def test_a_link_pointed_at_each_release_keeps_its_store(notes, store_of, tmp_path):
    link, stores = tmp_path / "current", set()
    for release in ("releases/1", "releases/2"):
        link.unlink(missing_ok=True)
        link.symlink_to(notes(release, "odds"))
        stores |= {store_of(link), store_of(link.resolve(), create=False)}
    assert len(stores) == 1


def test_another_course_inherits_nothing_from_one_that_has_gone(notes, store_of, tmp_path):
    folder = notes("a/notes", "odds")
    before = store_of(folder)
    archived = folder.rename(tmp_path / "last-year")
    assert store_of(notes("b/notes", "bayes")) != before
    assert store_of(notes("a/notes", "beta")) != before
    assert store_of(archived) == before


def test_in_doubt_a_new_store_says_how_to_carry_on(notes, store_of, settings_of):
    first, second = notes("a/notes", "odds"), notes("b/notes", "odds")
    before, other = store_of(first), store_of(second)
    shutil.rmtree(first)
    shutil.rmtree(second)
    with open_store(settings_of(notes("c/notes", "odds"))) as store:
        assert store.database.location not in (before[0], other[0])
        advice = about_new_store(store.settings)
    (line,) = [line for line in advice if line.endswith(str(second))]
    assert store_of(notes("c/notes", "odds", line)) == other


def test_an_id_names_one_store_from_any_folder(notes, store_of):
    named = store_of(notes("one", "odds", 'id = "notes"'))
    assert store_of(notes("two", "bayes", 'id = "notes"')) == named
    assert store_of(notes("notes", "bayes")) != named


def test_an_id_does_not_take_the_store_of_a_folder_that_has_none(notes, store_of):
    before = store_of(notes("notes", "odds"))
    with pytest.raises(UsageError, match="choose another id"):
        store_of(notes("other", "bayes", 'id = "notes"'))
    notes("notes", "odds", 'id = "notes"')
    assert store_of(notes("other", "odds", 'id = "notes"')) == before


def test_a_store_with_no_recorded_owner_goes_to_the_folder_with_its_flashcards(
    notes, store_of, settings_of
):
    folder = notes("a/notes", "odds")
    with closing(Site(settings_of(folder), wall_clock, Random(0))) as site:
        location = site.database.location
    assert store_of(notes("b/notes", "bayes"))[0] != location
    assert store_of(folder) == (location, "notes")  # so grades waiting in browsers are still sent


def test_without_flashcards_it_goes_to_the_folder_with_its_problems(notes, store_of, connect):
    database, now = connect("notes"), wall_clock()
    with database.write() as connection:
        attempt = events.Event("key", now, "attempt", "odds", "correct")
        events.extend(connection, students.enrol(connection, "token", now), [attempt])
    for name in ("bayes", "odds"):
        folder = notes(f"{name}/notes", name)
        (folder / "lecture.md").write_text(f"## Card\n\n{problem(name)}")
        assert (store_of(folder)[0] == database.location) == (name == "odds")


def test_a_copy_belongs_to_the_folder_that_it_was_made_for(notes, store_of, settings_of, tmp_path):
    store_of(notes("a/notes", "odds"))
    folder = notes("b/notes", "bayes")
    with (
        open_store(settings_for(folder, tmp_path / "earlier", None)) as source,
        open_store(settings_of(folder)) as target,
        keeping_owner(target),
    ):
        copy(source.database, target.database)
    assert store_of(folder) == (target.database.location, source.settings.browser_key)


def test_one_sqlite_file_is_refused_to_a_second_course(notes, tmp_path):
    url = f"sqlite:///{tmp_path}/one.db"
    with open_store(settings_for(notes("a/notes", "odds"), tmp_path, url)):
        pass
    second = settings_for(notes("b/notes", "bayes"), tmp_path, url)
    with pytest.raises(UsageError, match="another course"), open_store(second):
        pass


def test_the_server_uses_the_store_that_it_announces(notes, serve):
    one, two = (serve(notes(f"{name}/notes", name)) for name in ("a", "b"))
    assert f'id = "notes"  # last served from {one.folder}' in two.output
    with httpx2.Client() as browser:
        keys = {re.search('data-course="(.*?)"', browser.get(s.url).text)[1] for s in (one, two)}
        token = {"token": one.run("login").partition("token=")[2]}
        assert browser.post(f"{one.url}/instructor/login", data=token).status_code == 303
        statuses = [browser.get(f"{server.url}/instructor").status_code for server in (one, two)]
    assert (len(keys), statuses) == (2, [200, 401])


def test_sqlite_asks_macos_for_a_real_flush(notes, tmp_path):
    settings = settings_for(notes("notes", "odds"), tmp_path, None)
    with open_store(settings) as store, store.database.write() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
