"""The faults that only show when lectures are put side by side."""

from collections.abc import Iterable, Iterator, Sequence

from studyguide.course.lecture import Rendered
from studyguide.course.model import Chart, Diagnostic, ExplorerSlot, Place
from studyguide.course.report import Report
from studyguide.course.suggestions import did_you_mean
from studyguide.explorers import declared
from studyguide.explorers.catalogue import BUILT_IN


def cross_check(rendered: Sequence[Rendered]) -> list[Diagnostic]:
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
    by_name = {chart.name: chart for chart in reversed(charts)}
    anchors = {one.lecture.path: one.anchors for one in rendered}
    for one in rendered:
        report = Report(one.lecture.path)
        for line, message in _faults(one, anchors, by_name):
            report.error(line, message)
            if report.is_full:
                break
        found += report.diagnostics
    return found


def _repeats(noun: str, entries: Iterable[tuple[str, str, Place]]) -> Iterator[Diagnostic]:
    first: dict[str, Place] = {}
    for key, name, place in entries:
        if (earlier := first.setdefault(key, place)) is not place:
            message = (
                f"{noun} “{name}” is a duplicate: it is also at {earlier.path}:{earlier.line}."
            )
            yield Diagnostic(place.path, place.line, message)


def _faults(
    one: Rendered, anchors: dict[str, frozenset[str]], charts: dict[str, Chart]
) -> Iterator[tuple[int, str]]:
    for line, path, anchor in one.links:
        if anchor and anchor not in anchors.get(path, [anchor]):
            hint = did_you_mean(anchor, anchors[path], 0.6)
            yield line, f"The link is dead: {path} has no heading or id “{anchor}”.{hint}"
    embeds = list(one.embeds)
    for problem in one.lecture.problems:
        line = problem.place.line
        if problem.explorer and problem.explorer.name not in BUILT_IN:
            embeds.append((line + problem.explorer.offset, ExplorerSlot(problem.explorer.name, ())))
        if problem.card and problem.card not in one.anchors:
            hint = did_you_mean(problem.card, one.anchors, 0.6)
            yield line, f"This lecture has no card “{problem.card}”.{hint}"
    for line, slot in embeds:
        if chart := charts.get(slot.name):
            explorer = declared.build(chart.name, chart.source)
            yield from ((line, fault) for fault in explorer.problems_with(dict(slot.parameters)))
        else:
            hint = did_you_mean(slot.name, [*BUILT_IN, *charts], 0.6)
            yield line, f"Unknown explorer “{slot.name}”.{hint}"
