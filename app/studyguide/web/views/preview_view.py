"""Renders unsaved text as students would see it, with its diagnostics and problems' answers."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from studyguide.authoring import publishing
from studyguide.authoring.disk import locate
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import EditError
from studyguide.authoring.file_text import readable
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.folder.files import is_markdown
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.messages import counted
from studyguide.web import urls
from studyguide.web.pages import render
from studyguide.web.site import Site
from studyguide.web.views import problem_view
from studyguide.web.views.draft_view import embed_unpublished, with_unpublished_files
from studyguide.web.views.lecture_view import cards_html


def preview_of(site: Site, editor: Editor, path: str, text: str) -> dict[str, Any]:
    locate(site.settings.folder, path)
    site.refresh()  # an image may have arrived a moment ago, through another worker
    lecture, diagnostics = site.library.preview(path, text)
    embed = partial(embed_unpublished, site.course, lecture)
    published = next((each for each in site.course.lectures if each.path == path), None)
    html = render(
        "editor/preview.html",
        path=path,
        lecture=lecture if is_markdown(path) else None,
        draft=read_front_matter(text).draft,
        withheld=any((each.path, each.line) == (path, 0) for each in site.course.withheld),
        would_publish=_would_publish(site, editor, path, text, published is not None),
        address=published and urls.lecture(published.slug),
        cards=cards_html(site.course, lecture, embed, problem_view.preview_html),
        diagnostics=diagnostics,
    )
    return {
        "html": str(with_unpublished_files(html)),
        "card_lines": [card.place.line for card in lecture.cards],
        "marks": [{"line": each.line, "severity": each.severity} for each in diagnostics],
        "verdict": _verdict(diagnostics),
    }


def _would_publish(site: Site, editor: Editor, path: str, text: str, is_published: bool) -> bool:
    """Whether students would see this file as a lecture, once `text` was saved."""
    front, saved = read_front_matter(text), read_front_matter(readable(editor.read(path) or b""))
    if (front.settings, front.draft) != (saved.settings, saved.draft):
        with suppress(EditError):  # while settings cannot be read, the last good ones hold
            snapshot = publishing.settled_snapshot(editor, site.library)
            return publishing.is_published(snapshot.with_text(path, text), path)
    return is_published and not front.draft


def _verdict(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(each.severity for each in diagnostics)
    found = (counted(count, severity) for severity, count in sorted(counts.items()))
    return ", ".join(found) or "Nothing to mend."
