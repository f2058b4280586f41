"""Collects the diagnostics of one file."""

from typing import Literal

from studyguide.course import limits
from studyguide.course.model import Diagnostic


class Report:
    def __init__(self, path: str) -> None:
        self.path = path
        self._found: dict[Literal["error", "warning"], set[Diagnostic]] = {
            "error": set(),
            "warning": set(),
        }

    def error(self, line: int, message: str) -> None:
        self.add(Diagnostic(self.path, line, message))

    def warn(self, line: int, message: str) -> None:
        self.add(Diagnostic(self.path, line, message, "warning"))

    def add(self, diagnostic: Diagnostic) -> None:
        found = self._found[diagnostic.severity]
        if len(found) < limits.DIAGNOSTICS:
            found.add(diagnostic)
        elif len(found) == limits.DIAGNOSTICS and diagnostic not in found:
            message = f"Only the first {limits.DIAGNOSTICS} {diagnostic.severity}s are listed."
            found.add(Diagnostic(self.path, diagnostic.line, message, diagnostic.severity))

    @property
    def is_full(self) -> bool:
        """Whether further errors would go unlisted, so that no effort need go into wording them."""
        return len(self._found["error"]) > limits.DIAGNOSTICS

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found["error"] | self._found["warning"]))
