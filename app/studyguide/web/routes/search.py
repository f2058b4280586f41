"""Search, as a page and as the results under the search box."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import HTMLResponse, Response

from studyguide.web.pages import page, wants_fragment
from studyguide.web.site import SiteDep

router = APIRouter(default_response_class=HTMLResponse)

MOST_HITS = 30


@router.get("/search")
def search(
    request: Request, site: SiteDep, q: Annotated[str, Query(max_length=1000)] = ""
) -> Response:
    course = site.course
    template = "search/results.html" if wants_fragment(request) else "search/page.html"
    results = site.search_index.search(course, q, MOST_HITS)
    return page(request, template, course=course, query=q, results=results, most=MOST_HITS)
