"""Being shown inside another site's frame, which `embedded_by` in course.toml allows."""

from starlette.requests import HTTPConnection

FRAME_DESTINATIONS = ("iframe", "frame", "embed", "object")


def is_framed(request: HTTPConnection) -> bool:
    """The browser says so of a frame's page, and `live.js` when it fetches that page again."""
    headers = request.headers
    return headers.get("sec-fetch-dest") in FRAME_DESTINATIONS or "framed" in headers
