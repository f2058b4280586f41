"""Recognises a course folder that has no `id`, after it has been moved or deployed again.

A path alone cannot do that, since folders move and paths are reused. Nor can the text alone, since
a copy for another class has the same text. So both are compared.
"""

import os
import socket
from collections.abc import Collection, Set
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from studyguide.course.folder.config import CONFIG, read_config
from studyguide.course.folder.files import (
    SourceError,
    inside,
    is_notebook,
    is_source,
    read_text,
    survey,
)
from studyguide.course.loading.library import load
from studyguide.course.notebooks.reading import read_notebook
from studyguide.fingerprints import fingerprint
from studyguide.store.owners import Owner
from studyguide.store.wordings import Wording

SAMPLE_LINES = 200
# The share of an owner's sampled lines that a folder must still have to be the same course.
SHARE_AT_THE_SAME_PATH = 0.2
SHARE_AT_ANOTHER_PATH = 0.6
SHARE_OF_FLASHCARDS = 0.25


class CourseFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def id(self) -> str:
        """The `id` in its course.toml, or ""."""
        try:
            text = inside(self.path, CONFIG).read_text("utf-8-sig", errors="replace")
        except (OSError, SourceError):
            return ""
        return read_config(text).id

    @cached_property
    def text(self) -> str:
        """All of its Markdown and its notebooks' cells, drafts included."""
        texts = []
        for name in filter(is_source, survey(self.path)[0]):
            with suppress(OSError, SourceError):
                if is_notebook(name):
                    texts.append(read_notebook(self.path, name)[0].text)
                else:
                    texts.append(read_text(self.path / name))
        return "\n".join(texts)

    @cached_property
    def lines(self) -> set[str]:
        """A fingerprint of each line that has words, but for the fences that every course has."""
        lines = {line.strip() for line in self.text.splitlines()}
        worded = (line for line in lines if any(map(str.isalpha, line)))
        return {fingerprint(line) for line in worded if not line.startswith((":::", "```"))}

    def as_owner(self, store: str, browser_key: str) -> Owner:
        return Owner(
            store=store,
            browser_key=browser_key,
            has_id=bool(self.id),
            host=socket.gethostname(),
            path=os.path.normpath(self.path),
            inode=self.path.stat().st_ino,
            lines=sorted(self.lines)[:SAMPLE_LINES],  # as good as a random sample
        )

    def share_of(self, owner: Owner) -> float:
        return len(self.lines.intersection(owner.lines)) / max(1, len(owner.lines))

    def is_in_place_of(self, owner: Owner) -> bool:
        """Whether this is the owner at its recorded path: edited, cloned again or linked anew."""
        if not (os.path.isdir(owner.path) and self.path.samefile(owner.path)):  # noqa: PTH112
            return False
        is_same = (owner.host, owner.inode) == (socket.gethostname(), self.path.stat().st_ino)
        return is_same or self.share_of(owner) >= SHARE_AT_THE_SAME_PATH

    def has_moved_from(self, owner: Owner) -> bool:
        """Whether the owner's lectures are here, and no longer where they were."""
        return self.share_of(owner) >= SHARE_AT_ANOTHER_PATH and not is_still_there(owner)

    def has_flashcards(self, flashcards: Collection[Wording]) -> bool:
        text = " ".join(self.text.split())
        found = sum(one.question in text or one.answer in text for one in flashcards)
        return found >= SHARE_OF_FLASHCARDS * len(flashcards)

    def has_any_problem(self, ids: Set[str]) -> bool:
        return not ids.isdisjoint(load(self.path).problems)


def is_still_there(owner: Owner) -> bool:
    try:
        Path(owner.path).stat()
    except PermissionError:
        return True  # it may be, and a guess could mix two courses
    except OSError:
        return False
    return CourseFolder(Path(owner.path)).is_in_place_of(owner)
