"""Small amounts of progress, written straight to a database."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from studyguide.store import events, students
from studyguide.store.events import Event
from studyguide.store.tables import TABLES

NOW = datetime(2027, 3, 1, 9, 30, 0, 123456, tzinfo=UTC)


def review(number, flashcard="mean", grade=3):
    return Event(
        f"review-{number}", NOW + timedelta(seconds=number), "review", flashcard, str(grade)
    )


def record(database, token, *happened):
    with database.write() as connection:
        student = students.enrol(connection, token, NOW)
        return [events.append(connection, student, event) for event in happened]


def history(database, token, **filters):
    with database.read() as connection:
        student = students.find(connection, token)
        return [] if student is None else events.of(connection, student, **filters)


def everything(database):
    """Every row of every table, in an order that does not depend on the database."""
    with database.read() as connection:
        return {
            table.name: sorted(map(tuple, connection.execute(select(table))), key=repr)
            for table in TABLES
        }
