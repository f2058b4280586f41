"""A fresh paper and its key, for the instructor to print."""

from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import Field
from starlette.responses import RedirectResponse, Response

from studyguide.study.exams import selection
from studyguide.web import urls
from studyguide.web.instructor import require_instructor
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.views import exam_view, problem_view
from studyguide.web.views.exam_view import PaperChoice
from studyguide.web.views.study_view import study_page

router = APIRouter(dependencies=[Depends(require_instructor)], include_in_schema=False)


class Printing(PaperChoice):
    number: Annotated[int | None, Field(ge=0, lt=10**6)] = None  # the same one gives the same paper


@router.get("/instructor/exams")
def choose_paper(request: Request, site: SiteDep) -> Response:
    course = site.course
    return page(request, "exams/choose.html", course=course, offers=exam_view.offers(course))


@router.get("/instructor/exams/paper")
def printed_paper(request: Request, site: SiteDep, form: Annotated[Printing, Query()]) -> Response:
    course = site.course
    choice = form.model_dump(exclude={"number"}, exclude_defaults=True)
    if form.number is None:
        number = site.random.randrange(10**5, 10**6)
        return RedirectResponse(urls.printed_paper(**choice, number=number), 303)
    title, lectures, minutes = form.resolved(course)
    variants = selection.choose(course, lectures, minutes, Random(form.number), on_paper=True)
    if not variants:
        raise HTTPException(422, "Tick at least one lecture with a problem that needs no chart.")
    return study_page(
        request,
        "exams/printed.html",
        course=course,
        title=title,
        minutes=minutes,
        number=form.number,
        variants=variants,
        another=urls.printed_paper(**choice),
        printed=problem_view.printed_html,
    )
