"""The paths that the target of a link may mean."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from studyguide.course.folder.files import IMAGE_SUFFIXES, SOURCE_SUFFIXES, is_markdown, is_source

# What a lecture is rendered or exported to, and the folders in which tools put that.
_RENDERED = re.compile(
    r"(.+?)(?:(?:\.(?:slides|nb|out))?\.(?:html|pdf|docx|pptx|odt|epub|tex|py|r|jl)"
    r"|_files/figure-\w+/.+)",
    re.IGNORECASE,
)
_INDEXES = ("index", "README", "_index")
_TO_ROOT = re.compile(r"^(?:\.{0,2}/)+")
_FROZEN = re.compile(r"(.*)_freeze/(.+)/(?:execute-results|figure-\w+)/.+")
_SITE = re.compile(r"(?<![^/])(?:docs|_book|public)/")
_UNQUOTED = re.compile(r"""[^\n"'`()<>\[\]{}=|#?]+""")


def as_written(origin: str, target: str) -> str:
    """The path that a target gives, with no guessing."""
    path = posixpath.join(posixpath.dirname(origin), target.replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/")


def named_paths(origin: str, text: str) -> frozenset[str]:
    """Whatever in a text could be the path of a file: in a link, in code or in a comment."""
    names = {name for run in _UNQUOTED.findall(text) for name in (run.strip(), *run.split())}
    return frozenset(as_written(origin, unquote(name)) for name in names if "." in name[:-1])


def rendered_from(path: str) -> set[str]:
    """The lectures, each without its suffix, from which a tool could have made this file."""
    if frozen := _FROZEN.fullmatch(path):
        return {frozen[1] + frozen[2]}
    rendered = _RENDERED.fullmatch(path)
    return {rendered[1], _SITE.sub("", rendered[1], 1)} if rendered else set()


def permalink(address: str) -> str:
    return address.removesuffix(".html").strip("/")


def loose(path: str) -> str:
    """Notes written on a Mac or on Windows rely on case and accent encoding not mattering."""
    return unicodedata.normalize("NFC", path).casefold()


def candidates(origin: str, target: str) -> Iterator[str]:
    target = target.replace("\\", "/")
    folders = [str(parent) for parent in PurePosixPath(origin).parents]
    if target.startswith("/"):
        folders.reverse()  # a site's root may be a folder of the course, such as docs
    else:
        folders.append(posixpath.splitext(origin)[0])  # as a page, week.md is often week/
    for folder in folders:
        path = posixpath.join(folder, target.lstrip("/"))
        yield from map(posixpath.normpath, spellings(path))
    from_root = _TO_ROOT.sub("", target)
    for kept in ("static", "assets"):  # whose files Hugo puts at the root of the site
        yield from (posixpath.normpath(f"{folder}/{kept}/{from_root}") for folder in folders)


def is_front_page(origin: str, target: str) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(origin), target))
    return path.lower().lstrip("/") in (".", "readme.md", "readme", "index.html")


def spellings(path: str) -> Iterator[str]:
    """Links often name the page that a site generator would make, not its source."""
    stem = path.removesuffix(".html").removesuffix(".ipynb").rstrip("/")
    if is_source(path):
        yield path  # before any namesake
    if not is_markdown(path):
        for base in (stem, *(f"{stem}/{name}".lstrip("/") for name in _INDEXES)):
            yield from (base + suffix for suffix in SOURCE_SUFFIXES)
    yield path
    yield from (path.removesuffix(".*") + suffix for suffix in IMAGE_SUFFIXES)
