"""Keeps a paper's questions as they were set, whatever then happens to the course.

Each version of a problem is stored once for all students, and outside their logs, since it holds
the answers.
"""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sqlalchemy import Connection

from studyguide.course.problems import Problem, Variant, variant_of
from studyguide.course.problems.freezing import freeze, thaw
from studyguide.fingerprints import digest
from studyguide.store import facts
from studyguide.study.exams.papers import Paper, Question
from studyguide.study.identity.edition import Edition

_NUMBERS = 10**9


def question_for(key: str, variant: Variant) -> Question:
    """A question for the paper with this key. Its problem must be kept too."""
    problem = variant.problem
    return Question(
        problem=problem.id,
        lecture=problem.place.lecture,
        version=version_of(problem),
        draw=(variant.number + _mask(key)) % _NUMBERS,
        stamp=variant.stamp,
    )


def version_of(problem: Problem) -> str:
    return _frozen(problem)[0]


def keep(connection: Connection, problems: Iterable[Problem]) -> None:
    """Stores the problems as they are now, each under its version."""
    frozen = map(_frozen, problems)
    facts.put_missing(connection, {facts.PROBLEM + version: text for version, text in frozen})


def variants_of(connection: Connection, edition: Edition, paper: Paper) -> Iterator[Variant | None]:
    """Each question as the student was asked it, or None for one that cannot be shown.

    Until the hand-in, a correction that leaves the question as it reads applies to the marking.
    """
    for position, question in enumerate(paper.setup.questions):
        number = (question.draw - _mask(paper.key)) % _NUMBERS
        problem = edition.problem(question.problem)
        current = variant_of(problem, number) if problem else None
        if current and current.stamp != question.stamp:
            current = None
        if current and paper.is_open:
            yield current
            continue
        version = paper.scores[position].version if paper.scores else question.version
        is_unchanged = current and version_of(current.problem) == version
        # Nothing is kept for a paper that was imported from another server.
        if is_unchanged or not (frozen := facts.get(connection, facts.PROBLEM + version)):
            yield current
        elif problem is None and _is_withheld(_thawed(frozen), edition):
            yield None
        else:
            yield variant_of(_thawed(frozen), number)


@lru_cache(maxsize=512)
def _frozen(problem: Problem) -> tuple[str, str]:
    """Its version, and its text for the store."""
    text = json.dumps(freeze(problem), sort_keys=True)
    return digest(text)[:24], text


@lru_cache(maxsize=256)
def _thawed(frozen: str) -> Problem:
    return thaw(json.loads(frozen))


def _is_withheld(problem: Problem, edition: Edition) -> bool:
    return any(problem.place.path in paths for paths in edition.course.withheld_files.values())


def _mask(key: str) -> int:
    """Keeps out of the export the number by which /practice would show the same variant."""
    return int(digest(key), 16)
