"""A course folder as it was at one moment: its files read, ordered and named, but not rendered."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder import files
from studyguide.course.folder.config import CONFIG, Config, line_of, read_config
from studyguide.course.folder.files import SourceError, Stamp
from studyguide.course.folder.index import Index
from studyguide.course.folder.source import Source
from studyguide.course.loading.publication import Publication
from studyguide.course.loading.releases import LAST_ZONE, release_zone
from studyguide.course.maths.definitions import Macro, Macros, take_definitions
from studyguide.course.maths.tex import without_comments
from studyguide.course.names import UniqueNames, slugs, title_from
from studyguide.course.notebooks.reading import read_notebook
from studyguide.course.projects.discovery import FoundProject, find_projects
from studyguide.course.projects.enclosing import Enclosing, find_enclosing
from studyguide.course.results.stores import Stores
from studyguide.course.scope import Defaults
from studyguide.course.suggestions import Names

MACROS = "macros.tex"
README = "README.md"
_README_TITLE = re.compile(r"\s*# +([^\n<>\[\]{}%$\\*`]{1,100})(?:\n|\Z)")
_TEACHES = re.compile(r"\$\$|\\[(\[]|^:::", re.MULTILINE)
# The editor takes snapshots of its own, and need not read again what the server holds.
_SOURCES: WeakValueDictionary[tuple[Path, str, Stamp], Source] = WeakValueDictionary()


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    stamps: Mapping[str, Stamp]
    refused: Mapping[str, str]
    texts: Mapping[str, Source]  # of Markdown, notebooks, course.toml and the macros
    unreadable: Mapping[str, Diagnostic]
    now: datetime
    enclosing: Enclosing | None = None
    # What a running server had before, to fall back on while settings cannot be read.
    earlier_config: Config | None = None
    earlier_projects: Sequence[FoundProject] = ()
    earlier_above: Sequence[FoundProject] = ()

    def with_text(self, path: str, text: str) -> "Snapshot":
        """As it would be if `text` were saved at `path`."""
        texts, unreadable = dict(self.texts), dict(self.unreadable)
        unreadable.pop(path, None)
        try:
            files.check_size(len(text.encode(errors="replace")))
            texts[path] = Source(path, files.tidy(text.removeprefix("\N{BOM}")))
        except SourceError as error:
            texts[path], unreadable[path] = Source(path, ""), Diagnostic(path, 1, str(error))
        stamps = {**self.stamps, path: (0, 0, 0, 0)}
        return replace(self, stamps=stamps, texts=texts, unreadable=unreadable)

    @cached_property
    def config(self) -> Config:
        config = read_config(self.texts[CONFIG].text) if CONFIG in self.texts else Config()
        if self.earlier_config and (not config.is_readable or CONFIG in self.unreadable):
            return replace(self.earlier_config, diagnostics=config.diagnostics)
        return config

    @cached_property
    def publication(self) -> Publication:
        texts = self._page_texts
        above = self.enclosing.narrowed(self.projects_above) if self.enclosing else ()
        found = find_projects(self.stamps, texts, self._read, self.now, self.earlier_projects)
        zone = LAST_ZONE if CONFIG in self.unreadable else release_zone(self.config)
        return Publication(self.stamps, texts, [*above, *found], self.config.order, zone, self.now)

    @cached_property
    def projects_above(self) -> list[FoundProject]:
        if not self.enclosing:
            return []
        return self.enclosing.projects(self.stamps, self._page_texts, self.now, self.earlier_above)

    @cached_property
    def _page_texts(self) -> Mapping[str, Source]:
        return {path: source for path, source in self.texts.items() if files.is_source(path)}

    @cached_property
    def stores(self) -> Stores:
        return Stores(self.folder, self.stamps, self.texts, self.publication.twins)

    @property
    def sources(self) -> Mapping[str, Source]:
        """The lectures in order, drafts included."""
        return self.publication.lectures

    def holds_at(self, now: datetime) -> bool:
        """False once a dated page is due to appear or expire."""
        return all(now < moment for moment in self.publication.changes_at)

    def appears(self, path: str) -> datetime | None:
        """When a lecture that awaits only its release date will be published."""
        return self.publication.releases[path].moment if self.sources[path].awaits_release else None

    @cached_property
    def title(self) -> str:
        named = self.config.title or self.publication.title or self._readme_title()
        return named or title_from(self.folder.resolve().name)

    def _readme_title(self) -> str:
        readme = self.texts.get(README)
        if not readme or readme.draft:
            return ""
        is_private = self.publication.is_held(README, "excluded", "draft", "undecided")
        heading = _README_TITLE.match(readme.text)
        return heading[1].strip() if heading and not is_private else ""

    @cached_property
    def language(self) -> str:
        """The one in course.toml, or else the first that a project gives."""
        is_set = re.search(r"^language\b", self.config.text, re.MULTILINE)
        given = (found.project.book.language for found in self.publication.projects)
        return self.config.language if is_set else next(filter(None, given), self.config.language)

    def defaults(self, path: str) -> Defaults:
        """What the course's settings and its projects settle for a lecture."""
        return replace(
            self.publication.defaults(path),
            language=self.language,
            embed_hosts=self.config.embed_hosts,
        )

    def part(self, path: str) -> str | None:
        """What a lecture is listed under: its part in the contents, or else a shared folder."""
        folder = posixpath.dirname(path)
        if path in self.publication.contents:
            return self.publication.part(path) or None
        return title_from(Path(folder).name) if folder in self._groups else None

    @cached_property
    def _groups(self) -> set[str]:
        """The folders that hold several published lectures, but for one that holds them all."""
        published = (path for path, one in self.sources.items() if not one.draft)
        sizes = Counter(map(posixpath.dirname, published))
        shared = {folder for folder, size in sizes.items() if size > 1}
        return shared and shared - {posixpath.commonpath(sizes)}

    @property
    def macros(self) -> Macros:
        return self._macro_file[0]

    @cached_property
    def index(self) -> Index:
        published = [path for path, source in self.sources.items() if not source.draft]
        own = {path: source.own_slug for path, source in self.sources.items() if source.own_slug}
        named = slugs([path for path in published if path in own or files.is_markdown(path)], own)
        # Notebooks choose next and drafts last, so that adding one never moves a lecture.
        unique = UniqueNames(named.values())
        for paths in (published, self.sources):
            for path, slug in slugs([path for path in paths if path not in named], own).items():
                named[path] = unique.take(slug)
        visible = {path for path in self.stamps if not files.is_hidden(path)}
        excluded, drafts = self.publication.excluded, self.publication.drafts
        # In a vault, a bare name is no guess: it is how every file is named.
        reserved = {
            path
            for path, draft in self.publication.draft_files.items()
            if not self.publication.is_in_vault(draft)
        }
        twins = self.publication.twins
        return Index(visible, self.sources, named, self._read, excluded, drafts, twins, reserved)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        found = [*self.config.diagnostics, *self._macro_file[1]]
        found += (
            fault
            for path, fault in self.unreadable.items()
            if path in self.sources or path in self.publication.twins or not files.is_notebook(path)
        )
        found += (Diagnostic(path, 1, reason, "warning") for path, reason in self.refused.items())
        found += (one for project in self.publication.projects for one in project.diagnostics)
        found += self._draft_diagnostics()
        for path, release in self.publication.releases.items():
            found += release.diagnostics if path in self.sources else ()
        examined = (entry for exam in self.config.exams for entry in exam.lectures)
        report, names = Report(CONFIG), Names(self.sources)
        for entry in filter(self.publication.names_nothing, (*self.config.order, *examined)):
            message = f"There is no lecture “{entry}”.{report.hint(entry, names.near(entry), 0.6)}"
            report.error(line_of(entry, self.config.text), message)
        found += report.diagnostics
        for path, source in self.sources.items():
            if source.own_slug not in ("", self.index.slugs[path]) and not source.draft:
                message = f"The slug “{source.own_slug}” is a duplicate: another lecture has it."
                found.append(Diagnostic(path, line_of("slug", source.text), message))
        if README in self.texts.keys() - self.sources and _TEACHES.search(self.texts[README].text):
            message = f"A README is not a lecture, unless “order” in {CONFIG} lists it."
            found.append(Diagnostic(README, 1, message, "warning"))
        if not self.sources and not self.publication.holds:
            message = "There are no lectures here: no .md, .qmd, .Rmd or .ipynb files."
            found.append(Diagnostic(".", 1, message, "warning"))
        return found

    def _draft_diagnostics(self) -> Iterator[Diagnostic]:
        """A draft's faults are not the course's, but for those that bear on its being a draft."""
        for path, source in self.sources.items():
            if (mark := source.draft_mark) and mark.warning:
                yield Diagnostic(path, mark.line, mark.warning, "warning")
            if (mark or source.release_marks) and (fault := source.front_matter.fault):
                yield Diagnostic(path, *fault)

    @cached_property
    def _macro_file(self) -> tuple[Macros, list[Diagnostic]]:
        macros: dict[str, Macro] = {}
        text = self.texts[MACROS].text if MACROS in self.texts else ""
        _, faults = take_definitions(without_comments(text + "\n"), macros)
        return macros, [Diagnostic(MACROS, line + 1, message) for line, message in faults]

    def _read(self, path: str) -> str:
        if files.is_notebook(path):
            raise SourceError("It is a notebook. Link to it instead.")
        if path in self.texts and path not in self.unreadable:
            return self.texts[path].text
        return files.read_text(files.inside(self.folder, path))


