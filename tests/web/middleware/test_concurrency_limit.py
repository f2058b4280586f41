import asyncio

from starlette.middleware import Middleware

from studyguide.web.middleware import SHARED_PATHS, concurrency_limit
from studyguide.web.middleware.bypass import BypassMiddleware
from studyguide.web.middleware.concurrency_limit import AT_ONCE, ConcurrencyLimitMiddleware


class Crowd:
    """Requests that stay inside until they are told to finish."""

    def __init__(self):
        self.entered = []
        self.finish = asyncio.Event()
        self.limited = BypassMiddleware(
            self.app, SHARED_PATHS, Middleware(ConcurrencyLimitMiddleware)
        )

    async def app(self, scope, receive, send):
        self.entered.append(scope["path"])
        await self.finish.wait()
        raise RuntimeError("a request that fails gives up its place too")

    def ask(self, paths):
        asked = (
            self.limited({"type": "http", "method": "GET", "path": path}, None, None)
            for path in paths
        )
        return asyncio.gather(*asked, return_exceptions=True)


PAGES = [f"/lectures/{number}" for number in range(3 * AT_ONCE)]


def test_pages_go_in_order_a_few_at_a_time_and_sliders_go_straight_in(monkeypatch):
    slider = "/api/a-declared-chart"
    monkeypatch.setattr(concurrency_limit, "TURN_SECONDS", 3600)

    async def rush():
        crowd = Crowd()
        asking = crowd.ask([*PAGES, slider])
        await asyncio.sleep(0)
        assert crowd.entered == [*PAGES[:AT_ONCE], slider]
        crowd.finish.set()
        await asking
        assert [path for path in crowd.entered if path != slider] == PAGES

    asyncio.run(rush())


def test_requests_that_never_finish_keep_nobody_out():
    async def rush():
        crowd = Crowd()
        asking = crowd.ask(PAGES)
        async with asyncio.timeout(60):
            while crowd.entered != PAGES:
                await asyncio.sleep(0.01)
        crowd.finish.set()
        assert len(await asking) == len(PAGES)

    asyncio.run(rush())
