"""Made-up study histories, written straight into a running server's database."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

from benchmarks.servers import Product
from studyguide.course.folder.config import course_id
from studyguide.store import events, students, wordings
from studyguide.store.database import Database, open_database
from studyguide.store.events import Event
from studyguide.store.outcomes import CORRECT
from studyguide.study import replay


def database_of(product: Product) -> Database:
    name = course_id(product.course)
    return open_database(None, product.data / name, name, create=False)


def give_histories(
    product: Product, tokens: Sequence[str], days: int, reviews: int, problems: Sequence[str] = ()
) -> None:
    """Each student has made `reviews` over `days`, and has tried each of `problems` once."""
    now = datetime.now(UTC)
    with closing(database_of(product)) as database, database.write() as connection:
        ids = sorted(wordings.records(connection, "flashcard"))
        for seed, token in enumerate(tokens):
            random, student = Random(seed), students.enrol(connection, token, now)
            pool = ids * -(-reviews // len(ids))
            graded = _rounds(random, random.sample(pool, reviews), days, now)
            events.extend(connection, student, [*graded, *_attempts(random, problems, now)])
            replay.rebuild(connection, student)


def _rounds(random: Random, order: list[str], days: int, now: datetime) -> Iterator[Event]:
    """A round a day, in which one flashcard in six is missed."""
    for day in range(days):
        key, start = f"day{day:05}", now - timedelta(days=days + 1 - day)
        yield Event(key, start, "round", key, "review")
        for turn, flashcard in enumerate(order[day::days]):
            at, grade = start + timedelta(seconds=20 * turn + 1), random.choice("123334")
            yield Event(f"{key}.{turn}", at, "review", flashcard, grade, {"round": key})


def _attempts(random: Random, problems: Sequence[str], now: datetime) -> Iterator[Event]:
    for turn, problem in enumerate(problems):
        outcome, detail = random.choice((CORRECT, "wrong")), {"numbers": "", "answer": "1"}
        yield Event(f"try{turn:05}", now - timedelta(days=1), "attempt", problem, outcome, detail)
