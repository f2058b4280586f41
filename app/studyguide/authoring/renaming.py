"""Giving a lecture a new title or file name, without breaking what leads to it."""

import posixpath
import re
from contextlib import suppress
from functools import partial

from studyguide.authoring import course_toml, disk, titles
from studyguide.authoring.editor import Editor
from studyguide.authoring.lectures import addresses, find, names, redirected
from studyguide.authoring.paths import locate
from studyguide.authoring.refusals import EditError, MissingError
from studyguide.authoring.relinking import Move
from studyguide.course import files
from studyguide.course.config import CONFIG, read_config
from studyguide.course.front_matter import read_front_matter
from studyguide.course.library import Library

_UNPORTABLE = re.compile(r'[<>:"|?*#]')  # Windows refuses these, and # ends a link's target


def rename(editor: Editor, library: Library, path: str, name: str, title: str) -> None:
    """`name` is a path within the course; without a suffix, it keeps the old one."""
    lecture, title, name = find(library, path), titles.checked(title), name.strip()
    new_path = name if files.is_markdown(name) else name + posixpath.splitext(path)[1]
    if new_path != path:
        _check_name(editor, new_path)
        if lecture.draft and not read_front_matter(editor.open(path).text).draft:
            raise EditError(
                "Quarto's settings keep this draft back by its name, so a new name could publish "
                "it. Put “draft: true” in its front matter first."
            )
        _move(editor, library, path, new_path)
    if title != lecture.title:
        editor.update(new_path, lambda text: titles.retitled(text, lecture.title, title))


def _check_name(editor: Editor, path: str) -> None:
    with suppress(MissingError):
        is_itself = locate(editor.folder, path) == editor.folder.resolve() / path
        if is_itself and files.is_lecture(path) and not _UNPORTABLE.search(path):
            return
    raise EditError(
        "Give a name inside the course folder, such as 03-bayes.md or week-2/bayes.md. "
        'No part of it may start with a dot or an underscore, or hold any of \\ < > : " | ? * #'
    )


def _move(editor: Editor, library: Library, old: str, new: str) -> None:
    slugs, (present, _) = addresses(library), files.survey(editor.folder)
    move = Move(old, new, present, slugs)
    linking = [path for path in filter(files.is_markdown, present) if _links(editor, move, path)]
    for path in linking:
        disk.require_writable(locate(editor.folder, path))
    former = {move.destination(path): slug for path, slug in slugs.items()}

    editor.move(old, new)
    try:
        editor.update(CONFIG, partial(_settings_after, library, move, former))
    except EditError:
        editor.move(new, old)
        raise
    for path in linking:
        try:
            editor.update(move.destination(path), partial(move.relink, path))
        except EditError as error:
            raise type(error)(
                f"It is now {new}, but not every link was updated. {error}"
            ) from error


def _links(editor: Editor, move: Move, path: str) -> bool:
    """Whether the move changes this file. A symlink's target answers for it."""
    with suppress(EditError):  # a file that cannot be read has no links that work
        text = editor.open(path).text
        return not (editor.folder / path).is_symlink() and move.relink(path, text) != text
    return False


def _settings_after(library: Library, move: Move, former: dict[str, str], text: str) -> str:
    """The lecture keeps its place in the order, unless a new number was meant to move it."""
    slugs, listed = addresses(library), read_config(text).order
    if move.new not in slugs:
        raise EditError(f"A file at {move.new} would not count as a lecture. Choose another name.")
    if renamed := {entry: move.new for entry in listed if names(entry, move.old)}:
        text = course_toml.with_order(text, [renamed.get(each, each) for each in listed], renamed)
    elif list(slugs) != list(former) and (listed or not move.new[0].isdigit()):
        text = course_toml.with_order(text, list(former))
    return redirected(text, former, slugs)
