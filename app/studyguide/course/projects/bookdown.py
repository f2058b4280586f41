"""bookdown: the chapters in `rmd_files`, or else the .Rmd files at the top of the folder."""

import re
from collections.abc import Iterable, Iterator

from studyguide.course.folder.drafts import is_no, is_yes
from studyguide.course.projects.book import (
    ContentsLine,
    listed,
    optional_settings,
    part_pages,
    read_book,
)
from studyguide.course.projects.folder import Folder, as_prefix
from studyguide.course.projects.project import Project
from studyguide.course.projects.tool_settings import ToolSettings

FILES = ("_bookdown.yml", "index.Rmd")

# Comments and code are matched only to pass over the headings in them.
_LINE = re.compile(
    r"<!--(?s:.*?)(?:-->|\Z)|^```(?s:.*?)(?:^```|\Z)"
    r"|^# \((?:PART|APPENDIX)\\?\*?\) +(?P<part>[^{<\n]+)(?P<rest>.*)|^(?P<chapter># )",
    re.MULTILINE,
)
_CHUNK_DEFAULTS = re.compile(r"opts_chunk\$set\(((?:[^()]|\([^()]*\)){0,2000})")
_OFF = re.compile(r"\b(echo|include)\s*=\s*F(?:ALSE)?\b")


def read(folder: Folder, name: str) -> Project | None:
    index = folder.front_matter("index.Rmd") if folder.first("index.Rmd") else None
    if name == "_bookdown.yml":
        settings = folder.settings(name)
        chapters = _chapters(folder, settings)
        scripts = [folder.text(script) for script in settings.names("before_chapter_script")]
    elif index and "bookdown_site" in index.text("site"):
        chapters, scripts = _rmd_files(folder, ""), []
    else:
        return None
    project = Project(
        index.text("title") if index and not index.draft else "", title_page="index.Rmd"
    )
    contents = list(
        _with_parts(folder, listed(folder, map(ContentsLine, ("index.Rmd", *chapters))))
    )
    project.contents = listed(folder, contents)
    project.part_pages = part_pages(contents)
    shared = {**(index.settings if index else {}), "": optional_settings(folder, "_output.yml")}
    project.book = read_book(
        folder, shared, contents=contents, shares_ids=True, merges_chapters=True
    )
    project.withhold_unlisted(folder.pages, "It is not one of the chapters that bookdown builds.")
    # The chapters run in one R session, so the defaults that the first sets hold for all.
    setup = "\n".join([index.body if index else "", *scripts])
    off = _OFF.findall("\n".join(_CHUNK_DEFAULTS.findall(setup)))
    project.metadata = {"execute": dict.fromkeys(off, "false")}
    return project


def _with_parts(folder: Folder, pages: Iterable[str]) -> Iterator[ContentsLine]:
    """A part's heading may open its first chapter's file, or end the file before."""
    part = part_page = ""
    for page in pages:
        front, own = folder.front_matter(page), None
        for found in _LINE.finditer("" if front.draft else front.body):
            if found["part"]:
                part_page = page
                part = (
                    "" if re.search(r"hid|private|draft", found["rest"]) else found["part"].strip()
                )
            elif found["chapter"] and own is None:
                own = ContentsLine(page, part, part_page=part_page)
        yield own or ContentsLine(page, part, part_page=part_page)


def _chapters(folder: Folder, settings: ToolSettings) -> list[str]:
    by_format = any(isinstance(value, dict) for value in settings.find("rmd_files"))
    holder, key = (settings.group("rmd_files"), "html") if by_format else (settings, "rmd_files")
    chapters = holder.names(key) if settings.find("rmd_files") else _rmd_files(folder, "")
    for subfolder in settings.names("rmd_subdir"):
        if not is_no(subfolder):
            chapters += _rmd_files(folder, "." if is_yes(subfolder) else subfolder)
    return chapters


def _rmd_files(folder: Folder, subfolder: str) -> list[str]:
    """Those at any depth in `subfolder`, or with none, those at the top."""
    pages = [page for page in folder.pages if page.lower().endswith(".rmd")]
    if not subfolder:
        return [page for page in pages if "/" not in page]
    return [page for page in pages if "/" in page and page.startswith(as_prefix(subfolder))]
