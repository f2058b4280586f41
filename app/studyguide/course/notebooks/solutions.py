"""Cuts out the solutions and hidden tests that nbgrader and Otter keep from students."""

import re

from nbformat import NotebookNode

from studyguide.course.diagnostics import Report
from studyguide.course.folder.files import tidy

SOLUTION = "It is a solution, a hidden test or a mark scheme."
_MARK = re.compile(
    r"(?:^|#|//|%|<!--|==)\W{0,12}(BEGIN|END)[ _-]+"
    r"(SOLUTIONS?|HIDDEN[ _-]+TESTS?|(?-i:TESTS)|MARK SCHEME)"
    r"(?: NO PROMPT)?\W*$",
    re.IGNORECASE,
)
_SOLUTION_LINE = re.compile(r"#\s*SOLUTION(?: NO PROMPT)?\s*$")
_ANSWER_CELL = re.compile(r"\s*(?:\*\*SOLUTION\b|#+ *(?:SOLUTION *$|HIDDEN TEST\b))", re.MULTILINE)
_STUBS = ("YOUR CODE HERE", "YOUR ANSWER HERE")
_STUB_LINE = re.compile(r"(?:# )?YOUR \w+ HERE|raise NotImplementedError\(\)|")


def has_solutions(notebook: NotebookNode) -> bool:
    solutions = Solutions(report := Report(""))
    for cell in notebook.cells:
        solutions.removed_from(cell, tidy(cell.source), 1)
    return bool(report.withheld)


class Solutions:
    """Takes a notebook's cells in order, since a marked region may span several."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._open: list[int] = []  # the line at which each open region's cell starts
        self.covers_cell = False  # whether the last cell lay wholly within a region

    def removed_from(self, cell: NotebookNode, text: str, line: int) -> str:
        """`text` with a stub in place of each solution."""
        stub = f"# {_STUBS[0]}" if cell.cell_type == "code" else _STUBS[1]
        rows = text.split("\n")
        marks = [_MARK.search(row.strip()[-200:]) for row in rows]
        self.covers_cell = bool(self._open) and not any(marks)
        kept: list[str] = []
        for row, mark in zip(rows, marks, strict=True):
            indent = row[: len(row) - len(row.lstrip())]
            if mark and mark[1].upper() == "BEGIN":
                is_answer = mark[2].upper().startswith("SOLUTION") and cell.cell_type != "raw"
                kept += [indent + stub] * (is_answer and not self._open)
                self._open.append(line)
                self._withhold(line)
            elif mark and self._open:
                self._open.pop()
            elif mark:  # its beginning is misspelt or lost, so all above it may be private
                self._report.error(line, f"“{row.strip()}” has no beginning.")
                self._withhold(line)
                kept = []
            elif _SOLUTION_LINE.search(row[-200:]) and not self._open:
                kept.append(indent + stub)
                self._withhold(line)
            elif not self._open:
                kept.append(row)
        is_marked = any(mark and mark[2].upper().startswith("SOLUTION") for mark in marks)
        is_answer = cell.metadata.get("nbgrader", {}).get("solution") or _ANSWER_CELL.match(text)
        if is_answer and not is_marked and not all(map(_STUB_LINE.fullmatch, map(str.strip, rows))):
            self._withhold(line)
            return stub
        return "\n".join(kept)

    def finish(self) -> None:
        for line in self._open:
            self._report.error(line, "This solution or test has no end, so the rest is withheld.")

    def _withhold(self, line: int) -> None:
        self._report.withhold(line, SOLUTION)
