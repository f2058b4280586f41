"""Keeps `course.toml` in step with an edit, so that students see the same lectures as before.

A file named in `order` is published even if another tool's project leaves it out. So nothing here
names a file that such a project withholds, unless the caller asks for it by name.
"""

from collections.abc import Mapping, Sequence

from studyguide.authoring import course_toml
from studyguide.course.config import CONFIG, read_config
from studyguide.course.snapshot import Snapshot

_PLAIN_LECTURE = "Text.\n"


def is_published(snapshot: Snapshot, path: str) -> bool:
    return path in snapshot.sources and not snapshot.sources[path].draft


def is_left_out(snapshot: Snapshot, path: str) -> bool:
    """Whether a lecture at `path` would be withheld, whatever its own front matter said."""
    if is_published(snapshot, path):
        return False
    return not is_published(snapshot.with_text(path, _PLAIN_LECTURE), path)


def published_slugs(snapshot: Snapshot) -> dict[str, str]:
    """The slug of each published lecture, by path."""
    return {
        path: snapshot.index.slugs[path]
        for path in snapshot.sources
        if is_published(snapshot, path)
    }


def with_order(settings: str, snapshot: Snapshot, paths: Sequence[str], adding: str = "") -> str:
    """Set `order` to `paths`, less those that are left out. `adding` is named in any case."""
    named = read_config(settings).order
    kept = [
        path
        for path in paths
        if path == adding
        or any(course_toml.names(entry, path) for entry in named)
        or not is_left_out(snapshot, path)
    ]
    return course_toml.with_order(settings, kept)


def with_redirects(settings: str, snapshot: Snapshot, former: Mapping[str, str]) -> str:
    """Add a redirect for each lecture whose slug is no longer the one in `former`.

    That covers more than the edited file: one that comes or goes can change its namesake's slug.
    """
    slugs = snapshot.with_text(CONFIG, settings).index.slugs
    moved = {slug: slugs[path] for path, slug in former.items() if slugs.get(path, slug) != slug}
    return course_toml.with_redirects(settings, moved)
