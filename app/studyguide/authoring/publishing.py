"""Keeps an edit from changing which lectures students see, and `course.toml` in step with it.

An entry of `order` that gives a file's full name publishes it, even if another tool's project
leaves it out. So a full name is written only where that is harmless or is meant.
"""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace

from studyguide.authoring import course_toml
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import EditError
from studyguide.course.folder.config import CONFIG, read_config
from studyguide.course.loading.library import Library
from studyguide.course.loading.ordering import normal
from studyguide.course.loading.snapshot import Snapshot

_PLAIN_LECTURE = "Text.\n"


def settled_snapshot(editor: Editor, library: Library) -> Snapshot:
    """The folder as it is now. Refused while the server is going by earlier settings instead."""
    served = [(lecture.path, lecture.draft) for lecture in library.outline()]
    snapshot = editor.snapshot()
    is_undecided = any(snapshot.publication.is_held(path, "undecided") for path in snapshot.texts)
    if is_undecided or served != [(path, one.draft) for path, one in snapshot.sources.items()]:
        course_toml.parse(editor.open(CONFIG).text)  # which has a message of its own
        raise EditError(
            "A settings file is broken or missing, so there is no telling what this would publish. "
            "Mend that first, then try again."
        )
    return snapshot


def is_published(snapshot: Snapshot, path: str) -> bool:
    return path in snapshot.sources and not snapshot.sources[path].draft


def is_held_back(snapshot: Snapshot, path: str) -> bool:
    """Whether a lecture at `path` would be withheld, whatever its own front matter said."""
    if is_published(snapshot, path):
        return False
    return not is_published(snapshot.with_text(path, _PLAIN_LECTURE), path)


def without(snapshot: Snapshot, path: str) -> Snapshot:
    """`snapshot` as it would be with no file at `path`."""
    stamps, texts = dict(snapshot.stamps), dict(snapshot.texts)
    del stamps[path], texts[path]
    return replace(snapshot, stamps=stamps, texts=texts)


def require_same_audience(before: Snapshot, after: Snapshot) -> None:
    """Refuse a change that would publish or withhold a bystander, such as a draft's copy."""
    for path in (withheld.path for withheld in before.publication.withheld):
        if is_published(after, path):
            raise EditError(f"That would publish {path}. Put “draft: true” in that file first.")
    for path in published_slugs(before):
        if path in after.texts and not is_published(after, path):
            raise EditError(f"That would withhold {path} from students.")


def published_slugs(snapshot: Snapshot) -> dict[str, str]:
    """The slug of each published lecture, by path."""
    slugs = snapshot.index.slugs
    return {path: slugs[path] for path in snapshot.sources if is_published(snapshot, path)}


def with_order(settings: str, snapshot: Snapshot, paths: Sequence[str]) -> str:
    """Set `order` to `paths`. An entry that is there already keeps its spelling."""
    written = {normal(entry): entry for entry in read_config(settings).order}

    def entry_for(path: str) -> str:
        own = [written[name] for name in (path, posixpath.splitext(path)[0]) if name in written]
        if own and path in snapshot.sources:
            return own[0]  # the full name, if it has both
        return snapshot.publication.order_entry(path)

    return course_toml.with_order(settings, [entry_for(path) for path in paths])


def with_redirects(settings: str, snapshot: Snapshot, former: Mapping[str, str]) -> str:
    """Add a redirect for each lecture whose slug is no longer the one in `former`.

    That covers more than the edited file: one that comes or goes can change its namesake's slug.
    """
    slugs = snapshot.with_text(CONFIG, settings).index.slugs
    moved = {slug: slugs[path] for path, slug in former.items() if slugs.get(path, slug) != slug}
    return course_toml.with_redirects(settings, moved)
