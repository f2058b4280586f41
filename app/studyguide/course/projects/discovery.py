"""Finds the projects in a course, and decides what holds while their settings cannot be read."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import accumulate

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.folder.files import is_lecture, is_source
from studyguide.course.folder.source import Source
from studyguide.course.maths.plain_text import plain_title
from studyguide.course.names import natural_order
from studyguide.course.projects import (
    bookdown,
    hugo,
    jekyll,
    jupyter_book,
    mdbook,
    mkdocs,
    myst,
    obsidian,
    quarto,
    r_markdown,
    sphinx,
)
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import SettingsError

# Takes a folder and the name of its settings. Returns None if they are not this tool's after all.
Reader = Callable[[Folder, str], Project | None]

# Each tool's reader, by the names that its settings file may have.
TOOLS: Mapping[tuple[str, ...], Reader] = {
    quarto.FILES: quarto.read,
    quarto.METADATA_FILES: quarto.read_metadata,
    mkdocs.FILES: mkdocs.read,
    myst.FILES: myst.read,
    jupyter_book.FILES: jupyter_book.read,
    sphinx.FILES: sphinx.read,
    bookdown.FILES: bookdown.read,
    r_markdown.FILES: r_markdown.read,
    mdbook.FILES: mdbook.read,
    jekyll.FILES: jekyll.read,
    hugo.FILES: hugo.read,
    obsidian.FILES: obsidian.read,
    obsidian.VAULT_FILES: obsidian.read_vault,
}


@dataclass(frozen=True)
class FoundProject:
    """A project as it applies now, and what it was made from."""

    root: str  # its folder within the course: empty, or ending in a slash
    name: str  # of its settings file
    project: Project
    diagnostics: tuple[Diagnostic, ...] = ()
    texts: Mapping[str, str] = field(default_factory=dict)  # the last good settings, by path
    pages: frozenset[str] = frozenset()  # those that the last good settings ruled on


def find_projects(
    paths: Collection[str],
    sources: Mapping[str, Source],
    read: Callable[[str], str],
    now: datetime,
    earlier: Sequence[FoundProject],
) -> list[FoundProject]:
    """Outermost first. `earlier` is what the running server last found."""
    found, files = [], defaultdict(list)
    for path in paths:
        for root in roots_of(path):
            files[root].append(path.removeprefix(root))
    for names, reader in TOOLS.items():
        before = {one.root: one for one in earlier if one.name in names}
        for root in sorted({*_roots(paths, names), *before}):
            folder = Folder(root, sorted(files[root], key=natural_order), now, sources, read)
            is_relevant = folder.pages or root in before or names == quarto.METADATA_FILES
            if is_relevant and (one := _read(folder, names, reader, before.get(root))):
                found.append(one)
    return sorted(found, key=lambda one: one.root)


def roots_of(path: str) -> list[str]:
    """The roots that a project which governs this file could have, outermost first."""
    return list(accumulate((f"{name}/" for name in path.split("/")[:-1]), initial=""))


def _roots(paths: Collection[str], names: tuple[str, ...]) -> Iterator[str]:
    for path in (path for path in paths if path.endswith(names)):
        for name in names:
            root = path.removesuffix(name)
            may_govern = is_lecture(f"{root}a.md") or name in quarto.METADATA_FILES
            if f"/{path}".endswith(f"/{name}") and may_govern:
                yield root


def _read(
    folder: Folder, names: tuple[str, ...], reader: Reader, last: FoundProject | None
) -> FoundProject | None:
    name = folder.first(*names)
    if last and not folder.first(last.name) and (not name or is_source(name)):
        return _without_settings(folder, last)
    try:
        project = reader(folder, name)
        if project and last and last.project.withheld.keys() - project.withheld.keys():
            _refuse_truncation(folder.texts, last.texts)
    except SettingsError as error:
        return _with_broken_settings(folder, name, error, last)
    if project is None:
        return last and _without_settings(folder, last)
    project.title = plain_title(project.title)
    diagnostics = tuple(one for report in folder.reports for one in report.diagnostics)
    return FoundProject(
        folder.root, name, project, diagnostics, folder.texts, frozenset(folder.pages)
    )


def _refuse_truncation(texts: Mapping[str, str], earlier: Mapping[str, str]) -> None:
    """Half of a file can be valid. An author who deletes its end stops at the end of a line."""
    for path, text in texts.items():
        was = earlier.get(path, "")
        if was.startswith(text) and "\n" not in (text[-1:], was[len(text) :][:1] or "\n"):
            raise SettingsError(path, text.count("\n") + 1, "The file stops in mid-line.")


def _with_broken_settings(
    folder: Folder, name: str, error: SettingsError, last: FoundProject | None
) -> FoundProject:
    """The last good settings hold. A page that they never saw may be a draft in the new ones."""
    last = last or FoundProject(folder.root, name, Project())
    ruled = {
        path: [*holds]
        for path, holds in last.project.withheld.items()
        if path in last.pages or not is_source(path)
    }
    project = replace(last.project, withheld=ruled, changes_at=[])
    reason = f"{posixpath.basename(error.path)} cannot be read, and may keep it private."
    governed = set(folder.pages if last.texts else folder.files)
    project.withhold(governed - last.pages - ruled.keys(), "undecided", reason)
    effect = "its last good settings hold" if last.pages else "nothing that it governs is published"
    fault = Diagnostic(error.path, error.line, f"{error} Until it is mended, {effect}.")
    return replace(last, project=project, diagnostics=(fault,))


def _without_settings(folder: Folder, last: FoundProject) -> FoundProject:
    """A file may be missing for a moment, in a sync or a checkout, so it releases nothing."""
    held = set(last.project.withheld)
    project = replace(last.project, title="", contents={}, withheld={}, changes_at=[])
    reason = f"{last.name} kept it back, and has gone. Restart the server to publish it."
    project.withhold(held, "undecided", reason)
    message = "The file has gone. What it kept from students stays so until the server restarts."
    warning = Diagnostic(folder.path(last.name), 1, message, "warning")
    matters = folder.pages and (project.metadata or not held.isdisjoint(folder.pages))
    diagnostics = (warning,) if matters else ()
    return replace(last, project=project, diagnostics=diagnostics, pages=last.pages - held)
