"""Renames a lecture, and updates its title, the links to it, its place and its old address.

That takes several writes, so the whole plan is logged first. Moving the file is the commit point:
after a kill, `finish_interrupted` drops a plan whose file has not moved, and completes any other.
Every later step can safely be repeated, even by two workers at once.
"""

import json
import logging
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from studyguide.authoring import course_toml, diff, disk, front_matter, history, publishing
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import EditError, MissingError
from studyguide.authoring.relinking import Move
from studyguide.course.folder import files
from studyguide.course.folder.config import CONFIG, read_config
from studyguide.course.loading.library import Entry, Library
from studyguide.course.loading.snapshot import Snapshot
from studyguide.store import versions
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.versions import RENAMES, Version

log = logging.getLogger(__name__)

_UNPORTABLE = re.compile(r'[<>:"|?*#]')  # Windows refuses these, and # ends a link's target


@dataclass(frozen=True, slots=True)
class RenamePlan:
    """All that is needed to finish a rename. Its paths are those after the move."""

    old: str
    new: str
    edits: dict[str, list[str]]  # each file's text before and after, course.toml first

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def rename(editor: Editor, library: Library, lecture: Entry, name: str, title: str) -> None:
    """Give `lecture` a title and a path. A `name` without a suffix keeps the old one."""
    title, name = front_matter.clean_title(title), name.strip()
    path = name if files.is_markdown(name) else name + posixpath.splitext(lecture.path)[1]

    def retitle(text: str) -> str:
        return text if title == lecture.title else front_matter.retitled(text, lecture.title, title)

    if path == lecture.path:
        editor.update(path, retitle)
        return
    _finish_all(editor)
    _check_name(editor, lecture.path, path)
    plan = _plan(editor, publishing.settled_snapshot(editor, library), lecture.path, path, retitle)
    entry = _move(editor, plan)
    try:
        _complete(editor, entry, plan)
    except EditError as error:
        if all(editor.open(each).text == before for each, (before, _) in plan.edits.items()):
            _move_back(editor, entry, plan)
            raise
        message = f"It is now {path}, and its links will be updated once they can be. {error}"
        raise type(error)(message) from error


def finish_interrupted(folder: Path, database: Database, now: Callable[[], datetime]) -> None:
    """Finish or drop any rename that a killed server began. A failure waits for the next call."""
    try:
        _finish_all(Editor(folder, database, now))
    except (EditError, StoreError) as error:
        log.warning("An interrupted rename cannot be finished yet. %s", error)


def _finish_all(editor: Editor) -> None:
    with editor.database.read() as connection:
        unfinished = _unfinished(connection)
    for entry, plan in unfinished:
        with editor.locked() as connection:
            if (entry, plan) not in _unfinished(connection):
                continue  # another worker has seen to it
            if plan.new not in files.survey(editor.folder)[0]:
                versions.remove(connection, entry)
                continue
            versions.move(connection, plan.old, plan.new)
        _complete(editor, entry, plan)


def _unfinished(connection: Connection) -> list[tuple[Version, RenamePlan]]:
    return [
        (entry, RenamePlan(**json.loads(versions.content(connection, entry))))
        for entry in reversed(versions.of(connection, RENAMES))
        if entry.event == "renaming"
    ]


def _check_name(editor: Editor, old: str, new: str) -> None:
    if not _is_usable(editor.folder, new):
        raise EditError(
            "Give a name inside the course folder, such as 03-bayes.md or week-2/bayes.md. "
            'No part of it may start with a dot or an underscore, or hold any of \\ < > : " | ? * #'
        )
    if files.is_about_repository(new):
        raise EditError(f"A file at {new} would not count as a lecture. Choose another name.")
    if (editor.folder / old).is_symlink():
        raise EditError(f"{old} is a link to another file. Rename that one.")
    disk.require_free(editor.folder / new, editor.folder / old)


def _is_usable(folder: Path, path: str) -> bool:
    try:
        is_itself = disk.locate(folder, path) == folder.resolve() / path
    except MissingError:
        return False
    return is_itself and files.is_lecture(path) and not _UNPORTABLE.search(path)


