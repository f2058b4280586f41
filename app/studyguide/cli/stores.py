"""Finding a course's progress data from the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

from studyguide.cli.options import UsageError
from studyguide.settings import Settings

if TYPE_CHECKING:
    from studyguide.store.database import Database

ADDRESS_FILE = "address"


@contextmanager
def open_store(settings: Settings, create: bool = True) -> Iterator["Database"]:
    from studyguide.store.database import open_database
    from studyguide.store.errors import StoreError

    try:
        url, data = settings.database_url, settings.data
        with closing(open_database(url, data, settings.course_id, create=create)) as database:
            yield database
    except StoreError as error:
        raise UsageError(error) from error


def remember_address(settings: Settings, address: str) -> None:
    """So that `login` need not be told the port."""
    with suppress(OSError):  # a read-only data folder is reported when something is saved
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.data / ADDRESS_FILE).write_text(address)


def last_address(settings: Settings) -> str:
    file = settings.data / ADDRESS_FILE
    return file.read_text() if file.exists() else "http://127.0.0.1:8000"


def about_new_store(settings: Settings) -> list[str]:
    """A renamed folder begins a new store; this says how to get back to the old one."""
    others = sorted(
        f'"{file.parent.name}"'
        for file in settings.data.parent.glob(f"*/{ADDRESS_FILE}")
        if file.parent != settings.data
    )
    lines = [f'This is a new, empty store for the course id "{settings.course_id}".']
    if others:
        lines += [
            f"Progress is already kept for {', '.join(others)}.",
            f"To carry on with one, put id = {others[0]} in course.toml and restart.",
        ]
    return lines
