"""The list of lectures: creating, renaming, reordering and deleting them."""

from collections import Counter

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from studyguide.authoring import history, lectures, renaming
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import EditError
from studyguide.course.repeats import grouped
from studyguide.web import urls
from studyguide.web.pages import page
from studyguide.web.routes.instructor.dependencies import (
    FieldsDep,
    ReaderDep,
    WriterDep,
    editor_router,
    status_of,
    wants_json,
)
from studyguide.web.site import SiteDep, site_of

MOST_LISTED = 200

router = editor_router()


@router.get("")
def list_lectures(
    request: Request, editor: ReaderDep, deleted: str = "", restored: str = ""
) -> Response:
    return _list_page(request, editor, just_deleted=deleted, just_restored=restored)


@router.post("/new")
def create(request: Request, site: SiteDep, editor: WriterDep, form: FieldsDep) -> Response:
    title, draft = form["title"], "draft" in form
    try:
        with site.changing():
            path = lectures.create(editor, site.library, title, draft)
    except EditError as error:
        typed = {"title": title, "draft": draft, "failure": str(error)}
        return _list_page(request, editor, status_of(error), **typed)
    return RedirectResponse(urls.edit(path), 303)


@router.get("/rename/{path:path}")
def rename_form(request: Request, site: SiteDep, path: str) -> Response:
    lecture = lectures.find(site.library, path)
    shown = {"title": lecture.title, "name": path, "failure": ""}
    return page(request, "editor/rename.html", 200, lecture=lecture, **shown)


@router.post("/rename/{path:path}")
def rename(
    request: Request, site: SiteDep, editor: WriterDep, path: str, form: FieldsDep
) -> Response:
    with site.changing():
        lecture = lectures.find(site.library, history.current_path(editor, path))
        # The form may be stale, so a field that was left as it was changes nothing.
        title, name = form.get("title", lecture.title), form["name"]
        title = lecture.title if title == form.get("shown_title") else title
        name = lecture.path if name == path else name
        try:
            renaming.rename(editor, site.library, lecture, name, title)
        except EditError as error:
            if lecture.path not in site.library.sources():
                raise  # it has moved, so the form no longer applies
            shown = {"title": title, "name": name, "failure": str(error)}
            return page(request, "editor/rename.html", status_of(error), lecture=lecture, **shown)
    return RedirectResponse(urls.editor(), 303)


@router.post("/order")
def reorder(request: Request, site: SiteDep, editor: WriterDep, form: FieldsDep) -> Response:
    lecture = lectures.find(site.library, form["path"])
    lectures.reorder(editor, site.library, lecture.path, form.number("position"))
    site.refresh()
    return JSONResponse({}) if wants_json(request) else RedirectResponse(urls.editor(), 303)


@router.post("/delete/{path:path}")
def delete(site: SiteDep, editor: WriterDep, path: str) -> Response:
    with site.changing():
        if editor.read(path) is not None or not editor.history(path):  # or it is a second click
            lectures.delete(editor, site.library, path)
    return RedirectResponse(urls.editor(deleted=path), 303)


def _list_page(request: Request, editor: Editor, status: int = 200, **shown: object) -> Response:
    site = site_of(request)
    site.refresh()
    outline = site.library.outline()
    found = set(site.course.diagnostics).union(*(lecture.diagnostics for lecture in outline))
    diagnostics = sorted(found, key=lambda each: (each.severity, each))
    return page(
        request,
        "editor/list.html",
        status,
        lectures=outline,
        diagnostics=grouped(diagnostics),
        counts=Counter((each.path, each.severity) for each in diagnostics),
        most_listed=MOST_LISTED,
        deleted=history.deleted_lectures(editor),
        editable=site.settings.editable,
        **{"just_deleted": "", "just_restored": "", "title": "", "draft": False, "failure": ""}
        | shown,
    )
