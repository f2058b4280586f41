"""A project's folder, as the module for its tool sees it."""

import posixpath
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from studyguide.course import limits
from studyguide.course.diagnostics import Report
from studyguide.course.folder.files import SourceError, is_source
from studyguide.course.folder.front_matter import FrontMatter
from studyguide.course.folder.source import Source
from studyguide.course.projects.tool_settings import SettingsError, ToolSettings, parse


@dataclass
class Folder:
    """Names are relative to `root`. It notes what is read, and what is wrong with it."""

    root: str  # within the course: empty, or ending in a slash
    files: list[str]  # at any depth, in natural order
    now: datetime
    sources: Mapping[str, Source]  # by path in the course, as `read` takes it
    read: Callable[[str], str]
    texts: dict[str, str] = field(default_factory=dict)  # the settings that were read
    reports: list[Report] = field(default_factory=list)

    @cached_property
    def pages(self) -> list[str]:
        return [name for name in self.files if is_source(name)]

    def path(self, name: str) -> str:
        return posixpath.normpath(self.root + name)

    def first(self, *names: str) -> str:
        """The first of these files that exists, if any does."""
        return next((name for name in names if name in self._names), "")

    def page(self, name: str) -> str | None:
        """The page that a contents list means by `name`, which may lack its suffix."""
        name = posixpath.normpath(name.strip().replace("\\", "/")).lstrip("/")
        return self._pages.get(name) or self._pages.get(name.casefold())

    def outside(self, subfolder: str) -> list[str]:
        return [page for page in self.pages if not page.startswith(as_prefix(subfolder))]

    def front_matter(self, page: str) -> FrontMatter:
        return self.sources[self.path(page)].front_matter

    def text(self, name: str) -> str:
        try:
            self.texts[self.path(name)] = text = self.read(self.path(name))
        except SourceError as error:
            raise SettingsError(self.path(name), error.line, str(error)) from None
        return text

    def settings(self, name: str, list_is: str = "") -> ToolSettings:
        """`list_is` is the setting that a file holding only a list stands for."""
        path, text = self.path(name), self.text(name)
        self.reports.append(report := Report(path))
        try:
            if len(self.reports) > limits.INCLUDES:
                raise SourceError("The settings include one another without end.")
            values = parse(name, text)
        except SourceError as error:
            raise SettingsError(path, error.line, str(error)) from None
        if list_is and isinstance(values, list):
            values = {list_is: values}
        if not isinstance(values, dict):
            raise SettingsError(path, 1, "Write each setting as “name: value”.")
        return ToolSettings(name, text, values, report)

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(self.files)

    @cached_property
    def _pages(self) -> dict[str, str]:
        """Each page under every spelling, the more exact ones winning."""
        whole = {unicodedata.normalize("NFC", page): page for page in self.pages}
        names = {posixpath.splitext(name)[0]: page for name, page in whole.items()} | whole
        return {name.casefold(): page for name, page in names.items()} | names


def as_prefix(subfolder: str) -> str:
    """What the names of the files in a subfolder start with."""
    name = posixpath.normpath(subfolder.replace("\\", "/")).strip("/")
    return "" if name in (".", "") else f"{name}/"
