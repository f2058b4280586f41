"""What the editor's routes share: the login check, dependencies, and errors as HTTP statuses."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request

from studyguide.authoring import errors
from studyguide.authoring.editor import Editor
from studyguide.course.limits import FILE_BYTES
from studyguide.web.instructor import require_instructor
from studyguide.web.site import SiteDep

INSTALLED = (
    "An installed copy's bundled course is read-only. For one that you can edit, run "
    "“studyguide init DIR --example”, then “studyguide serve DIR”."
)
_STATUS = {
    errors.ReadOnlyError: 403,
    errors.MissingError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.DiskError: 507,
}


def editor_router() -> APIRouter:
    guards = [Depends(require_instructor), Depends(_errors_as_http)]
    return APIRouter(prefix="/instructor", include_in_schema=False, dependencies=guards)


def status_of(error: errors.EditError) -> int:
    return _STATUS.get(type(error), 422)


def wants_json(request: Request) -> bool:
    """Whether the page's script is asking. A plain form gets a page or a redirect instead."""
    return "application/json" in request.headers.get("accept", "")


async def _errors_as_http() -> AsyncIterator[None]:
    try:
        yield
    except errors.EditError as error:
        raise HTTPException(status_of(error), str(error)) from error


async def _reader(site: SiteDep) -> Editor:
    return Editor(site.settings.folder, site.database, site.now)


async def _writer(site: SiteDep) -> Editor:
    if not site.settings.editable:
        raise HTTPException(403, INSTALLED)
    return await _reader(site)


class PostedForm(dict[str, str]):
    """A posted form. Unlike with `Form()`, an empty field is a value: a file may be emptied."""

    def __missing__(self, name: str) -> str:
        raise HTTPException(422, f"The form has no “{name}”.")

    def number(self, name: str) -> int:
        try:
            return int(self[name])
        except ValueError:
            raise HTTPException(422, f"“{name}” should be a whole number.") from None


async def _fields(request: Request) -> PostedForm:
    # Percent-encoding makes a line break six bytes. Files have a limit and a message of their own.
    form = await request.form(max_files=0, max_part_size=10 * FILE_BYTES)
    return PostedForm({name: str(value) for name, value in form.items()})


ReaderDep = Annotated[Editor, Depends(_reader)]
WriterDep = Annotated[Editor, Depends(_writer)]
FieldsDep = Annotated[PostedForm, Depends(_fields)]
