"""Adds the content security policy, and the other headers that restrict a browser."""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

# KaTeX and Plotly position things with style attributes. Lessons may show images from elsewhere.
CONTENT_SECURITY_POLICY = (
    b"default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: https:; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", CONTENT_SECURITY_POLICY),
    (b"x-content-type-options", b"nosniff"),
    # Not no-referrer, which would make Origin null on our own forms.
    (b"referrer-policy", b"same-origin"),
]


class SecurityHeadersMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def send_with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                # Ours come first: a route's stricter Referrer-Policy wins, and policies add up.
                message["headers"] = [*HEADERS, *message["headers"]]
            return send(message)

        await self.app(scope, receive, send_with_headers)
