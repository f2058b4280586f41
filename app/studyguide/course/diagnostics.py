"""Collects the diagnostics of one file, and the passages that are withheld from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from studyguide.course import limits
from studyguide.messages import did_you_mean


@dataclass(frozen=True, slots=True, order=True)
class Diagnostic:
    path: str  # relative to the course folder, with forward slashes
    line: int  # in a notebook, the cell; 0 for the whole file
    message: str
    severity: Literal["error", "warning"] = "error"

    @property
    def place(self) -> str:
        if line_noun(self.path) == "line":
            return f"{self.path}:{self.line}"
        return f"{self.path}, cell {self.line}" if self.line else self.path

    def __str__(self) -> str:
        prefix = "warning: " if self.severity == "warning" else ""
        return f"{self.path}:{self.line or 1}: {prefix}{_cell(self.path, self.line)}{self.message}"


@dataclass(frozen=True, slots=True, order=True)
class Withheld:
    """A file or a passage that students do not receive, and why."""

    path: str
    line: int  # 0 for the whole file
    reason: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line or 1}: withheld: {_cell(self.path, self.line)}{self.reason}"


def line_noun(path: str) -> str:
    """What the numbers in a file's diagnostics count."""
    return "cell" if path.lower().endswith(".ipynb") else "line"


def _cell(path: str, number: int) -> str:
    return f"cell {number}: " if number and line_noun(path) == "cell" else ""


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
        if name not in self._hints and len(self._hints) < limits.HINTS:
            self._hints[name] = did_you_mean(name, known, cutoff)
        return self._hints.get(name, "")

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found["error"] | self._found["warning"]))

    @property
    def withheld(self) -> tuple[Withheld, ...]:
        return tuple(sorted(self._withheld))
