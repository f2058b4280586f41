"""What the study pages share: the overview, and never being shown stale."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.study.progress import Overview, overview
from studyguide.web.pages import page
from studyguide.web.site import Site


def overview_of(site: Site, token: str) -> Overview:
    return overview(site.database, site.deck, site.course, token, site.now())


def study_page(request: Request, template: str, /, **context: Any) -> HTMLResponse:
    response = page(request, template, **context)
    response.headers["Cache-Control"] = "no-store"  # or Back would show an old score
    return response
