import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from studyguide.store import events, students
from studyguide.store.database import open_database
from studyguide.store.errors import StoreError
from tests.servers import free_port
from tests.store.sample import NOW, history, record, review


def test_a_store_is_new_once_and_then_remembers(connect):
    first = connect()
    record(first, "ann", review(1))
    first.close()
    second = connect()
    assert (first.is_new, second.is_new) == (True, False)
    assert history(second, "ann") == [review(1)]


def test_of_several_started_together_one_sets_up(connect):
    with ThreadPoolExecutor(4) as pool:
        servers = list(pool.map(lambda _: connect(), range(4)))
    assert sum(server.is_new for server in servers) == 1


def test_courses_with_similar_ids_do_not_mix(connect):
    courses = [connect(name) for name in ("stats 1", "stats-1", "統計", "確率")]
    for number, course in enumerate(courses):
        record(course, "ann", review(number))
    assert [history(course, "ann") for course in courses] == [[review(n)] for n in range(4)]


def test_asking_for_an_existing_store_creates_nothing(connect, tmp_path):
    with pytest.raises(StoreError, match="holds no progress data"):
        connect(create=False)
    assert not (tmp_path / "data").exists()
    assert connect().is_new


def test_a_write_is_all_or_nothing(database):
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        events.append(connection, students.enrol(connection, "ann", NOW), review(1))
        raise ZeroDivisionError
    assert history(database, "ann") == []


def test_a_read_sees_one_moment_and_does_not_hold_up_writers(database):
    record(database, "ann", review(1))
    with database.read() as connection:
        ann = students.find(connection, "ann")
        record(database, "ann", review(2))
        assert events.of(connection, ann) == [review(1)]
    assert len(history(database, "ann")) == 2


def test_a_read_cannot_write(database):
    with pytest.raises(StoreError), database.read() as connection:
        connection.execute(students.students.insert().values(created_at=NOW))
    assert record(database, "ann", review(1)) == [True]


def test_a_mistake_in_a_query_is_not_blamed_on_the_disk(database):
    with pytest.raises(DBAPIError), database.read() as connection:
        connection.execute(text("SELECT 1 FROM nowhere"))


def test_sqlite_is_durable_and_private(tmp_path):
    with closing(open_database(None, tmp_path / "data", "course")) as database:
        with database.write() as connection:
            asked = ("journal_mode", "synchronous", "foreign_keys")
            settings = [connection.scalar(text(f"PRAGMA {name}")) for name in asked]
        modes = {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "data").iterdir()}
    assert settings == ["wal", 2, 1]  # 2 is FULL
    assert modes == {0o600}
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ["plain", "with space", "what?#%41", "données"])
def test_any_folder_name_will_do(tmp_path, name):
    with closing(open_database(None, tmp_path / name, "course")) as database:
        record(database, "ann", review(1))
    assert (tmp_path / name / "progress.sqlite3").stat().st_size > 0


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:hunter2@127.0.0.1:{port}/course",
        "postgres://ann@127.0.0.1:{port}/course?password=hunter2",
        "postgresql://ann:my@hunter2@127.0.0.1:{port}/course",
        "postgresql://ann:hunter2/x@127.0.0.1:port/course",
        "postgresql://ann:hunter2@127.0.0.1:{port}/course?no_such_option=1",
        "mysql://ann:hunter2@127.0.0.1:{port}/course",
        "host=127.0.0.1 password=hunter2",
        "sqlite://",
    ],
)
def test_a_bad_address_is_a_sentence_without_the_password(tmp_path, address):
    with pytest.raises(StoreError) as refusal:
        open_database(address.format(port=free_port()), tmp_path, "course")
    assert "hunter2" not in str(refusal.value)
    assert refusal.value.__cause__ is None


@pytest.mark.postgres
def test_the_location_and_a_refused_login_leave_out_the_password(postgres, tmp_path):
    url = postgres.new_database()
    with closing(open_database(url, tmp_path, "course")) as database:
        assert f"127.0.0.1:{postgres.port}" in database.location
        assert postgres.password not in database.location
    with pytest.raises(StoreError, match="authentication failed") as refusal:
        open_database(url.replace(postgres.password, "hunter2"), tmp_path, "course")
    assert "hunter2" not in str(refusal.value)
