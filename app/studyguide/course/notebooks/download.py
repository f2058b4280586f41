"""Makes the copy of a notebook that students download, with only the metadata that tools need.

No page shows metadata, and tools keep all sorts there: parameters, results, people's names.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from studyguide.course.notebooks.reading import parse_notebook, refusing_malformed
from studyguide.course.notebooks.settings import front_matter_of
from studyguide.course.notebooks.tags import known_tags

# What each kept setting must look like, as text. A mapping gives the settings within it.
Shape = Mapping[str, "str | Shape"]

_NAME, _FLAG, _NUMBER = r"[\w.+#/-]{1,64}", "True|False", r"[\d.]{1,9}"
_NOTEBOOK: Shape = {
    "kernelspec": {"name": _NAME, "language": _NAME},
    "language_info": {"name": _NAME},
}
_CELL: Shape = {
    **dict.fromkeys(("collapsed", "scrolled", "editable", "deletable"), _FLAG),
    **dict.fromkeys(("format", "raw_mimetype"), "(?:text/)?(?:html|markdown)"),
    "jupyter": {"source_hidden": _FLAG, "outputs_hidden": _FLAG},
    "slideshow": {"slide_type": "slide|subslide|fragment"},
    "nbgrader": {  # without which the student's work could not be graded
        **dict.fromkeys(("grade", "solution", "locked", "task"), _FLAG),
        **dict.fromkeys(("points", "schema_version"), _NUMBER),
        "grade_id": _NAME,
        "checksum": "[0-9a-f]{32}",
        "cell_type": "code|markdown",
    },
}
_SIZE: Shape = {"width": _NUMBER, "height": _NUMBER}
_OUTPUT: Shape = {"image/png": _SIZE, "image/jpeg": _SIZE}
_CELL_FIELDS = ("cell_type", "id", "execution_count", "attachments")
_RECORDS = ("application/papermill.record", "application/scrapbook.")  # kept, but not displayed


def notebook_download(file: Path) -> bytes:
    """Raises SourceError if it cannot be read."""
    with refusing_malformed():
        notebook = parse_notebook(file)
        _, holder, rest = front_matter_of(notebook)
        cells = [
            _cell(cell, rest if index == holder else cell.source)
            for index, cell in enumerate(notebook.cells)
            if index != holder or rest.strip() or cell.cell_type == "code"
        ]
        metadata = _kept(notebook.metadata, _NOTEBOOK)
        kernel = metadata.pop("kernelspec", None)
        if isinstance(kernel, dict) and "name" in kernel:
            metadata["kernelspec"] = kernel | {"display_name": kernel["name"]}
        version = {"nbformat": 4, "nbformat_minor": notebook.nbformat_minor}
        return json.dumps({"cells": cells, "metadata": metadata, **version}, indent=1).encode()


def _cell(cell: NotebookNode, source: str) -> dict[str, object]:
    metadata = _kept(cell.metadata, _CELL)
    if tags := known_tags(cell):
        metadata["tags"] = tags
    kept = {key: cell[key] for key in _CELL_FIELDS if key in cell}
    if cell.cell_type == "code":
        kept["outputs"] = [_output(one) for one in cell.get("outputs", [])]
    return kept | {"metadata": metadata, "source": source}


def _output(output: NotebookNode) -> dict[str, object]:
    if "data" not in output:
        return dict(output)
    data = {kind: body for kind, body in output.data.items() if not kind.startswith(_RECORDS)}
    return {**output, "data": data, "metadata": _kept(output.get("metadata", {}), _OUTPUT)}


def _kept(metadata: Mapping[str, object], shape: Shape) -> dict[str, object]:
    kept: dict[str, object] = {}
    for key, wanted in shape.items():
        value = metadata.get(key)
        if isinstance(wanted, str):
            if isinstance(value, str | int | float) and re.fullmatch(wanted, str(value)):
                kept[key] = value
        elif isinstance(value, Mapping) and (within := _kept(value, wanted)):
            kept[key] = within
    return kept
