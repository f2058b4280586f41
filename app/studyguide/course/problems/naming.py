"""What a problem is called in lists."""

from studyguide.course.model import Course
from studyguide.course.problems.model import Problem


def name_of(course: Course, problem: Problem) -> str:
    """Its title, or else its card's and its number in the lecture."""
    if problem.title:
        return problem.title
    lecture = course.by_slug[problem.place.lecture]
    number = [other.id for other in lecture.problems].index(problem.id) + 1
    card = lecture.card(problem.place.card)
    return f"{(card and card.title) or lecture.title}: problem {number}"
