"""The `studyguide` command."""

import io
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from studyguide.authoring.login import issue_link
from studyguide.authoring.starter import StarterError, create
from studyguide.cli import serving
from studyguide.cli.checking import check
from studyguide.cli.options import (
    CourseArgument,
    Data,
    DatabaseUrl,
    PublicUrl,
    UsageError,
    option,
    settings_for,
)
from studyguide.cli.stores import keeping_owner, last_address, open_store, term_backup
from studyguide.messages import counted
from studyguide.settings import MAX_MEGABYTES, MAX_STUDENTS, WRITES_PER_MINUTE
from studyguide.store import backup as backups
from studyguide.store.copying import copy
from studyguide.store.new_term import start_new_term
from studyguide.web import urls
from studyguide.web.passcode import normalise

app = typer.Typer(
    help="Turn a folder of Markdown into a course.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def serve(
    course: CourseArgument = None,
    host: Annotated[str, option("host", "0.0.0.0 serves the whole network.")] = "127.0.0.1",
    port: Annotated[int, option("port", "0 takes any free port.", min=0, max=65535)] = 8000,
    data: Data = None,
    database: DatabaseUrl = None,
    workers: Annotated[int, option("workers", "Server processes.", min=1)] = 1,
    public_url: PublicUrl = None,
    passcode: Annotated[
        str | None, option("passcode", "One shared word that every visitor is asked for.")
    ] = None,
    max_students: Annotated[
        int, option("max-students", "Past this many, new visitors cannot save.", min=1)
    ] = MAX_STUDENTS,
    max_megabytes: Annotated[
        int, option("max-megabytes", "How large the progress data may grow.", min=1)
    ] = MAX_MEGABYTES,
    writes_per_minute: Annotated[
        int, option("writes-per-minute", "The most that one visitor may save.", min=1)
    ] = WRITES_PER_MINUTE,
) -> None:
    """Serve a course, and follow edits to its files."""
    if passcode is not None and not normalise(passcode):
        raise UsageError("The passcode is blank. Give it a word, or leave it out for an open site.")
    settings = settings_for(
        course,
        data,
        database,
        public_url,
        host=host,
        passcode=passcode,
        max_students=max_students,
        max_megabytes=max_megabytes,
        writes_per_minute=writes_per_minute,
    )
    serving.serve(settings, port, workers)


app.command()(check)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    example: Annotated[bool, typer.Option("--example", help="Copy the bundled course.")] = False,
) -> None:
    """Make a small starter course."""
    try:
        create(folder, example)
    except StarterError as error:
        raise UsageError(error) from error
    typer.echo(f"Made a course in {folder}. See it with: studyguide serve {folder}")


@app.command()
def login(
    course: CourseArgument = None,
    data: Data = None,
    database: DatabaseUrl = None,
    public_url: PublicUrl = None,
) -> None:
    """Print a fresh one-time link for the instructor."""
    settings = settings_for(course, data, database, public_url)
    with open_store(settings, create=False) as store:
        address = settings.login_url or last_address(store.settings)
        typer.echo(address + urls.login(token=issue_link(store.database, datetime.now(UTC))))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    course: CourseArgument = None,
    data: Data = None,
    database: DatabaseUrl = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the progress data, consistently, even while the server runs."""
    with open_store(settings_for(course, data, database), create=False) as store:
        backups.backup(store.database, file, overwrite=force)
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    course: CourseArgument = None,
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Fill an empty store from a backup."""
    with open_store(settings_for(course, data, database)) as store, keeping_owner(store):
        students = backups.restore(file, store.database)
    typer.echo(f"Restored {counted(students, 'student')} to {store.database.location}.")


@app.command()
def new_term(
    course: CourseArgument = None,
    data: Data = None,
    database: DatabaseUrl = None,
    file: Annotated[
        Path | None,
        typer.Option("--backup", help="The backup to write. Default: one in the data folder."),
    ] = None,
) -> None:
    """Back up the progress data, then clear it for a new class, even while the server runs."""
    with open_store(settings_for(course, data, database), create=False) as store:
        file = file or term_backup(store.settings, datetime.now(UTC))
        students = start_new_term(store.database, file)
    typer.echo(f"Backed up to {file}.")
    typer.echo(f"A new term has begun: the progress of {counted(students, 'student')} is cleared.")


@app.command()
def move_data(
    url: Annotated[str, typer.Argument(help="The postgresql:// URL to copy into.")],
    course: CourseArgument = None,
    data: Data = None,
) -> None:
    """Copy a course's progress from SQLite into PostgreSQL. The original stays."""
    with (
        open_store(settings_for(course, data, None), create=False) as source,
        open_store(settings_for(course, data, url)) as target,
        keeping_owner(target),
    ):
        students = copy(source.database, target.database)
    typer.echo(f"Copied {counted(students, 'student')} to {target.database.location}.")


def main() -> None:
    # Redirected output on Windows has a code page with no θ, and must not end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except UsageError as error:
        raise SystemExit(str(error)) from error
