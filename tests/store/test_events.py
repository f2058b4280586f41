from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from studyguide.store import events, students
from studyguide.store.errors import LimitError
from studyguide.store.events import Event
from tests.store.sample import NOW, history, record, review


def test_an_event_comes_back_as_it_went_in(database):
    at = NOW.astimezone(timezone(timedelta(hours=5, minutes=45)))
    event = Event("k", at, "attempt", "μ'; --", "wrong", {"answer": "½ \0 %s", "steps": [1, 0.1]})
    record(database, "ann", event)
    assert history(database, "ann") == [event]
    assert history(database, "ann")[0].at.utcoffset() == timedelta(0)


def test_a_key_is_recorded_once_for_each_student(database):
    assert record(database, "ann", review(1), review(1, grade=1)) == [True, False]
    assert record(database, "bob", review(1, grade=4)) == [True]
    assert history(database, "ann") == [review(1)]
    assert history(database, "bob") == [review(1, grade=4)]


def test_order_is_by_time_then_key_whatever_the_order_of_arrival(database):
    tied = [replace(review(2), key=key) for key in ("B", "a", "a-1", "a1")]
    record(database, "ann", review(3), *reversed(tied), review(1))
    assert history(database, "ann") == [review(1), *tied, review(3)]


def test_filters_by_kind_and_subject(database):
    hint = Event("h", NOW, "hint", "mean", "1")
    record(database, "ann", review(1), review(2, "mode"), hint)
    assert history(database, "ann", kinds=["hint"]) == [hint]
    assert history(database, "ann", kinds=["review"], subject="mean") == [review(1)]


def test_an_undo_cancels_only_its_own_students_review(database):
    record(database, "ann", review(1), review(2), Event("u", NOW, "undo", "mean", "review-1"))
    record(database, "bob", review(1))
    with database.read() as connection:
        ann, bob = (students.find(connection, token) for token in ("ann", "bob"))
        assert events.standing_keys(connection, ann) == {"review-2"}
        assert events.standing_keys(connection, bob) == {"review-1"}


def test_extending_adds_only_what_is_new(database):
    record(database, "ann", review(1))
    with database.write() as connection:
        student = students.lock(connection, "ann")
        added = events.extend(connection, student, [review(1), review(2), review(2), review(3)])
        assert added == [review(2), review(3)]
        assert events.append(connection, student, review(4))
        assert events.count(connection, student) == 4


def test_a_full_history_refuses_more_and_keeps_what_it_has(database, monkeypatch):
    monkeypatch.setattr(events, "MAX_EVENTS", 2)
    record(database, "ann", review(1), review(2))
    with pytest.raises(LimitError, match="can hold 2 entries"):
        record(database, "ann", review(3))
    with pytest.raises(LimitError), database.write() as connection:
        events.extend(connection, students.lock(connection, "ann"), [review(3)])
    assert record(database, "ann", review(2)) == [False]
    assert history(database, "ann") == [review(1), review(2)]


def test_a_history_cannot_be_padded_with_detail(database, monkeypatch):
    monkeypatch.setattr(events, "MAX_DETAIL_BYTES", 1000)
    padded = replace(review(1), detail={"padding": "x" * 600})
    record(database, "ann", padded)
    with database.read() as connection:
        ann = students.find(connection, "ann")
        assert events.admit(connection, ann, [padded, review(2)]) == [review(2)]
        with pytest.raises(LimitError, match="more detail"):
            events.admit(connection, ann, [replace(padded, key="another")])


def test_a_history_cannot_pile_up_on_one_flashcard(database, monkeypatch):
    monkeypatch.setattr(events, "MAX_ON_ONE_SUBJECT", 2)
    record(database, "ann", review(1))
    with database.read() as connection:
        ann = students.find(connection, "ann")
        assert len(events.admit(connection, ann, [review(2), review(3, "mode")])) == 2
        with pytest.raises(LimitError, match="2 entries on one flashcard"):
            events.admit(connection, ann, [review(2), review(3)])
