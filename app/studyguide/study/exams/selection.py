"""Chooses a paper's problems, spread across its lectures, and fresh numbers for each."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random

from studyguide.course.model import Course
from studyguide.course.problems import Problem, Variant, variant_of
from studyguide.study.exams.papers import MAX_QUESTIONS
from studyguide.study.problems.practice import Standing, fresh_number

USUAL_MINUTES = 60
# What a paper allows for each mark of a part. Any other kind gets `MINUTES_A_MARK`.
MINUTES_BY_KIND = {"choice": 1.5, "blanks": 1.5, "formula": 4, "working": 6, "own": 6}
MINUTES_A_MARK = 3


def choose(
    course: Course,
    lectures: Collection[str],
    minutes: int,
    random: Random,
    standings: Mapping[str, Standing] = {},
    earlier: Collection[str] = (),
    *,
    on_paper: bool = False,
) -> list[Variant]:
    """As many problems as fit the time, in course order; one at least, if the lectures have any.

    `earlier` has the id of each question on the student's earlier papers, which are taken last.
    A printed paper has no explorers, so `on_paper` leaves out the problems that use one.
    """
    times_set = Counter(earlier)

    def staleness(problem: Problem) -> tuple[bool, int, float]:
        has_no_new_numbers = len(numbers_seen(problem)) >= len(problem.seeds)
        return has_no_new_numbers, times_set[problem.id], random.random()

    def numbers_seen(problem: Problem) -> Sequence[str]:
        return standings[problem.id].numbers_seen if problem.id in standings else ()

    pools: dict[str, list[Problem]] = {}
    for problem in course.problems.values():
        if problem.place.lecture in lectures and not (on_paper and problem.has_explorers):
            pools.setdefault(problem.place.lecture, []).append(problem)
    chosen = _fill([sorted(pool, key=staleness) for pool in pools.values()], minutes, random)
    return [
        variant_of(problem, fresh_number(problem, numbers_seen(problem), random))
        for problem in course.problems.values()
        if problem.id in chosen
    ]


def minutes_for(problem: Problem) -> float:
    return sum(MINUTES_BY_KIND.get(p.kind, MINUTES_A_MARK) * p.marks for p in problem.parts)


def _fill(pools: list[list[Problem]], minutes: float, random: Random) -> set[str]:
    """Takes from the lecture that has given fewest, and that is furthest from those that have."""
    chosen: set[str] = set()
    taken: Counter[int] = Counter()

    def priority(at: int) -> tuple[int, int, float]:
        own = taken[at]
        ahead = (abs(at - other) for other, count in taken.items() if count > own)
        return -own, min(ahead, default=0), random.random()

    takes = {one.id: minutes_for(one) for pool in pools for one in pool}
    minutes = max(minutes, min(takes.values(), default=0))
    while len(chosen) < MAX_QUESTIONS:
        pools = [[one for one in pool if takes[one.id] <= minutes] for pool in pools]
        if not any(pools):
            break
        at = max((at for at, pool in enumerate(pools) if pool), key=priority)
        problem = pools[at].pop(0)
        chosen.add(problem.id)
        taken[at] += 1
        minutes -= takes[problem.id]
    return chosen
