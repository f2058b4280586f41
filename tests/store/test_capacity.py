from dataclasses import replace
from random import Random

import pytest

from studyguide.store import events, students
from studyguide.store.errors import LimitError
from tests.store.sample import history, record, review


def hundred_more(database):
    """About 100 kB that no database can compress."""
    first = len(history(database, "ann"))
    bulky = (
        replace(review(n), detail={"padding": Random(n).randbytes(400).hex()})
        for n in range(first, first + 100)
    )
    record(database, "ann", *bulky)


def test_newcomers_and_imports_are_refused_first_and_nothing_is_removed(connect):
    database = connect(max_megabytes=2)
    with pytest.raises(LimitError, match=r"no room .* for new students"):
        for visitor in range(30):
            record(database, f"visitor-{visitor}", review(1))
            hundred_more(database)
    with database.read() as connection, pytest.raises(LimitError, match="no room to save that"):
        events.admit(connection, students.find(connection, "ann"), [review(-1)])

    hundred_more(database)
    with pytest.raises(LimitError, match="no room to save that"):
        for _ in range(10):
            kept = history(database, "ann")
            hundred_more(database)
    assert history(database, "ann") == kept
    assert history(database, "visitor-0") == [review(1)]
    assert record(connect(max_megabytes=4), "newcomer", review(1)) == [True]
