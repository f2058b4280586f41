"""A course as an immutable value. Fields named `*_html` are sanitised and typeset."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from studyguide.course.diagnostics import Diagnostic, Withheld
from studyguide.course.problems import Problem
from studyguide.course.references import Place
from studyguide.expressions import Vector

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Flashcard:
    place: Place
    question: str  # Markdown as written, by which an edited flashcard is recognised
    answer: str
    question_html: str
    answer_html: str
    explicit_id: str | None = None
    from_term: bool = False


@dataclass(frozen=True, slots=True)
class Term:
    place: Place
    name: str
    anchor: str  # its id on /glossary
    aliases: tuple[str, ...]  # other spellings that count as a use, such as "MLE"
    name_html: str
    definition_html: str
    definition_text: str


@dataclass(frozen=True, slots=True)
class KeyFormula:
    place: Place
    title: str
    formula_html: str
    caption_html: str
    title_html: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """An explorer declared in Markdown; `explorers.declared` builds it from `source`."""

    place: Place
    name: str
    source: str
    data: tuple[tuple[str, str, Vector], ...] = ()  # each column it reads: file, name and numbers


@dataclass(frozen=True, slots=True)
class ExplorerSlot:
    name: str
    parameters: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class ProblemSlot:
    problem: Problem


Run = str | ExplorerSlot | ProblemSlot


@dataclass(frozen=True, slots=True)
class Card:
    place: Place
    title: str
    title_html: str
    badge: str | None
    # Runs of HTML and the live parts between them. An element may open in one run and close
    # in another; each formula is a run of its own.
    body: tuple[Run, ...]
    text: str  # for search: prose and \(TeX\), without problems' answers


@dataclass(frozen=True, slots=True)
class Lecture:
    path: str
    slug: str
    title: str
    summary: str
    part: str | None  # the heading it is listed under
    revision: str  # changes whenever what students see changes
    cards: tuple[Card, ...]
    flashcards: tuple[Flashcard, ...]  # those made from terms included
    terms: tuple[Term, ...]
    formulas: tuple[KeyFormula, ...]
    problems: tuple[Problem, ...]
    charts: tuple[Chart, ...]
    title_html: str = ""

    def with_problems(self, changed: Mapping[str, Problem | None]) -> "Lecture":
        """With the problems that have these ids exchanged, or left out where None is given."""
        if changed.keys().isdisjoint(problem.id for problem in self.problems):
            return self

        def exchanged(run: Run) -> Run:
            if not isinstance(run, ProblemSlot):
                return run
            problem = changed.get(run.problem.id, run.problem)
            return ProblemSlot(problem) if problem else ""

        cards = (replace(card, body=tuple(map(exchanged, card.body))) for card in self.cards)
        problems = filter(None, (changed.get(problem.id, problem) for problem in self.problems))
        return replace(self, cards=tuple(cards), problems=tuple(problems))

    def card(self, anchor: str) -> Card | None:
        return next((card for card in self.cards if card.place.card == anchor), None)


@dataclass(frozen=True, slots=True)
class Exam:
    id: str  # from its title
    title: str
    day: date | None
    minutes: int | None
    lectures: tuple[str, ...]  # the slugs of the published lectures that it covers, in order


@dataclass(frozen=True)
class Course:
    id: str
    title: str
    summary: str
    language: str
    folder: Path
    exams: tuple[Exam, ...]
    revision: str  # the same in every process that reads the same files
    lectures: tuple[Lecture, ...]  # in order, without drafts
    redirects: Mapping[str, str]  # former slug -> slug
    files: frozenset[str]  # what published lectures refer to; served under /files/
    diagnostics: tuple[Diagnostic, ...]
    withheld: tuple[Withheld, ...] = ()
    embed_hosts: tuple[str, ...] = ()  # whose frames a lecture may show, as "www.example.org"
    embedded_by: tuple[str, ...] = ()  # who may frame our pages, as "https://example.org"

    def __hash__(self) -> int:
        return hash(self.revision)

    @cached_property
    def by_slug(self) -> Mapping[str, Lecture]:
        return {lecture.slug: lecture for lecture in self.lectures}

    @cached_property
    def withheld_files(self) -> Mapping[str, list[str]]:
        """The paths of the files that are withheld whole, under each reason."""
        paths: dict[str, list[str]] = {}
        for one in self.withheld:
            if not one.line:
                paths.setdefault(one.reason, []).append(one.path)
        return paths

    @cached_property
    def withheld_passages(self) -> Mapping[str, Mapping[str, list[int]]]:
        """The lines at which passages are withheld, by lecture and then by reason."""
        lines: dict[str, dict[str, list[int]]] = {}
        for one in self.withheld:
            if one.line:
                lines.setdefault(one.path, {}).setdefault(one.reason, []).append(one.line)
        return lines

    @cached_property
    def flashcards(self) -> tuple[Flashcard, ...]:
        return tuple(card for lecture in self.lectures for card in lecture.flashcards)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for lecture in self.lectures for term in lecture.terms)

    @cached_property
    def problems(self) -> Mapping[str, Problem]:
        return _firsts((each.id, each) for lecture in self.lectures for each in lecture.problems)

    @cached_property
    def charts(self) -> Mapping[str, Chart]:
        return _firsts((each.name, each) for lecture in self.lectures for each in lecture.charts)

    def next_exam(self, day: date) -> Exam | None:
        """The first exam that is on that day or later."""
        coming = {exam.day: exam for exam in reversed(self.exams) if exam.day and exam.day >= day}
        return coming[min(coming)] if coming else None

    def problem_name(self, problem: Problem) -> str:
        """What lists call it: its title, or else its card's and its number in the lecture."""
        return problem.title or self._untitled[problem.id]

    @cached_property
    def _untitled(self) -> Mapping[str, str]:
        names: dict[str, str] = {}
        for lecture in self.lectures:
            titles = {card.place.card: card.title for card in lecture.cards}
            for number, problem in enumerate(lecture.problems, start=1):
                title = titles.get(problem.place.card) or lecture.title
                names.setdefault(problem.id, f"{title}: problem {number}")
        return names

    def card_title_html(self, place: Place) -> str:
        lecture = self.by_slug.get(place.lecture)
        card = lecture.card(place.card) if lecture else None
        return card.title_html if card else "the lecture"


def _firsts(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Keeps the first of each name, since the later ones are reported as duplicates."""
    found: dict[str, T] = {}
    for name, value in pairs:
        found.setdefault(name, value)
    return found
