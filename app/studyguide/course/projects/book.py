"""Reads what the pages of a project share, in the same way for every tool.

None of it decides which files are published, so a file that cannot be read is passed over.
"""

import math
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from studyguide.course.folder.files import SourceError
from studyguide.course.markdown.privacy.policy import unseen_selectors
from studyguide.course.maths.definitions import Macros
from studyguide.course.maths.plain_text import plain_title
from studyguide.course.maths.preamble import Preamble, settings_named, texts_in
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.tool_settings import parse
from studyguide.course.scope import Book

_BIBLIOGRAPHIES = ("bibliography", "bibtex_bibfiles", "bib_file")
_STYLE_SHEETS = ("css", "extra_css", "additional-css")
_LANGUAGES = ("lang", "language", "languagecode")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*")
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")
_INDEX = re.compile(r"(?:^|/)_?index\.\w+$")
_TEMPLATE = re.compile(r".*\.(?:html|hbs|liquid)|.*(?:math|katex|macro)[^/]*(?<!\.min)\.js")


class ContentsLine(NamedTuple):
    """A line of a project's contents."""

    name: str
    part: str = ""
    title: str = ""
    part_page: str = ""  # the page in which `part` is written, if not in the settings


def read_book(
    folder: Folder,
    settings: Mapping[str, object],
    *,
    contents: Iterable[ContentsLine] = (),
    headers: Iterable[str] = (),
    source: str = "",
    shares_ids: bool = False,
    merges_chapters: bool = False,
) -> Book:
    """`headers` are further files that may define macros, and `source` is the pages' folder.

    Every page has the macros of the first, and with `merges_chapters`, of all before it.
    """
    preamble = Preamble(lambda name: optional_text(folder, name))
    for name in headers:
        preamble.add_file(name)
    preamble.add_settings(settings)
    pages = [(page, entry) for entry in contents if (page := folder.page(entry.name))]
    handing_on = pages if merges_chapters else pages[:1]
    sheets = texts_in(list(settings_named(settings, _STYLE_SHEETS)))
    css = "\n".join(optional_text(folder, source + name) for name in sheets)
    names = texts_in(list(settings_named(settings, _BIBLIOGRAPHIES)))
    return Book(
        macros=preamble.macros,
        handed_on={folder.path(page): _macros_of(folder, page) for page, _ in handing_on},
        bibliographies=tuple(map(folder.path, names)),
        unseen=tuple(sorted(unseen_selectors(css))),
        titles={folder.path(page): entry.title for page, entry in pages[::-1] if entry.title},
        language=_language(settings),
        shares_ids=shares_ids,
    )


def listed(folder: Folder, contents: Iterable[ContentsLine]) -> dict[str, str]:
    """The pages among these entries, in order, each with its part."""
    parts: dict[str, str] = {}
    for entry in contents:
        if page := folder.page(entry.name):
            parts.setdefault(page, plain_title(entry.part))
    return parts


def part_pages(contents: Iterable[ContentsLine]) -> dict[str, str]:
    """Each part that takes its title from a page, with that page."""
    return {plain_title(entry.part): entry.part_page for entry in contents if entry.part_page}


def ranked(folder: Folder, key: str) -> list[str]:
    """The pages in the order of a number in their front matter, within each folder or `parent`."""
    fronts = {page: folder.front_matter(page) for page in folder.pages}
    ranks = {
        page: float(front.text(key)) if _NUMBER.fullmatch(front.text(key)) else math.inf
        for page, front in fronts.items()
    }
    by_title = {front.text("title"): page for page, front in fronts.items() if front.text("title")}
    positions = {page: position for position, page in enumerate(fronts)}
    indexes = {posixpath.dirname(page): page for page in fronts if _INDEX.search(page)}
    firsts = {
        str(above): positions[page]
        for page in reversed(fronts)
        for above in PurePosixPath(page).parents
    }

    def place(page: str) -> list[tuple[float, int]]:
        """The rank of each section that holds it, and then its own."""
        above = map(str, reversed(PurePosixPath(page).parents[:-1]))
        sections = [(ranks.get(indexes.get(one, ""), math.inf), firsts[one]) for one in above]
        return sections + [(ranks[page], positions[page])] * (not _INDEX.search(page))

    def with_parent(page: str) -> list[tuple[float, int]]:
        parent = by_title.get(fronts[page].text("parent"))
        return [*place(parent), (ranks[page], positions[page])] if parent else place(page)

    return (
        sorted(fronts, key=with_parent) if min(ranks.values(), default=math.inf) < math.inf else []
    )


def templates(folder: Folder, *subfolders: str) -> list[str]:
    """The files of a site's own theme that may set MathJax up."""
    own = (file for file in folder.files if file.startswith(subfolders))
    return [file for file in own if _TEMPLATE.fullmatch(file.lower())]


def optional_text(folder: Folder, name: str) -> str:
    """The text of a file, or "" if it is missing, unreadable or a draft."""
    name = posixpath.normpath(name)
    page = folder.sources.get(folder.path(name))
    with suppress(SourceError):
        if not (page and page.draft):
            return folder.read(folder.path(name))
    return ""


def optional_settings(folder: Folder, name: str) -> dict[str, object]:
    with suppress(SourceError):
        if isinstance(settings := parse(name, optional_text(folder, name)), dict):
            return settings
    return {}


def _macros_of(folder: Folder, page: str) -> Macros:
    preamble = Preamble(lambda name: optional_text(folder, name))
    preamble.add_file(page)
    return preamble.macros


def _language(settings: Mapping[str, object]) -> str:
    """Only near the top, since a plugin's or a kernel's `language` is another matter."""
    groups = [settings.get(key) for key in ("book", "theme", "project")]
    groups += settings_named(settings.get("sphinx"), ["config"])
    holders = [settings, *(group for group in groups if isinstance(group, dict))]
    written = texts_in([holder.get(key) for holder in holders for key in _LANGUAGES])
    codes = (code.replace("_", "-") for code in written)
    return next(filter(_LANGUAGE.fullmatch, codes), "")
