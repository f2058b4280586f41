"""`studyguide check`."""

from collections.abc import Iterator

import typer

from studyguide.cli.options import CourseArgument, settings_for
from studyguide.cli.progress import progress
from studyguide.course.diagnostics import Withheld
from studyguide.course.loading.library import Library
from studyguide.course.model import Course
from studyguide.course.repeats import also_at, grouped
from studyguide.messages import counted


def check(course: CourseArgument = None) -> None:
    """List what a course withholds and every problem in it; exit with 1 if any is an error."""
    settings = settings_for(course, None, None)
    loaded = Library(settings.folder, settings.course_cache).load(progress)
    for line in _withheld(loaded):
        typer.echo(line)
    diagnostics = grouped(loaded.diagnostics)
    for diagnostic in diagnostics:
        typer.echo(diagnostic)
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    counts = {
        "lecture": len(loaded.lectures),
        "flashcard": len(loaded.flashcards),
        "problem": len(loaded.problems),
        "error": errors,
        "warning": len(diagnostics) - errors,
    }
    if loaded.withheld:
        passages = sum(one.line > 0 for one in loaded.withheld)
        kinds = {"file": len(loaded.withheld) - passages, "passage": passages}
        amounts = " and ".join(counted(n, noun) for noun, n in kinds.items() if n)
        typer.echo(f"Withheld from students: {amounts}", err=True)
    typer.echo(", ".join(counted(n, noun) for noun, n in counts.items()), err=True)
    raise typer.Exit(1 if errors else 0)


def _withheld(course: Course) -> Iterator[str]:
    """A line for each file, then one for each reason in each lecture, however often it applies."""
    yield from (str(one) for one in course.withheld if not one.line)
    for path, reasons in course.withheld_passages.items():
        for reason, (first, *others) in reasons.items():
            places = [(path, line) for line in others]
            yield f"{Withheld(path, first, reason)}{also_at(path, places)}"
