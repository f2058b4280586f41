"""Creating, reordering, deleting and restoring lectures, with `course.toml` kept in step."""

import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from studyguide.authoring import course_toml, file_text, titles
from studyguide.authoring.editor import ABSENT, Editor
from studyguide.authoring.refusals import EditError, MissingError
from studyguide.course.config import CONFIG, read_config
from studyguide.course.library import Entry, Library
from studyguide.course.names import UniqueNames, slugify
from studyguide.course.names import slugs as slugs_of


def find(library: Library, path: str) -> Entry:
    for lecture in library.outline():
        if lecture.path == path:
            return lecture
    raise MissingError("The course has no such lecture. It may have been renamed or deleted.")


def create(editor: Editor, library: Library, title: str, draft: bool) -> str:
    """Returns the new file's path. It comes last, and takes no other lecture's address."""
    title, outline = titles.checked(title), library.outline()
    paths = [lecture.path for lecture in outline]
    numbers = [found[0] for path in paths if (found := re.match(r"\d{1,6}(?=\D)", path))]
    highest = max(numbers, key=int, default="00")
    number = f"{int(highest) + 1:0{len(highest)}}"
    taken = {*(lecture.slug for lecture in outline), *library.load().redirects}
    taken.update(slugs_of([path], {})[path] for path in paths)
    name = UniqueNames(taken).take(slugify(title)[:50].rstrip("-") or "lecture")
    path = f"{number}-{name}.md"
    editor.save(path, titles.new_lecture(title, draft), ABSENT)
    with suppress(EditError):  # it exists, even if course.toml cannot be given its place
        reorder(editor, library, path, len(paths))
    return path


def reorder(editor: Editor, library: Library, path: str, position: int) -> None:
    """Moves one lecture, so that a list open in another tab cannot undo other moves."""
    find(library, path)

    def moved(text: str) -> str:
        paths = library.sources()
        order = [other for other in paths if other != path]
        order.insert(min(max(position, 0), len(order)), path)
        return text if order == paths else course_toml.with_order(text, order)

    editor.update(CONFIG, moved)


def delete(editor: Editor, library: Library, path: str) -> None:
    find(library, path)

    def unlisted(text: str) -> str:
        order = read_config(text).order
        kept = [entry for entry in order if not names(entry, path)]
        return text if len(kept) == len(order) else course_toml.with_order(text, kept)

    former = addresses(library)
    editor.delete(path)
    _follow_up(editor, library, former, unlisted)


def restore(editor: Editor, library: Library, path: str, version: int, base: str) -> None:
    former = addresses(library)
    editor.replace(path, editor.version(path, version), base)
    if base == ABSENT:
        _follow_up(editor, library, former, lambda text: _relisted(editor, text, path))


def _follow_up(
    editor: Editor, library: Library, former: Mapping[str, str], reordered: Callable[[str], str]
) -> None:
    """The lecture has gone or come back even if this fails, and `check` reports a stale `order`."""
    with suppress(EditError):
        editor.update(CONFIG, lambda text: redirected(reordered(text), former, addresses(library)))


def _relisted(editor: Editor, text: str, path: str) -> str:
    """Back after the lecture that it followed, the last time that `order` listed it."""
    order = list(read_config(text).order)
    if any(names(entry, path) for entry in order):
        return text
    for version in editor.history(CONFIG):
        earlier = read_config(file_text.readable(editor.version(CONFIG, version.number))).order
        for index, entry in enumerate(earlier):
            if names(entry, path):
                places = [order.index(other) + 1 for other in earlier[:index] if other in order]
                order.insert(places[-1] if places else 0, path)
                return course_toml.with_order(text, order)
    return text


def names(entry: str, path: str) -> bool:
    """Whether an entry of `order` is this one file, rather than a folder."""
    return posixpath.normpath(entry.replace("\\", "/")) in (path, posixpath.splitext(path)[0])


def addresses(library: Library) -> dict[str, str]:
    return {lecture.path: lecture.slug for lecture in library.outline()}


def redirected(text: str, former: Mapping[str, str], slugs: Mapping[str, str]) -> str:
    """For every slug that changed: a file that comes or goes can change its namesake's too."""
    moved = {slug: slugs[path] for path, slug in former.items() if slugs.get(path, slug) != slug}
    return course_toml.with_redirects(text, moved)
