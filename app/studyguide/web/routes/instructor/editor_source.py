"""Opening and saving one file. Both follow a file that has been renamed."""

import tomllib
from contextlib import suppress
from dataclasses import asdict
from importlib import resources

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from studyguide.authoring import disk, history, images, lectures
from studyguide.authoring.diff import differences, merge
from studyguide.authoring.editor import ABSENT, Editor, OpenFile
from studyguide.authoring.errors import ConflictError, EditError, MissingError
from studyguide.authoring.file_text import plain
from studyguide.course.folder.files import is_notebook
from studyguide.store.errors import StoreError
from studyguide.web import urls
from studyguide.web.pages import page, render
from studyguide.web.routes.instructor.dependencies import (
    FieldsDep,
    ReaderDep,
    WriterDep,
    editor_router,
    status_of,
    wants_json,
)
from studyguide.web.site import SiteDep, site_of

# For the Insert menu, a working example of each block: by group, then by label.
SNIPPETS = tomllib.loads(
    (resources.files("studyguide.authoring") / "snippets.toml").read_text("utf-8")
)

router = editor_router()


@router.get("/edit/{path:path}")
def edit(request: Request, editor: ReaderDep, path: str) -> Response:
    if is_notebook(path):
        return _notebook_page(request, editor, path)
    if (current := history.current_path(editor, path)) != path:
        return RedirectResponse(urls.edit(current))
    file = editor.open(path)
    with suppress(StoreError):  # it can be read without the database
        editor.back_up(path)  # so that it is recognised if it is renamed on disk while open
    # A lecture that has gone still opens: the browser may hold unsaved text for it.
    return _page(request, editor, file, 404 if file.is_lecture and file.base == ABSENT else 200)


@router.get("/source/{path:path}")
def source(editor: ReaderDep, path: str, base: str | None = None) -> OpenFile:
    return editor.open(history.current_path(editor, path, base))


@router.post("/edit/{path:path}")
def save(
    request: Request, site: SiteDep, editor: WriterDep, path: str, form: FieldsDep
) -> Response:
    current = history.current_path(editor, path, form["base"])
    mine = OpenFile(current, plain(form["text"]), form["base"])
    try:
        base = lectures.save(editor, current, mine.text, form.get("overrule", mine.base))
    except ConflictError as error:
        return _conflict(request, editor, error, mine, form.get("original"))
    except EditError as error:
        if wants_json(request):
            raise
        return _page(request, editor, mine, status_of(error), failure=str(error))
    site.refresh()
    if wants_json(request):
        moved = {"moved_to": urls.edit(current)} if current != path else {}
        return JSONResponse({"base": base, **moved})
    return RedirectResponse(urls.edit(current), 303)


def _conflict(
    request: Request, editor: Editor, error: ConflictError, mine: OpenFile, original: str | None
) -> Response:
    theirs, combined = editor.open(mine.path), None
    if original is not None and theirs.base != ABSENT:
        combined = merge(plain(original), mine.text, theirs.text)
    html = render(
        "editor/conflict.html",
        theirs=theirs,
        hunks=differences(theirs.text, mine.text),
        can_combine=combined is not None,
    )
    if not wants_json(request):
        return _page(request, editor, mine, 409, conflict=html)
    conflict = {"html": html, "theirs": asdict(theirs), "combined": combined}
    return JSONResponse({"detail": str(error), "conflict": conflict}, 409)


def _notebook_page(request: Request, editor: Editor, path: str) -> Response:
    """Says where a notebook is edited, and what is wrong in it."""
    if not disk.locate(editor.folder, path, is_notebook).is_file():
        raise MissingError(f"{path} is not in the course folder.")
    site = site_of(request)
    site.refresh()
    lecture = next((each for each in site.library.outline() if each.path == path), None)
    reasons = (each.reason for each in site.course.withheld if (each.path, each.line) == (path, 0))
    return page(
        request, "editor/notebook.html", path=path, lecture=lecture, reason=next(reasons, "")
    )


def _page(
    request: Request,
    editor: Editor,
    file: OpenFile,
    status: int,
    conflict: str = "",
    failure: str = "",
) -> Response:
    response = page(
        request,
        "editor/edit.html",
        status,
        file=file,
        former_paths=history.former_paths(editor, file.path),
        conflict=conflict,
        failure=failure,
        editable=site_of(request).settings.editable,
        snippets=SNIPPETS,
        image_limit=images.MOST_BYTES,
    )
    # Back must not bring up a stale text, nor any text after logging out.
    response.headers["Cache-Control"] = "no-store"
    return response
