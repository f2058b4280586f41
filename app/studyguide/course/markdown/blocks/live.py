"""Explorers, charts and problems: the slots that the web layer fills."""

import re
from dataclasses import replace

from studyguide.course.markdown.blocks.callouts import callout
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.fragment import Fragment, write_fragment
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import PLACEHOLDER, Placeholder
from studyguide.course.markdown.prose import render
from studyguide.course.model import Chart, ExplorerSlot, ProblemSlot
from studyguide.course.problems import FieldText, Problem, variant_of
from studyguide.course.problems.parsing import is_marked, read_problem
from studyguide.explorers import declared
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions import ExpressionError, evaluate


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
        page.report.error(line, str(error))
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
    try:
        name = declared.name_of(placeholder.body)
        declared.build(name, placeholder.body)
    except ExpressionError as error:
        page.report.error(placeholder.line + error.line, str(error))
        return ""
    page.gathered.charts.append(Chart(page.place(placeholder.line), name, placeholder.body))
    return page.stash.keep(ExplorerSlot(name, ()))


def problem(page: Page, block: Container) -> str:
    line = page.line(block.row)
    body = page.scanned.restore_lines(block.body, after=line)
    if not is_marked(body):
        return callout(page, block, "exercise")  # other tools' notes use this name for prose
    title = page.stash.title(phrase(page, block.title, block.row))
    attributes = {"id": block.attributes.id, "title": title}
    found, diagnostics = read_problem(
        body,
        {key: value for key, value in attributes.items() if value},
        page.place(line),
        replace(page.scope, macros=page.scanned.macros_at(line)),
        page.values,
    )
    for diagnostic in diagnostics:
        page.report.add(diagnostic)
    if found is None:
        return ""
    slots = [slot for excerpt in found.prose for slot in _check_prose(page, found, excerpt)]
    found = replace(found, has_explorers=bool(slots))
    page.gathered.problems.append(found)
    return page.stash.keep(ProblemSlot(found))


def _check_prose(page: Page, problem: Problem, excerpt: FieldText) -> list[ExplorerSlot]:
    """Renders one field, hands its faults and charts to the lecture, and returns its explorers."""
    above = problem.place.line + excerpt.offset - 1

    def rendered(number: int) -> Fragment:
        values = variant_of(problem, number).values
        return write_fragment(excerpt.text, values, problem.scope, page.container, page.fence)

    first = rendered(0)
    slots = [run for run in first.runs if isinstance(run, ExplorerSlot)]
    faults = list(first.diagnostics)
    if any(slot.parameters for slot in slots):  # other numbers may be out of an explorer's range
        for number in range(1, len(problem.seeds)):
            reported = {fault.line for fault in faults}
            faults += [each for each in rendered(number).diagnostics if each.line not in reported]
    for fault in faults:
        page.report.add(replace(fault, line=above + fault.line))

    own = first.gathered
    page.gathered.charts += [
        replace(chart, place=page.place(above + chart.place.line)) for chart in own.charts
    ]
    page.gathered.embeds += [(above + line, slot) for line, slot in own.embeds]
    page.gathered.links += [link._replace(line=above + link.line) for link in own.links]
    if own.problems:
        page.report.error(above + 1, "A problem cannot hold another. Move it below this one.")
    if own.flashcards or own.formulas:
        message = "Flashcards, terms and formulas inside a problem are shown there, and only there."
        page.report.warn(above + 1, message)
    return slots
