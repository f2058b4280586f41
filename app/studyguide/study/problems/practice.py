"""Where a student stands with each problem, and which one to try next."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from studyguide.course.problems import Problem, variant_of
from studyguide.revision_cache import RevisionCache
from studyguide.store import events
from studyguide.store.outcomes import KINDS
from studyguide.study.problems.attempts import Status, attempts_of

# A problem just tried is left alone this long, so that two hard ones don't take turns for ever.
REST = timedelta(minutes=15)
WEAKEST_FIRST = (Status.MISSED, Status.HELPED, None, Status.SOLVED)
# Most study pages need these, and they last while a student reads or grades flashcards.
_STANDINGS = RevisionCache(8_000_000, weigh=lambda held: 600 * len(held.standings))


@dataclass(frozen=True, slots=True)
class Standing:
    result: Status  # of the latest try
    last_at: datetime
    tried_at: datetime | None  # None if the student has only taken hints
    misses: int
    numbers_seen: tuple[str, ...]  # oldest first

    @property
    def solved(self) -> bool:
        """Right first time and unaided, when last tried."""
        return self.result is Status.SOLVED

    def tried_since(self, moment: datetime) -> bool:
        return self.tried_at is not None and self.tried_at >= moment


class _Replayed(NamedTuple):
    """One student's standings, and the revisions of the log that they were worked out from."""

    revisions: dict[str, Hashable]
    standings: dict[str, Standing]


def standings(connection: Connection, student: int | None) -> Mapping[str, Standing]:
    """By problem id, for every problem that the student has answered or taken a hint on."""
    if student is None:
        return {}
    name, revisions = (connection.engine, student), events.revisions(connection, student, KINDS)
    held: _Replayed = _STANDINGS.held(name, None) or _Replayed({}, {})
    if revisions != held.revisions:
        before = held.revisions
        changed = [id_ for id_ in {*revisions, *before} if revisions.get(id_) != before.get(id_)]
        # Usually one problem has just been answered, and only that need be replayed.
        only = changed[0] if len(changed) == 1 and changed[0] in revisions else None
        kept = held.standings if only else {}
        held = _Replayed(revisions, kept | _replay(connection, student, only))
        _STANDINGS.put(name, None, held)
    return held.standings


def following(problem_id: str, problems: Sequence[Problem]) -> list[Problem]:
    """All the others, from the one after it round to the one before."""
    at = next((at for at, problem in enumerate(problems) if problem.id == problem_id), None)
    return list(problems) if at is None else [*problems[at + 1 :], *problems[:at]]


def weakest(
    problems: Iterable[Problem], known: Mapping[str, Standing], now: datetime
) -> Problem | None:
    """Missed, then helped, then untried, then solved; among equals, the one longest ago."""

    def urgency(problem: Problem) -> tuple[bool, int, datetime]:
        if (standing := known.get(problem.id)) is None:
            return False, WEAKEST_FIRST.index(None), now
        resting = standing.solved or now - standing.last_at < REST
        return resting, WEAKEST_FIRST.index(standing.result), standing.last_at

    return min(problems, key=urgency, default=None)


def fresh_number(problem: Problem, seen: Iterable[str], random: Random) -> int:
    """A variant with numbers that are not among `seen`, or else with those seen longest ago."""
    recency = {numbers: position for position, numbers in enumerate(seen, start=1)}
    count = len(problem.seeds)
    laps = count * random.randrange(100)  # the same numbers, with the choices in another order
    stalest = []
    for number in random.sample(range(laps, laps + count), count):
        if (numbers := variant_of(problem, number).numbers) not in recency:
            return number
        stalest.append((recency[numbers], number))
    return min(stalest)[1]


def _replay(connection: Connection, student: int, problem_id: str | None) -> dict[str, Standing]:
    """The standing with one problem, or else with all."""
    by_problem = defaultdict(list)
    for event in events.of(connection, student, KINDS, problem_id):
        by_problem[event.subject].append(event)
    return {problem: _standing(history) for problem, history in by_problem.items()}


def _standing(history: list[events.Event]) -> Standing:
    attempts = attempts_of(history)
    tries = [(at, position) for position, one in enumerate(attempts) if (at := one.tried_at)]
    tried_at, latest = max(tries, default=(None, -1))
    return Standing(
        result=attempts[latest].result,
        tried_at=tried_at,
        misses=sum(attempt.is_a_miss for attempt in attempts),
        last_at=history[-1].at,
        numbers_seen=tuple(attempt.numbers for attempt in attempts),
    )
