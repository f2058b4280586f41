"""Finds the file in a course that the target of a link means."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from studyguide.course.folder.source import Source
from studyguide.course.folder.targets import candidates, loose, permalink, spellings
from studyguide.course.outputs import holder_of
from studyguide.course.suggestions import Names
from studyguide.messages import did_you_mean

_MOST_NAMESAKES = 20


@dataclass(frozen=True)
class Locator:
    files: Collection[str]
    sources: Mapping[str, Source]
    slugs: Mapping[str, str]

    def locate(self, origin: str, target: str) -> str | None:
        for candidate in candidates(origin, target):
            if (holder_of(candidate) or candidate) in self.files:
                return candidate
            if path := self._loosely.get(loose(candidate)):
                return path
        if target.startswith("/lectures/"):
            return self._by_slug.get(target.removeprefix("/lectures/"))
        if target.startswith("/") and (path := self._by_permalink.get(permalink(target))):
            return path
        # Obsidian finds a bare name in any folder, and Sphinx gathers images in one.
        if "/" not in (bare := target.rpartition("/_images/")[2]):
            for name in spellings(bare):
                if paths := self._by_name.get(loose(name)):
                    return paths[0] if len(paths) == 1 else None
        return None

    def suggestion(self, origin: str, target: str, is_public: Callable[[str], bool]) -> str:
        """A correction for a target that is missing. It names no file that is withheld."""
        here = posixpath.dirname(origin)
        folder, name = posixpath.split(posixpath.normpath(posixpath.join(here, target)))
        near = self._by_name.get(loose(name), [])[:_MOST_NAMESAKES]
        if not near and (names := self._by_folder.get(folder)):
            near = [posixpath.join(folder, one) for one in names.near(name)]
        # Names alone are compared, since a long folder in common makes any two paths look alike.
        public = {posixpath.basename(path): path for path in near if is_public(path)}
        if not (close := get_close_matches(name[:100], public, n=1, cutoff=0.75)):
            return ""
        return did_you_mean(target, [posixpath.relpath(f"/{public[close[0]]}", f"/{here}")], 0)

    @cached_property
    def _loosely(self) -> dict[str, str]:
        return {loose(path): path for path in sorted(self.files)}

    @cached_property
    def _by_slug(self) -> dict[str, str]:
        return {slug: path for path, slug in self.slugs.items()}

    @cached_property
    def _by_permalink(self) -> dict[str, str]:
        """Jekyll's pages may set their own addresses."""
        written = ((one.front_matter.text("permalink"), path) for path, one in self.sources.items())
        return {permalink(address): path for address, path in written if address}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return self._grouped(lambda path: loose(posixpath.basename(path)))

    @cached_property
    def _by_folder(self) -> dict[str, Names]:
        folders = self._grouped(posixpath.dirname)
        return {folder: Names(map(posixpath.basename, paths)) for folder, paths in folders.items()}

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in sorted(self.files):
            groups[key(path)].append(path)
        return dict(groups)
