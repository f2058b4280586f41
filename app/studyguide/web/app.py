"""The application factory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from random import Random, SystemRandom

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from studyguide.settings import Settings
from studyguide.web import urls
from studyguide.web.errors import REFUSALS, handle_errors
from studyguide.web.middleware import SHARED_PATHS
from studyguide.web.middleware.allowed_hosts import AllowedHostsMiddleware
from studyguide.web.middleware.body_limit import BodyLimitMiddleware
from studyguide.web.middleware.bypass import BypassMiddleware
from studyguide.web.middleware.concurrency_limit import ConcurrencyLimitMiddleware
from studyguide.web.middleware.course_revision import CourseRevisionMiddleware
from studyguide.web.middleware.csrf import CSRFMiddleware
from studyguide.web.middleware.framed_pages import FramedPagesMiddleware
from studyguide.web.middleware.passcode import PasscodeMiddleware
from studyguide.web.middleware.rate_limit import RateLimitMiddleware
from studyguide.web.middleware.root_path import RootPathMiddleware
from studyguide.web.middleware.security_headers import SecurityHeadersMiddleware
from studyguide.web.middleware.session_cookie import SessionCookieMiddleware
from studyguide.web.middleware.static_files import StaticFilesMiddleware
from studyguide.web.openapi import describe_explorers
from studyguide.web.routes import (
    api,
    data,
    devices,
    exams,
    explorers,
    files,
    flashcards,
    installing,
    lectures,
    live,
    offline,
    passcode,
    practice,
    progress,
    queue,
    reference,
    reports,
    search,
    service,
)
from studyguide.web.routes.instructor import (
    class_view,
    editor_history,
    editor_lectures,
    editor_preview,
    editor_source,
    login,
)
from studyguide.web.routes.instructor import exams as printed_exams
from studyguide.web.site import Clock, Site, wall_clock
from studyguide.web.views.explorer_json import SMALLEST_COMPRESSED
from studyguide.web.watcher import Watcher

ROUTES = (
    *(lectures, queue, practice, offline, installing, live, files),  # the busiest are tried first
    *(explorers, reference, search, flashcards),
    *(exams, progress, data, devices, reports, passcode, service),
    *(login, class_view, editor_lectures, editor_source, editor_preview, editor_history),
    printed_exams,
)


def create_app(
    settings: Settings, now: Clock = wall_clock, random: Random | None = None
) -> FastAPI:
    site = Site(settings, now, random or SystemRandom())
    watcher = Watcher(site)
    app = FastAPI(
        title="studyguide",
        version=version("studyguide"),
        docs_url=None,  # the stock pages load scripts from another host
        redoc_url=None,
        responses=REFUSALS,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=_lifespan,
        routes=[api.route],  # tried first, since sliders ask most often
        middleware=[  # outermost first
            Middleware(SecurityHeadersMiddleware, site),
            Middleware(AllowedHostsMiddleware, settings),
            Middleware(CSRFMiddleware, settings),
            Middleware(RootPathMiddleware, settings.root),
            Middleware(
                BypassMiddleware,
                (urls.explorer_api.path.format(""),),  # it compresses its few large replies itself
                Middleware(StaticFilesMiddleware),
                Middleware(GZipMiddleware, minimum_size=SMALLEST_COMPRESSED, compresslevel=2),
                Middleware(
                    BypassMiddleware,
                    SHARED_PATHS,
                    Middleware(CourseRevisionMiddleware, site),
                    Middleware(FramedPagesMiddleware, site),
                ),
            ),
            *([Middleware(PasscodeMiddleware, site.passcode)] if site.passcode else []),
            Middleware(
                BypassMiddleware,
                SHARED_PATHS,
                Middleware(SessionCookieMiddleware, site),
                Middleware(RateLimitMiddleware, site),
                Middleware(BodyLimitMiddleware),
                Middleware(ConcurrencyLimitMiddleware),
            ),
        ],
    )
    app.state.site, app.state.watcher = site, watcher
    handle_errors(app)
    for module in ROUTES:
        app.include_router(module.router)
    describe_explorers(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    watcher = app.state.watcher
    watching = asyncio.create_task(watcher.run())
    yield
    watcher.stopping.set()
    await watching
    app.state.site.close()
