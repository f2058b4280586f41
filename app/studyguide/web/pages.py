"""Renders Jinja templates as pages and fragments."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.authoring.disk import is_source
from studyguide.web.assets import TEMPLATES
from studyguide.web.site import site_of
from studyguide.web.template_functions import FILTERS, GLOBALS

templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(GLOBALS)
templates.filters.update(FILTERS)
templates.tests["editable"] = is_source


def render(template: str, /, **context: Any) -> Markup:
    return Markup(templates.get_template(template).render(context))


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    site = site_of(request)
    browser_key = site.settings.browser_key or site.settings.course_id
    context = {"request": request, "course": site.course, "browser_key": browser_key, **context}
    return HTMLResponse(templates.get_template(template).render(context), status)


def wants_fragment(request: Request) -> bool:
    return request.headers.get("HX-Request-Type") == "partial"
