"""What a cell's tags and metadata ask for: that it be removed or folded, whole or in part."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from nbformat import NotebookNode

from studyguide.course.diagnostics import Report
from studyguide.course.folder.drafts import is_no, is_yes
from studyguide.course.markdown.attributes import Attributes
from studyguide.course.markdown.privacy.policy import NOTES, REMOVED, Policy
from studyguide.course.notebooks.embeds import option_line
from studyguide.course.vocabulary import is_near_miss, words

# Each tag of Jupyter Book's, with what Quarto, nbconvert, nbdev and authors call it.
_TAGS = {
    "remove-cell": ("remove", "no-include", "exclude", "instructor", "teacher", "hidden-tests"),
    "remove-input": ("remove-code", "remove-source", "no-echo", "no-input", "no-code"),
    "remove-output": ("remove-outputs", "no-output"),
    "remove-stderr": ("no-warning",),
    "remove-stdout": (),
    "hide-cell": (),
    "hide-input": ("hide-code", "hide-source"),
    "hide-output": ("hide-outputs",),
    "solution": ("solutions", "answer", "answers"),
}
_MEANINGS = {name: tag for tag, others in _TAGS.items() for name in (tag, *others)}
# First lines that stand for a tag, in nbdev, fastpages and the first Jupyter Book.
_DIRECTIVES = {
    "remove-cell": re.compile(r"^#(?:\|[ \t]*hide|hide| ?HIDDEN)[ \t]*$", re.MULTILINE),
    "remove-input": re.compile(r"^#(?:\|? ?hide[_-]input| ?NO CODE)[ \t]*$", re.MULTILINE),
    "remove-output": re.compile(r"^#\|? ?hide[_-]output[ \t]*$", re.MULTILINE),
}
# Quarto takes these from a cell's metadata as well as from its `#|` lines.
_OPTIONS = ("echo", "output", "include", "warning", "label", "fig-cap", "fig-alt", "tbl-cap")
# What Jupyter, its extensions and its hosts keep in a cell's metadata.
_CELL_KEYS = {*_OPTIONS} | words(
    "tags name id jupyter collapsed scrolled format raw_mimetype slideshow execution ExecuteTime "
    "colab colab_type outputId executionInfo cellView vscode pycharm papermill nteract gather "
    "mystnb render nbsphinx nbgrader nbpresent solution solution2 attributes lines_to_next_cell "
    "cell_marker cell_style code_folding run_control lang origin_pos tab _uuid _cell_guid "
    "_execution_state cell_id deepnote_cell_type execution_start execution_millis source_hash "
    "autoscroll button new_sheet ein.tags ein.hycell user_expressions"
)
# The same for a notebook's. The state of its widgets is not here, since that holds outputs.
_NOTEBOOK_KEYS = words(
    "kernelspec language_info kernel_info orig_nbformat orig_nbformat_minor name signature title "
    "author authors date license release jupytext celltoolbar colab accelerator gpuClass kaggle "
    "vscode interpreter pycharm nteract papermill mystnb nbsphinx rise livereveal toc "
    "varInspector latex_envs anaconda-cloud file_extension mimetype nbconvert_exporter "
    "npconvert_exporter pygments_lexer version deepnote_notebook_id"
)


@dataclass(frozen=True, slots=True)
class Treatment:
    removal: str  # why all of the cell is withheld, if it is
    fold: str  # the title under which all of it is folded, if it is
    removes_code: bool
    removes_output: bool
    folds_output: bool
    options: str  # `#|` lines to put above its code


def treatment_of(cell: NotebookNode, shared: NotebookNode, report: Report, line: int) -> Treatment:
    """`shared` is the notebook's metadata."""
    meant = {name: _meaning(name, report, line) for name in _written_tags(cell)}
    tags = {*meant.values(), *_implied_tags(cell)}
    is_code = cell.cell_type == "code"
    if is_code:
        tags.update(_code_tags(cell, shared))
    else:  # it is all input
        tags |= {tag.replace("-input", "-cell") for tag in tags}
    others = Attributes([name for name, tag in meant.items() if not tag])
    slide = cell.metadata.get("slideshow", {}).get("slide_type")
    removal = {"notes": NOTES, "skip": "Its slide is skipped."}.get(slide, "")
    fold = "Show the code" if is_code else "Show more"
    return Treatment(
        removal=REMOVED
        if "remove-cell" in tags
        else removal or Policy(report).marked(others, line),
        fold="Solution" if "solution" in tags else fold * ("hide-cell" in tags),
        removes_code="remove-input" in tags,
        removes_output="remove-output" in tags,
        folds_output="hide-output" in tags,
        options="".join(option_line(key, value) for key, value in _options(cell, tags)),
    )


