"""`studyguide check`."""

import typer

from studyguide.cli.options import CourseArgument, settings_for
from studyguide.course.library import Library
from studyguide.wording import counted


def check(course: CourseArgument = None) -> None:
    """List every problem in a course; exit with 1 if any is an error."""
    settings = settings_for(course, None, None)
    loaded = Library(settings.folder, settings.course_cache).load()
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
    typer.echo(", ".join(counted(n, noun) for noun, n in counts.items()), err=True)
    raise typer.Exit(1 if errors else 0)
