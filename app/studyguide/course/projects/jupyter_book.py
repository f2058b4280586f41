"""Jupyter Book 1: the pages in `_toc.yml`, less what `_config.yml` excludes."""

from collections.abc import Iterator

from studyguide.course.projects import patterns
from studyguide.course.projects.book import ContentsLine, listed, read_book, templates
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import ToolSettings

FILES = ("_toc.yml",)

_CHILDREN = ("parts", "chapters", "sections", "subtrees", "entries")


def read(folder: Folder, name: str) -> Project:
    toc = folder.settings(name, list_is="chapters")  # the oldest format is a bare list
    contents = list(_entries(folder, toc, toc.values, ""))
    project = Project(toc.text("title"), listed(folder, contents))
    project.withhold_unlisted(folder.pages, f"It is not listed in {name}.")
    if folder.first("_config.yml"):
        config = folder.settings("_config.yml")
        project.metadata = config.values
        project.title = config.text("title") or project.title
        groups = (*config.groups(), config.group("sphinx").group("config"))
        globs = [glob for group in groups for glob in group.names("exclude_patterns")]
        found = patterns.excluded(config, globs, folder.pages, patterns.like_sphinx)
        project.withhold(found, "excluded", "“exclude_patterns” in _config.yml covers it.")
    headers = templates(folder, "_static/", "_templates/")
    project.book = read_book(
        folder, project.metadata, contents=contents, headers=headers, shares_ids=True
    )
    return project


def _entries(folder: Folder, toc: ToolSettings, entry: object, part: str) -> Iterator[ContentsLine]:
    """Each name in the contents, with the outermost part that holds it."""
    if isinstance(entry, list):
        for child in entry:
            yield from _entries(folder, toc, child, part)
    elif isinstance(entry, dict):
        title = "" if "root" in entry else str(entry.get("title") or "")
        yield ContentsLine(str(entry.get("root") or entry.get("file") or ""), part, title)
        if glob := entry.get("glob"):
            stem = str(glob).removesuffix(".md").removesuffix(".ipynb")
            globs = [stem + suffix for suffix in (".md", ".Rmd", ".ipynb")]
            pages = patterns.matching(toc, globs, folder.pages, patterns.files_from_top)
            yield from (ContentsLine(page, part) for page in pages)
        heading = part or str(entry.get("caption") or entry.get("part") or "")
        yield from _entries(folder, toc, [entry.get(key) for key in _CHILDREN], heading)
