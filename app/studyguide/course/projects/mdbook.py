"""mdBook and GitBook: the pages that `SUMMARY.md` links to."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from studyguide.course.folder.files import SourceError, refuse_conflict
from studyguide.course.maths.preamble import settings_named, texts_in
from studyguide.course.projects.book import ContentsLine, listed, read_book, templates
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import SettingsError

FILES = ("book.toml", "SUMMARY.md")

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ENTRY = re.compile(
    r"[ \t]*(?:(?:[-*+]|\d+\.) *)?\[(.{0,500})\]\(<?([^<>#\n]{0,500}?)>?(?:#.*)?\)\s*"
)
# GitBook's: an id after a heading, and a backslash before each bracket.
_ANCHOR = re.compile(r"</?a\b[^<>]*>")
_ESCAPED = re.compile(r"\\([()])")
_HEADING = re.compile(r"#+ +(.*)")


def read(folder: Folder, name: str) -> Project | None:
    title = source = ""
    values: Mapping[str, object] = {}
    if name == "book.toml":
        settings = folder.settings(name)
        book, values = settings.group("book"), settings.values
        title, source = book.text("title"), as_prefix((book.names("src") or ["src"])[-1])
    summary = f"{source}SUMMARY.md"
    lines = _lines(folder, summary)
    if name == summary and not _is_contents(lines):
        return None
    contents = [entry._replace(name=source + entry.name) for entry in _entries(lines)]
    project = Project(title, listed(folder, contents))
    named = texts_in(list(settings_named(values, ("macros", "additional-js"))))
    project.book = read_book(
        folder, values, contents=contents, headers=[*templates(folder, "theme/"), *named]
    )
    project.withhold_unlisted(folder.pages, f"It is not listed in {summary}.")
    return project


def _lines(folder: Folder, summary: str) -> list[str]:
    text = folder.text(summary)
    try:
        refuse_conflict(text)
        if not text.strip():
            raise SourceError("The file is empty.")
    except SourceError as error:
        raise SettingsError(folder.path(summary), error.line, str(error)) from None
    return [line for line in _COMMENT.sub("", text).splitlines() if line.strip("-* \t")]


def _is_contents(lines: list[str]) -> bool:
    """With no book.toml, SUMMARY.md may be prose that sums up the course."""
    body = [line for line in lines if not _HEADING.match(line)]
    return 3 * sum(bool(_ENTRY.fullmatch(line)) for line in body) >= len(body)


def _entries(lines: list[str]) -> Iterator[ContentsLine]:
    part = ""
    for number, line in enumerate(lines):
        if (heading := _HEADING.match(line)) and number:  # an opening heading is the list's own
            part = _ANCHOR.sub("", heading[1]).strip()
        elif entry := _ENTRY.fullmatch(line):
            yield ContentsLine(unquote(entry[2]), part, _ESCAPED.sub(r"\1", entry[1]))
