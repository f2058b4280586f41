"""What the study pages share: the overview, and days and intervals in words."""

from datetime import date, timedelta
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.course.model import Course, Place
from studyguide.course.problems import name_of
from studyguide.study.progress import Overview, overview
from studyguide.web.pages import page, templates
from studyguide.web.site import Site, site_of
from studyguide.wording import counted


def overview_of(site: Site, token: str) -> Overview:
    return overview(site.database, site.deck, site.course, token, site.now())


def study_page(request: Request, template: str, /, **context: Any) -> HTMLResponse:
    response = page(request, template, **context)
    response.headers["Cache-Control"] = "no-store"  # or Back would show an old score
    return response


def start_key(request: Request) -> str:
    """Carried by a Start button, so that pressing it twice starts one round."""
    return f"{site_of(request).random.getrandbits(64):016x}"


def card_title(course: Course, place: Place) -> str:
    lecture = course.by_slug.get(place.lecture)
    cards = lecture.cards if lecture else ()
    return next((card.title for card in cards if card.place.card == place.card), "the lecture")


@lru_cache(maxsize=1024)
def report_url(place: Place, question: str) -> str:
    about = {"lecture": place.lecture, "card": place.card, "about": question[:200]}
    return f"/report?{urlencode(about)}"


def in_words(interval: timedelta) -> str:
    if interval.days == 0:
        return f"{interval.total_seconds() / 60:.0f} min"
    if interval.days < 100:
        return counted(interval.days, "day")
    if interval.days < 730:
        return counted(round(interval.days / 30.44), "month")
    return f"{round(interval.days / 365.25, 1):g} years"


def long_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


templates.globals.update(
    start_key=start_key, card_title=card_title, problem_name=name_of, report_url=report_url
)
templates.filters.update(in_words=in_words, long_day=long_day)
