"""Jekyll: its pages, dated posts and output collections, less what its settings keep back."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from studyguide.course.folder.drafts import front_matter_mark, is_yes
from studyguide.course.projects import dates, patterns
from studyguide.course.projects.book import ranked, read_book, templates
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import ToolSettings

FILES = ("_config.yml", "_config.yaml", "_config.toml")

_ALWAYS_EXCLUDED = ("gemfiles/", "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/")
_POST = re.compile(r"(\d{4}-\d{1,2}-\d{1,2})-.")


class _Default(NamedTuple):
    """One of `defaults` that bears on publishing."""

    scope: str  # the path that it is written for
    kind: str  # a collection, "pages", or empty for all
    paths: frozenset[str]
    withholds: bool


def read(folder: Folder, name: str) -> Project:
    if folder.first("_toc.yml"):
        return Project()  # the file is Jupyter Book's
    settings = folder.settings(name)
    source = as_prefix(settings.text("source"))
    project = Project(settings.text("title"), metadata=settings.values)
    project.order = ranked(folder, "nav_order")
    themes = (source + name for name in ("_includes/", "_layouts/", "assets/js/", "js/"))
    project.book = read_book(folder, settings.values, headers=templates(folder, *themes))
    # jekyll-scholar's `bibliography` is no path; the course's .bib files are found without it.
    project.book = replace(project.book, bibliographies=())
    project.withhold(folder.outside(source), "unlisted", f"Jekyll builds only what is in {source}.")
    files = [file.removeprefix(source) for file in folder.files if file.startswith(source)]
    found = (source + file for file in _excluded(settings, files))
    project.withhold(found, "excluded", f"“exclude” in {name} covers it.")

    collections = _collections(settings)
    store = source + as_prefix(settings.text("collections_dir"))
    paths = {page: page.removeprefix(store).removeprefix(source) for page in folder.pages}
    defaults = list(_defaults(settings, list(paths.values())))
    for page, path in paths.items():
        kind = _kind(page.removeprefix(store), collections)
        if kind != "pages":
            project.collected.add(page)
            _check_date(project, folder, settings, page, kind)
        is_chosen = is_yes(folder.front_matter(page).text("published"))
        if _is_unpublished(defaults, path, kind) and not is_chosen:
            project.withhold([page], "draft", f"“defaults” in {name} leaves it unpublished.")
    return project


def _excluded(settings: ToolSettings, files: list[str]) -> list[str]:
    included = settings.values.get("include")
    kept = included if isinstance(included, list) else []
    globs = [glob for glob in settings.names("exclude") if glob not in kept]
    found = patterns.excluded(settings, globs, files, _matching)
    found += _matching(_ALWAYS_EXCLUDED, files)
    found += (file for file in files if re.search(r"(?:^|/)[#~]", file))
    return [file for file in found if file not in kept]


def _matching(globs: Sequence[str], files: Sequence[str]) -> list[str]:
    """Jekyll takes each name as a prefix too, so that `exam` covers `exam-2.md`."""
    prefixes = tuple(glob.removeprefix("./").lstrip("/") for glob in globs)
    starting = (file for file in files if file.startswith(prefixes))
    return [*starting, *patterns.across_folders(globs, files)]


def _collections(settings: ToolSettings) -> list[str]:
    """Those whose documents become pages."""
    written = settings.values.get("collections")
    pairs = written.items() if isinstance(written, dict) else ()
    output = {name: own.get("output") for name, own in pairs if isinstance(own, dict)}
    output["posts"] = output.get("posts") or "true"
    return [name for name, value in output.items() if is_yes(str(value))]


def _kind(path: str, collections: list[str]) -> str:
    """The collection that a file is published in, or else "pages"."""
    special = [part for part in path.split("/") if part.startswith("_")]
    name = special[0][1:] if len(special) == 1 else ""
    is_placed = name == "posts" or path.startswith(f"_{name}/")  # any folder may have its posts
    return name if name in collections and is_placed else "pages"


def _check_date(
    project: Project, folder: Folder, settings: ToolSettings, page: str, kind: str
) -> None:
    named = _POST.match(posixpath.basename(page))
    if kind == "posts" and not named:
        project.withhold([page], "unlisted", "The name of a Jekyll post starts with its date.")
    written = folder.front_matter(page).text("date") or (named[1] if named else "")
    if written and not is_yes(settings.text("future")):
        dates.withhold_if_early(project, page, written, settings.text("timezone"), folder.now)


def _defaults(settings: ToolSettings, paths: list[str]) -> Iterator[_Default]:
    for entry in settings.entries("defaults"):
        default = replace(settings, values=entry if isinstance(entry, dict) else {})
        scope, values = default.group("scope"), default.group("values")
        if not values.values and (settings.find("values") or settings.find("published")):
            raise settings.error("defaults", "Each of the “defaults” needs “values” below it.")
        lines = "\n".join(group.as_front_matter() for group in default.groups())
        mark = front_matter_mark(lines, only_drafts=True)
        if mark and mark.warning:
            settings.warn(mark.key, mark.warning)
        if mark or values.text("published"):
            path = "".join(scope.names("path")).strip("./")
            find = patterns.excluded if mark else patterns.matching
            found = find(settings, [path or "*"], paths, _matching)
            yield _Default(path, scope.text("type"), frozenset(found), mark is not None)


def _is_unpublished(defaults: list[_Default], path: str, kind: str) -> bool:
    """The default with the longest path decides, then one with a type, then the last."""
    kinds = ("", kind, kind.removesuffix("s"))
    applying = [one for one in reversed(defaults) if one.kind in kinds and path in one.paths]
    deciding = max(applying, key=lambda one: (len(one.scope), bool(one.kind)), default=None)
    return deciding is not None and deciding.withholds
