"""Showing and restoring earlier versions of a file."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from studyguide.authoring import history, lectures
from studyguide.authoring.diff import differences
from studyguide.authoring.editor import ABSENT, OpenFile, fingerprint
from studyguide.authoring.file_text import readable
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.web import urls
from studyguide.web.pages import page
from studyguide.web.routes.instructor.dependencies import (
    FieldsDep,
    ReaderDep,
    WriterDep,
    editor_router,
)
from studyguide.web.site import SiteDep

router = editor_router()


@router.get("/history/{path:path}")
def versions(
    request: Request, site: SiteDep, editor: ReaderDep, path: str, version: int | None = None
) -> Response:
    content = editor.read(path)
    history.follow_disk_renames(editor)
    file, kept = (
        OpenFile(path, readable(content or b""), fingerprint(content)),
        editor.history(path),
    )
    shown = None
    if version is not None:
        shown = editor.version(path, version)
    elif kept:
        # The newest is usually the file as it is, which nobody comes here to see.
        shown = kept[editor.content(kept[0]) == content and len(kept) > 1]
    text = readable(editor.content(shown)) if shown else ""
    return page(
        request,
        "editor/history.html",
        file=file,
        versions=kept,
        shown=shown,
        text=text,
        hunks=differences(file.text, text),
        is_draft=read_front_matter(file.text).draft,
        was_draft=read_front_matter(text).draft,
        editable=site.settings.editable,
    )


@router.post("/restore/{path:path}")
def restore(site: SiteDep, editor: WriterDep, path: str, form: FieldsDep) -> Response:
    """Replace the file whose fingerprint is `base`, or with no `base`, bring back a deleted one."""
    base = form.get("base", ABSENT)
    with site.changing():
        path = history.current_path(editor, path, base)
        version = editor.version(path, form.number("version"))
        if base != ABSENT:
            lectures.restore_version(editor, version, base)
            return RedirectResponse(urls.edit(path, restored=""), 303)
        # A second click finds it back already.
        if editor.read(path) is None or version in history.deleted_lectures(editor):
            path = lectures.restore_deleted(editor, version)
    return RedirectResponse(urls.editor(restored=path), 303)
