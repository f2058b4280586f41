"""The next flashcard costs no more queries, and no more rows, for a longer history."""

import sqlite3
from datetime import timedelta

import pytest
from sqlalchemy import event

from studyguide.store import events, students
from studyguide.store.events import Event
from studyguide.study import replay
from tests.study.driver import MONDAY, Clock, Student, lecture


def with_history(client, flashcards, times):
    student, site = Student(client).start(), client.app.state.site
    log = [
        Event(f"{each}.{turn}", MONDAY - timedelta(days=900 + turn), "review", each, "3")
        for each in list(site.deck.by_id)[:flashcards]
        for turn in range(times)
    ]
    with site.database.write() as connection:
        number = students.find(connection, *client.cookies.values())
        events.extend(connection, number, log)
        replay.rebuild(connection, number)
    return student


def cost_of_a_grade(student, mode):
    statements, rows = [], []

    def note(_connection, cursor: sqlite3.Cursor, statement, *_):
        statements.append(statement)
        cursor.row_factory = lambda _, row: rows.append(row) or row

    student.start(mode)
    backend = student.client.app.state.site.database.backend
    for engine in (backend.reader, backend.writer):
        event.listen(engine, "before_cursor_execute", note)
    student.grade(4)
    return len(statements), len(rows)


@pytest.mark.parametrize("mode", ["review", "shuffle"])
def test_the_cost_of_the_next_flashcard_does_not_grow(make_client, write_course, mode):
    folder = write_course({"a.md": lecture("a", range(200))})
    queries, rows = cost_of_a_grade(with_history(make_client(folder, Clock()), 0, 0), mode)
    veteran = with_history(make_client(folder, Clock()), 200, 10)
    their_queries, their_rows = cost_of_a_grade(veteran, mode)
    assert their_queries <= queries + 1
    assert 0 < their_rows <= rows + 35  # a few for each of the flashcards sent with the page
