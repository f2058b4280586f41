"""Adds the content security policy, and the other headers that restrict a browser."""

from collections.abc import Awaitable
from functools import lru_cache

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.web import urls
from studyguide.web.site import Site

# KaTeX and Plotly position things with style attributes. Lessons may show media from elsewhere.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: https:; "
    "media-src 'self' https:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_PDF = (b"content-type", b"application/pdf")


class SecurityHeadersMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def send_with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                course = self.site.course
                is_instructors = urls.route_path(scope).startswith(urls.editor.path)
                ancestors = () if is_instructors else course.embedded_by
                ours = _headers(course.embed_hosts, ancestors, _PDF in message["headers"])
                # Ours come first: a route's stricter Referrer-Policy wins, and policies add up.
                message["headers"] = [*ours, *message["headers"]]
            return send(message)

        await self.app(scope, receive, send_with_headers)


@lru_cache(maxsize=8)
def _headers(
    embed_hosts: tuple[str, ...], embedded_by: tuple[str, ...], is_pdf: bool
) -> list[tuple[bytes, bytes]]:
    frames = " ".join(f"https://{host}" for host in embed_hosts) or "'none'"
    ancestors = " ".join(embedded_by) or "'none'"
    policy = f"frame-ancestors {ancestors}"
    if not is_pdf:  # Safari applies a PDF's policy to its own viewer, and then shows nothing
        policy = f"{CONTENT_SECURITY_POLICY}; frame-src {frames}; {policy}"
    return [
        (b"content-security-policy", policy.encode()),
        (b"x-content-type-options", b"nosniff"),
        # Not no-referrer, which would make Origin null on our own forms.
        (b"referrer-policy", b"same-origin"),
    ]
