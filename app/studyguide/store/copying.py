"""Copies a course's whole store into another, of either kind."""

from sqlalchemy import Connection, delete, func, insert, select

from studyguide.store import students
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.reports import reports
from studyguide.store.tables import TABLES
from studyguide.store.versions import file_versions

BATCH = 5_000
# What people made. The other tables either belong to a student or are refilled by starting.
IRREPLACEABLE = (students.students, reports, file_versions)


def copy(source: Database, target: Database) -> int:
    """Copy a snapshot of `source` in one transaction. Returns how many students it held."""
    with source.read() as reading, target.write() as writing:
        students.hold_register(writing)
        if any(writing.execute(select(table).limit(1)).first() for table in IRREPLACEABLE):
            raise StoreError(
                f"There is already progress in {target.location}, so nothing was copied. "
                "Copy into an empty database or a new data folder."
            )
        for table in TABLES:
            writing.execute(delete(table))
            rows = reading.execute(select(table).execution_options(yield_per=BATCH))
            for batch in rows.mappings().partitions():
                writing.execute(insert(table), [dict(row) for row in batch])
        _resume_numbering(writing)
        return students.count(writing)


def _resume_numbering(connection: Connection) -> None:
    """Move PostgreSQL's id sequence past the copied students, whose ids did not advance it."""
    if connection.dialect.name == "postgresql":
        counter = func.pg_get_serial_sequence(students.students.name, "id")
        connection.execute(select(func.setval(counter, func.max(students.students.c.id))))
