"""Has a browser forget its student, and remove all that it keeps of this course."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from studyguide.web import urls
from studyguide.web.site import site_of
from studyguide.web.visitor import start_afresh


def clear_device(request: Request, onward: str) -> Response:
    """Redirect, with a cookie that has `site/storage.js` do the clearing on the next page.

    Clear-Site-Data would also clear other courses on this host. A sign in the address would clear
    the device again on Back, or when someone sent the address as a link.
    """
    start_afresh(request)
    settings = site_of(request).settings
    whose = quote(settings.storage_key + urls.home(), safe="")
    response = RedirectResponse(onward, 303)
    response.set_cookie("studyguide-clear", whose, max_age=86_400, path=urls.home())
    return response
