"""Opening and saving one file."""

from dataclasses import asdict

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from studyguide.authoring import images
from studyguide.authoring.comparing import combine, differences
from studyguide.authoring.editor import ABSENT, Source
from studyguide.authoring.file_text import plain
from studyguide.authoring.refusals import ConflictError, EditError
from studyguide.authoring.snippets import snippets
from studyguide.web.editing import (
    FieldsDep,
    ReaderDep,
    WriterDep,
    editor_router,
    status_of,
    wants_json,
)
from studyguide.web.instructor import edit_url
from studyguide.web.pages import page, render
from studyguide.web.site import SiteDep, site_of

router = editor_router()


@router.get("/edit/{path:path}")
def edit(request: Request, editor: ReaderDep, path: str) -> Response:
    file = editor.open(path)
    # A lecture that has gone still opens: the browser may hold unsaved text for it.
    return _page(request, file, 404 if file.is_lecture and file.base == ABSENT else 200)


@router.get("/source/{path:path}")
def source(editor: ReaderDep, path: str) -> Source:
    return editor.open(path)


@router.post("/edit/{path:path}")
def save(
    request: Request, site: SiteDep, editor: WriterDep, path: str, form: FieldsDep
) -> Response:
    mine = Source(path, plain(form["text"]), form["base"])
    try:
        base = editor.save(path, mine.text, form.get("overrule", mine.base))
    except ConflictError as error:
        return _conflict(request, error, mine, editor.open(path), form.get("original"))
    except EditError as error:
        if wants_json(request):
            raise
        return _page(request, mine, status_of(error), failure=str(error))
    site.refresh()
    if wants_json(request):
        return JSONResponse({"base": base})
    return RedirectResponse(edit_url(path), 303)


def _conflict(
    request: Request, error: ConflictError, mine: Source, theirs: Source, original: str | None
) -> Response:
    combined = None
    if original is not None and theirs.base != ABSENT:
        combined = combine(plain(original), mine.text, theirs.text)
    html = render(
        "editor/conflict.html",
        theirs=theirs,
        passages=differences(theirs.text, mine.text),
        can_combine=combined is not None,
    )
    if not wants_json(request):
        return _page(request, mine, 409, conflict=html)
    conflict = {"html": html, "theirs": asdict(theirs), "combined": combined}
    return JSONResponse({"detail": str(error), "conflict": conflict}, 409)


def _page(
    request: Request, file: Source, status: int, conflict: str = "", failure: str = ""
) -> Response:
    response = page(
        request,
        "editor/edit.html",
        status,
        file=file,
        conflict=conflict,
        failure=failure,
        editable=site_of(request).settings.editable,
        snippets=snippets(),
        image_limit=images.MOST_BYTES,
    )
    # Back must not bring up a stale text, nor any text after logging out.
    response.headers["Cache-Control"] = "no-store"
    return response
