"""Limits how many requests run at once. The others wait in order of arrival.

Python runs one thread at once. With forty at work, each waits for all the others after every SQL
statement, the one that holds the database included, and so a rush makes the server do less.
"""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send

AT_ONCE = 2
# A request that takes longer carries on, but no longer keeps another out.
TURN_SECONDS = 0.05


class ConcurrencyLimitMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        await self.places.acquire()
        loop = asyncio.get_running_loop()
        turn = loop.create_future()  # cancelled when the request ends or its time is up
        turn.add_done_callback(lambda _: self.places.release())
        timer = loop.call_later(TURN_SECONDS, turn.cancel)
        try:
            await self.app(scope, receive, send)
        finally:
            timer.cancel()
            turn.cancel()
