"""R Markdown's websites: the pages at the top of the folder, less what `exclude` covers."""

import posixpath

from studyguide.course.projects import patterns
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.project import Project

FILES = ("_site.yml",)


def read(folder: Folder, name: str) -> Project:
    settings = folder.settings(name)
    project = Project()
    found = patterns.excluded(settings, settings.names("exclude"), folder.pages, patterns.from_top)
    included = patterns.matching(settings, settings.names("include"), found, patterns.from_top)
    project.withhold(set(found) - set(included), "excluded", f"“exclude” in {name} covers it.")
    if not folder.first("_bookdown.yml"):  # whose chapters may be anywhere
        unbuilt = (page for page in folder.pages if "/" in page and not _is_copied(folder, page))
        project.withhold(unbuilt, "unlisted", "R Markdown builds only the pages beside _site.yml.")
    return project


def _is_copied(folder: Folder, page: str) -> bool:
    """Whether the site takes it from its subfolder: as plain Markdown, or knitted by hand."""
    stem, suffix = posixpath.splitext(page)
    return suffix.lower() != ".rmd" or bool(folder.first(f"{stem}.html", f"{stem}.pdf"))
