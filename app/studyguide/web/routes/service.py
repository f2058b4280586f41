"""The health check, the joined stylesheets and the favicon."""

from fastapi import APIRouter, HTTPException
from starlette.responses import RedirectResponse, Response

from studyguide.web import urls
from studyguide.web.assets import FOR_GOOD, stylesheets

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get(urls.static.path.format("css/{name}.css"), include_in_schema=False)
async def stylesheet(name: str) -> Response:
    if name not in stylesheets():
        raise HTTPException(404)
    return Response(stylesheets()[name], media_type="text/css", headers={"Cache-Control": FOR_GOOD})


@router.get("/favicon.ico", include_in_schema=False)
async def favicon() -> Response:
    return RedirectResponse(urls.static("icon.svg"))
