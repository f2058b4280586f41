"""Which flashcards a student should see today, and in what order.

With no exam near, FSRS's own dates stand and the database ranks by them, so a long history costs
little more than none. Near an exam, those that may be due are read and ranked by their gain.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import chain, islice

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.store import schedules
from studyguide.store.schedules import Schedule, Summary
from studyguide.study.schedule.days import Calendar
from studyguide.study.schedule.exam import DAY, due_on, is_near, new_allowance
from studyguide.study.schedule.scheduling import gain

JUST_SEEN = timedelta(minutes=10)


class Plan:
    """Today's work in one lecture or, without one, in all that the next exam covers."""

    def __init__(
        self,
        connection: Connection,
        student: int | None,
        deck: Deck,
        calendar: Calendar,
        lecture: str = "",
        summary: Summary | None = None,  # if it has been read already
    ) -> None:
        self._connection = connection
        self._student = student
        self._now = calendar.now
        self.today = calendar.today
        self.exam = calendar.exam_day(lecture)
        self.ids = calendar.flashcards(deck, lecture)
        self._scope = frozenset(self.ids)
        self.summary = summary or (
            Summary() if student is None else schedules.summary(connection, student, self.today)
        )

    @cached_property
    def seen(self) -> int:
        return len(self.summary.seen & self._scope)

    @property
    def due(self) -> int:
        return len(self.due_ids)

    @cached_property
    def new(self) -> int:
        introduced = len(self.summary.introduced & self._scope)
        return new_allowance(len(self.ids) - self.seen, introduced, self.today, self.exam)

    def due_by_day(self, last: date) -> Counter[date]:
        """How many next come up on each day, until the `last`, which is under four weeks away."""
        counts: Counter[date] = Counter()
        if is_near(self.exam, self.today):
            days = (due_on(schedule, self.exam) for schedule in self._may_be_due(last))
            counts.update(max(self.today, day) for day in days)
        elif self._student is not None:
            for day, ids in schedules.by_due_day(self._connection, self._student, last).items():
                counts[max(self.today, day)] += len(ids & self._scope)
        return counts

    def queue(self, length: int) -> list[str]:
        """The start of today's review.

        Near an exam: the new, since a first look adds most, then the due by their gain.
        Otherwise: those whose minutes are up, the due from the weakest, the new, then any still
        waiting. Nobody is made to sit and wait: with nothing else left, those come up early.
        """
        if is_near(self.exam, self.today):
            in_order = chain(self._new(), self._by_gain(self._due_for_exam, self.exam))
        else:
            ripe, unripe = self._stepping(ripe=True), self._stepping(ripe=False)
            in_order = chain(ripe, self._weakest_due(), self._new(), unripe)
        return list(islice(in_order, length))

    def urgent(self, length: int) -> list[str]:
        """The queue for a round whose flashcards are fixed at its start."""
        if is_near(self.exam, self.today):
            return self.queue(length)
        # The queue alone would hold back a miss whose minutes are not yet up.
        missed = self.weakest(min(length, len(self.summary.missed & self._scope)))
        return list(dict.fromkeys([*missed, *self.queue(length)]))[:length]

    @cached_property
    def candidates(self) -> frozenset[str]:
        """The flashcards that are due, missed or new today or, with none of those, all seen."""
        missed = () if is_near(self.exam, self.today) else self.summary.missed & self._scope
        return self.due_ids.union(missed, self._new()) or self.summary.seen & self._scope

    def includes(self, flashcard: str) -> bool:
        return flashcard in self.due_ids or flashcard in self._new()

    def weakest(self, length: int) -> list[str]:
        """Of all those seen, due or not, the ones that most need a review."""
        if self._student is None or not self.seen or not length:
            return []
        if is_near(self.exam, self.today):
            return list(islice(self._by_gain(self._schedules(), self.exam), length))
        ranked = schedules.weakest(self._connection, self._student, self.today)
        return list(islice(filter(self._scope.__contains__, ranked), length))

    @cached_property
    def due_ids(self) -> frozenset[str]:
        if is_near(self.exam, self.today):
            return frozenset(schedule.flashcard for schedule in self._due_for_exam)
        return self.summary.due & self._scope

    @cached_property
    def _due_for_exam(self) -> list[Schedule]:
        candidates = self._may_be_due(self.today)
        return [each for each in candidates if due_on(each, self.exam) <= self.today]

    def _may_be_due(self, day: date) -> list[Schedule]:
        # An exam brings nothing forward before its eve, so until then most rows need no reading.
        return self._schedules(date.max if self.exam and self.exam <= day + DAY else day)

    def _schedules(self, due_by: date = date.max) -> list[Schedule]:
        if self._student is None:
            return []
        found = schedules.due_by(self._connection, self._student, due_by)
        return [each for each in found if each.flashcard in self._scope]

    def _by_gain(self, candidates: list[Schedule], exam: date) -> Iterator[str]:
        """The flashcards in order of what a review adds on exam day.

        Those already seen today go last, and the just seen last of all, to let them fade.
        """

        def rank(schedule: Schedule) -> tuple[bool, bool, float, datetime]:
            is_just_seen = self._now - schedule.last_at < JUST_SEEN
            worth = 0 if is_just_seen else gain(schedule, self.today, exam)
            return schedule.last_day >= self.today, is_just_seen, -worth, schedule.last_at

        yield from (each.flashcard for each in sorted(candidates, key=rank))

    def _weakest_due(self) -> Iterator[str]:
        if self._student is not None and self.due_ids - self.summary.stepping:
            ranked = schedules.weakest_due(self._connection, self._student, self.today)
            yield from filter(self._scope.__contains__, ranked)

    def _new(self) -> Iterator[str]:
        return islice((each for each in self.ids if each not in self.summary.seen), self.new)

    def _stepping(self, ripe: bool) -> Iterator[str]:
        """Flashcards on FSRS's steps of minutes: if `ripe`, those whose wait is over."""
        if self._student is not None and (stepping := self.summary.stepping & self._scope):
            ranked = schedules.stepping(self._connection, self._student, self._now, ripe)
            yield from filter(stepping.__contains__, ranked)
