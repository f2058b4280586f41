"""Names the course's revision in each page's reply, for the service worker.

So the worker learns of an edit or an upgrade without a request of its own, and can tell our
refusals from those of a proxy that cannot reach us.
"""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.web.site import Site
from studyguide.web.views.offline_view import site_revision


class CourseRevisionMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        # Taken first, so that a page is never older than its header says.
        header = (b"course-revision", site_revision(self.site, self.site.course).encode())

        def send_with_revision(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], header]
            return send(message)

        await self.app(scope, receive, send_with_revision)
