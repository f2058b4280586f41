"""Figures as Markdown tables, which can take the place of those in a document."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Row = Sequence[str | float]


@dataclass(frozen=True)
class Table:
    """Known by its first heading, which no other table may share."""

    headings: Sequence[str]
    rows: Sequence[Row]

    def __str__(self) -> str:
        rule = ["---", *["--:"] * (len(self.headings) - 1)]
        return "".join(_line(row) for row in (self.headings, rule, *self.rows))

    def put_into(self, document: str) -> str:
        old = rf"^\| {re.escape(self.headings[0])} \|.*\n\| --- \|.*\n(\|.*\n)*"
        updated, found = re.subn(old, lambda _: str(self), document, flags=re.MULTILINE)
        if found != 1:
            raise LookupError(f"The document needs one table headed “{self.headings[0]}”.")
        return updated


def figure(value: float) -> str:
    """Counts in full, and measurements to two figures or more."""
    if isinstance(value, int) or abs(value) >= 9.95 or value == 0:
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 0.995 else f"{value:.2f}"


def times(ratio: float) -> str:
    """Rounded down, so that a lead is never overstated."""
    return f"{math.floor(ratio * 10) / 10:.1f}×"


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so always a value that was seen."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def _line(cells: Row) -> str:
    written = (cell if isinstance(cell, str) else figure(cell) for cell in cells)
    return f"| {' | '.join(written)} |\n"
