"""A `::: problem` block: parsed, checked, and left as a slot for the web layer to fill."""

import re
from dataclasses import replace

from studyguide.course.markdown.blocks.callouts import callout
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.fragment import Fragment, write_fragment
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.stash import text_of
from studyguide.course.model import ExplorerSlot, ProblemSlot, Run
from studyguide.course.problems import FieldText, Problem, variant_of
from studyguide.course.problems.parsing import is_marked, read_problem

_FOLDED = re.compile("<details.*</details>", re.DOTALL)  # may be a hint or a solution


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
    questions, others = [_check_prose(page, found, found.given)], []
    for position, part in enumerate(found.parts):
        question, *choices = (_check_prose(page, found, field) for field in part.asked)
        questions.append(question)
        others += [*choices, *(_check_prose(page, found, one, position) for one in part.told)]
    has_slot = any(isinstance(run, ExplorerSlot) for runs in questions + others for run in runs)
    has_task = any(part.kind == "sliders" for part in found.parts)
    text = " ".join(text_of(runs, without=_FOLDED) for runs in questions).strip()
    found = replace(found, has_explorers=has_slot or has_task, text=text)
    page.gathered.problems.append(found)
    return page.stash.keep(ProblemSlot(found))


def _check_prose(
    page: Page, problem: Problem, excerpt: FieldText, after: int | None = None
) -> tuple[Run, ...]:
    """Renders one field, hands its faults and charts to the lecture, and returns its runs.

    A field that is shown only `after` a part is tried may use that part's answer.
    """
    above = problem.place.line + excerpt.offset - 1

    def rendered(number: int) -> Fragment:
        variant = variant_of(problem, number)
        values = variant.values if after is None else variant.values_after(after)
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
    if own.flashcards or own.formulas:
        message = "Flashcards, terms and formulas inside a problem are shown there, and only there."
        page.report.warn(above + 1, message)
    return first.runs
