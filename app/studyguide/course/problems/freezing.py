"""A problem as plain JSON, from which it can be set again after the course has changed.

It holds the answers, so it is never sent to a student.
"""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from studyguide.course.folder.index import Answer
from studyguide.course.maths.definitions import Macro
from studyguide.course.problems.kinds.sliders import SlidersPart
from studyguide.course.problems.model import Problem
from studyguide.course.problems.parsing import parse_problem
from studyguide.course.problems.validation import validate
from studyguide.course.references import Place
from studyguide.course.scope import Lookups, Scope, Target
from studyguide.expressions import Named, Vector


def freeze(problem: Problem) -> dict[str, Any]:
    tasks = (part for part in problem.parts if isinstance(part, SlidersPart))
    return {
        "id": problem.id,
        "title": problem.title,
        "source": problem.source,
        "place": asdict(problem.place),
        "scope": _frozen_scope(problem.scope),
        "values": {name: _plain(value) for name, value in problem.lecture_values.items()},
        "charts": {
            task.start.name: [task.chart[0], [[*at, _plain(data)] for *at, data in task.chart[1]]]
            for task in tasks
            if task.chart
        },
        "seeds": list(problem.seeds),
        "parts": [part.name for part in problem.parts],
        "replies": [reply.name for reply in problem.replies],
        "has_explorers": problem.has_explorers,
    }


def thaw(data: dict[str, Any]) -> Problem:
    values = {name: _named(value) for name, value in data["values"].items()}
    place, scope = Place(**data["place"]), _thawed_scope(data["scope"])
    problem, _ = parse_problem(data["source"], {"title": data["title"]}, place, scope, values)
    charts = {
        name: (source, tuple((file, column, _vector(items)) for file, column, items in columns))
        for name, (source, columns) in data["charts"].items()
    }
    problem = problem and validate(problem.with_charts(charts))[0]
    assert problem is not None  # it was sound when it was frozen
    problem = problem.renamed(data["id"], iter(data["parts"]), iter(data["replies"]))
    return replace(problem, seeds=tuple(data["seeds"]), has_explorers=data["has_explorers"])


def _frozen_scope(scope: Scope) -> dict[str, Any]:
    """What its text needs in order to be rendered: macros, labels, and where its links lead."""
    return {
        "path": scope.path,
        "slug": scope.slug,
        "macros": {name: asdict(macro) for name, macro in scope.macros.items()},
        "targets": scope.targets,
        "links": [
            [*question, answer.url, answer.file]
            for question, answer in scope.lookups.answers.items()
            if answer.url
        ],
    }


def _thawed_scope(data: dict[str, Any]) -> Scope:
    links = {
        (topic, subject, fragment): Answer(url=url, file=file)
        for topic, subject, fragment, url, file in data["links"]
    }
    return Scope(
        data["path"],
        data["slug"],
        macros={name: Macro(**macro) for name, macro in data["macros"].items()},
        targets={label: Target(*target) for label, target in data["targets"].items()},
        lookups=Lookups(data["path"], answers=links),
    )


def _plain(value: Named) -> Any:
    return value.items.tolist() if isinstance(value, Vector) else value


def _named(value: float | list[float]) -> Named:
    return _vector(value) if isinstance(value, list) else value


def _vector(items: list[float]) -> Vector:
    return Vector(np.array(items, dtype=float))
