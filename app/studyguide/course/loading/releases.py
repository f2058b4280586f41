"""When a lecture with a `release` date appears."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.folder.config import Config
from studyguide.course.folder.drafts import is_near
from studyguide.course.folder.release import ReleaseMark
from studyguide.course.folder.source import Source
from studyguide.course.projects import quarto
from studyguide.course.projects.dates import read_moment
from studyguide.course.projects.discovery import FoundProject, roots_of

# Stands in for a time zone that cannot be read: a date comes here last.
LAST_ZONE = timezone(timedelta(hours=-12))
_KEY = re.compile(r"^[ \t]*([\w-]+)[ \t]*=", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Release:
    moment: datetime | None  # None if the date cannot be read
    diagnostics: tuple[Diagnostic, ...]

    def is_due(self, now: datetime) -> bool:
        return self.moment is not None and self.moment <= now

    @property
    def reason(self) -> str:
        """Why the lecture is withheld until it is due."""
        if self.moment is None:
            return "Its release date cannot be read."
        return f"It appears on {self.moment:%A %Y-%m-%d at %H:%M %Z}."


def release_zone(config: Config) -> tzinfo:
    """The course's zone, unless a slip in its settings may have hidden that."""
    is_meant = any(is_near(key, "timezone") or key == "tz" for key in _KEY.findall(config.text))
    is_lost = not config.is_readable or (is_meant and config.timezone is UTC)
    return LAST_ZONE if is_lost else config.timezone


def find_releases(
    paths: Iterable[str],
    texts: Mapping[str, Source],
    projects: Sequence[FoundProject],
    namesakes: Mapping[str, list[str]],
    zone: tzinfo,
) -> dict[str, Release]:
    """A file has its own date, its namesakes', and that of any folder whose metadata gives one."""
    shared = defaultdict(list)
    for found in projects:
        if found.name in quarto.METADATA_FILES and "release" in found.project.metadata:
            shared[found.root].append(str(found.project.metadata["release"]))
    releases = {}
    for path in paths:
        dates = [date for root in roots_of(path) for date in shared.get(root, ())]
        dates += (mark.date for one in namesakes.get(path, ()) for mark in texts[one].release_marks)
        own = texts[path].release_marks if path in texts else []
        if marks := [*own, *(ReleaseMark(1, date) for date in dates)]:
            releases[path] = _read_release(path, marks, zone)
    return releases


def _read_release(path: str, marks: Sequence[ReleaseMark], zone: tzinfo) -> Release:
    """Of several dates, the latest holds."""
    moments, found = [], []
    for mark in marks:
        if mark.warning:
            found.append(Diagnostic(path, mark.line, mark.warning, "warning"))
        if moment := read_moment(mark.date, zone):
            moments.append(moment)
        else:
            message = (
                f"The release date “{mark.date}” cannot be read, so this stays a draft. "
                "Write it as 2030-02-11, or 2030-02-11 09:00."
            )
            found.append(Diagnostic(path, mark.line, message))
    is_readable = len(moments) == len(marks)
    return Release(max(moments) if is_readable else None, tuple(found))
