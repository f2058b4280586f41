"""Renders Jinja templates as pages and fragments."""

from collections.abc import Hashable, MutableMapping
from datetime import date, timedelta
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.authoring.disk import is_source
from studyguide.messages import counted
from studyguide.revision_cache import RevisionCache
from studyguide.web import urls
from studyguide.web.assets import TEMPLATES
from studyguide.web.frames import is_framed
from studyguide.web.site import site_of
from studyguide.web.visitor import address_asked_for

_FRAGMENTS = RevisionCache(most_bytes=8_000_000)


def random_key(request: Request) -> str:
    """A random key for a form, so that sending it twice can be told from sending two forms."""
    return f"{site_of(request).random.getrandbits(64):016x}"


def theme_of(request: Request) -> str:
    """The theme that the visitor chose, or "" to follow their system's."""
    theme = request.cookies.get("theme", "")
    return theme if theme in ("light", "dark") else ""


def in_words(interval: timedelta) -> str:
    if not interval:
        return "today"
    if interval.days == 0:
        return f"{interval.total_seconds() / 60:.0f} min"
    if interval.days < 100:
        return counted(interval.days, "day")
    if interval.days < 730:
        return counted(round(interval.days / 30.44), "month")
    return f"{round(interval.days / 365.25, 1):g} years"


def long_day(day: date) -> str:
    return day.strftime(f"%A {day.day} %B")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy. Jinja's own is a ChainMap, which every import and include walks slowly."""
        return {**self.globals, **(d or {})}


templates = _Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(random_key=random_key, theme_of=theme_of, static=urls.static, urls=urls)
templates.globals.update(is_framed=is_framed, address_asked_for=address_asked_for)
templates.filters.update(prose=urls.resolve, counted=counted, in_words=in_words, long_day=long_day)
templates.tests["editable"] = is_source


def render(template: str, /, **context: Any) -> Markup:
    return Markup(templates.get_template(template).render(context))


def render_once(template: str, /, **context: Hashable) -> Markup:
    """Like `render`, for a small fragment that many pages repeat with the same few values."""
    name = (template, urls.root.get(), *context.items())
    return _FRAGMENTS.get(name, None, lambda: render(template, **context))


templates.globals.update(render_once=render_once)


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    site = site_of(request)
    browser_key = site.settings.storage_key
    context = {"request": request, "course": site.course, "browser_key": browser_key, **context}
    return HTMLResponse(templates.get_template(template).render(context), status)


def wants_fragment(request: Request) -> bool:
    return request.headers.get("HX-Request-Type") == "partial"
