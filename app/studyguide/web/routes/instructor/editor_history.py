"""Earlier versions of a file."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from studyguide.authoring import lectures
from studyguide.authoring.comparing import differences
from studyguide.authoring.editor import ABSENT, Source, fingerprint
from studyguide.authoring.file_text import readable
from studyguide.web.editing import FieldsDep, ReaderDep, WriterDep, editor_router
from studyguide.web.instructor import edit_url
from studyguide.web.pages import page
from studyguide.web.site import SiteDep

router = editor_router()


@router.get("/history/{path:path}")
def history(
    request: Request, site: SiteDep, editor: ReaderDep, path: str, version: int | None = None
) -> Response:
    content, versions = editor.read(path), editor.history(path)
    file = Source(path, readable(content or b""), fingerprint(content))
    if version is None and versions:
        # The newest is usually the file as it is, which nobody comes here to see.
        is_present = editor.version(path, versions[0].number) == content
        version = versions[is_present and len(versions) > 1].number
    text = "" if version is None else readable(editor.version(path, version))
    return page(
        request,
        "editor/history.html",
        file=file,
        versions=versions,
        shown=next((each for each in versions if each.number == version), None),
        text=text,
        passages=differences(file.text, text),
        editable=site.settings.editable,
        edit_url=edit_url,
    )


@router.post("/restore/{path:path}")
def restore(site: SiteDep, editor: WriterDep, path: str, form: FieldsDep) -> Response:
    base = form.get("base", ABSENT)
    with site.changing():
        lectures.restore(editor, site.library, path, form.number("version"), base)
    return RedirectResponse("/instructor" if base == ABSENT else edit_url(path), 303)