def _read_source(folder: Path, path: str, stamp: Stamp) -> Source:
    if (source := _SOURCES.get((folder, path, stamp))) is None:
        if files.is_notebook(path):
            source = read_notebook(folder, path)[0]
        else:
            source = Source(path, files.read_text(folder / path))
        _SOURCES[folder, path, stamp] = source
    return source


def take_snapshot(folder: Path, last: Snapshot | None, now: datetime) -> Snapshot:
    """Reads only the files that have changed, and is `last` itself if none has."""
    stamps, refused = files.survey(folder)
    enclosing = find_enclosing(folder, last.enclosing if last else None)
    state = (stamps, refused, enclosing)
    if last and (last.stamps, last.refused, last.enclosing) == state and last.holds_at(now):
        return last
    texts, unreadable = {}, {}
    for path, stamp in stamps.items():
        if not (path in (CONFIG, MACROS) or files.is_source(path)):
            continue
        known = last.texts.get(path) if last and path not in last.unreadable else None
        if last and known and last.stamps[path] == stamp:
            texts[path] = known
            continue
        try:
            source = _read_source(folder, path, stamp)
            texts[path] = known if known and known == source else source
        except SourceError as error:
            texts[path], unreadable[path] = (
                Source(path, ""),
                Diagnostic(path, error.line, str(error)),
            )
    snapshot = Snapshot(folder, stamps, refused, texts, unreadable, now, enclosing)
    if last is None:
        return snapshot
    return replace(
        snapshot,
        earlier_config=last.config,
        earlier_projects=last.publication.projects,
        earlier_above=last.projects_above,
    )
