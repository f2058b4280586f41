"""The cards most worth reading again: those behind a student's misses."""

from dataclasses import dataclass, field

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard, Place
from studyguide.course.problems import Problem
from studyguide.study.progress import Overview, level

MOST = 6
# Forgotten this often and not yet mastered, a flashcard is weak even if last known.
REPEATED_MISSES = 2


@dataclass(slots=True)
class WeakSpot:
    place: Place
    flashcards: list[Flashcard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    misses: int = 0


def weak_spots(overview: Overview, deck: Deck, course: Course) -> list[WeakSpot]:
    spots: dict[str, WeakSpot] = {}
    calendar = overview.calendar
    for id_ in calendar.flashcards(deck):
        if (schedule := overview.schedules.get(id_)) is None:
            continue
        reached = level(schedule, calendar.today)
        flashcard = deck.by_id[id_]
        if reached == "missed" or (reached == "learning" and schedule.misses >= REPEATED_MISSES):
            spot = spots.setdefault(flashcard.place.reference, WeakSpot(flashcard.place))
            spot.flashcards.append(flashcard)
            spot.misses += schedule.misses
    for problem in calendar.problems(course):
        if (standing := overview.standings.get(problem.id)) and not standing.solved:
            place = problem.taught_at
            spot = spots.setdefault(place.reference, WeakSpot(place))
            spot.problems.append(problem)
            spot.misses += standing.misses
    return sorted(spots.values(), key=lambda spot: -spot.misses)[:MOST]
