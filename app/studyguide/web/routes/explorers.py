"""The list of explorers, and each one's own page."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse

from studyguide.course.model import Card, Course, ExplorerSlot, Lecture
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.figures import figures_of
from studyguide.web import explorer_view
from studyguide.web.pages import page
from studyguide.web.site import SiteDep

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
    explorer = explorer_view.find_or_404(site.course, name)
    parameters, errors = explorer.form.read_leniently(request.query_params)
    response = page(
        request,
        "explorers/page.html",
        422 if errors else 200,
        explorer=explorer,
        errors=errors,
        card=_first_cards(site.course).get(name),
        body=explorer_view.alone(site, explorer, parameters, request.query_params, errors),
    )
    # Asked for before anything that the page names, Plotly gets the connection that is open.
    response.headers["Link"] = f"<{explorer_view.PLOTLY}>; rel=preload; as=script"
    return response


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
