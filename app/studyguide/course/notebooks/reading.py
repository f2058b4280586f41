"""Turns a notebook's cells into the Markdown that the rest of the course is made from."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from studyguide.course.diagnostics import Report
from studyguide.course.folder import files
from studyguide.course.folder.files import SourceError
from studyguide.course.folder.source import Source
from studyguide.course.notebooks.bundles import Images, cell_outputs, without_images
from studyguide.course.notebooks.embeds import Embeds
from studyguide.course.notebooks.settings import front_matter_of
from studyguide.course.notebooks.solutions import Solutions, has_solutions
from studyguide.course.notebooks.tags import Treatment, free_form_keys, treatment_of
from studyguide.course.outputs import Outputs, Results

# What nbformat, or a step of ours, raises for JSON that is not shaped like a notebook.
_MALFORMED = (
    *(ValueError, TypeError, LookupError, AttributeError, AssertionError, RecursionError),
    nbformat.ValidationError,
)
_ATTACHMENT = re.compile(r"""(?<=[("'<])attachment:([^)"'>\n]{1,300}?)(?=[)"'>]| ["'])""")
_OPTION_LINE = re.compile(r"^#\|(?![ \t]*echo\b).*", re.MULTILINE)
_FENCE = re.compile(r"^(`{3,}+(?!.*`))(.*)", re.MULTILINE)
_RAW_PROSE = ("text/html", "html", "text/markdown", "markdown")


def read_notebook(folder: Path, path: str) -> tuple[Source, Images]:
    """Raises SourceError unless all of it can be read, since any part may mark it as private."""
    with refusing_malformed():
        notebook = parse_notebook(folder / path)
        files.check_size(sum(len(without_images(cell.source)) for cell in notebook.cells))
        conversion = _Conversion(path, notebook)
        return conversion.source(), conversion.images


def parse_notebook(file: Path) -> NotebookNode:
    text = files.read_stored(file)
    files.refuse_conflict(text)
    notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
    return notebook


@contextmanager
def refusing_malformed() -> Iterator[None]:
    """Turns any failure to read a notebook into a SourceError for the whole file."""
    try:
        yield
    except SourceError as error:
        raise SourceError(str(error), line=0) from None
    except _MALFORMED:
        message = "This notebook cannot be read. Open it in Jupyter, and save it again."
        raise SourceError(message, line=0) from None


class _Conversion:
    def __init__(self, path: str, notebook: NotebookNode) -> None:
        self.images = Images(path)
        self._notebook = notebook
        self._report = Report(path)
        self._solutions = Solutions(self._report)
        self._has_solutions = has_solutions(notebook)  # any cell may print what they computed
        self._embeds = Embeds([] if self._has_solutions else notebook.cells, self.images)
        self._lines: list[str] = []
        self._cells: list[tuple[int, int]] = []
        self._outputs: dict[int, Outputs] = {}
        metadata = notebook.metadata
        named = metadata.get("language_info", {}).get("name")
        language = re.match(r"\w*", named or metadata.get("kernelspec", {}).get("language") or "")
        self._language = (language and language[0].lower()) or "python"

    def source(self) -> Source:
        front, holder, rest = front_matter_of(self._notebook)
        self._cells.append((1, holder + 1))
        self._note_metadata(self._notebook, "The notebook's")
        self._write(front)
        for index, cell in enumerate(self._notebook.cells):
            self._cells.append((self._line, index + 1))
            self._add(cell, rest if index == holder else cell.source)
            self._lines.append("")
        self._solutions.finish()
        if self._has_solutions:
            self._outputs = dict.fromkeys(self._outputs, ())
        text = "\n".join(self._lines)
        return Source(
            self._report.path,
            text,
            results=Results(self._outputs),
            cells=tuple(self._cells),
            diagnostics=self._report.diagnostics,
            withheld=self._report.withheld,
        )

    @property
    def _line(self) -> int:
        return len(self._lines) + 1

    def _write(self, text: str) -> None:
        self._lines += files.tidy(text.encode(errors="replace").decode()).split("\n") * bool(text)

    def _add(self, cell: NotebookNode, text: str) -> None:
        text = self._solutions.removed_from(cell, files.tidy(text), self._line)
        treatment = treatment_of(cell, self._notebook.metadata, self._report, self._line)
        self._note_metadata(cell, "Its")
        if not (text.strip() or cell.get("outputs")) or self._solutions.covers_cell:
            return
        if treatment.removal:
            self._report.withhold(self._line, treatment.removal)
        elif treatment.fold:
            self._write(f":::{{dropdown}} {treatment.fold}\n")
            self._add_content(cell, text, treatment)
            self._write("\n:::")
        else:
            self._add_content(cell, text, treatment)

    def _note_metadata(self, holder: NotebookNode, whose: str) -> None:
        """A download would lack this metadata, and may not work without it."""
        if keys := free_form_keys(holder):
            reason = f"{whose} metadata has “{keys[0][:40]}”, so the file cannot be downloaded."
            self._report.withhold(self._line, reason)

    def _add_content(self, cell: NotebookNode, text: str, treatment: Treatment) -> None:
        written_for = cell.metadata.get("raw_mimetype") or cell.metadata.get("format")
        if cell.cell_type == "code":
            self._add_code(cell, text, treatment)
        elif cell.cell_type == "markdown" or written_for in _RAW_PROSE:
            self._add_prose(_with_fence_closed(self._with_image_paths(cell, text)))
        else:
            self._report.withhold(self._line, "It is a raw cell, which is not for the web.")

    def _add_prose(self, text: str) -> None:
        for part, outputs in self._embeds.split(text):
            if outputs is None:
                self._write(part)
            else:  # with tildes, since it may be within a directive's backticks
                self._outputs[self._line] = outputs
                self._write(f"~~~{{{self._language}}}\n{part}~~~")

    def _add_code(self, cell: NotebookNode, code: str, treatment: Treatment) -> None:
        """As a chunk, whose options the scanner obeys and whose outputs it places."""
        code = treatment.options + code.strip("\n")
        if treatment.removes_code:
            code = "#| echo: false\n" + "\n".join(_OPTION_LINE.findall(code))
        outputs = cell_outputs(cell.get("outputs", []), self.images)
        if treatment.removes_output and outputs:
            self._report.withhold(self._line, "Its output is tagged for removal.")
        if outputs or treatment.removes_output or cell.get("execution_count") is not None:
            self._outputs[self._line] = () if treatment.removes_output else outputs
        marker = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", f"{code} `")))
        tags = " tags=[hide-output]" * treatment.folds_output
        self._write(f"{marker}{{{self._language}{tags}}}\n{code}\n{marker}")

    def _with_image_paths(self, cell: NotebookNode, text: str) -> str:
        attachments = cell.get("attachments") or {}

        def attached(found: re.Match[str]) -> str:
            bundle = attachments.get(found[1]) or attachments.get(unquote(found[1])) or {}
            image = self.images.of_bundle(bundle)
            return quote(f"/{image.body}") if image else found[1]

        named = {unquote(name) for name in _ATTACHMENT.findall(text)}
        if any(unquote(name) not in named for name in attachments):
            self._report.withhold(self._line, "It has an attachment that it does not show.")
        return self.images.extracted(
            _ATTACHMENT.sub(attached, text), lambda path: quote(f"/{path}")
        )


def _with_fence_closed(text: str) -> str:
    """In Jupyter, the end of a cell closes its code."""
    marker = ""
    for fence, info in _FENCE.findall(text):
        if not marker:
            marker = fence
        elif fence.startswith(marker) and not info.strip():
            marker = ""
    return f"{text}\n{marker}" if marker else text
