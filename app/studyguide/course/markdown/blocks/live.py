"""Explorers and charts: the slots that the web layer fills."""

import re
from collections.abc import Iterator

from studyguide.course.markdown.columns import read_column
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import PLACEHOLDER, Placeholder
from studyguide.course.markdown.prose import render
from studyguide.course.model import Chart, ExplorerSlot
from studyguide.explorers import declared
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions import ExpressionError, Vector, evaluate


def explorer(page: Page, block: Container) -> str:
    line, options = page.line(block.row), dict(block.attributes.options)
    name = page.scanned.restore(options.pop("name", "")) or block.title
    if not name:
        page.report.error(line, "Say which explorer to show, as in {.explorer name=binomial}.")
        return render(page, block.body)
    for word in block.attributes.classes:
        if word != "explorer":
            word = page.scanned.restore(word)
            page.report.error(line, f"“{word}” sets nothing. Write name=value, quoting any spaces.")
    try:
        parameters = tuple((key, _filled(page, text)) for key, text in options.items())
    except ExpressionError as error:
        page.report_expression(line, error)
        return render(page, block.body)
    slot = ExplorerSlot(name, parameters)
    if name in BUILT_IN:
        for fault in BUILT_IN[name].problems_with(dict(parameters)):
            page.report.error(line, fault)
    else:
        page.gathered.embeds.append((line, slot))  # perhaps a chart from another lecture
    return page.stash.keep(slot) + render(page, block.body)


def _filled(page: Page, text: str) -> str:
    r"""`text` with each `\val` in full, so that no explorer starts from a rounded number."""

    def exact(found: re.Match[str]) -> str:
        placeholder = page.scanned.placeholders[int(found[1])]
        if placeholder.kind != "value":
            return placeholder.source
        return f"{evaluate(placeholder.body.partition(':')[0], page.values):.15g}"

    return PLACEHOLDER.pattern.sub(exact, text)


def chart(page: Page, placeholder: Placeholder) -> str:
    source = placeholder.body
    try:
        name, data = declared.name_of(source), tuple(_columns(page, source))
        declared.build(name, source, data)
    except ExpressionError as error:
        page.report.error(placeholder.line + error.line, str(error))
        return ""
    page.gathered.charts.append(Chart(page.place(placeholder.line), name, source, data))
    return page.stash.keep(ExplorerSlot(name, ()))


def _columns(page: Page, source: str) -> Iterator[tuple[str, str, Vector]]:
    for (file, name), line in declared.columns_of(source).items():
        try:
            yield file, name, read_column(page, file, name)
        except ExpressionError as error:
            raise ExpressionError(error.message, line) from None
