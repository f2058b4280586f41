"""Templates into responses."""

from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide import cache_files
from studyguide.fingerprints import code_revision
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


class _Compiled(BytecodeCache):
    """Jinja's own fails the page if its folder is missing or read-only."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            bucket.bytecode_from_string((self._folder / bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache_files.keep(self._folder / bucket.key, bucket.bytecode_to_string())


def keep_compiled(cache: Path) -> None:
    """Compiling a page's templates takes twenty times as long as filling them."""
    templates.bytecode_cache = _Compiled(cache / "templates" / code_revision())


def render(template: str, /, **context: Any) -> Markup:
    return Markup(templates.get_template(template).render(context))


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    context = {"request": request, "course": site_of(request).course, **context}
    return HTMLResponse(templates.get_template(template).render(context), status)


def wants_fragment(request: Request) -> bool:
    return request.headers.get("HX-Request-Type") == "partial"
