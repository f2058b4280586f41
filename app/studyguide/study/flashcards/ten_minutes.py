"""Today's ten minutes: the flashcards and problems that most need the time."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.course.problems import Problem
from studyguide.study.flashcards.rounds import Contents
from studyguide.study.problems.practice import Standing, weakest
from studyguide.study.schedule.days import Calendar, day_in
from studyguide.study.schedule.planning import Plan

SECONDS = 600
FLASHCARD_SECONDS = 20
PROBLEM_SECONDS = 120
PROBLEMS = 2
MOST_FLASHCARDS = SECONDS // FLASHCARD_SECONDS


def choose(
    plan: Plan,
    deck: Deck,
    course: Course,
    calendar: Calendar,
    standings: Mapping[str, Standing],
    being_sat: Container[str],
) -> Contents:
    """`being_sat` are the problems on an open mock exam, which cannot be practised."""
    flashcards = plan.urgent(MOST_FLASHCARDS) or plan.weakest(MOST_FLASHCARDS)
    lectures = [deck.by_id[each].place.lecture for each in flashcards]
    # Problems take up whatever time the flashcards leave.
    spare = (SECONDS - len(flashcards) * FLASHCARD_SECONDS) // PROBLEM_SECONDS
    free = (id_ for id_ in _problems(course, calendar, standings, lectures) if id_ not in being_sat)
    problems = list(islice(free, max(PROBLEMS, spare)))
    room = (SECONDS - len(problems) * PROBLEM_SECONDS) // FLASHCARD_SECONDS
    return Contents(flashcards=tuple(flashcards[:room]), problems=tuple(problems))


def mixed(flashcards: Sequence[str], problems: Sequence[Problem]) -> list[str | Problem]:
    """Each in its own order, with the problems evenly spread among the flashcards."""
    steps: list[str | Problem] = list(flashcards)
    for index, problem in enumerate(problems):
        steps.insert(index + (index + 1) * len(flashcards) // (len(problems) + 1), problem)
    return steps


def _problems(
    course: Course, calendar: Calendar, standings: Mapping[str, Standing], lectures: Sequence[str]
) -> Iterator[str]:
    """From the weakest. Untried ones come from `lectures`, where the student is now, in order."""
    urgency = {slug: rank for rank, slug in enumerate(dict.fromkeys(lectures))}

    def is_wanted(problem: Problem) -> bool:
        if (standing := standings.get(problem.id)) is None:
            return problem.place.lecture in urgency or not urgency
        return not standing.solved or day_in(calendar.zone, standing.last_at) < calendar.today

    wanted = sorted(
        filter(is_wanted, calendar.problems(course)),
        key=lambda problem: urgency.get(problem.place.lecture, len(urgency)),
    )
    while problem := weakest(wanted, standings, calendar.now):
        yield problem.id
        wanted = [other for other in wanted if other is not problem]
