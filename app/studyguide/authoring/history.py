"""Answers from the editor's history: where a renamed file is now, and what has been deleted."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass

from studyguide.authoring import diff, file_text
from studyguide.authoring.editor import ABSENT, Editor, fingerprint
from studyguide.authoring.errors import EditError
from studyguide.authoring.relinking import Move
from studyguide.course.folder import files
from studyguide.store import versions
from studyguide.store.versions import DELETIONS, RENAMES, Version

SIMILAR = 0.8  # how much of its text a file renamed on disk must keep, to be recognised


@dataclass(frozen=True, slots=True)
class Rename:
    """A finished rename, as it is logged."""

    old: str
    new: str

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def current_path(editor: Editor, path: str, base: str | None = None) -> str:
    """Where the file that was at `path` is now: `path` itself, unless it has been renamed.

    `base`, a fingerprint that the file once had, tells it from a newer file with its old name.
    """
    content = editor.read(path)
    if base in (ABSENT, fingerprint(content)) or (base is None and content is not None):
        return path
    follow_disk_renames(editor)
    if content is not None and _once_had(editor, path, base):
        return path
    for successor in _successors(editor, path):
        if _once_had(editor, successor, base):
            return successor
    was_deleted = any(version.event in DELETIONS for version in editor.history(path)[:1])
    return renamed_to(editor, path) if content is None and not was_deleted else path


def renamed_to(editor: Editor, path: str) -> str:
    """The present name of the last file that was renamed from `path`, or else `path`."""
    return next(iter(_successors(editor, path)), path)


def former_paths(editor: Editor, path: str) -> list[str]:
    """The names that this file has had, except any that another file has taken."""
    renames = _renames(editor)
    gone = sorted({each.old for each in renames if not (editor.folder / each.old).exists()})
    return [name for name in gone if _destinations(renames, name)[:1] == [path]]


def relinked(editor: Editor, version: Version, text: str) -> str:
    """The `text` of an earlier version, with its links updated for the renames since."""
    follow_disk_renames(editor)
    moved: dict[str, str] = {}
    for rename in _renames(editor, since=version.number):
        first = next((old for old, new in moved.items() if new == rename.old), None)
        if first or rename.old not in moved:
            moved[first or rename.old] = rename.new
    if not moved:
        return text
    earlier = {new: old for old, new in moved.items()}
    # History moves with a file that is renamed, but a deleted one keeps the path that it had.
    origin = version.path if version.event in DELETIONS else earlier.get(version.path, version.path)
    if version.event in DELETIONS:
        moved.pop(origin, None)
    before = {earlier.get(path, path) for path in files.survey(editor.folder)[0]} | {origin}
    return Move(moved, before, {}).relink(origin, text)


def deleted_lectures(editor: Editor) -> list[Version]:
    """The last version of each lecture that was deleted, here or on disk, and is not back."""
    follow_disk_renames(editor)
    with editor.database.read() as connection:
        deleted = {*versions.deletions(connection)}
    gone = {version for version in deleted if not _is_back(editor, version)}
    return sorted(gone.union(_missing(editor)), key=lambda version: -version.number)


def follow_disk_renames(editor: Editor) -> None:
    """Log the renames that other programs have made, and move each file's history.

    As in git, a missing file has been renamed if a newer one has much the same text.
    """
    missing = [version for version in _missing(editor) if version.event not in DELETIONS]
    if not missing:
        return
    texts = editor.snapshot().texts
    with editor.database.read() as connection:
        first_seen = versions.first_of_each(connection)
    for last in missing:
        text = file_text.readable(editor.content(last))
        scores = [
            (diff.similarity(text, source.text), path)
            for path, source in texts.items()
            if files.is_markdown(path) and _is_newer(first_seen.get(path), last)
        ]
        score, path = max(scores, default=(0, ""))
        if score >= SIMILAR:
            first_seen[path] = last
            with editor.locked() as connection:
                if last in versions.of(connection, last.path):  # or another worker was first
                    versions.move(connection, last.path, path)
                    entry = Rename(last.path, path).encode()
                    versions.add(connection, RENAMES, entry, "renamed", editor.now())


def _is_newer(first: Version | None, than: Version) -> bool:
    """Whether a file whose history starts at `first` may have appeared on disk after `than`."""
    return first is None or (first.event == "found" and first.number > than.number)


def _missing(editor: Editor) -> list[Version]:
    """The last version of each Markdown file that is no longer in the folder."""
    with editor.database.read() as connection:
        last = versions.last_of_each(connection)
    return [
        version
        for version in last
        if files.is_markdown(version.path)
        and version.event != "restored"
        and not (editor.folder / version.path).exists()
    ]


def _is_back(editor: Editor, deleted: Version) -> bool:
    """Whether the deleted text was the next thing at its path, as it is after a git checkout."""
    later = [each for each in editor.history(deleted.path) if each.number > deleted.number]
    with suppress(EditError):
        following = editor.content(later[-1]) if later else editor.read(deleted.path)
        return following == editor.content(deleted)
    return False


def _renames(editor: Editor, since: int = 0) -> list[Rename]:
    """The finished renames after the version numbered `since`, oldest first."""
    with editor.database.read() as connection:
        return [
            Rename(**json.loads(versions.content(connection, entry)))
            for entry in reversed(versions.of(connection, RENAMES))
            if entry.event == "renamed" and entry.number > since
        ]


def _destinations(renames: Iterable[Rename], path: str) -> list[str]:
    """Where each file that was renamed from `path` ended up, the latest first."""
    found: list[str] = []
    for rename in renames:
        found = [rename.new if each == rename.old else each for each in found]
        if rename.old == path:
            found.insert(0, rename.new)
    return found


def _successors(editor: Editor, path: str) -> list[str]:
    found = _destinations(_renames(editor), path)
    return [each for each in found if editor.read(each) is not None]


def _once_had(editor: Editor, path: str, base: str | None) -> bool:
    contents = (editor.read(path), *map(editor.content, editor.history(path)))
    return any(fingerprint(content) == base for content in contents)
