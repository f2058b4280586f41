"""Remembers the addresses that lectures lose when another program edits or renames them.

The editor writes its redirects to `course.toml`. These go in the database instead, since a server
that rewrote that file unasked would upset git and sync clients.
"""

import json
from datetime import datetime

from sqlalchemy import Connection

from studyguide.course.model import Course
from studyguide.course.names import slugs
from studyguide.store import locks, versions
from studyguide.store.database import Database
from studyguide.store.versions import FORMER_SLUGS


def remember(database: Database, before: Course, after: Course, now: datetime) -> None:
    """Record each slug that `after` has lost, if its lecture is published under another.

    A lecture is recognised by its path, or if that has gone, by a new file with its title.
    """
    by_path = {lecture.path: lecture.slug for lecture in after.lectures}
    earlier = {lecture.path for lecture in before.lectures}
    newcomers = {each.title: each.slug for each in after.lectures if each.path not in earlier}
    moved = {
        lecture.slug: slug
        for lecture in before.lectures
        if lecture.slug not in after.by_slug and lecture.slug not in after.redirects
        if (slug := by_path.get(lecture.path) or newcomers.get(lecture.title))
    }
    if moved:
        with database.write() as connection:
            locks.hold(connection, "editor")
            known = {former: moved.get(slug, slug) for former, slug in _read(connection).items()}
            versions.add(connection, FORMER_SLUGS, json.dumps(known | moved).encode(), "found", now)


def present_slug(database: Database, course: Course, former: str) -> str | None:
    """The slug of the published lecture that was at `former`, or whose path would put it there."""
    with database.read() as connection:
        slug = _read(connection).get(former, "")
    if (slug := course.redirects.get(slug, slug)) in course.by_slug:
        return slug
    usual = slugs((lecture.path for lecture in course.lectures), {})
    return next((each.slug for each in course.lectures if usual[each.path] == former), None)


def _read(connection: Connection) -> dict[str, str]:
    kept = versions.of(connection, FORMER_SLUGS)
    return json.loads(versions.content(connection, kept[0])) if kept else {}
