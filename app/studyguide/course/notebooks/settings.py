"""Finds a notebook's front matter: in a cell, in its metadata, or in both."""

import json
import re

from nbformat import NotebookNode

from studyguide.course.folder.front_matter import FrontMatter, read_front_matter

_OPENING = re.compile(r"\s*---[ \t]*\n")


def front_matter_of(notebook: NotebookNode) -> tuple[str, int, str]:
    """The front matter, the index of the cell that held it, and the rest of that cell."""
    cells = notebook.cells
    front, holder = FrontMatter(cells[0].source if cells else ""), 0
    for index, cell in enumerate(cells):
        is_candidate = cell.cell_type == "raw" or (cell.cell_type == "markdown" and not index)
        if is_candidate and (found := read_front_matter(cell.source)).source:
            front, holder = found, index
            break
    # A flag counts in any raw or removed cell, though that never reaches the Markdown.
    prose = (cell for cell in cells if cell.cell_type != "code")
    others = [cell.source for cell in prose if cell.cell_type == "raw" or cell.metadata.get("tags")]
    lines = [line for text in others if text != front.source + front.body for line in _flags(text)]
    lines += (line for line in _flags(_as_front_matter(notebook.metadata)))
    title = notebook.metadata.get("title")
    if isinstance(title, str) and not front.text("title"):
        lines.append(f"title: {json.dumps(title, ensure_ascii=False)}")
    return _with_lines(front.source, lines), holder, front.body


def _as_front_matter(metadata: NotebookNode) -> str:
    plain = {key: value for key, value in metadata.items() if isinstance(value, str | int)}
    lines = (f"{key}: {json.dumps(value)}\n" for key, value in plain.items())
    return f"---\n{''.join(lines)}---\n."


def _flags(text: str) -> list[str]:
    """The settings in `text` that hold a lecture back."""
    front = read_front_matter(f"{text}\n\n.")
    releases = [f"release: {mark.date}" for mark in front.release_marks]
    return ["draft: true", *releases] if front.draft else releases


def _with_lines(source: str, lines: list[str]) -> str:
    if not lines:
        return source
    added = "".join(f"{line}\n" for line in lines)
    if opening := _OPENING.match(source):
        return source[: opening.end()] + added + source[opening.end() :]
    return f"{source}\n---\n{added}---\n".lstrip("\n")
