"""Full addresses, for links that are followed from outside the site."""

from starlette.requests import Request

from studyguide.web.site import site_of


def site_url(request: Request) -> str:
    """Where students reach the site, with no slash at the end."""
    return site_of(request).settings.public_url or str(request.base_url).rstrip("/")
