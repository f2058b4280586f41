"""Chooses what to make of a block or a code fence, by its name."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from studyguide.course.markdown.blocks import (
    callouts,
    figures,
    flashcards,
    formulas,
    live,
    predict,
    problems,
)
from studyguide.course.markdown.blocks.outputs import output
from studyguide.course.markdown.citations import reference_list
from studyguide.course.markdown.columns import read_column
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.highlighting import code_html
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import OUTPUT, Placeholder
from studyguide.course.markdown.prose import render
from studyguide.course.vocabulary import OWN_BLOCKS, words
from studyguide.expressions import read_values
from studyguide.messages import did_you_mean

Writer = Callable[[Page, Container], str]

_DIAGRAMS = ("mermaid", "dot", "graphviz", "tikz", "ojs", "plantuml", "eval-rst")
# Layout for slides and margins, which loses nothing in one column.
_TRANSPARENT = words(
    "incremental nonincremental fragment smaller center centered footer cell div container grid "
    "grid-item grid-item-card tab-set only ifconfig epigraph rubric content-visible content-hidden "
    "column-margin column-page column-screen column-body asis block block2"
)
_LAYOUT = re.compile(  # Bootstrap's and Quarto's
    r"(?:text|column|g-col|col|d|[mp][tbsexy]?|bg|fs|w|r|border|rounded|justify|align)(?:-[\w-]+)?"
    r"|row|lead|small|large|light-content|scrollable|nonincremental|unnumbered"
)


def _wrapped(name: str) -> Writer:
    return lambda page, block: f'<div class="{name}">{render(page, block.body)}</div>'


def _embedded(page: Page, block: Container) -> str:
    """Another lecture's text. Its flashcards, terms, formulas and charts remain that lecture's."""
    was = page.in_embed, page.values, page.gathered
    page.in_embed = True
    page.gathered = replace(
        page.gathered, flashcards=[], terms=[], formulas=[], charts=[], links=[]
    )
    html = render(page, block.body)
    page.in_embed, page.values, page.gathered = was
    return f'<div class="embedded">{html}</div>'


def _references(page: Page, block: Container) -> str:
    return render(page, block.body) + reference_list(page)


_WRITERS: dict[str, Writer] = {
    "embedded": _embedded,
    "bibliography": _references,
    "column": _wrapped("column"),
    "columns": _wrapped("columns"),
    "steps": _wrapped("steps"),
    "explorer": live.explorer,
    "problem": problems.problem,
    "flashcards": flashcards.flashcards,
    "glossary": flashcards.glossary,
    "formula": formulas.formula,
    "labelled": formulas.labelled,
    "predict": predict.predict,
    "panel-tabset": callouts.tabset,
}
_DIRECTIVES: dict[str, Writer] = {
    "figure": figures.figure,
    "image": figures.figure,
    "cell-figure": figures.cell_figure,
    **dict.fromkeys(("video", "audio", "iframe", "youtube"), figures.player),
    "table": figures.table,
    "list-table": figures.list_table,
}


def container(page: Page, block: Container) -> str:
    if block.fault:
        page.report.error(page.line(block.row + block.fault_offset), block.fault)
    block.title = block.title or block.attributes.options.get("title", "")
    return page.stash.keep(_written(page, block))


def _written(page: Page, block: Container) -> str:
    names, label = block.attributes.classes, block.attributes.id
    first = names[0] if names else ""
    if block.is_directive and first in _DIRECTIVES:
        return _DIRECTIVES[first](page, block)
    own = next((name for name in names if name in _WRITERS and first != "admonition"), None)
    if not own and (kind := callouts.kind_of(block)):
        return callouts.callout(page, block, kind)
    own = "bibliography" if label == "refs" else own
    if not own and label.startswith(("fig-", "tbl-")):
        return figures.floated(page, block, "Figure" if label.startswith("fig") else "Table")
    anchor = (
        anchor_html(page.label(label, page.line(block.row))) if label and own != "problem" else ""
    )
    return anchor + (_WRITERS[own] if own else _unknown)(page, block)


def _unknown(page: Page, block: Container) -> str:
    names, line = block.attributes.classes, page.line(block.row)
    if names and _TRANSPARENT.isdisjoint(names) and not all(map(_LAYOUT.fullmatch, names)):
        name = page.scanned.restore(names[0])
        # A misspelt block of ours loses its purpose, and a misspelt problem shows its answer.
        if hint := did_you_mean(name, OWN_BLOCKS, 0.82):
            page.report.error(line, f"Unknown block “{name}”.{hint}")
        else:
            page.report.warn(line, f"The block “{name}” is not supported; its content shows plain.")
    title = "" if {"only", "ifconfig"} & set(names) else phrase(page, block.title, block.row)
    return f"<p><strong>{title}</strong></p>" * bool(title) + render(page, block.body)


def fence(page: Page, placeholder: Placeholder) -> str:
    if placeholder.detail == OUTPUT:
        return output(page, placeholder)
    if placeholder.detail == "values":
        columns = partial(read_column, page)
        page.values, errors = read_values(placeholder.body, page.values, read_column=columns)
        for error in errors:
            page.report_expression(placeholder.line + error.line, error)
        return ""
    if placeholder.detail == "chart":
        return live.chart(page, placeholder)
    if placeholder.detail in ("bibliography", "footbibliography"):
        return reference_list(page)
    if placeholder.detail in _DIAGRAMS:
        page.report.warn(
            placeholder.line, f"“{placeholder.detail}” is not supported; its source is shown."
        )
    return (
        page.stash.keep(code_html(placeholder.body, placeholder.detail)) if placeholder.body else ""
    )
