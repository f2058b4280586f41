"""What needs all the lectures at once: checking their links, and wording references to them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape, unescape
from itertools import chain

from studyguide.course import references
from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.markdown.citations import WHOLE_LIST, list_html
from studyguide.course.markdown.rendered import Rendered
from studyguide.course.model import Chart, ExplorerSlot, Lecture
from studyguide.course.problems import Problem
from studyguide.course.problems.validation import validate
from studyguide.course.references import Place
from studyguide.course.suggestions import Names
from studyguide.course.translations import is_english
from studyguide.explorers import declared
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.fingerprints import fingerprint


def cross_check(
    rendered: Sequence[Rendered], checked: Sequence[Rendered] | None = None
) -> list[Diagnostic]:
    """Duplicates among the lectures, and faults in what the `checked` ones, or all, refer to."""
    lectures = [one.lecture for one in rendered]
    terms = [
        (term.name.casefold(), term.name, term.place) for one in lectures for term in one.terms
    ]
    ids = [
        (card.explicit_id, card.explicit_id, card.place)
        for one in lectures
        for card in one.flashcards
        if card.explicit_id
    ]
    problems = [(each.id, each.id, each.place) for one in lectures for each in one.problems]
    charts = [chart for one in lectures for chart in one.charts]
    found = [
        *_repeats("The term", terms),
        *_repeats("The flashcard id", ids),
        *_repeats("The problem id", problems),
        *_repeats("The chart", [(chart.name, chart.name, chart.place) for chart in charts]),
    ]
    shelf = Shelf(rendered)
    for one in checked or rendered:
        report = Report(one.lecture.path)
        _check_links(one, shelf, report)
        _check_explorers(one, shelf, report)
        found += report.diagnostics
        found += _with_tasks(one.lecture, shelf.charts)[1]
    return found


def _repeats(noun: str, entries: Iterable[tuple[str, str, Place]]) -> Iterator[Diagnostic]:
    first: dict[str, Place] = {}
    for key, name, place in entries:
        if (earlier := first.setdefault(key, place)) is not place:
            message = (
                f"{noun} “{name}” is a duplicate: it is also at {earlier.path}:{earlier.line}."
            )
            yield Diagnostic(place.path, place.line, message)


def _check_links(one: Rendered, shelf: "Shelf", report: Report) -> None:
    anchors = shelf.anchors
    for line, path, anchor in one.links:
        if anchor and path in anchors and anchor not in anchors[path]:
            hint = report.hint(anchor, shelf.anchor_names[path].near(anchor), 0.6)
            report.error(line, f"The link is dead: {path} has no heading or id “{anchor}”.{hint}")
    for problem in one.lecture.problems:
        for card in {part.card for part in problem.parts if part.card} - one.anchors:
            hint = report.hint(card, one.anchors, 0.6)
            report.error(problem.place.line, f"This lecture has no card “{card}”.{hint}")


def _check_explorers(one: Rendered, shelf: "Shelf", report: Report) -> None:
    """Checks that each explorer which is not built in is a declared chart that takes its values."""
    charts = shelf.charts
    linked = [
        (problem.place.line + link.offset, ExplorerSlot(link.name, ()))
        for problem in one.lecture.problems
        for part in problem.parts
        for link in (part.explorer, part.awaited_chart)
        if link and link.name not in BUILT_IN
    ]
    for line, slot in (*one.embeds, *linked):
        if slot.name not in charts:
            hint = report.hint(slot.name, chain(BUILT_IN, shelf.chart_names.near(slot.name)), 0.6)
            report.error(line, f"Unknown explorer “{slot.name}”.{hint}")
        elif slot.parameters:
            explorer = declared.build(slot.name, charts[slot.name].source, charts[slot.name].data)
            for fault in explorer.problems_with(dict(slot.parameters)):
                report.error(line, fault)


def _with_tasks(lecture: Lecture, charts: Mapping[str, Chart]) -> tuple[Lecture, list[Diagnostic]]:
    """Checks the slider tasks on declared charts, and leaves out any problem that can't be set."""
    checked: dict[str, Problem | None] = {}
    found = []
    for problem in lecture.problems:
        if names := {link.name for part in problem.parts if (link := part.awaited_chart)}:
            sources = {
                name: (charts[name].source, charts[name].data) for name in names & charts.keys()
            }
            ready, faults = validate(problem.with_charts(sources))
            checked[problem.id] = ready if len(sources) == len(names) else None
            found += [fault.at(problem.place) for fault in faults]
            lecture = replace(
                lecture, revision=fingerprint(lecture.revision, sorted(sources.items()))
            )
    return lecture.with_problems(checked), found


_WAITING = re.compile(r'<a href="([^"]*)" data-wording="([^"]*)">[^<]*</a>')


@dataclass(frozen=True)
class Shelf:
    """The lectures that one of them may take words and charts from."""

    rendered: Sequence[Rendered]

    @cached_property
    def by_url(self) -> Mapping[str, Rendered]:
        return {references.to_lecture(one.lecture.slug): one for one in self.rendered}

    @cached_property
    def charts(self) -> Mapping[str, Chart]:
        charts = [chart for one in self.rendered for chart in one.lecture.charts]
        return {chart.name: chart for chart in reversed(charts)}

    @cached_property
    def chart_names(self) -> Names:
        return Names(self.charts)

    @cached_property
    def anchors(self) -> Mapping[str, frozenset[str]]:
        return {one.lecture.path: one.anchors for one in self.rendered}

    @cached_property
    def anchor_names(self) -> Mapping[str, Names]:
        return {path: Names(anchors) for path, anchors in self.anchors.items()}


def worded(rendered: Rendered, shelf: Shelf) -> Lecture:
    """The lecture with what it takes from the others: links' words, and charts for its tasks."""
    lecture = rendered.lecture
    if any(part.awaited_chart for problem in lecture.problems for part in problem.parts):
        lecture, _ = _with_tasks(lecture, shelf.charts)
    if not rendered.awaits_wording:
        return lecture
    links = []

    def link(found: re.Match[str]) -> str:
        words = _words(unescape(found[1]), unescape(found[2]), shelf.by_url)
        links.append(f'<a href="{found[1]}">{escape(words)}</a>' if words else found[0])
        return links[-1]

    def filled(html: str) -> str:
        if WHOLE_LIST in html:
            links.append(list_html(work for one in shelf.rendered for work in one.works))
            html = html.replace(WHOLE_LIST, links[-1])
        return _WAITING.sub(link, html)

    cards = tuple(
        replace(card, body=tuple(filled(run) if isinstance(run, str) else run for run in card.body))
        for card in lecture.cards
    )
    return replace(lecture, cards=cards, revision=fingerprint(lecture.revision, links))


def _words(url: str, wording: str, by_url: Mapping[str, Rendered]) -> str:
    page, _, anchor = url.partition("#")
    if not (other := by_url.get(page)):
        return ""
    if not anchor:
        return other.lecture.title
    for target in other.targets:
        if target.anchor == anchor and target.number:
            # Each lecture counts from 1, so a number alone would mislead.
            title = other.lecture.title
            where = f" in “{title}”" if is_english(other.language) else f" ({title})"
            return target.worded(wording) + (where if target.noun else "")
    return next((card.title for card in other.lecture.cards if card.place.card == anchor), "")
