"""The explorers' pages, and the JSON endpoints behind their sliders."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path

from anyio import to_thread
from fastapi import APIRouter, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, Response

from studyguide.course.model import Card, Course, ExplorerSlot, Lecture
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.figures import figures_of
from studyguide.web import explorer_view
from studyguide.web.explorer_api import answer
from studyguide.web.explorer_schema import REFUSED
from studyguide.web.pages import page
from studyguide.web.site import SiteDep, site_of

Tile = tuple[AnyExplorer, str, Lecture | None]

_AFTER_START_UP_SECONDS = 1.0


@asynccontextmanager
async def _building_figures(app: FastAPI) -> AsyncIterator[None]:
    """Has the figures ready before most readers ask, without holding up the first page."""

    async def build() -> None:
        await asyncio.sleep(_AFTER_START_UP_SECONDS)
        for explorer in BUILT_IN.values():
            await to_thread.run_sync(figures_of, explorer, app.state.site.settings.cache)

    building = asyncio.create_task(build())
    yield
    building.cancel()


router = APIRouter(lifespan=_building_figures)


@router.get("/explore", include_in_schema=False)
def explorers(request: Request, site: SiteDep) -> HTMLResponse:
    return page(request, "explorers/index.html", groups=_groups(site.course, site.settings.cache))


@router.get("/explore/{name}", include_in_schema=False)
def explorer_page(request: Request, site: SiteDep, name: str) -> HTMLResponse:
    explorer = _named(site.course, name)
    parameters, problems = explorer.form.read_leniently(request.query_params)
    response = page(
        request,
        "explorers/page.html",
        422 if problems else 200,
        explorer=explorer,
        problems=problems,
        card=_first_cards(site.course).get(name),
        body=explorer_view.alone(site, explorer, parameters),
    )
    # Asked for before anything that the page names, Plotly gets the connection that is open.
    response.headers["Link"] = f"<{explorer_view.PLOTLY}>; rel=preload; as=script"
    return response


@router.get("/api/{name}", responses={404: {"description": "No such chart."}, **REFUSED})
async def declared_chart(request: Request, name: str) -> Response:
    """A chart declared in the course's Markdown. Its parameters are those it declares."""
    explorer = await to_thread.run_sync(_named, site_of(request).course, name)
    return await answer(explorer, request.scope)


def _named(course: Course, name: str) -> AnyExplorer:
    if explorer := explorer_view.find(course, name):
        return explorer
    raise HTTPException(404, "There is no explorer of that name.")


@lru_cache(maxsize=1)
def _groups(course: Course, cache: Path) -> list[tuple[str, Sequence[Tile]]]:
    def tile(explorer: AnyExplorer, lecture: Lecture | None = None) -> Tile:
        return explorer, explorer_view.thumbnail(explorer, cache), lecture

    cards = _first_cards(course)
    taught = [
        tile(explorer, course.by_slug[card.place.lecture])
        for name, card in cards.items()
        if (explorer := explorer_view.find(course, name))
    ]
    others = [tile(explorer) for name, explorer in BUILT_IN.items() if name not in cards]
    return [("In this course", taught), ("More to explore", others)]


@lru_cache(maxsize=1)
def _first_cards(course: Course) -> dict[str, Card]:
    """The card on which each explorer first appears, in the course's order."""
    cards: dict[str, Card] = {}
    for lecture in course.lectures:
        for card in lecture.cards:
            for part in card.body:
                if isinstance(part, ExplorerSlot):
                    cards.setdefault(part.name, card)
    return cards
