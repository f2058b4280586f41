"""The title and table of contents that notes already have, for the tool that built their site."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from studyguide.course.files import is_markdown
from studyguide.course.front_matter import read_settings_file
from studyguide.course.markdown.scanner.comments import without_html_comments

SITE_FILES = ("_quarto.yml", "mkdocs.yml", "_toc.yml", "myst.yml", "_bookdown.yml", "_config.yml")

_CONTENTS = (
    *("root", "nav", "toc", "sidebar", "rmd_files", "parts", "chapters", "appendices"),
    *("sections", "contents", "children"),
)
_LINK = re.compile(r"\]\(<?([^()<>#\n]+)")


@dataclass
class Navigation:
    title: str = ""
    parts: dict[str, str] = field(default_factory=dict)  # each page in order, and its part if any
    drafts: list[str] = field(default_factory=list)
    collections: list[str] = field(default_factory=list)  # Jekyll's folders, such as _lectures


def read_navigation(texts: Mapping[str, str]) -> Navigation:
    """`texts` are by file name. These files are another tool's, so their faults are not ours."""
    found = Navigation()
    for name in SITE_FILES:
        settings = read_settings_file(texts.get(name, "")).settings
        folder = str(settings.get("docs_dir", "docs")) if name == "mkdocs.yml" else ""
        for group in _groups(settings):
            title = group.get("site_name") or group.get("title")
            found.title = found.title or (title if isinstance(title, str) else "")
            found.drafts += _names(group.get("drafts"))
            for page, part in _pages([group.get(key) for key in _CONTENTS], "", set()):
                found.parts.setdefault(posixpath.join(folder, page), part)
        if name == "_config.yml" and name in texts:
            found.collections = [
                f"_{one}" for one in ("posts", *_published(settings.get("collections")))
            ]
    for page in _LINK.findall(without_html_comments(texts.get("SUMMARY.md", ""))):
        found.parts.setdefault(page, "")
    return found


def _groups(settings: Mapping[str, object]) -> list[Mapping[str, object]]:
    """The settings, and those within them that may hold a title or contents."""
    inner = (settings.get(key) for key in ("book", "website", "project"))
    return [settings, *(group for group in inner if isinstance(group, dict))]


def _names(value: object) -> list[str]:
    return [one for one in value if isinstance(one, str)] if isinstance(value, list) else []


def _published(collections: object) -> list[str]:
    pairs = collections.items() if isinstance(collections, dict) else ()
    return [name for name, own in pairs if isinstance(own, dict) and own.get("output") == "true"]


def _pages(entry: object, part: str, seen: set[int]) -> Iterator[tuple[str, str]]:
    """Every word that could name a page, with the outermost named group that holds it."""
    if isinstance(entry, str):
        yield entry, part
    elif id(entry) not in seen:  # with aliases, a few lines of YAML make a vast tree
        seen.add(id(entry))
        for child in entry if isinstance(entry, list) else ():
            yield from _pages(child, part, seen)
        if isinstance(entry, dict):
            for key, child in entry.items():
                group = _group_name(entry, key) if isinstance(child, list) else ""
                yield from _pages(child, part or group, seen)


def _group_name(entry: Mapping[str, object], key: str) -> str:
    if key not in _CONTENTS:
        return key  # as MkDocs writes it
    names = (entry.get(name) for name in ("part", "caption", "section", "title"))
    return next((name for name in names if isinstance(name, str) and not is_markdown(name)), "")
