"""Finds a course's store, which is where its progress is kept.

A course with an `id` uses the store of that name. Any other uses the store that records its
folder as the owner, and otherwise gets a new one: two folders never share a store by accident.
"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path

from studyguide.cli.folders import CourseFolder, is_still_there
from studyguide.cli.options import UsageError, data_folder_name
from studyguide.fingerprints import fingerprint
from studyguide.settings import Settings
from studyguide.store import owners, wordings
from studyguide.store.database import Database, open_database
from studyguide.store.errors import StoreError
from studyguide.store.owners import Owner

ADDRESS_FILE = "address"


@dataclass(frozen=True, slots=True)
class Store:
    database: Database
    settings: Settings  # with this store's name, data folder and browser key


@contextmanager
def open_store(settings: Settings, create: bool = True) -> Iterator[Store]:
    """Open the course's store. With `create`, make it if need be, and record its owner."""
    folder = CourseFolder(settings.folder)
    try:
        for name in _names_to_try(settings, folder):
            data = settings.data.with_name(data_folder_name(name))
            opened = open_database(settings.database_url, data, name, create=create)
            with closing(opened) as database:
                if owner := _take(database, name, folder, record=create):
                    key = owner.browser_key
                    yield Store(
                        database, replace(settings, course_id=name, data=data, browser_key=key)
                    )
                    return
            if (settings.database_url or "").startswith("sqlite"):  # it has room for one store
                raise UsageError(
                    f"{database.location} holds another course's progress. Give this course a "
                    "file of its own or, if it is the same course, an id in course.toml."
                )
    except StoreError as error:
        raise UsageError(error) from error


def _names_to_try(settings: Settings, folder: CourseFolder) -> Iterator[str]:
    """The id; or the names of the stores that the folder owns, and then unused names."""
    if folder.id:
        yield folder.id
        return
    known = owners.of_every_store(settings.database_url, settings.data.parent)
    possible = sorted((o for o in known if _may_own(folder, o)), key=folder.share_of, reverse=True)
    in_place = list(filter(folder.is_in_place_of, possible))
    moved = list(filter(folder.has_moved_from, possible))
    # Of two vanished copies of one course, nothing says which this is.
    for owner in in_place or (moved if len(moved) == 1 else []):
        yield owner.store
    taken = {owner.store for owner in known}
    if settings.course_id not in taken:
        yield settings.course_id
    for attempt in count():
        name = f"{settings.course_id}-{fingerprint(str(folder.path), attempt)[:6]}"
        if name not in taken:
            yield name


def _may_own(folder: CourseFolder, owner: Owner) -> bool:
    """A store made for an id is out of reach without it, unless the id is the folder's name."""
    return not owner.has_id or owner.store == folder.path.resolve().name


def _take(database: Database, name: str, folder: CourseFolder, record: bool) -> Owner | None:
    """The folder as the owner of this store, or None if the store is another folder's."""
    with database.read() as connection:
        recorded = owners.get(connection)
    if recorded is None:
        if not folder.id and not _looks_like_its_own(database, folder):
            return None
        is_unnamed = database.is_new and not folder.id
        recorded = folder.as_owner(name, f"{name}-{secrets.token_hex(4)}" if is_unnamed else name)
        if record:
            with database.write() as connection:
                recorded = owners.claim(connection, recorded)  # another server may have been first
    if folder.id:
        _refuse_if_in_use(recorded, folder)
    elif not (folder.is_in_place_of(recorded) or folder.has_moved_from(recorded)):
        return None
    owner = folder.as_owner(name, recorded.browser_key)
    if record and owner != recorded:
        # A full disk is reported when something is saved, and must not keep lectures from readers.
        with suppress(StoreError), database.write() as connection:
            owners.put(connection, owner)
    return owner


def _looks_like_its_own(database: Database, folder: CourseFolder) -> bool:
    """The first release recorded no owner, but flashcards or problems tell whose a store is."""
    with database.read() as connection:
        records = wordings.records(connection, "flashcard").values()
        if flashcards := [record.wording for record in records if record.present]:
            return folder.has_flashcards(flashcards)
        attempted = owners.attempted_problems(connection)
    return not attempted or folder.has_any_problem(attempted)


def _refuse_if_in_use(owner: Owner, folder: CourseFolder) -> None:
    """An id that happens to be another folder's name must not take that folder's progress."""
    if owner.has_id or folder.is_in_place_of(owner) or not is_still_there(owner):
        return
    if not CourseFolder(Path(owner.path)).id:
        raise UsageError(
            f'The progress under the id "{folder.id}" belongs to {owner.path}. If that is the same '
            "course, put the id in its course.toml too. If not, choose another id."
        )


@contextmanager
def keeping_owner(store: Store) -> Iterator[None]:
    """Keep the store's owner through a copy into it, which overwrites every table.

    The source's browser key is adopted, so that grades waiting in browsers are still sent.
    """
    with store.database.read() as connection:
        owner = owners.get(connection)
    yield
    with store.database.write() as connection:
        if owner:
            copied = owners.get(connection) or replace(owner, browser_key=owner.store)
            owners.put(connection, replace(owner, browser_key=copied.browser_key))


def about_new_store(settings: Settings) -> list[str]:
    """Lines that say a store is new, and how to carry on with an earlier one instead."""
    root = settings.data.parent
    others = {file.parent.name: "" for file in root.glob(f"*/{ADDRESS_FILE}")}
    for owner in owners.of_every_store(settings.database_url, root):
        others[owner.store] = f"  # last served from {owner.path}"
    lines = [
        f'  id = "{name}"{note}'
        for name, note in sorted(others.items())
        if name not in (settings.course_id, settings.data.name)
    ]
    if lines:
        lines.insert(0, "To carry on with an earlier one, put its line in course.toml and restart:")
    return ["This is a new, empty store.", *lines]


def term_backup(settings: Settings, now: datetime) -> Path:
    """An unused name in the data folder for the backup of a term that ends now."""
    with suppress(OSError):  # reported when the backup is written
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    files = (settings.data / f"term-ended-{now:%Y-%m-%d}{ending}.db" for ending in endings)
    return next(file for file in files if not file.exists())


def remember_address(settings: Settings, address: str) -> None:
    """Note where the server listens, so that `login` need not be told the port."""
    with suppress(OSError):  # a read-only data folder is reported when something is saved
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.data / ADDRESS_FILE).write_text(address, "utf-8")


def last_address(settings: Settings) -> str:
    file = settings.data / ADDRESS_FILE
    return file.read_text("utf-8") if file.exists() else "http://127.0.0.1:8000"
