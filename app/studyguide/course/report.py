"""Collects the diagnostics of one file, and the passages that are withheld from it."""

from collections.abc import Iterable
from typing import Literal

from studyguide.course import limits
from studyguide.course.model import Diagnostic, Withheld
from studyguide.wording import did_you_mean

_HINTS = 50


class Report:
    def __init__(self, path: str) -> None:
        self.path = path
        self._withheld: set[Withheld] = set()
        self._hints: dict[str, str] = {}
        self._found: dict[Literal["error", "warning"], set[Diagnostic]] = {
            "error": set(),
            "warning": set(),
        }

    def error(self, line: int, message: str) -> None:
        self.add(Diagnostic(self.path, line, message))

    def warn(self, line: int, message: str) -> None:
        self.add(Diagnostic(self.path, line, message, "warning"))

    def withhold(self, line: int, reason: str) -> None:
        if len(self._withheld) < limits.DIAGNOSTICS:
            self._withheld.add(Withheld(self.path, line, reason))

    def add(self, diagnostic: Diagnostic) -> None:
        found = self._found[diagnostic.severity]
        if len(found) < limits.DIAGNOSTICS:
            found.add(diagnostic)
        elif len(found) == limits.DIAGNOSTICS and diagnostic not in found:
            message = f"Only the first {limits.DIAGNOSTICS} {diagnostic.severity}s are listed."
            found.add(Diagnostic(self.path, diagnostic.line, message, diagnostic.severity))

    def hint(self, name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
        """A suggested correction. Each is a search, so a file gets only so many."""
        if name not in self._hints and len(self._hints) < _HINTS:
            self._hints[name] = did_you_mean(name, known, cutoff)
        return self._hints.get(name, "")

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found["error"] | self._found["warning"]))

    @property
    def withheld(self) -> tuple[Withheld, ...]:
        return tuple(sorted(self._withheld))
