"""What search can find. It has only text that students are shown without asking for help."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from studyguide.course.model import Course, ExplorerSlot, Lecture
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.declared.reading import entries as chart_lines

EXPLORER_WORDS = "explorer interactive chart sliders"
PROBLEM_WORDS = "problem exercise practice"


class Kind(StrEnum):
    """In order of precedence, among those that have the same name."""

    DEFINITION = "Definition"
    LECTURE = "Lecture"
    CARD = "Card"
    EXPLORER = "Explorer"
    PROBLEM = "Problem"


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    target: str  # an explorer's name, a problem's id, or else one of `course.references`
    lecture: str  # the slug, if it belongs to one
    names: tuple[str, ...]  # its title, then any shorter names within it
    text: str
    keywords: str = ""  # it is found by these too, but they are not shown

    @property
    def title(self) -> str:
        return self.names[0]


def built_in_entries() -> Iterator[Entry]:
    for name, explorer in BUILT_IN.items():
        labels = (field.control.label for field in explorer.form.by_name.values())
        keywords = " ".join((name, *labels, EXPLORER_WORDS))
        yield Entry(Kind.EXPLORER, name, "", (explorer.title,), explorer.summary, keywords)


def entries_of(course: Course, lecture: Lecture) -> Iterator[Entry]:
    slug = lecture.slug
    for term in lecture.terms:
        names = (term.name, *term.aliases)
        text, initials = term.definition_text, " ".join(filter(None, map(_initials, names)))
        yield Entry(Kind.DEFINITION, term.place.reference, slug, names, text, initials)
    if lecture.cards and all(card.title != lecture.title for card in lecture.cards):
        opening = lecture.cards[0].place.reference
        yield Entry(Kind.LECTURE, opening, slug, (lecture.title,), lecture.summary)
    for card in lecture.cards:
        names = (card.title or lecture.title,)
        yield Entry(Kind.CARD, card.place.reference, slug, names, card.text)
    for problem in lecture.problems:
        names = (course.problem_name(problem),)
        yield Entry(Kind.PROBLEM, problem.id, slug, names, problem.text, PROBLEM_WORDS)
    yield from _chart_entries(lecture)


def _initials(name: str) -> str:
    """“Clt” for “Central limit theorem”, and “Iid” for “I.i.d.”. Two letters would say nothing."""
    letters = re.findall(r"(?<![\w'’])\w", name.partition("(")[0])
    return "".join(letters) if len(letters) > 2 else ""


def _chart_entries(lecture: Lecture) -> Iterator[Entry]:
    """The charts on its cards. One inside a problem may be part of the solution."""
    runs = (run for card in lecture.cards for run in card.body)
    shown = {run.name for run in runs if isinstance(run, ExplorerSlot)}
    for chart in lecture.charts:
        if chart.name in shown:
            texts = {key: text for _, key, text in chart_lines(chart.source)}
            names = (texts.get("title") or chart.name.replace("-", " ").capitalize(),)
            summary, keywords = texts.get("summary", ""), f"{chart.name} {EXPLORER_WORDS}"
            yield Entry(Kind.EXPLORER, chart.name, lecture.slug, names, summary, keywords)
