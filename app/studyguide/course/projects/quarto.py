"""Quarto: render targets, a book's chapters, drafts, profiles and a folder's metadata."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from studyguide.course.folder.drafts import front_matter_mark
from studyguide.course.folder.files import is_source
from studyguide.course.projects import patterns
from studyguide.course.projects.book import (
    ContentsLine,
    listed,
    optional_settings,
    part_pages,
    ranked,
    read_book,
)
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import ToolSettings
from studyguide.course.translations import translated

FILES = ("_quarto.yml", "_quarto.yaml")
METADATA_FILES = ("_metadata.yml", "_metadata.yaml")

_NEVER_RENDERED = ("README.md", "README.?md", "env/", "packrat/", "rsconnect/", "*.html.md")
_TOP_HEADING = re.compile(r"\s*# +([^{<%\n]+)(?:\{(?:-|#[\w-]+|\.unnumbered| )*\} *)?(?:\n|\Z)")
_PROFILE_VARIABLE = re.compile(r"^QUARTO_PROFILE=[\"']?([\w, -]+)", re.MULTILINE)


def read(folder: Folder, name: str) -> Project:
    settings = _with_includes(folder, name)
    profiles = _profiles(folder, settings)
    for profile in reversed(profiles):
        if own := folder.first(f"_quarto-{profile}.yml", f"_quarto-{profile}.yaml"):
            settings = _with_includes(folder, own).over(settings)
    if local := folder.first(f"{name}.local"):
        settings = _with_includes(folder, local).over(settings)
    build, book, website = map(settings.group, ("project", "book", "website"))

    project = _inherited(folder, settings)
    titled = (book, website, *_navigation(website), build, settings)
    project.title = next(filter(None, (group.text("title") for group in titled)), "")
    project.profiles = profiles
    unindented = [one for one in settings.find("chapters") if isinstance(one, list)]
    chapters = [*book.entries("chapters"), *unindented, book.text("references")]
    is_book = bool(unindented or book.find("chapters") or build.text("type").lower() == "book")
    if is_book:
        appendices = translated("Appendices", settings.text("lang"))
        contents = [
            *_entries(folder, chapters, ""),
            *_entries(folder, book.entries("appendices"), appendices),
        ]
    else:
        contents = [
            entry for menu in _navigation(website) for entry in _menu(folder, menu, website)
        ]
    project.contents = listed(folder, contents)
    project.part_pages = part_pages(contents)
    project.order = ranked(folder, "order")
    project.book = read_book(folder, settings.values, contents=contents, shares_ids=is_book)
    project.metadata = {**settings.values, "variables": optional_settings(folder, "_variables.yml")}
    if is_book:
        project.withhold_unlisted(folder.pages, f"It is not a chapter in {name}.")
    _withhold_unrendered(project, folder, settings, name)
    for group in settings.groups():
        if "" in group.find("drafts"):
            raise group.error("drafts", "“drafts” lists nothing. Name the drafts, or remove it.")
        names = group.names("drafts")
        drafts = patterns.excluded(group, names, folder.files, patterns.at_any_depth)
        project.withhold(drafts, "draft", f"It is among the drafts in {name}.")
    return project


def read_metadata(folder: Folder, name: str) -> Project:
    settings = _with_includes(folder, name)
    return replace(_inherited(folder, settings), book=read_book(folder, settings.values))


def _inherited(folder: Folder, settings: ToolSettings) -> Project:
    """Settings that count as every page's front matter, so that `draft` holds the folder back."""
    project = Project(metadata=settings.values)
    if mark := front_matter_mark(settings.as_front_matter()):
        project.withhold(folder.files, "draft", f"{settings.name} says “{mark.written}”.")
        if mark.warning:
            settings.warn(mark.key, mark.warning)
    return project


def _with_includes(folder: Folder, name: str) -> ToolSettings:
    settings = folder.settings(name)
    for other in settings.names("metadata-files"):
        included = folder.settings(posixpath.join(posixpath.dirname(name), other))
        settings = included.over(settings)
    return settings


