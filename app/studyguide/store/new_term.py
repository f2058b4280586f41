"""Starts a new term: backs the store up, then removes everything that students made."""

from pathlib import Path

from sqlalchemy import Connection, delete

from studyguide.store import facts, students
from studyguide.store.backup import backup
from studyguide.store.database import Database
from studyguide.store.reports import reports


def start_new_term(database: Database, file: Path) -> int:
    """Returns how many students were removed.

    Other writers wait from before the backup until the removal is committed, so whatever is
    removed is in the backup. If either step fails, nothing is removed.
    """
    with database.write() as connection:
        _keep_students_waiting(connection)
        backup(database, file)
        removed = students.count(connection)
        connection.execute(delete(students.students))  # and, by cascade, all that is theirs
        connection.execute(delete(reports))
        facts.forget_problems(connection)  # no paper is left that sets them
    return removed


def _keep_students_waiting(connection: Connection) -> None:
    """Every write of a student's begins by locking their row. SQLite has one writer in any case."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql("LOCK TABLE students, reports IN EXCLUSIVE MODE")
