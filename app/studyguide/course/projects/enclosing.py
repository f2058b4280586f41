"""A project whose settings are above the course's folder, as when an MkDocs `docs/` is served."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from studyguide.course.folder import files
from studyguide.course.folder.files import Stamp
from studyguide.course.folder.source import Source
from studyguide.course.projects import hugo, jekyll, jupyter_book, mkdocs, myst, quarto
from studyguide.course.projects.discovery import FoundProject, find_projects
from studyguide.course.projects.project import Project

_SETTINGS = [
    name for tool in (quarto, mkdocs, myst, jupyter_book, jekyll, hugo) for name in tool.FILES
]
_LEVELS = 3


@dataclass(frozen=True)
class Enclosing:
    folder: Path
    prefix: str  # the course's folder within it, ending in a slash
    stamps: Mapping[str, Stamp]  # of the settings files directly in it

    def projects(
        self,
        paths: Collection[str],
        sources: Mapping[str, Source],
        now: datetime,
        earlier: Sequence[FoundProject],
    ) -> list[FoundProject]:
        """Takes paths within the course, and gives projects whose paths start at `folder`."""
        found = find_projects(
            [*self.stamps, *(self.prefix + path for path in paths)],
            {self.prefix + path: source for path, source in sources.items()},
            lambda path: files.read_text(self.folder / path),
            now,
            earlier,
        )
        return [one for one in found if not one.root]

    def narrowed(self, projects: Sequence[FoundProject]) -> Iterator[FoundProject]:
        """What each project keeps private, with paths that start at the course's folder."""
        up = "../" * self.prefix.count("/")
        for found in filter(_reaches_course, projects):
            whole = found.project
            withheld = {
                path.removeprefix(self.prefix): holds
                for path, holds in whole.withheld.items()
                if path.startswith(self.prefix)
            }
            project = Project(
                withheld=withheld,
                metadata=whole.metadata,
                profiles=whole.profiles,
                changes_at=whole.changes_at,
            )
            # Its warnings are mostly about the pages outside the course, which it was not shown.
            errors = (one for one in found.diagnostics if one.severity == "error")
            diagnostics = tuple(replace(one, path=up + one.path) for one in errors)
            yield FoundProject("", up + found.name, project, diagnostics)


def find_enclosing(course: Path, last: Enclosing | None) -> Enclosing | None:
    """The nearest folder above with a tool's settings. One that has lost them still counts."""
    course = course.resolve()
    for below in (course, *course.parents)[:_LEVELS]:
        if (below / ".git").exists():
            break
        folder = below.parent
        if files.stamps_of(folder, _SETTINGS) or (last and last.folder == folder):
            names = [*_SETTINGS, *(path.name for path in folder.glob("*.y*ml"))]
            prefix = f"{course.relative_to(folder).as_posix()}/"
            return Enclosing(folder, prefix, files.stamps_of(folder, names))
    return None


def _reaches_course(found: FoundProject) -> bool:
    """A project that leaves out the whole folder has no say in it: its author serves it apart."""
    return not found.pages or not all(
        any(hold.kind in ("unlisted", "excluded") for hold in found.project.withheld.get(page, ()))
        for page in found.pages
    )
