"""The list of explorers, and each one's own page."""

from collections.abc import Sequence
from functools import lru_cache

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from studyguide.course.model import Course, Lecture
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.web import urls
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.views import explorer_view

Tile = tuple[AnyExplorer, str, Lecture | None]

router = APIRouter()


@router.get("/explore", include_in_schema=False)
def explorers(request: Request, site: SiteDep) -> HTMLResponse:
    return page(request, "explorers/index.html", groups=_groups(site.course))


@router.get("/explore/{name}", include_in_schema=False)
def explorer_page(request: Request, site: SiteDep, name: str) -> HTMLResponse:
    explorer = explorer_view.find_or_404(site.course, name)
    parameters, errors = explorer.form.read_leniently(request.query_params)
    response = page(
        request,
        "explorers/page.html",
        422 if errors else 200,
        explorer=explorer,
        errors=errors,
        card=explorer_view.first_cards(site.course).get(name),
        body=explorer_view.on_own_page(explorer, parameters, request.query_params, errors),
    )
    # Plotly is the largest download, so the browser should start on it first.
    response.headers["Link"] = f"<{urls.static(explorer_view.PLOTLY)}>; rel=preload; as=script"
    return response


@lru_cache(maxsize=1)
def _groups(course: Course) -> list[tuple[str, Sequence[Tile]]]:
    def tile(explorer: AnyExplorer, lecture: Lecture | None = None) -> Tile:
        return explorer, explorer_view.thumbnail(explorer), lecture

    cards = explorer_view.first_cards(course)
    taught = [
        tile(explorer, course.by_slug[card.place.lecture])
        for name, card in cards.items()
        if (explorer := explorer_view.find(course, name))
    ]
    others = [tile(explorer) for name, explorer in BUILT_IN.items() if name not in cards]
    return [("In this course", taught), ("More to explore", others)]
