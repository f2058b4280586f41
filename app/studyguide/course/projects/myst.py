"""MyST and Jupyter Book 2: the pages in the project's `toc`, less what it excludes."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from studyguide.course.folder.drafts import is_no
from studyguide.course.projects import patterns
from studyguide.course.projects.book import ContentsLine, listed, read_book
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import ToolSettings

FILES = ("myst.yml", "myst.yaml")


def read(folder: Folder, name: str) -> Project:
    settings = _with_extended(folder, name)
    title = settings.group("project").text("title") or settings.group("site").text("title")
    project = Project(title)
    groups = (settings, settings.group("project"))
    entries: list[tuple[ContentsLine, bool]] = []
    if tocs := [toc for group in groups for toc in group.find("toc")]:
        entries = list(_entries(folder, settings, tocs, "", hidden=False))
        project.contents = listed(folder, (entry for entry, _ in entries))
        project.withhold_unlisted(folder.pages, f"It is not in the “toc” of {name}.")
        hidden = listed(folder, (entry for entry, is_hidden in entries if is_hidden))
        project.withhold(hidden, "unlisted", f"The “toc” of {name} hides it.")
    elif remote := [other for other in settings.names("extends") if "://" in other]:
        raise settings.error("extends", f"{remote[0]} is never fetched. Give the project a “toc”.")
    contents = (entry for entry, is_hidden in entries if not is_hidden)
    project.book = read_book(folder, settings.values, contents=contents, shares_ids=True)
    globs = [glob for group in groups for glob in group.names("exclude")]
    found = patterns.excluded(settings, globs, folder.pages, patterns.from_top)
    project.withhold(found, "excluded", f"“exclude” in {name} covers it.")
    return project


def _with_extended(folder: Folder, name: str) -> ToolSettings:
    settings = folder.settings(name)
    for other in settings.names("extends"):
        if "://" not in other:
            path = posixpath.join(posixpath.dirname(name), other)
            settings = settings.over(_with_extended(folder, path))
    return settings


def _entries(
    folder: Folder, settings: ToolSettings, entry: object, part: str, hidden: bool
) -> Iterator[tuple[ContentsLine, bool]]:
    """Each name in the contents, the outermost part that holds it, and whether it is hidden."""
    if isinstance(entry, list):
        for child in entry:
            yield from _entries(folder, settings, child, part, hidden)
    elif isinstance(entry, dict):
        item = replace(settings, values=entry)
        hidden = hidden or not all(is_no(str(value)) for value in item.find("hidden"))
        yield ContentsLine(item.text("file"), part, item.text("title")), hidden
        if glob := item.text("pattern"):
            pages = patterns.matching(settings, [glob], folder.pages, patterns.files_from_top)
            step = -1 if item.text("sort") == "descending" else 1
            yield from ((ContentsLine(page, part), hidden) for page in pages[::step])
        heading = part or ("" if item.text("file") else item.text("title"))
        yield from _entries(folder, settings, entry.get("children"), heading, hidden)
