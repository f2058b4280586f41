"""MkDocs: every page in `docs_dir`, less its drafts and what it or a plugin excludes."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from studyguide.course.maths.preamble import settings_named, texts_in
from studyguide.course.projects import patterns
from studyguide.course.projects.book import ContentsLine, listed, read_book, templates
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Kind, Project
from studyguide.course.projects.tool_settings import ToolSettings

FILES = ("mkdocs.yml", "mkdocs.yaml")

_LISTS: dict[str, Kind] = {"exclude_docs": "excluded", "draft_docs": "draft"}
_FILTERS = ("exclude", "excluder", "file-filter")  # plugins


def read(folder: Folder, name: str) -> Project:
    settings = _with_inherited(folder, name)
    docs = as_prefix((settings.names("docs_dir") or ["docs"])[-1])
    files = [file.removeprefix(docs) for file in folder.files if file.startswith(docs)]
    written = _entries(settings.values.get("nav") or settings.values.get("pages"), "", "")
    nav = [entry._replace(name=docs + entry.name) for entry in written]
    project = Project(settings.text("site_name"), listed(folder, nav))
    project.book = read_book(
        folder, settings.values, contents=nav, headers=_headers(folder, settings, docs), source=docs
    )
    project.withhold(folder.outside(docs), "unlisted", f"MkDocs builds only what is in {docs}.")
    shadowed = (page for page in folder.pages if _is_shadowed(folder, page))
    project.withhold(shadowed, "unlisted", "MkDocs takes the index.md beside it instead.")
    for key, kind in _LISTS.items():
        texts = (text for group in settings.groups() for text in group.names(key))
        lines = [line.partition(" #")[0].strip() for text in texts for line in text.splitlines()]
        lines = ["/templates/**"] * (kind == "excluded") + lines
        found = patterns.excluded(settings, lines, files, patterns.like_git)
        project.withhold((docs + file for file in found), kind, f"“{key}” in {name} covers it.")
    for plugin, options in _filters(settings):
        found = _filtered(folder, options, docs, files)
        project.withhold(found, "excluded", f"The plugin “{plugin}” in {name} excludes it.")
    return project


def _is_shadowed(folder: Folder, page: str) -> bool:
    here, name = posixpath.split(page)
    return name == "README.md" and bool(folder.first(posixpath.join(here, "index.md")))


def _headers(folder: Folder, settings: ToolSettings, docs: str) -> list[str]:
    """The site's own scripts and templates."""
    scripts = [settings.values.get("extra_javascript")]
    names = texts_in([*scripts, *settings_named(scripts, ["path"])])
    themes = texts_in(list(settings_named(settings.values.get("theme"), ["custom_dir"])))
    return [*templates(folder, *map(as_prefix, themes)), *(docs + name for name in names)]


def _with_inherited(folder: Folder, name: str) -> ToolSettings:
    settings = folder.settings(name)
    for parent in settings.names("INHERIT"):
        path = posixpath.join(posixpath.dirname(name), parent)
        settings = settings.over(_with_inherited(folder, path))
    return settings


def _filters(settings: ToolSettings) -> Iterator[tuple[str, ToolSettings]]:
    for entry in settings.entries("plugins"):
        if isinstance(entry, dict):
            for plugin in entry.keys() & _FILTERS:
                yield plugin, replace(settings, values=entry).group(plugin)


def _filtered(folder: Folder, options: ToolSettings, docs: str, files: list[str]) -> list[str]:
    if other := options.text("config"):
        options = folder.settings(other)
    globs = [*options.names("glob"), *options.names("exclude_glob")]
    regexes = [*options.names("regex"), *options.names("exclude_regex")]
    found = patterns.excluded(options, globs, files, patterns.across_folders)
    found += patterns.matching_regexes(options, regexes, files)
    if ignore := folder.first(options.text("mkdocsignore_file") or ".mkdocsignore"):
        lines = folder.text(ignore).splitlines()
        found += patterns.matching(options, lines, files, patterns.like_git)
    tags = options.names("exclude_tag")
    tagged = (page for page in folder.pages if any(tag in tags for tag in _tags(folder, page)))
    return [*(docs + file for file in found), *tagged]


def _tags(folder: Folder, page: str) -> list[object]:
    tags = folder.front_matter(page).settings.get("tags")
    return tags if isinstance(tags, list) else [tags]


def _entries(entry: object, part: str, title: str) -> Iterator[ContentsLine]:
    """Each name in `nav`, with the outermost section that holds it."""
    if isinstance(entry, str):
        yield ContentsLine(entry, part, title)
    elif isinstance(entry, list):
        for child in entry:
            yield from _entries(child, part, "")
    elif isinstance(entry, dict):
        for heading, child in entry.items():
            yield from _entries(
                child, part or (heading if isinstance(child, list) else ""), heading
            )
