"""The health check and the favicon."""

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from studyguide.web import urls

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/favicon.ico", include_in_schema=False)
async def favicon() -> Response:
    return RedirectResponse(urls.static("icon.svg"))
