"""Sphinx with MyST-Parser: every page beside or below `conf.py`, less its `exclude_patterns`."""

import ast
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from studyguide.course import limits
from studyguide.course.diagnostics import Report
from studyguide.course.maths.preamble import texts_in
from studyguide.course.projects import patterns
from studyguide.course.projects.book import (
    ContentsLine,
    listed,
    optional_text,
    read_book,
    templates,
)
from studyguide.course.projects.folder import Folder
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import SettingsError, ToolSettings

FILES = ("conf.py",)

_KEY = "exclude_patterns"
_SHARED = (
    *("project", "language", "bibtex_bibfiles", "myst_substitutions", "root_doc", "master_doc"),
    *("nb_remove_code_source", "nb_remove_code_outputs"),
)
_TOCTREE = re.compile(
    r"\{toctree\}.*\n((?:(?![`:]{3}).*\n)*)|\.\. toctree::.*\n((?:[ \t].*\n|\n)*)"
)
_CAPTION = re.compile(r"caption: *(.+)")
_TOCTREE_ENTRY = re.compile(r"^[ \t]*+(?:([^<>\n]++)<)?([\w./-]++)>?[ \t]*$", re.MULTILINE)


def read(folder: Folder, name: str) -> Project:
    project, text = Project(), folder.text(name)
    if not text.strip():
        raise SettingsError(folder.path(name), 1, "The file is empty.")
    # Jupyter Book can write a conf.py from its own settings, which are the ones that count.
    if folder.first("_toc.yml"):
        return project
    values = _plain_settings(text)
    headers = [name, *templates(folder, "_static/", "_templates/")]
    root = "".join(texts_in([values.get("root_doc") or values.get("master_doc") or "index"]))
    contents = list(_tree(folder, ContentsLine(root), set(), limits.NESTING))
    project.contents = listed(folder, contents)
    project.book = read_book(folder, values, contents=contents, headers=headers, shares_ids=True)
    project.title = "".join(texts_in([values.get("project")]))
    project.metadata = {"sphinx": {"config": values}}
    if _KEY not in text:
        return project
    folder.reports.append(report := Report(folder.path(name)))
    settings = ToolSettings(name, text, {_KEY: _written_patterns(report.path, text)}, report)
    found = patterns.excluded(settings, settings.names(_KEY), folder.pages, patterns.like_sphinx)
    project.withhold(found, "excluded", f"“{_KEY}” in {name} covers it.")
    return project


def _tree(
    folder: Folder, entry: ContentsLine, seen: set[str], depth: int
) -> Iterator[ContentsLine]:
    """A page, and those that its `toctree`s list, each followed by its own."""
    page = folder.page(entry.name) or folder.first(entry.name, f"{entry.name}.rst")
    if not page or page in seen or not depth:
        return
    seen.add(page)
    yield entry
    for found in _TOCTREE.finditer(optional_text(folder, page)):
        body = found[1] or found[2] or ""
        caption = _CAPTION.search(body)
        for title, name in _TOCTREE_ENTRY.findall(body):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), name)).lstrip("/")
            part = entry.part or (caption[1].strip("\"' ") if caption else "")
            yield from _tree(folder, ContentsLine(path, part, title.strip()), seen, depth - 1)


def _plain_settings(text: str) -> dict[str, object]:
    """Those that are given a plain value at the top of the file."""
    values: dict[str, object] = {}
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.parse(text).body:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in _SHARED:
                    with suppress(ValueError, TypeError):
                        values[name] = ast.literal_eval(value)
    return values


def _written_patterns(path: str, text: str) -> list[object]:
    """All that any statement adds, whatever its condition. The file is never run."""
    found: list[object] = []
    try:
        for node in ast.walk(ast.parse(text)):
            for value in map(ast.literal_eval, _added(node)):
                found += value if isinstance(value, list | tuple) else [value]
    except SyntaxError as error:
        raise SettingsError(path, error.lineno or 1, f"This is not Python: {error.msg}.") from None
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise SettingsError(path, 1, f"Write “{_KEY}” as a list of names in quotes.") from None
    return found


def _added(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Assign(targets=[ast.Name(id=name), *_], value=value) if name == _KEY:
            return [value]
        case ast.AugAssign(target=ast.Name(id=name), value=value) if name == _KEY:
            return [value]
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value) if name == _KEY:
            return [value]
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name)), args=args) if name == _KEY:
            return args
    return []
