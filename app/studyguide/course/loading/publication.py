"""The one place that decides which files students receive, in what order, and why not."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property

from studyguide.course.diagnostics import Withheld
from studyguide.course.folder import files
from studyguide.course.folder.front_matter import FrontMatter
from studyguide.course.folder.index import WITHHELD
from studyguide.course.folder.source import Source
from studyguide.course.loading.companions import Companion, find_companions, find_draft_files
from studyguide.course.loading.copies import find_copies
from studyguide.course.loading.ordering import in_order, listed_first, names_of, normal
from studyguide.course.loading.releases import Release, find_releases
from studyguide.course.loading.twins import find_namesakes, find_twins
from studyguide.course.names import natural_order
from studyguide.course.projects.discovery import FoundProject, roots_of
from studyguide.course.projects.project import Hold, Kind
from studyguide.course.projects.tool_settings import merged
from studyguide.course.scope import Defaults


@dataclass(frozen=True)
class Publication:
    """A file is published only if its front matter and every project around it agree."""

    paths: Collection[str]  # of every file
    texts: Mapping[str, Source]  # of every Markdown file and notebook
    projects: Sequence[FoundProject]  # outermost first
    order: Sequence[str]  # from course.toml
    zone: tzinfo  # of release dates
    now: datetime

    @cached_property
    def lectures(self) -> Mapping[str, Source]:
        """In order, drafts included."""
        added = {path for path in map(normal, self.order) if path in self.texts}
        pages = [path for path in self._pages if path in added or not self._is_left_out(path)]
        usual = [
            path for path in pages if path in self.contents or not files.is_about_repository(path)
        ]
        if not usual and not self.holds:
            usual = pages  # a README alone is the course
        candidates = dict.fromkeys([*usual, *sorted(added)])
        chosen = [path for path in candidates if not self.is_held(path, "undecided")]
        return {path: self._lecture(path) for path in in_order(chosen, self.order)}

    @cached_property
    def releases(self) -> Mapping[str, Release]:
        return find_releases(self.paths, self.texts, self.projects, self._namesakes, self.zone)

    @cached_property
    def changes_at(self) -> list[datetime]:
        """The moments to come at which a page appears or expires."""
        moments = [release.moment for release in self.releases.values() if release.moment]
        moments += (moment for found in self.projects for moment in found.project.changes_at)
        return [moment for moment in moments if moment > self.now]

    @cached_property
    def contents(self) -> Mapping[str, str]:
        """The pages that a project lists, each with its part if any."""
        return {
            found.root + page: part
            for found in self.projects
            for page, part in found.project.contents.items()
        }

    def part(self, path: str) -> str:
        """A listed page's part, unless that has its title from a page that is held back."""
        part = self.contents[path]
        for found in self._around(path):
            page = found.project.part_pages.get(part)
            if page and found.root + page in self.drafts:
                return ""
        return part

    @cached_property
    def title(self) -> str:
        """That of a project which holds most of the lectures."""
        titles = (
            found.project.title
            for found in self.projects
            if found.project.title and found.root + found.project.title_page not in self.drafts
            if 2 * sum(path.startswith(found.root) for path in self.lectures) > len(self.lectures)
            or not found.root
        )
        return next(titles, "")

    @cached_property
    def holds(self) -> Mapping[str, list[Hold]]:
        """What keeps each file back, apart from its own draft flag."""
        holds: dict[str, list[Hold]] = {}
        for found in self.projects:
            for path, own in found.project.withheld.items():
                holds.setdefault(found.root + path, []).extend(own)
        for path, release in self.releases.items():
            if not release.is_due(self.now):
                holds.setdefault(path, []).append(Hold("draft", release.reason))
        for path, hold in [
            *find_copies(self.texts, self.contents, holds),
            *self._other_forms(holds),
        ]:
            holds.setdefault(path, []).append(hold)
        return holds

    @cached_property
    def twins(self) -> Mapping[str, str]:
        """Each file that is another form of a lecture, with the file that stands for both."""
        left_out = {
            found.root + path
            for found in self.projects
            for path, holds in found.project.withheld.items()
            if any(hold.kind in ("unlisted", "excluded") for hold in holds)
        }
        return find_twins(self.texts, {*self.contents, *map(normal, self.order)}, left_out)

    @cached_property
    def excluded(self) -> frozenset[str]:
        """The files that no lecture may link to."""
        return frozenset(path for path in self.holds if self.is_held(path, "excluded"))

    @cached_property
    def drafts(self) -> Mapping[str, str]:
        """The files that no published lecture may use, each with the fault in a link to it.

        There is none where only a release date keeps the file back.
        """
        faults = {path: companion.fault for path, companion in self._companions.items()}
        held = (path for path in self.holds if self.is_held(path, "draft", "undecided"))
        return faults | {path: "" if self._awaits(path) else WITHHELD for path in held}

    @cached_property
    def draft_files(self) -> Mapping[str, str]:
        """The data, images and downloads that drafts name, each with the first such draft."""
        return find_draft_files(self.paths, self.lectures)

    def is_held(self, path: str, *kinds: Kind) -> bool:
        return any(hold.kind in kinds for hold in self.holds.get(path, ()))

    @cached_property
    def withheld(self) -> list[Withheld]:
        """Each source that is not published, and each other file that is held back with one."""
        sources = [
            path
            for path in self.texts
            if (self.lectures[path].draft if path in self.lectures else self._is_missed(path))
        ]
        others = filter(_is_material, self.drafts.keys() - self.texts.keys())
        return [Withheld(path, 0, self._reason(path)) for path in (*sources, *others)]

    def defaults(self, path: str) -> Defaults:
        """What the projects around a lecture settle for it, the inner overriding the outer."""
        defaults = Defaults()
        for project in (found.project for found in self._around(path)):
            inherited = FrontMatter("", settings=project.metadata)
            defaults = Defaults(
                echo=inherited.chunk_option("echo", defaults.echo),
                include=inherited.chunk_option("include", defaults.include),
                profiles=project.profiles or defaults.profiles,
                metadata=merged(defaults.metadata, project.metadata),
                book=project.book.over(defaults.book),
            )
        return defaults

    def is_in_vault(self, path: str) -> bool:
        return any(found.project.book.is_vault for found in self._around(path))

    def order_entry(self, path: str) -> str:
        """What to write in `order` to place a lecture without publishing it.

        Its full name would override its project, which may come to exclude it.
        """
        is_governed = bool(self._around(path))
        is_added = self._is_left_out(path) or path not in self._pages
        is_added |= files.is_about_repository(path) and path not in self.contents
        return posixpath.splitext(path)[0] if is_governed and not is_added else path

    def names_nothing(self, entry: str) -> bool:
        """Whether an entry of `order` is neither a file, with or without suffix, nor a folder."""
        return normal(entry) not in self._names

    @cached_property
    def _by_root(self) -> Mapping[str, list[FoundProject]]:
        projects = defaultdict(list)
        for found in self.projects:
            projects[found.root].append(found)
        return projects

    @cached_property
    def _companions(self) -> Mapping[str, Companion]:
        return find_companions(self.paths, self.lectures)

    @cached_property
    def _namesakes(self) -> Mapping[str, list[str]]:
        return find_namesakes(self.texts, self.twins)

    @cached_property
    def _names(self) -> set[str]:
        return {name for path in self.texts for name in names_of(path)}

    @cached_property
    def _pages(self) -> dict[str, None]:
        """Whatever could be a lecture, in natural order but for what each project lists."""
        collected = {one.root + page for one in self.projects for page in one.project.collected}
        pages = [path for path in self.texts if files.is_lecture(path) or path in collected]
        pages.sort(key=natural_order)
        for found in reversed(self.projects):
            pages = listed_first(pages, found)
        return dict.fromkeys(pages)

    def _other_forms(self, holds: Mapping[str, list[Hold]]) -> Iterator[tuple[str, Hold]]:
        """A twin is no second lecture. A draft holds back whatever is made from it."""
        for twin, lecture in self.twins.items():
            yield twin, Hold("unlisted", f"It is another form of {lecture}.")
            for one, other in ((twin, lecture), (lecture, twin)):
                if files.is_knitted(other) and not files.is_notebook(one):
                    continue  # a knitted file's flag is from an earlier version
                yield from ((other, hold) for hold in holds.get(one, ()) if hold.kind == "draft")
                if self.texts[one].draft:
                    yield other, Hold("draft", f"Its twin, {one}, is a draft.")
        for path, others in self._namesakes.items():
            for other in others:
                yield from ((path, hold) for hold in holds.get(other, ()) if hold.kind == "draft")
                if self.texts[other].draft:
                    yield path, Hold("draft", f"It shares its name with {other}, a draft.")

    def _lecture(self, path: str) -> Source:
        source = self.texts[path]
        if not self.is_held(path, "draft"):
            return source
        return source.as_awaited if self._awaits(path) else source.as_draft

    def _around(self, path: str) -> list[FoundProject]:
        """The projects that govern a file, outermost first."""
        return [found for root in roots_of(path) for found in self._by_root.get(root, ())]

    def _awaits(self, path: str) -> bool:
        """Whether only a release date that is still to come keeps a file back."""
        release, source = self.releases.get(path), self.texts.get(path)
        if release is None or release.moment is None or (source and source.draft):
            return False
        reasons = {hold.reason for hold in self.holds[path] if hold.kind == "draft"}
        return reasons == {release.reason}

    def _is_left_out(self, path: str) -> bool:
        return self.is_held(path, "unlisted", "excluded")

    def _is_missed(self, path: str) -> bool:
        return not files.is_about_repository(path) and posixpath.basename(path) != "SUMMARY.md"

    def _reason(self, path: str) -> str:
        """The one that `order` cannot override comes first."""
        holds = sorted(self.holds.get(path, ()), key=lambda hold: hold.kind != "undecided")
        if path not in self.texts:
            return holds[0].reason if holds else self._companions[path].reason
        if path not in self._pages and path not in self.lectures:
            return "Its name, or its folder's, starts with an underscore."
        if path in self.lectures:
            if mark := self.texts[path].draft_mark:
                return (
                    f"It says “{mark.written}”." if mark.written else "Its front matter is broken."
                )
            holds = [hold for hold in holds if hold.kind == "draft"]
        return holds[0].reason


def _is_material(path: str) -> bool:
    """Whether it is data, an image or a download, as opposed to a tool's own file."""
    return not files.is_hidden(path) and not posixpath.basename(path).startswith("_")
