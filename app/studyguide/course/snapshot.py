"""A course folder as it was at one moment: its files read, ordered and named, but not rendered."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from studyguide.course import files
from studyguide.course.config import CONFIG, Config, line_of, read_config
from studyguide.course.files import SourceError, Stamp
from studyguide.course.front_matter import FrontMatter, read_settings_file
from studyguide.course.index import Index
from studyguide.course.maths.definitions import Macro, Macros, take_definitions
from studyguide.course.maths.tex import without_comments
from studyguide.course.model import Diagnostic
from studyguide.course.names import UniqueNames, natural_order, slugs, title_from
from studyguide.course.navigation import SITE_FILES, Navigation, read_navigation
from studyguide.course.sources import Source
from studyguide.wording import did_you_mean

MACROS = "macros.tex"
README = "README.md"
# Settings for every lecture in their folder or below it.
QUARTO = ("_quarto.yml", "_quarto.yaml", "_metadata.yml", "_metadata.yaml")
_README_TITLE = re.compile(r"\s*# +([^\n<>\[\]{}%$\\*`]{1,100})(?:\n|\Z)")
_TEACHES = re.compile(r"\$\$|\\[(\[]|^:::", re.MULTILINE)


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    stamps: Mapping[str, Stamp]
    refused: Mapping[str, str]
    texts: Mapping[str, Source]  # of Markdown, the settings and the macros
    unreadable: Mapping[str, Diagnostic]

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
        return read_config(self.texts[CONFIG].text) if CONFIG in self.texts else Config()

    @cached_property
    def navigation(self) -> Navigation:
        return read_navigation({path: source.text for path, source in self.texts.items()})

    @cached_property
    def title(self) -> str:
        readme = _README_TITLE.match(self.texts[README].text) if README in self.texts else None
        named = self.config.title or self.navigation.title or (readme and readme[1].strip())
        return named or title_from(self.folder.resolve().name)

    def part(self, path: str) -> str | None:
        """What a lecture is listed under: its part in the contents, or else a shared folder."""
        folder, sizes = posixpath.dirname(path), self._folder_sizes
        is_group = folder and sizes[folder] > 1 and len(sizes) > 1
        return self._contents.get(path) or (title_from(Path(folder).name) if is_group else None)

    @cached_property
    def _folder_sizes(self) -> Counter[str]:
        return Counter(
            posixpath.dirname(path) for path, one in self.sources.items() if not one.draft
        )

    @cached_property
    def _contents(self) -> Mapping[str, str]:
        """The lectures that another tool's contents list, in order, each with its part if any."""
        pages = {posixpath.splitext(path)[0]: path for path in self._lectures}
        pages |= {path: path for path in self._lectures}
        listed = {posixpath.normpath(page): part for page, part in self.navigation.parts.items()}
        return {pages[page]: part for page, part in listed.items() if page in pages}

    def echo(self, path: str) -> bool:
        """False if a Quarto project hides the code chunks of this lecture's folder."""
        echo = True
        for folder, settings in self._quarto_settings:
            if path.startswith(folder):
                echo = settings.echo(otherwise=echo)
        return echo

    @property
    def macros(self) -> Macros:
        return self._macro_file[0]

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        """The lectures in order, drafts included."""
        usual = [path for path in self._lectures if not files.is_about_repository(path)]
        usual = [*self._contents, *usual] or self._lectures
        listed = [path for entry in self.config.order for path in self._listed(entry, usual)]
        drafts = {path for entry in self.navigation.drafts for path in self._listed(entry, usual)}
        held = tuple(folder for folder, settings in self._quarto_settings if settings.draft)
        drafts.update(path for path in (*listed, *usual) if path.startswith(held))
        return {
            path: replace(self.texts[path], listed_as_draft=True)
            if path in drafts
            else self.texts[path]
            for path in (*listed, *usual)
        }

    @cached_property
    def _lectures(self) -> list[str]:
        folders = tuple(f"{name}/" for name in self.navigation.collections)
        return sorted(
            (path for path in self.texts if files.is_lecture(path[path.startswith(folders) :])),
            key=natural_order,
        )

    @cached_property
    def index(self) -> Index:
        published = [path for path, source in self.sources.items() if not source.draft]
        own = {path: source.own_slug for path, source in self.sources.items() if source.own_slug}
        named = slugs(published, own)
        # Drafts choose last, so that starting one never moves a published lecture.
        unique = UniqueNames(named.values())
        for path, slug in slugs([path for path in self.sources if path not in named], own).items():
            named[path] = unique.take(slug)
        return Index(self.stamps.keys(), self.sources, named, self._read)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        found = [*self.config.diagnostics, *self._macro_file[1], *self.unreadable.values()]
        found += (Diagnostic(path, 1, reason, "warning") for path, reason in self.refused.items())
        for entry in self.config.order:
            if not self._listed(entry, list(self.sources) if entry not in self.texts else []):
                message = f"There is no lecture “{entry}”.{did_you_mean(entry, self.sources, 0.6)}"
                found.append(Diagnostic(CONFIG, line_of(entry, self.config.text), message))
        for path, source in self.sources.items():
            if source.own_slug not in ("", self.index.slugs[path]) and not source.draft:
                message = f"The slug “{source.own_slug}” is a duplicate: another lecture has it."
                found.append(Diagnostic(path, line_of("slug", source.text), message))
        if README in self.texts.keys() - self.sources and _TEACHES.search(self.texts[README].text):
            message = f"A README is not a lecture, unless “order” in {CONFIG} lists it."
            found.append(Diagnostic(README, 1, message, "warning"))
        if not self.sources:
            message = "There are no lectures here: no .md, .qmd or .Rmd files."
            found.append(Diagnostic(".", 1, message, "warning"))
        return found

    @cached_property
    def _quarto_settings(self) -> list[tuple[str, FrontMatter]]:
        """Each with the folder that it governs, outermost first."""
        folders = sorted({path[: path.rfind("/") + 1] for path in self.texts})
        return [
            (folder, read_settings_file(self.texts[folder + name].text))
            for folder in folders
            for name in QUARTO
            if folder + name in self.texts
        ]

    @cached_property
    def _macro_file(self) -> tuple[Macros, list[Diagnostic]]:
        macros: dict[str, Macro] = {}
        text = self.texts[MACROS].text if MACROS in self.texts else ""
        _, faults = take_definitions(without_comments(text + "\n"), macros)
        return macros, [Diagnostic(MACROS, line + 1, message) for line, message in faults]

    def _listed(self, entry: str, lectures: list[str]) -> list[str]:
        """What an entry of `order` names: a file, with or without its suffix, or a folder."""
        wanted = posixpath.normpath(entry.replace("\\", "/"))
        if wanted in self.texts and files.is_markdown(wanted):
            return [wanted]
        return [
            path
            for path in lectures
            if unicodedata.normalize("NFC", path + "/").startswith(f"{wanted}/")
            or posixpath.splitext(path)[0] == wanted
        ]

    def _read(self, path: str) -> str:
        if path in self.texts and path not in self.unreadable:
            return self.texts[path].text
        return files.read_text(files.inside(self.folder, path))


def take_snapshot(folder: Path, last: Snapshot | None) -> Snapshot:
    """Reads only the files that have changed, and is `last` itself if none has."""
    stamps, refused = files.survey(folder)
    if last and (last.stamps, last.refused) == (stamps, refused):
        return last
    texts, unreadable = {}, {}
    for path, stamp in stamps.items():
        is_settings = path in (CONFIG, MACROS, *SITE_FILES) or posixpath.basename(path) in QUARTO
        if not (is_settings or files.is_markdown(path)):
            continue
        known = last.texts.get(path) if last and path not in last.unreadable else None
        if last and known and last.stamps[path] == stamp:
            texts[path] = known
            continue
        try:
            text = files.read_text(folder / path)
            texts[path] = known if known and known.text == text else Source(path, text)
        except SourceError as error:
            texts[path], unreadable[path] = (
                Source(path, ""),
                Diagnostic(path, error.line, str(error)),
            )
    return Snapshot(folder, stamps, refused, texts, unreadable)
