"""Hugo: the pages in `contentDir`, by their dates, build options and what cascades to them."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace

from studyguide.course.folder.drafts import is_no, is_yes
from studyguide.course.folder.files import is_lecture
from studyguide.course.projects import dates, patterns
from studyguide.course.projects.book import ranked, read_book, templates
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project

FILES = tuple(f"{name}.{kind}" for name in ("hugo", "config") for kind in ("toml", "yaml", "yml"))

_STARTS = ("publishdate", "pubdate", "date")
_ENDS = ("expirydate", "unpublishdate")


def read(folder: Folder, name: str) -> Project | None:
    if name.startswith("config") and not _is_hugos(folder, name):
        return None
    settings = folder.settings(name)
    settings = replace(settings, values=_lowered(settings.values))
    content = as_prefix(settings.text("contentdir") or "content")
    project = Project(settings.text("title"))
    project.order = ranked(folder, "weight")
    headers = templates(folder, "layouts/", "static/js/", "assets/js/")
    project.book = read_book(folder, settings.values, headers=headers)
    project.withhold(folder.outside(content), "unlisted", f"Hugo builds only what is in {content}.")
    paths = [f"/{file}" for file in folder.files]
    ignored = patterns.matching_regexes(settings, settings.names("ignorefiles"), paths)
    reason = f"“ignoreFiles” in {name} covers it."
    project.withhold((path[1:] for path in ignored), "excluded", reason)
    zone = settings.text("timezone") or "UTC"
    for page in folder.pages:
        values = _front_matter(folder, page, settings.values)
        if _is_unbuilt(values):
            project.withhold([page], "draft", "Its Hugo settings, or its section's, keep it back.")
        elif _is_resource(folder, page, content):
            project.withhold([page], "unlisted", "Hugo takes it for a resource of an index.md.")
        elif _is_section(page) and folder.front_matter(page).body.strip():
            project.collected.add(page)
        start = next((str(values[key]) for key in _STARTS if values.get(key)), "")
        if start and not is_yes(str(settings.values.get("buildfuture"))):
            dates.withhold_if_early(project, page, start, zone, folder.now)
        for written in (str(values[key]) for key in _ENDS if values.get(key)):
            if (end := dates.read_moment(written, zone)) and end > folder.now:
                project.changes_at.append(end)
            else:
                project.withhold([page], "draft", f"Its expiry date is {written}.")
    _withhold_resources(project, folder, content)
    return project


def _withhold_resources(project: Project, folder: Folder, content: str) -> None:
    """A bundle's images and downloads are published only with its index.md."""
    for page in folder.pages:
        bundle = page.removesuffix("index.md")
        is_held = any(hold.kind == "draft" for hold in project.withheld.get(page, ()))
        if is_held and bundle.endswith("/") and bundle != content:
            resources = (one for one in folder.files if one.startswith(bundle) and one != page)
            project.withhold(resources, "draft", f"It belongs to {page}, which is held back.")


def _is_hugos(folder: Folder, name: str) -> bool:
    """Many programs have a config.toml."""
    has_content = any(page.startswith("content/") for page in folder.pages)
    has_themes = any(
        file.startswith(("themes/", "layouts/", "archetypes/")) for file in folder.files
    )
    return has_content and (has_themes or "baseurl" in folder.text(name).lower())


def _front_matter(folder: Folder, page: str, site: Mapping[str, object]) -> dict[str, object]:
    """A page's own settings, over those that cascade from the site and its sections."""
    sections = filter(None, (folder.first(f"{parent}/_index.md") for parent in _parents(page)))
    values: dict[str, object] = {}
    for holder in (site, *(folder.front_matter(section).settings for section in sections)):
        cascade = holder.get("cascade")
        for each in cascade if isinstance(cascade, list) else [cascade]:
            if isinstance(each, dict) and _is_target(each, page):
                values |= _lowered(each)
    return values | dict(folder.front_matter(page).settings)


def _is_target(cascade: Mapping[str, object], page: str) -> bool:
    target = cascade.get("target") or cascade.get("_target")
    if not (isinstance(target, dict) and target.get("path")) or "{" in str(target["path"]):
        return True
    path = posixpath.splitext(page.partition("/")[2])[0].lower()
    return bool(patterns.across_folders([str(target["path"]).lower()], [path, f"{path}.md"]))


def _is_unbuilt(values: Mapping[str, object]) -> bool:
    build = values.get("build") or values.get("_build")
    options = [build.get("render"), build.get("list")] if isinstance(build, dict) else []
    is_hidden = any(is_no(str(option)) or option in ("never", "link") for option in options)
    return is_hidden or any(is_yes(str(values.get(key))) for key in ("draft", "headless"))


def _is_section(page: str) -> bool:
    """Whether it is the page that opens a folder, and no folder above it is passed over."""
    return page.endswith("/_index.md") and is_lecture(page.replace("/_index.md", "/index.md"))


def _is_resource(folder: Folder, page: str, content: str) -> bool:
    bundles = (f"{parent}/index.md" for parent in _parents(page) if f"{parent}/" != content)
    return folder.first(*bundles) not in ("", page)


def _parents(page: str) -> Iterator[str]:
    parts = page.split("/")
    return ("/".join(parts[:depth]) for depth in range(1, len(parts)))


def _lowered(values: Mapping[str, object]) -> dict[str, object]:
    return {key.lower(): value for key, value in values.items()}
