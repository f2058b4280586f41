"""Looking things up: the glossary and the formula sheet."""

import unicodedata
from functools import partial
from itertools import groupby

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.model import Course, Term
from studyguide.course.search import spelling
from studyguide.web.shared_replies import shared_page
from studyguide.web.site import SiteDep

router = APIRouter(default_response_class=HTMLResponse)


@router.get("/glossary")
async def glossary(request: Request, site: SiteDep) -> Response:
    course = site.course
    context = partial(_glossary_context, course)
    return await shared_page(request, "reference/glossary.html", course.revision, context)


@router.get("/formulas")
async def formulas(request: Request, site: SiteDep) -> Response:
    course = site.course
    return await shared_page(
        request, "reference/formulas.html", course.revision, lambda: {"course": course}
    )


def _glossary_context(course: Course) -> dict[str, object]:
    by_letter = groupby(sorted(course.terms, key=_filed_under), key=_initial)
    letters = [(letter, list(terms)) for letter, terms in by_letter]
    return {"course": course, "letters": letters, "spelling_rules": spelling.RULES}


def _filed_under(term: Term) -> str:
    """A term's sort key: its letters and digits, without case or accents."""
    letters = unicodedata.normalize("NFKD", plain_maths(term.name).casefold())
    return "".join(c for c in letters if c.isalnum() or c == " ").strip()


def _initial(term: Term) -> str:
    first = _filed_under(term)[:1]
    return first.upper() if first.isalpha() else "#"
