"""Reading and changing the course's source files, so that no text is ever lost."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection

from studyguide.authoring import disk, file_text
from studyguide.authoring.paths import locate
from studyguide.authoring.refusals import ConflictError, EditError, MissingError
from studyguide.course import files
from studyguide.store import locks, versions
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.versions import Version

log = logging.getLogger(__name__)

ABSENT = ""  # the fingerprint of a file that is not there
RETRIES = 20


@dataclass(frozen=True, slots=True)
class Source:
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

    def read(self, path: str) -> bytes | None:
        return disk.read(locate(self.folder, path))

    def open(self, path: str) -> Source:
        """A file that is not there is empty, and saving it creates it."""
        content = self.read(path)
        return Source(path, file_text.decode(content or b""), fingerprint(content))

    def save(self, path: str, text: str, base: str) -> str:
        """Returns the file's new fingerprint."""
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
        present = self._keep_present(path)
        if present == content:
            return  # a repeat of a save whose reply was lost, perhaps
        if fingerprint(present) != base:
            raise _conflict(path)
        with self._changing(path) as connection:
            versions.add(connection, path, content, "saved", self.now())
            disk.write(locate(self.folder, path), content, lambda: self._require(path, base))

    def delete(self, path: str) -> None:
        content = self._keep_present(path)
        if content is None:
            raise MissingError(f"{path} is not in the course folder.")
        with self._changing(path) as connection:
            self._require(path, fingerprint(content))
            versions.add(connection, path, content, "deleted", self.now())
            disk.remove(self.folder / path)  # of a symlink, only the link

    def move(self, path: str, new_path: str) -> None:
        """The file's history goes with it."""
        file, target = locate(self.folder, path), locate(self.folder, new_path)
        with self._changing(path) as connection:
            if (self.folder / path).is_symlink():
                raise EditError(f"{path} is a link to another file. Rename that one.")
            versions.move(connection, path, new_path)
            disk.move(file, target)

    @contextmanager
    def locked(self) -> Iterator[Connection]:
        """One change at a time, over every worker and server that shares the database."""
        with self.database.write() as connection:
            locks.hold(connection, "editor")
            yield connection

    def history(self, path: str) -> list[Version]:
        with self.database.read() as connection:
            return versions.of(connection, path)

    def version(self, path: str, number: int) -> bytes:
        with self.database.read() as connection:
            for version in versions.of(connection, path):
                if version.number == number:
                    return versions.content(connection, version)
        raise MissingError("That version is no longer kept.")

    def deleted(self) -> list[Version]:
        """The last version of each lecture that is no longer in the folder."""
        with self.database.read() as connection:
            last = versions.last_of_each(connection)
        lectures = (version for version in last if files.is_markdown(version.path))
        return [version for version in lectures if not (self.folder / version.path).exists()]

    @contextmanager
    def _changing(self, path: str) -> Iterator[Connection]:
        """Ends with a change to the file, which stands even if its history cannot be committed."""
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

    def _keep_present(self, path: str) -> bytes | None:
        """Committed before the file is touched, so that a crash cannot lose both copies."""
        with self.locked() as connection:
            content, kept = self.read(path), versions.of(connection, path)
            if content is not None and not (
                kept and versions.content(connection, kept[0]) == content
            ):
                versions.add(connection, path, content, "found", self.now())
        return content
