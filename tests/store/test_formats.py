import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from studyguide.store import formats
from studyguide.store.database import open_database
from studyguide.store.errors import StoreError
from studyguide.store.schema import metadata
from studyguide.store.tables import TABLES
from tests.store.sample import everything, history, record, review

NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{latest}"

def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("students", recreate=rebuild) as students:
        students.add_column(sa.Column("extra", sa.Integer))
    {ending}
"""


@pytest.fixture
def upgrade_release(tmp_path, monkeypatch):
    """Makes this a later release, which has one more migration."""

    def upgrade(ending=""):
        folder = tmp_path / "100% new"
        shutil.copytree(formats.MIGRATIONS, folder)
        script = NEXT_FORMAT.format(latest=formats.FORMATS[-1], ending=ending)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(formats, "MIGRATIONS", folder)
        monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, "next"))

    return upgrade


def student_columns(database):
    with database.read() as connection:
        return [column["name"] for column in inspect(connection).get_columns("students")]


def test_the_lists_of_formats_and_tables_are_complete():
    scripts = ScriptDirectory(str(formats.MIGRATIONS)).walk_revisions()
    assert tuple(script.revision for script in scripts) == formats.FORMATS[::-1]
    assert set(TABLES) == set(metadata.tables.values())


def test_the_migrations_build_the_tables_that_the_code_declares(database):
    with database.backend.setting_up() as connection:
        metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        formats.migrate(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for table in TABLES:
            built = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert built == table.primary_key.columns.keys()
    assert record(database, "ann", review(1)) == [True]


def test_servers_started_together_migrate_once_and_keep_everything(connect, upgrade_release):
    old = connect()
    record(old, "ann", review(1))
    before = everything(old)
    old.close()
    upgrade_release()
    with ThreadPoolExecutor(3) as pool:
        servers = list(pool.map(lambda _: connect(), range(3)))
    assert student_columns(servers[0]) == ["id", "created_at", "extra"]
    assert everything(servers[0]) == before


def test_a_migration_that_fails_changes_nothing(connect, upgrade_release):
    old = connect()
    record(old, "ann", review(1))
    upgrade_release(ending="op.execute('SELECT 1 FROM nowhere')")
    with pytest.raises(StoreError, match="nowhere"):
        connect()
    assert student_columns(old) == ["id", "created_at"]
    assert history(old, "ann") == [review(1)]


def test_a_newer_format_is_refused(connect):
    with connect().write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match=r"newer release.*format 9999"):
        connect()


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer release"),
        ("CREATE TABLE recipes (name TEXT)", "something other than"),
    ],
)
def test_a_refused_file_is_untouched(tmp_path, script, refusal):
    file = tmp_path / "progress.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    before = file.read_bytes()
    with pytest.raises(StoreError, match=refusal):
        open_database(None, tmp_path, "course")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == before


def test_the_index_of_practice_leaves_out_other_events(database):
    with database.read() as connection:
        indexes = {each["name"]: each for each in inspect(connection).get_indexes("events")}
        where = indexes["ix_events_practice"]["dialect_options"][f"{connection.dialect.name}_where"]
    assert "'attempt'" in str(where)
    assert "'review'" not in str(where)
