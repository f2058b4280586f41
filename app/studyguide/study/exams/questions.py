"""Keeps a paper's questions as they were set, whatever then happens to the course.

Each variant is stored once for all students, and outside their logs, since it holds the answers.
"""

import json
from collections.abc import Iterator

from sqlalchemy import Connection

from studyguide.course.problems import Problem, Variant, variant_of
from studyguide.course.problems.freezing import freeze, thaw
from studyguide.fingerprints import digest
from studyguide.store import facts
from studyguide.study.exams.papers import Paper, Question
from studyguide.study.identity.edition import Edition

_NUMBERS = 10**9


def question_for(connection: Connection, key: str, variant: Variant) -> Question:
    """A question for the paper with this key."""
    problem = variant.problem
    return Question(
        problem=problem.id,
        lecture=problem.place.lecture,
        version=keep(connection, variant),
        draw=(variant.number + _mask(key)) % _NUMBERS,
        stamp=variant.stamp,
    )


def keep(connection: Connection, variant: Variant) -> str:
    """Stores a variant as it is now, and returns the name of that version."""
    frozen = json.dumps(freeze(variant), sort_keys=True)
    version = digest(frozen)[:24]
    facts.put(connection, f"problem {version}", frozen)
    return version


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
        kept = _kept(connection, version)
        if kept is None:  # the paper was imported from another server
            yield current
        elif problem is None and _is_withheld(kept.problem, edition):
            yield None
        else:
            yield kept


def _kept(connection: Connection, version: str) -> Variant | None:
    frozen = facts.get(connection, f"problem {version}")
    return thaw(json.loads(frozen)) if frozen else None


def _is_withheld(problem: Problem, edition: Edition) -> bool:
    return any(problem.place.path in paths for paths in edition.course.withheld_files.values())


def _mask(key: str) -> int:
    """Keeps out of the export the number by which /practice would show the same variant."""
    return int(digest(key), 16)
