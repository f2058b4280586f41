"""Obsidian: a vault, and the folders that its Publish site includes and excludes."""

from dataclasses import replace

from studyguide.course.folder.drafts import is_yes
from studyguide.course.projects.book import read_book
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project

FILES = (".obsidian/publish.json",)
VAULT_FILES = (".obsidian/app.json",)


def read_vault(folder: Folder, name: str) -> Project:
    book = read_book(folder, {}, headers=["preamble.sty", "preamble.md"])  # as its plugins have it
    return Project(book=replace(book, is_vault=True))


def read(folder: Folder, name: str) -> Project:
    settings = folder.settings(name)
    included = tuple(map(as_prefix, settings.names("included")))
    excluded = tuple(map(as_prefix, settings.names("excluded")))
    # A note's own `publish: true` overrides its folder.
    chosen = {page for page in folder.pages if is_yes(folder.front_matter(page).text("publish"))}
    project = Project()
    found = (file for file in folder.files if file.startswith(excluded) and file not in chosen)
    project.withhold(found, "excluded", "Obsidian Publish excludes its folder.")
    if included:
        others = (page for page in folder.pages if not page.startswith(included))
        reason = "It is in none of the folders that Obsidian Publish includes."
        project.withhold((page for page in others if page not in chosen), "unlisted", reason)
    return project
