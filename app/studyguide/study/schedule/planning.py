"""Which flashcards a student should see today, and in what order.

A fixed number of queries answers this, and only the flashcards about to be shown are read
as rows, so that a long history costs little more than none.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.store import schedules
from studyguide.study.schedule.days import Calendar
from studyguide.study.schedule.exam import new_allowance


class Plan:
    """Today's work in one lecture or, without one, in all that the next exam covers."""

    def __init__(
        self,
        connection: Connection,
        student: int | None,
        deck: Deck,
        calendar: Calendar,
        lecture: str = "",
    ) -> None:
        self._connection = connection
        self._student = student
        self._now = calendar.now
        self._today = calendar.today
        self._exam = calendar.exam_day(lecture)
        self.ids = calendar.flashcards(deck, lecture)
        self._scope = frozenset(self.ids)
        self._summary = (
            schedules.Summary()
            if student is None
            else schedules.summary(connection, student, self._today, self._exam)
        )

    @cached_property
    def seen(self) -> int:
        return len(self._summary.seen & self._scope)

    @cached_property
    def due(self) -> int:
        return len(self._summary.due & self._scope)

    @property
    def missed(self) -> int:
        return len(self._summary.missed & self._scope)

    @cached_property
    def new(self) -> int:
        introduced = len(self._summary.introduced & self._scope)
        return new_allowance(len(self.ids) - self.seen, introduced, self._today, self._exam)

    def queue(self, length: int) -> list[str]:
        """Those whose minutes are up, the due from the weakest, the new, then any still waiting.

        Nobody is made to sit and wait: with nothing else left, a flashcard comes up early.
        """
        in_order = chain(
            self._stepping(ripe=True), self._due(), self._new(), self._stepping(ripe=False)
        )
        return list(islice(in_order, length))

    def includes(self, flashcard: str) -> bool:
        is_due = flashcard in self._summary.due and flashcard in self._scope
        return is_due or flashcard in self._new()

    def weakest(self, length: int) -> list[str]:
        if self._student is None or not self.seen or not length:
            return []
        ranked = schedules.weakest(self._connection, self._student, self._today)
        return list(islice(filter(self._scope.__contains__, ranked), length))

    def _due(self) -> Iterator[str]:
        if self._student is not None and self.due > len(self._summary.stepping & self._scope):
            ranked = schedules.weakest_due(self._connection, self._student, self._today, self._exam)
            yield from filter(self._scope.__contains__, ranked)

    def _new(self) -> Iterator[str]:
        return islice((each for each in self.ids if each not in self._summary.seen), self.new)

    def _stepping(self, ripe: bool) -> Iterator[str]:
        if self._student is not None and (stepping := self._summary.stepping & self._scope):
            ranked = schedules.stepping(self._connection, self._student, self._now, ripe)
            yield from filter(stepping.__contains__, ranked)
