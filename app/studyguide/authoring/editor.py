"""Reads and changes one source file at a time, keeping in the history whatever is replaced."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection

from studyguide.authoring import disk, file_text
from studyguide.authoring.errors import ConflictError, MissingError
from studyguide.course.folder import files
from studyguide.course.loading.snapshot import Snapshot, take_snapshot
from studyguide.store import locks, versions
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.versions import Event, Version

log = logging.getLogger(__name__)

ABSENT = ""  # the fingerprint of a file that is not there
RETRIES = 20


@dataclass(frozen=True, slots=True)
class OpenFile:
    """A file's text as the editor shows it."""

    path: str
    text: str
    base: str  # the file's fingerprint, which a save must quote

    @property
    def is_lecture(self) -> bool:
        return files.is_markdown(self.path)


def fingerprint(content: bytes | None) -> str:
    return ABSENT if content is None else hashlib.sha256(content).hexdigest()


def _conflict(path: str) -> ConflictError:
    return ConflictError(f"{path} has changed on disk since you opened it. Nothing was written.")


class Editor:
    def __init__(self, folder: Path, database: Database, now: Callable[[], datetime]) -> None:
        self.folder = folder
        self.database = database
        self.now = now
        self._snapshot: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The folder as it is now: its lectures, their slugs, and which are published."""
        self._snapshot = take_snapshot(self.folder, self._snapshot, self.now())
        return self._snapshot

    def read(self, path: str) -> bytes | None:
        return disk.read(disk.locate(self.folder, path))

    def open(self, path: str) -> OpenFile:
        """Read a file's text. A missing file opens empty, and saving it creates it."""
        content = self.read(path)
        return OpenFile(path, file_text.decode(content or b""), fingerprint(content))

    def save(self, path: str, text: str, base: str) -> str:
        """Write `text` if the file still has the fingerprint `base`, and return its new one."""
        content = file_text.encode_like(self.read(path) or b"", text)
        self.replace(path, content, base)
        return fingerprint(content)

    def update(self, path: str, change: Callable[[str], str]) -> None:
        """Apply `change` to whatever the file holds by the time it is written."""
        for _ in range(RETRIES):
            source = self.open(path)
            with suppress(ConflictError):
                if (text := change(source.text)) != source.text:
                    self.save(path, text, source.base)
                return
        raise _conflict(path)

    def replace(self, path: str, content: bytes, base: str) -> None:
        present = self.back_up(path)
        if present == content:
            return  # a repeat of a save whose reply was lost, perhaps
        if fingerprint(present) != base:
            raise _conflict(path)
        with self._changing(path) as connection:
            if self.read(path) == content:
                return  # the same save has just come through another worker
            versions.add(connection, path, content, "saved", self.now())
            disk.write(disk.locate(self.folder, path), content, lambda: self._require(path, base))

    def delete(self, path: str, event: Event) -> None:
        content = self.back_up(path)
        if content is None:
            raise MissingError(f"{path} is not in the course folder.")
        with self._changing(path) as connection:
            self._require(path, fingerprint(content))
            versions.add(connection, path, content, event, self.now())
            disk.remove(self.folder / path)  # of a symlink, only the link

    def back_up(self, path: str) -> bytes | None:
        """Return a file's content, first adding it to the history if another program wrote it.

        That is committed before the file is touched, so that a crash cannot lose both copies.
        """
        with self.locked() as connection:
            content, kept = self.read(path), versions.of(connection, path)
            if content is not None and not (
                kept and versions.content(connection, kept[0]) == content
            ):
                versions.add(connection, path, content, "found", self.now())
        return content

    @contextmanager
    def locked(self) -> Iterator[Connection]:
        """A write transaction that holds the editor's lock, across all workers and servers."""
        with self.database.write() as connection:
            locks.hold(connection, "editor")
            yield connection

    def history(self, path: str) -> list[Version]:
        with self.database.read() as connection:
            return versions.of(connection, path)

    def version(self, path: str, number: int) -> Version:
        for version in self.history(path):
            if version.number == number:
                return version
        raise MissingError("That version is no longer kept.")

    def content(self, version: Version) -> bytes:
        with self.database.read() as connection:
            return versions.content(connection, version)

    @contextmanager
    def _changing(self, path: str) -> Iterator[Connection]:
        """A transaction that ends by changing a file. The change stands if the commit fails."""
        changed = False
        try:
            with self.locked() as connection:
                yield connection
                changed = True
        except StoreError as error:
            if not changed:
                raise
            log.warning("%s has changed, but its history does not show it. %s", path, error)

    def _require(self, path: str, base: str) -> None:
        if fingerprint(self.read(path)) != base:
            raise _conflict(path)
