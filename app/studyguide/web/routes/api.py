"""The JSON endpoint behind every explorer's sliders."""

from fastapi import Request, Response
from starlette.routing import Route

from studyguide.web.site import site_of
from studyguide.web.views import explorer_json, explorer_view


async def explorer_reply(request: Request) -> Response:
    """The JSON for one state of a built-in explorer or a declared chart."""
    explorer = explorer_view.find_or_404(site_of(request).course, request.path_params["name"])
    return await explorer_json.answer(explorer, request.scope)


# A class sends more of these than of everything else together. Each explorer checks its own
# parameters, so this is a plain Starlette route, without the cost of FastAPI's dependencies.
# `web/openapi.py` describes it in /openapi.json.
route = Route("/api/{name}", explorer_reply, methods=["GET"])
