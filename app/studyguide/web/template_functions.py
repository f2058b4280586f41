"""What any template may call."""

from datetime import date, timedelta

from starlette.requests import Request

from studyguide.course.model import Course, Place
from studyguide.course.problems import name_of
from studyguide.web import urls
from studyguide.web.site import site_of
from studyguide.wording import counted


def random_key(request: Request) -> str:
    """Carried by a form, so that sending it twice can be told from sending two forms."""
    return f"{site_of(request).random.getrandbits(64):016x}"


def card_title(course: Course, place: Place) -> str:
    lecture = course.by_slug.get(place.lecture)
    card = lecture.card(place.card) if lecture else None
    return card.title if card else "the lecture"


def in_words(interval: timedelta) -> str:
    if not interval:
        return "today"
    if interval.days == 0:
        return f"{interval.total_seconds() / 60:.0f} min"
    if interval.days < 100:
        return counted(interval.days, "day")
    if interval.days < 730:
        return counted(round(interval.days / 30.44), "month")
    return f"{round(interval.days / 365.25, 1):g} years"


def long_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


GLOBALS = {
    "card_title": card_title,
    "problem_name": name_of,
    "random_key": random_key,
    "static": urls.static,
    "urls": urls,
}
FILTERS = {"prose": urls.resolve, "counted": counted, "in_words": in_words, "long_day": long_day}