def _profiles(folder: Folder, settings: ToolSettings) -> tuple[str, ...]:
    """Those that are active when none is asked for: the default, and the first of each group."""
    profile = settings.group("profile")
    variable = folder.first("_environment") and _PROFILE_VARIABLE.search(
        folder.text("_environment")
    )
    written = [variable[1]] if variable else profile.names("default")
    active = [name for names in written for name in re.findall(r"[^\s,]+", names)]
    groups = profile.entries("group")
    for group in groups if all(isinstance(one, list) for one in groups) else [groups]:
        if isinstance(group, list) and group and not any(name in active for name in group):
            active.append(str(group[0]))
    return tuple(active)


def _withhold_unrendered(
    project: Project, folder: Folder, settings: ToolSettings, name: str
) -> None:
    targets = [target for group in settings.groups() for target in group.names("render")]
    refused = [target[1:].strip() for target in targets if target.startswith("!")]
    wanted = [target for target in targets if not target.startswith("!")]
    # Other files are copied to the site when a page links to them, whatever the targets are.
    inputs = folder.pages
    excluded = patterns.excluded(settings, refused, inputs, patterns.anywhere)
    project.withhold(excluded, "excluded", f"“render” in {name} excludes it.")
    if wanted:
        rendered = {*patterns.matching(settings, wanted, inputs, patterns.at_any_depth)}
        others = (page for page in folder.pages if page not in rendered)
        project.withhold(others, "unlisted", f"“render” in {name} does not name it.")
    output = as_prefix(settings.group("project").text("output-dir"))
    ignored = patterns.like_git(_NEVER_RENDERED, folder.pages)
    ignored += (page for page in folder.pages if output and page.startswith(output))
    unasked = (page for page in ignored if page not in project.contents and page not in wanted)
    project.withhold(unasked, "unlisted", "Quarto does not render it.")


def _navigation(website: ToolSettings) -> list[ToolSettings]:
    """A website's sidebars, and then its bar along the top."""
    menus = (website.values.get(key) for key in ("sidebar", "navbar"))
    each = (one for menu in menus for one in (menu if isinstance(menu, list) else [menu]))
    return [replace(website, values=menu) for menu in each if isinstance(menu, dict)]


def _menu(folder: Folder, menu: ToolSettings, website: ToolSettings) -> Iterator[ContentsLine]:
    """One sidebar among several is a part. A lone one's title is the site's."""
    is_part = isinstance(website.values.get("sidebar"), list) and "contents" in menu.values
    items = [menu.values.get(key) for key in ("contents", "left", "right")]
    return _entries(folder, items, menu.text("title") if is_part else "")


def _entries(folder: Folder, entry: object, part: str) -> Iterator[ContentsLine]:
    """Each name in a list of chapters or a menu, with the outermost part that holds it."""
    if isinstance(entry, str):
        yield ContentsLine(entry, part)
    elif isinstance(entry, list):
        for child in entry:
            yield from _entries(folder, child, part)
    elif isinstance(entry, dict):
        heading = str(entry.get("part") or entry.get("section") or entry.get("text") or "")
        names = [entry.get("href"), entry.get("file")]
        if page := is_source(heading) and folder.page(heading):
            names, heading = [page, *names], _title_of(folder, page)
        children = [entry[key] for key in ("chapters", "contents", "menu") if key in entry]
        part_page = page if page and not part else ""
        part = part or (heading if children else "")
        title = "" if children else str(entry.get("text") or "")
        yield from (
            ContentsLine(name, part, title, part_page) for name in names if isinstance(name, str)
        )
        yield from _entries(folder, children, part)


def _title_of(folder: Folder, page: str) -> str:
    """That of a page which opens a part. Only a heading at its very top is surely public."""
    front = folder.front_matter(page)
    heading = _TOP_HEADING.match(front.body)
    return "" if front.draft else front.text("title") or (heading[1].strip() if heading else "")
