"""Recall on exam day: spaced review against shuffling, for the same number of reviews.

    python -m benchmarks.recall

Simulated students are led by the product's own planner, scheduler and database. Their memories
are models, whose assumptions are stated in docs/studying.md.
"""

import argparse
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from fsrs.scheduler import FSRS_DEFAULT_DECAY

from studyguide.course.deck import Deck
from studyguide.course.model import Flashcard, Place
from studyguide.store import students
from studyguide.store.database import Database, open_database
from studyguide.store.events import Event
from studyguide.store.schedules import Schedule
from studyguide.study import replay
from studyguide.study.flashcards.shuffling import shuffled
from studyguide.study.schedule.days import Calendar
from studyguide.study.schedule.planning import Plan
from studyguide.study.schedule.scheduling import AGAIN, GOOD, advance

FIRST_SITTING = datetime(2030, 1, 7, 12, tzinfo=UTC)
DAY = timedelta(days=1)
ONE_REVIEW = timedelta(seconds=15)
KNOWN_AT_FIRST_SIGHT = 0.4


class FsrsMemory:
    """Forgets exactly as the scheduler believes, which is the best case for it."""

    name = "FSRS's own"

    def __init__(self, random: Random) -> None:
        self.schedule: Schedule | None = None

    def chance(self, days: float) -> float:
        assert self.schedule
        factor = 0.9 ** (-1 / FSRS_DEFAULT_DECAY) - 1
        return float((1 + factor * days / self.schedule.stability) ** -FSRS_DEFAULT_DECAY)

    def learn(self, recalled: bool, chance: float, at: datetime) -> None:
        self.schedule = advance(self.schedule, "", GOOD if recalled else AGAIN, at, at.date())


class HalfLifeMemory:
    """Forgets exponentially, at rates that differ by flashcard. The scheduler knows none of it."""

    name = "Half-life"

    def __init__(self, random: Random) -> None:
        self.half_life = self.shortest = 4 * random.lognormvariate(0, 0.7)

    def chance(self, days: float) -> float:
        return float(0.5 ** (days / self.half_life))

    def learn(self, recalled: bool, chance: float, at: datetime) -> None:
        if recalled:
            self.half_life *= 1 + 4 * (1 - chance)
        else:
            self.half_life = max(self.shortest, self.half_life / 2)


Memory = type[FsrsMemory] | type[HalfLifeMemory]


class Learner:
    def __init__(self, memory: Memory, ids: list[str], seed: int) -> None:
        self.random = Random(seed)
        self.memories = {each: memory(self.random) for each in ids}
        self.last_seen: dict[str, datetime] = {}

    def chance(self, flashcard: str, at: datetime) -> float:
        if flashcard not in self.last_seen:
            return KNOWN_AT_FIRST_SIGHT
        return self.memories[flashcard].chance((at - self.last_seen[flashcard]) / DAY)

    def review(self, flashcard: str, at: datetime) -> bool:
        chance = self.chance(flashcard, at)
        recalled = self.random.random() < chance
        self.memories[flashcard].learn(recalled, chance, at)
        self.last_seen[flashcard] = at
        return recalled

    def recall_after(self, days: int) -> float:
        return fmean(self.chance(each, FIRST_SITTING + days * DAY) for each in self.memories)


def sitting(day: int) -> Iterator[datetime]:
    return (FIRST_SITTING + day * DAY + turn * ONE_REVIEW for turn in count())


def review_spaced(database: Database, learner: Learner, days: int) -> list[int]:
    """Clears each day's review until the eve of the exam. Returns each day's number of reviews."""
    blank = Flashcard(Place("", 1, "", ""), "", "", "", "")
    deck = Deck(dict.fromkeys(learner.memories, blank))
    exam = (FIRST_SITTING + days * DAY).date()
    reviews = [0] * days
    with database.write() as connection:
        student = students.enrol(connection, "simulated", FIRST_SITTING)
        for day in range(days):
            for at in sitting(day):
                queue = Plan(connection, student, deck, Calendar(at, "UTC", exam)).queue(1)
                if not queue:
                    break
                grade = GOOD if learner.review(queue[0], at) else AGAIN
                review = Event(str(at), at, "review", queue[0], str(grade))
                replay.record(connection, student, review)
                reviews[day] += 1
        students.remove(connection, student)
    return reviews


def review_shuffled(learner: Learner, reviews: list[int], retry: bool) -> None:
    """Round after round of the whole deck, each day going on from where the last one stopped."""
    left: deque[str] = deque()
    for day, budget in enumerate(reviews):
        for _, at in zip(range(budget), sitting(day), strict=False):
            left = left or deque(shuffled(list(learner.memories), str(learner.random.random())))
            flashcard = left.popleft()
            if not learner.review(flashcard, at) and retry:
                left.append(flashcard)


@dataclass(frozen=True)
class Outcome:
    reviews: int
    spaced: float
    same_days: float
    even_days: float
    even_days_with_retries: float


def simulate(database: Database, memory: Memory, flashcards: int, days: int, seed: int) -> Outcome:
    ids = [f"flashcard {number}" for number in range(flashcards)]
    spaced, same, even, retrying = (Learner(memory, ids, seed) for _ in range(4))
    reviews = review_spaced(database, spaced, days)
    evenly = [(sum(reviews) + day) // days for day in range(days)]
    review_shuffled(same, reviews, retry=False)
    review_shuffled(even, evenly, retry=False)
    review_shuffled(retrying, evenly, retry=True)
    recall = (learner.recall_after(days) for learner in (spaced, same, even, retrying))
    return Outcome(sum(reviews), *recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10)
    parser.add_argument("--flashcards", type=int, default=150)
    parser.add_argument("--days", type=int, nargs="+", default=[7, 28, 84])
    options = parser.parse_args()
    print("| Memory | Days | Reviews | Spaced | Shuffle, same days | Even days | With retries |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    errors = []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(None, Path(folder), "simulation")) as database,
    ):
        for memory in (FsrsMemory, HalfLifeMemory):
            for days in options.days:
                outcomes = [
                    vars(simulate(database, memory, options.flashcards, days, seed)).values()
                    for seed in range(options.students)
                ]
                reviews, *recalls = zip(*outcomes, strict=True)
                errors += [stdev(column) / len(column) ** 0.5 for column in recalls]
                cells = " | ".join(f"{fmean(column):.1%}" for column in recalls)
                print(f"| {memory.name} | {days} | {fmean(reviews):,.0f} | {cells} |", flush=True)
    print(f"\nThe largest standard error is {100 * max(errors):.2f} percentage points.")


if __name__ == "__main__":
    main()
