"""The `studyguide` command. Each subcommand imports what it needs, so the others start quickly."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from studyguide.cli.options import (
    CourseArgument,
    Data,
    DatabaseUrl,
    PublicUrl,
    UsageError,
    course_folder,
    option,
    settings_for,
)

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
    max_students: Annotated[
        int, option("max-students", "Past this many, new visitors cannot save.", min=1)
    ] = 100_000,
    writes_per_minute: Annotated[
        int, option("writes-per-minute", "The most that one visitor may save.", min=1)
    ] = 3000,
) -> None:
    """Serve a course, and follow edits to its files."""
    from studyguide.cli import serving

    settings = settings_for(
        course,
        data,
        database,
        public_url,
        host=host,
        max_students=max_students,
        writes_per_minute=writes_per_minute,
    )
    serving.serve(settings, port, workers)


@app.command()
def check(course: CourseArgument = None) -> None:
    """List every problem in a course; exit with 1 if any is an error."""
    from studyguide.course.library import load

    loaded = load(course_folder(course))
    for diagnostic in loaded.diagnostics:
        typer.echo(diagnostic)
    errors = sum(diagnostic.severity == "error" for diagnostic in loaded.diagnostics)
    counts = {
        "lecture": len(loaded.lectures),
        "flashcard": len(loaded.flashcards),
        "problem": len(loaded.problems),
        "error": errors,
        "warning": len(loaded.diagnostics) - errors,
    }
    typer.echo(", ".join(f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts.items()), err=True)
    raise typer.Exit(1 if errors else 0)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    example: Annotated[bool, typer.Option("--example", help="Copy the bundled course.")] = False,
) -> None:
    """Make a small starter course."""
    from studyguide.authoring.starter import StarterError, create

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
    from studyguide.authoring.login import issue_link
    from studyguide.cli.serving import last_address, open_store
    from studyguide.web.site import wall_clock

    settings = settings_for(course, data, database, public_url)
    with closing(open_store(settings)) as store:
        typer.echo(issue_link(store, settings.public_url or last_address(settings), wall_clock()))


def main() -> None:
    try:
        app()
    except UsageError as error:
        raise SystemExit(str(error)) from error
