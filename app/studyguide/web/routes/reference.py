"""Looking things up: the glossary and the formula sheet."""

import unicodedata
from itertools import groupby

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.model import Term
from studyguide.web.pages import page
from studyguide.web.site import SiteDep

router = APIRouter(default_response_class=HTMLResponse)


@router.get("/glossary")
def glossary(request: Request, site: SiteDep) -> Response:
    course = site.course
    by_letter = groupby(sorted(course.terms, key=_filed_under), key=_initial)
    letters = [(letter, list(terms)) for letter, terms in by_letter]
    return page(request, "reference/glossary.html", course=course, letters=letters)


@router.get("/formulas")
def formulas(request: Request) -> Response:
    return page(request, "reference/formulas.html")


def _filed_under(term: Term) -> str:
    """A term's sort key: its letters and digits, without case or accents."""
    letters = unicodedata.normalize("NFKD", plain_maths(term.name).casefold())
    return "".join(c for c in letters if c.isalnum() or c == " ").strip()


def _initial(term: Term) -> str:
    first = _filed_under(term)[:1]
    return first.upper() if first.isalpha() else "#"
