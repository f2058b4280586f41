"""Recall on exam day: spaced review against shuffling, for the same number of reviews.

    python -m benchmarks.recall
    python -m benchmarks.recall --minutes 10

Simulated students are led by the product's own planner, scheduler and database. Their memories
are models, whose assumptions are stated in docs/spacing.md.
"""

import argparse
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from copy import copy
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from fsrs.scheduler import FSRS_DEFAULT_DECAY

from studyguide.course.deck import Deck
from studyguide.course.model import Flashcard
from studyguide.course.references import Place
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
ORACLE_LOOKS_EVERY = 10  # reviews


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

    def gain(self, flashcard: str, at: datetime, exam: datetime) -> float:
        """What a review would truly add to the chance of recall at the exam, on average."""
        chance, reviewed = self.chance(flashcard, at), 0.0
        for recalled, weight in ((True, chance), (False, 1 - chance)):
            memory = copy(self.memories[flashcard])
            memory.learn(recalled, chance, at)
            reviewed += weight * memory.chance((exam - at) / DAY)
        return reviewed - self.chance(flashcard, exam)

    def recall_after(self, days: int) -> float:
        return fmean(self.chance(each, FIRST_SITTING + days * DAY) for each in self.memories)


def sitting(day: int) -> Iterator[datetime]:
    return (FIRST_SITTING + day * DAY + turn * ONE_REVIEW for turn in count())


def review_spaced(database: Database, learner: Learner, days: int, limit: int | None) -> list[int]:
    """Studies until the eve of the exam, and returns each day's number of reviews.

    Without a `limit`, the student clears each day's review. With one, they make exactly that many
    reviews a day, going on to the drill if the review runs out.
    """
    blank = Flashcard(Place("", 1, "", ""), "", "", "", "")
    deck = Deck(dict.fromkeys(learner.memories, blank))
    exam = (FIRST_SITTING + days * DAY).date()
    reviews = [0] * days
    with database.write() as connection:
        student = students.enrol(connection, "simulated", FIRST_SITTING)
        for day in range(days):
            for at in islice(sitting(day), limit):
                plan = Plan(connection, student, deck, Calendar(at, "UTC", exam))
                queue = plan.queue(1) or (plan.weakest(1) if limit else [])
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
        for at in islice(sitting(day), budget):
            left = left or deque(shuffled(list(learner.memories), str(learner.random.random())))
            flashcard = left.popleft()
            if not learner.review(flashcard, at) and retry:
                left.append(flashcard)


def review_by_oracle(learner: Learner, reviews: list[int]) -> None:
    """Knows the true memory, and keeps choosing the reviews that add most to it on exam day."""
    exam = FIRST_SITTING + len(reviews) * DAY
    for day, budget in enumerate(reviews):
        best: list[str] = []
        for at in islice(sitting(day), budget):
            if not best:
                gains = {each: learner.gain(each, at, exam) for each in learner.memories}
                best = sorted(gains, key=gains.__getitem__)[-ORACLE_LOOKS_EVERY:]
            learner.review(best.pop(), at)


@dataclass(frozen=True)
class Outcome:
    reviews: int
    spaced: float
    same_days: float
    even_days: float
    even_days_with_retries: float
    oracle: float


def simulate(
    database: Database,
    memory: Memory,
    flashcards: int,
    days: int,
    seed: int,
    limit: int | None = None,
) -> Outcome:
    ids = [f"flashcard {number}" for number in range(flashcards)]
    learners = spaced, same, even, retrying, oracle = [Learner(memory, ids, seed) for _ in range(5)]
    reviews = review_spaced(database, spaced, days, limit)
    evenly = [(sum(reviews) + day) // days for day in range(days)]
    review_shuffled(same, reviews, retry=False)
    review_shuffled(even, evenly, retry=False)
    review_shuffled(retrying, evenly, retry=True)
    review_by_oracle(oracle, reviews)
    return Outcome(sum(reviews), *(learner.recall_after(days) for learner in learners))


def cells(outcomes: list[Outcome]) -> list[str]:
    """The means, then the lead over the best shuffle in points, with its standard error."""
    reviews, spaced, *shuffles, oracle = zip(*map(astuple, outcomes), strict=True)
    best = max(shuffles, key=fmean)
    leads = [100 * (ours - theirs) for ours, theirs in zip(spaced, best, strict=True)]
    return [
        f"{fmean(reviews):,.0f}",
        *(f"{fmean(column):.1%}" for column in (spaced, *shuffles, oracle)),
        f"{fmean(leads):+.1f} ± {stdev(leads) / len(leads) ** 0.5:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--flashcards", type=int, default=150)
    parser.add_argument("--days", type=int, nargs="+", default=[2, 7, 28])
    parser.add_argument("--minutes", type=int, help="a day; by default, until nothing is due")
    parser.add_argument("--seed", type=int, default=1000, help="of the first student")
    options = parser.parse_args()
    limit = timedelta(minutes=options.minutes) // ONE_REVIEW if options.minutes else None
    seeds = range(options.seed, options.seed + options.students)
    print("| Memory | Days | Reviews | Spaced | Same days | Even days | Retries | Oracle | Lead |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(None, Path(folder), "simulation")) as database,
    ):
        for memory in (FsrsMemory, HalfLifeMemory):
            for days in options.days:
                outcomes = [
                    simulate(database, memory, options.flashcards, days, seed, limit)
                    for seed in seeds
                ]
                print(f"| {memory.name} | {days} | {' | '.join(cells(outcomes))} |", flush=True)


if __name__ == "__main__":
    main()