def _plan(
    editor: Editor, before: Snapshot, old: str, new: str, retitle: Callable[[str], str]
) -> RenamePlan:
    """Work out every edit, and refuse a rename that would change what students see."""
    move = Move({old: new}, before.index.files, before.index.slugs)
    after = publishing.without(before, old).with_text(new, editor.open(old).text)
    edits = {}
    for path, text in _markdown(editor, before):
        if (edited := move.relink(path, retitle(text) if path == old else text)) != text:
            edits[move.destination(path)] = [text, edited]
            after = after.with_text(move.destination(path), edited)
    settings = editor.open(CONFIG).text
    if (edited := _settings_after(settings, before, after, old, new)) != settings:
        edits = {CONFIG: [settings, edited], **edits}
        after = after.with_text(CONFIG, edited)

    publishing.require_same_audience(before, after)
    if publishing.is_published(after, new) and not publishing.is_published(before, old):
        raise EditError(
            "The project's settings keep this draft back by its name, so a new name would publish "
            "it. Put “draft: true” in its front matter first."
        )
    if publishing.is_published(before, old) and not publishing.is_published(after, new):
        raise EditError(f"The project's settings would withhold {new}. Choose another name.")
    for path in (old if path == new else path for path in edits):
        disk.require_writable(editor.folder / path)
        editor.back_up(path)
    return RenamePlan(old, new, edits)


def _settings_after(settings: str, before: Snapshot, after: Snapshot, old: str, new: str) -> str:
    """Keep the lecture in the course, its place and its exams, and redirect its old address."""
    listed = read_config(settings).order
    order = [new if path == old else path for path in before.sources]
    # A new leading number is meant to move it, unless `order` decides.
    is_displaced = list(after.sources) != order and (listed or not new[0].isdigit())
    entry = after.publication.order_entry(new)
    if renamed := {each: entry for each in listed if course_toml.names(each, old)}:
        order = [renamed.get(each, each) for each in listed]
        settings = course_toml.with_order(settings, order, renamed)
    elif is_displaced or new not in after.sources:
        settings = publishing.with_order(settings, after, order)
    if before.config.exams:
        settings = course_toml.with_exams_following(settings, old, new)
    slugs = publishing.published_slugs(before)
    former = {new if path == old else path: slug for path, slug in slugs.items()}
    return publishing.with_redirects(settings, after, former)


def _markdown(editor: Editor, snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    """The path and text of each Markdown file. Symlinks are skipped: their targets are here."""
    for path in filter(files.is_markdown, snapshot.index.files):
        with suppress(EditError):  # a file that cannot be read has no links that work
            if not (editor.folder / path).is_symlink():
                yield path, editor.open(path).text


def _move(editor: Editor, plan: RenamePlan) -> Version:
    """Log the plan, then move the file and its history. Returns the log's entry."""
    while True:
        with editor.locked() as connection:
            entry = versions.add(connection, RENAMES, plan.encode(), "renaming", editor.now())
        try:
            with editor.locked() as connection:
                # Another worker may have taken the plan for a dead server's, and dropped it.
                if (entry, plan) in _unfinished(connection):
                    versions.move(connection, plan.old, plan.new)
                    disk.move(editor.folder / plan.old, editor.folder / plan.new)
                    return entry
        except EditError:
            _finish_all(editor)  # which drops the plan
            raise


def _move_back(editor: Editor, entry: Version, plan: RenamePlan) -> None:
    with editor.locked() as connection:
        versions.remove(connection, entry)
        versions.move(connection, plan.new, plan.old)
        disk.move(editor.folder / plan.new, editor.folder / plan.old)


def _complete(editor: Editor, entry: Version, plan: RenamePlan) -> None:
    """Make the planned edits, and log the rename as finished."""
    for path, (before, after) in plan.edits.items():
        if not before or editor.read(path) is not None:  # one deleted since stays deleted
            editor.update(path, partial(_edited, before, after))
    with editor.locked() as connection:
        versions.amend(connection, entry, "renamed", history.Rename(plan.old, plan.new).encode())


def _edited(before: str, after: str, present: str) -> str:
    """Apply a planned edit to a file that may have changed since. Newer text wins a clash."""
    return diff.merge(before, after, present) or present