def known_tags(cell: NotebookNode) -> list[str]:
    return sorted(_MEANINGS.keys() & _written_tags(cell))


def _written_tags(cell: NotebookNode) -> list[str]:
    return re.findall(r"[\w-]+", json.dumps(cell.metadata.get("tags") or ""))


def _meaning(written: str, report: Report, line: int) -> str:
    name = written.lower().replace("_", "-")
    if name in _MEANINGS:
        return _MEANINGS[name]
    tag = next((tag for tag in _TAGS if "-" in tag and is_near_miss(name, tag)), "")
    if tag:
        report.warn(line, f"The tag “{written}” is taken to mean “{tag}”. Correct it.")
    return tag


def _implied_tags(cell: NotebookNode) -> Iterator[str]:
    metadata = cell.metadata
    jupyter = metadata.get("jupyter", {})
    implied = {
        "remove-cell": metadata.get("nbsphinx") == "hidden"
        or is_no(str(metadata.get("include")))
        or any(is_yes(str(metadata.get(key))) for key in ("hide", "hideCell", "remove_cell")),
        "remove-input": is_no(str(metadata.get("echo")))
        or any(is_yes(str(metadata.get(key))) for key in ("hide_input", "hideCode")),
        "remove-output": is_no(str(metadata.get("output")))
        or any(is_yes(str(metadata.get(key))) for key in ("hide_output", "hideOutput")),
        "hide-input": jupyter.get("source_hidden") or metadata.get("cellView") == "form",
        "hide-output": jupyter.get("outputs_hidden"),
        # The Exercise extensions leave the question, which comes first, in view.
        "solution": any(
            metadata.get(key) and not metadata.get(f"{key}_first")
            for key in ("solution", "solution2")
        ),
    }
    yield from (tag for tag, holds in implied.items() if holds)


def _code_tags(cell: NotebookNode, shared: NotebookNode) -> Iterator[str]:
    yield from (tag for tag, line in _DIRECTIVES.items() if line.search(cell.source[:200]))
    myst = {**shared.get("mystnb", {}), **cell.metadata.get("mystnb", {})}
    implied = {
        "remove-input": myst.get("remove_code_source") or shared.get("hide_input"),
        "remove-output": myst.get("remove_code_outputs"),
        "remove-stderr": myst.get("output_stderr") == "remove",
    }
    yield from (tag for tag, holds in implied.items() if holds)


def _options(cell: NotebookNode, tags: set[str]) -> Iterator[tuple[str, object]]:
    metadata = cell.metadata
    myst = metadata.get("mystnb") or metadata.get("render") or {}
    figure, image = myst.get("figure", {}), myst.get("image", {})
    options = {key: metadata.get(key) for key in _OPTIONS} | {
        "code-fold": "hide-input" in tags or None,
        "tags": sorted(tags & {"remove-stderr", "remove-stdout"}) or None,
        "name": figure.get("name"),
        "caption": figure.get("caption"),
        "alt": image.get("alt"),
    }
    return ((key, value) for key, value in options.items() if value is not None)


def free_form_keys(holder: NotebookNode) -> list[str]:
    """The keys of a cell's or a notebook's metadata that no known tool wrote.

    One that says only yes or no does not count.
    """
    known = _CELL_KEYS if "cell_type" in holder else _NOTEBOOK_KEYS
    return [
        key
        for key, value in holder.metadata.items()
        if key not in known and not isinstance(value, bool) and value not in (None, "", [], {})
    ]
