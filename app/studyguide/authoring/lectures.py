"""Creates, saves, reorders, deletes and restores lectures, keeping `course.toml` in step."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from studyguide.authoring import course_toml, file_text, front_matter, history, publishing
from studyguide.authoring.editor import ABSENT, Editor
from studyguide.authoring.errors import EditError, MissingError
from studyguide.course.folder import files
from studyguide.course.folder.config import CONFIG, read_config
from studyguide.course.loading.library import Entry, Library
from studyguide.course.loading.snapshot import Snapshot
from studyguide.course.names import UniqueNames, slugify, slugs
from studyguide.store import versions
from studyguide.store.versions import Version


def find(library: Library, path: str) -> Entry:
    for lecture in library.outline():
        if lecture.path == path:
            return lecture
    raise MissingError("The course has no such lecture. It may have been renamed or deleted.")


def create(editor: Editor, library: Library, title: str, draft: bool) -> str:
    """Add a lecture after the others, and return its path.

    If the same one was created before and is still untouched, as after a double click, it is that.
    """
    title, snapshot = front_matter.clean_title(title), editor.snapshot()
    text = front_matter.new_lecture(title, draft)
    for path, source in snapshot.sources.items():
        if source.text == files.tidy(text):
            return path
    path = _next_path(snapshot, title)
    editor.save(path, text, ABSENT)
    with suppress(EditError):  # it exists, even if course.toml cannot be given its place
        reorder(editor, library, path, len(snapshot.sources))
    return path


def _next_path(snapshot: Snapshot, title: str) -> str:
    """A path with the next leading number, whose slug is no other lecture's, past or present."""
    paths = [path for path in snapshot.texts if files.is_lecture(path)]  # withheld ones too
    numbers = [found[0] for path in paths if (found := re.match(r"\d{1,6}(?=\D)", path))]
    highest = max(numbers, key=int, default="00")
    taken = {*snapshot.index.slugs.values(), *snapshot.config.redirects}
    taken.update(slugs([path], {})[path] for path in paths)
    name = UniqueNames(taken).take(slugify(title)[:50].rstrip("-") or "lecture")
    return f"{int(highest) + 1:0{len(highest)}}-{name}.md"


def save(editor: Editor, path: str, text: str, base: str) -> str:
    """Save a file and return its new fingerprint. A changed `slug:` leaves a redirect."""
    if not files.is_markdown(path):
        return editor.save(path, text, base)
    before = editor.snapshot()
    saved = editor.save(path, text, base)
    _follow_up(editor, before)
    return saved


def reorder(editor: Editor, library: Library, path: str, position: int) -> None:
    """Give one lecture a place. The rest keep their order, so a stale list undoes no other move."""

    def placed(settings: str) -> str:
        snapshot = publishing.settled_snapshot(editor, library)
        order = [other for other in snapshot.sources if other != path]
        order.insert(min(max(position, 0), len(order)), path)
        is_there = order == list(snapshot.sources)
        return settings if is_there else publishing.with_order(settings, snapshot, order)

    editor.update(CONFIG, placed)


def delete(editor: Editor, library: Library, path: str) -> None:
    def unlisted(settings: str) -> str:
        order = read_config(settings).order
        kept = [entry for entry in order if not course_toml.names(entry, path)]
        return settings if len(kept) == len(order) else course_toml.with_order(settings, kept)

    find(library, path)
    before = publishing.settled_snapshot(editor, library)
    publishing.require_same_audience(before, publishing.without(before, path))
    is_held_back = publishing.is_held_back(before, path)
    editor.delete(path, "deleted unpublished" if is_held_back else "deleted")
    _follow_up(editor, before, unlisted)


def restore_version(editor: Editor, version: Version, base: str) -> None:
    """Put an earlier version in place of a file. A draft stays one, and a release date holds."""
    before, content = editor.snapshot(), editor.content(version)
    if files.is_markdown(version.path):
        present = file_text.readable(editor.read(version.path) or b"")
        content = _to_restore(editor, version, partial(front_matter.as_private_as, present))
    editor.replace(version.path, content, base)
    if files.is_markdown(version.path):
        _follow_up(editor, before)


def restore_deleted(editor: Editor, version: Version) -> str:
    """Bring back a deleted file, and return its path.

    If its name has been taken, it comes back as a draft beside the new file. It is also made a
    draft if it was withheld, and the project's settings no longer withhold it.
    """
    before, path = editor.snapshot(), _free_path(editor, version.path)
    was_held_back = _was_held_back(editor, version)
    is_exposed = was_held_back and not publishing.is_held_back(before, path)
    amend = front_matter.as_draft if is_exposed or path != version.path else str
    editor.replace(path, _to_restore(editor, version, amend), ABSENT)
    if version.event in versions.DELETIONS:
        content = editor.content(version)
        with editor.locked() as connection:
            versions.amend(connection, version, "restored", content)
    _follow_up(editor, before, str if was_held_back else partial(_relisted, editor, path))
    return path


def _free_path(editor: Editor, path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    names = (f"{stem}-{number}{suffix}" if number > 1 else path for number in count(1))
    return next(name for name in names if editor.read(name) is None)


def _was_held_back(editor: Editor, version: Version) -> bool:
    """Whether the project's settings withheld the file when it was deleted."""
    deletions = [
        each
        for each in editor.history(version.path)
        if each.number >= version.number and each.event in versions.DELETIONS
    ]
    if deletions:
        return deletions[-1].event == "deleted unpublished"
    # It was deleted on disk, so only the present settings can tell.
    return publishing.is_held_back(editor.snapshot(), version.path)


def _to_restore(editor: Editor, version: Version, amend: Callable[[str], str]) -> bytes:
    """A version's content, amended, and with its links brought up to date."""
    content = editor.content(version)
    text = file_text.readable(content)
    edited = history.relinked(editor, version, amend(text))
    return content if edited == text else file_text.encode_like(content, edited)


def _relisted(editor: Editor, path: str, settings: str) -> str:
    """Put `path` back in `order`, after the lecture that it followed when it was last there."""
    order = list(read_config(settings).order)
    if any(course_toml.names(entry, path) for entry in order):
        return settings
    for version in editor.history(CONFIG):
        earlier = read_config(file_text.readable(editor.content(version))).order
        for index, entry in enumerate(earlier):
            if course_toml.names(entry, path):
                others = (history.renamed_to(editor, other) for other in earlier[:index])
                places = [order.index(other) + 1 for other in others if other in order]
                order.insert(places[-1] if places else 0, entry)
                return course_toml.with_order(settings, order)
    return settings


def _follow_up(editor: Editor, before: Snapshot, reordered: Callable[[str], str] = str) -> None:
    """After a change to a lecture, update `order` and redirect each address that has changed."""
    former, after = publishing.published_slugs(before), editor.snapshot()
    with suppress(EditError):  # the change stands, and `check` reports a stale `order`
        editor.update(
            CONFIG, lambda settings: publishing.with_redirects(reordered(settings), after, former)
        )
