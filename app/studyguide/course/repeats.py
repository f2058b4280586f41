"""Groups the diagnostics that say the same thing, so that each mistake is read once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from studyguide.course.diagnostics import Diagnostic, line_noun

_MOST_PLACES = 5  # that are named in a message


def grouped(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The first of each, with where else it applies."""
    alike: dict[tuple[str, str], list[Diagnostic]] = {}
    for one in diagnostics:
        alike.setdefault((one.severity, one.message), []).append(one)
    return [
        replace(
            first,
            message=first.message + also_at(first.path, [(one.path, one.line) for one in others]),
        )
        for first, *others in alike.values()
    ]


def also_at(path: str, places: Sequence[tuple[str, int]]) -> str:
    """Words to append to a message about `path`, which applies at these files and lines too."""
    if not places:
        return ""
    shown, more = places[: _MOST_PLACES - 1], len(places) - (_MOST_PLACES - 1)
    if all(other == path for other, _ in places):
        words = f"{line_noun(path)}{'s' * bool(places[1:])} "
        words += ", ".join(str(line) for _, line in shown)
    else:
        words = ", ".join(f"{other}:{line}" for other, line in shown)
    return f" (also at {words}{f' and {more:,} more' if more > 0 else ''})"
