"""Being shown inside another site's frame, which `embedded_by` in course.toml allows."""

from starlette.requests import HTTPConnection

FRAME_DESTINATIONS = ("iframe", "frame", "embed", "object")


def is_framed(request: HTTPConnection) -> bool:
    """Whether the request is for a page in a frame.

    The browser says so in Sec-Fetch-Dest, and `live.js` in Framed when it fetches the page again.
    """
    headers = request.headers
    return headers.get("sec-fetch-dest") in FRAME_DESTINATIONS or "framed" in headers
