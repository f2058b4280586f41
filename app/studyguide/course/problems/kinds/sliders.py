"""A slider task: `Sliders:` names an explorer, each `Goal:` must hold, and `A:` is one solution."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from pydantic import BaseModel

from studyguide.course.problems.explorer_link import ExplorerLink
from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import (
    ChartSource,
    Draw,
    FaultError,
    Part,
    Results,
    Typed,
    Values,
    at,
)
from studyguide.course.problems.written import Fault, Fields, FieldText, Reply
from studyguide.explorers import declared
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.number_formats import exact
from studyguide.explorers.parameters import ParameterError, Value
from studyguide.expressions import ExpressionError, Named, evaluate, find_vals, parse
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.syntax import COMPARISONS, Call
from studyguide.fingerprints import fingerprint

_NEXT_SETTING = re.compile(r",?\s(?=\w+ ?=(?!=))")
_SETTING = re.compile(r"(\w+) ?= ?(.+)")

State = Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class SlidersPart(Part):
    kind = "sliders"
    written_with = ("Sliders", "Goal")
    also_takes = ("A",)

    start: ExplorerLink
    free: tuple[str, ...]
    example: ExplorerLink  # the author's solution
    chart: ChartSource | None = None  # the declaration, once the course has supplied it

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        fields.require("Goal", "A slider task needs a “Goal: condition -> what to say if unmet”.")
        fields.require("A", "A slider task needs one solution, such as “A: a=6 b=14”.")
        link = ExplorerLink.read(fields, "Sliders")
        settings = dict(link.parameters)
        free = tuple(dict.fromkeys(filter(None, settings.pop("free", "").split(","))))
        if not free:
            fields.fault(link.offset, "Say which sliders the student moves, as in “free=a,b”.")
        goals = fields.replies("Goal")
        for goal in goals:
            _check_condition(goal.answer, fields)
        return cls(
            **common,
            start=replace(link, parameters=tuple(settings.items())),
            free=free,
            example=_example(fields, link.name, free),
            replies=goals,
        )

    @property
    def awaited_chart(self) -> ExplorerLink | None:
        return None if self.start.name in BUILT_IN or self.chart else self.start

    @property
    def told(self) -> list[FieldText]:
        return [] if self.awaited_chart else super().told

    @property
    def shown_explorer(self) -> AnyExplorer:
        name = self.start.name
        return declared.build(name, *self.chart) if self.chart else BUILT_IN[name]

    def with_charts(self, sources: Mapping[str, ChartSource]) -> Self:
        return replace(self, chart=sources.get(self.start.name)) if self.awaited_chart else self

    def compute(self, draw: Draw) -> Results:
        if self.awaited_chart:
            return {}
        with at(self.start.offset):
            settings, explorer = self.start.settings(draw.shown), self.shown_explorer
            unknown = dict.fromkeys(set(self.free) - explorer.form.by_name.keys(), "")
            if faults := explorer.problems_with(settings | unknown):
                raise ExpressionError(" ".join(faults))
        names = {**draw.values, **self.figures(draw)}
        for goal in self.replies:
            with at(goal.answer.offset):
                if not evaluate(goal.answer.text, names):
                    raise ExpressionError("The solution in “A:” does not meet this goal.")
        return {}

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        if not self.awaited_chart and self.mark(draw, self._start(draw)).earned:
            yield Fault(self.start.offset, "This task starts solved: every goal already holds.")

    @property
    def apparatus(self) -> str:
        declaration = self.chart and self.chart[0]
        return fingerprint(self.start.name, self.start.parameters, self.free, declaration)

    def prefilled(self, draw: Draw) -> Typed:
        return self.boxes(draw, {})

    def boxes(self, draw: Draw, typed: Typed) -> dict[str, str]:
        """The text in each free parameter's box."""
        start = self._start(draw)
        return {name: typed.get(name, _written(start[name])) for name in self.free}

    def settings(self, draw: Draw, typed: Typed) -> dict[str, str]:
        """Every parameter as the explorer should show it."""
        fixed = {name: _written(value) for name, value in self._start(draw).items()}
        return fixed | self.boxes(draw, typed)

    def is_answered(self, draw: Draw, typed: Typed) -> bool:
        try:
            state, start = self.read(draw, typed), self._start(draw)
        except UnclearError:
            return super().is_answered(draw, typed)
        return any(_written(state[name]) != _written(start[name]) for name in self.free)

    def read(self, draw: Draw, typed: Typed) -> State:
        try:
            return self._state(draw, self.boxes(draw, typed))
        except ParameterError as error:
            questions = dict.fromkeys(each.question for each in error.errors.values())
            raise UnclearError(" ".join(questions)) from error

    def mark(self, draw: Draw, reading: State) -> Mark:
        logged, figures = fingerprint([reading[name] for name in self.free]), self._figures(reading)
        names = {**draw.values, **figures}
        if unmet := [goal for goal in self.replies if not _holds(goal, names)]:
            # An explanation can't show a figure that has no value where the sliders are.
            missing = self.figures(draw).keys() - figures.keys()
            said = [goal for goal in unmet if missing.isdisjoint(_words(goal.explanation))]
            return replace(Mark.wrong(logged, *said), figures=figures)
        return Mark.right(logged)

    def model_answer(self, draw: Draw) -> Typed:
        return self.boxes(draw, self.example.settings(draw.values))

    def figures(self, draw: Draw) -> Values:
        if self.awaited_chart:
            return {}
        try:
            with at(self.example.offset):
                return self._figures(self._state(draw, self.model_answer(draw)))
        except ParameterError as error:
            raise FaultError(self.example.offset, f"In this solution, {error}") from error

    def _start(self, draw: Draw) -> State:
        return _start(self.shown_explorer, self.start, tuple(draw.shown.items()))

    def _state(self, draw: Draw, free: Typed) -> State:
        form = self.shown_explorer.form
        return form.values(form.read({**self._start(draw), **free}))

    def _figures(self, state: State) -> dict[str, float]:
        """The explorer's parameters, and every single number that its API reports."""
        explorer = self.shown_explorer
        result = explorer.compute(explorer.form.read(state))
        return dict(_numbers({**vars(result), **state}))


@lru_cache(maxsize=1024)  # it is asked for whenever the part is read, marked or shown
def _start(
    explorer: AnyExplorer, link: ExplorerLink, shown: tuple[tuple[str, Named], ...]
) -> State:
    return explorer.form.values(explorer.form.read(link.settings(dict(shown))))


def _example(fields: Fields, name: str, free: tuple[str, ...]) -> ExplorerLink:
    field = fields["A"]
    found = [_SETTING.fullmatch(each) for each in _NEXT_SETTING.split(" ".join(field.text.split()))]
    if field.text and free and not all(each and each[1] in free for each in found):
        example = " ".join(f"{each}=…" for each in free)
        fields.fault(field.offset, f"The solution sets only the free sliders: “A: {example}”.")
    return ExplorerLink(name, tuple((each[1], each[2]) for each in found if each), field.offset)


def _check_condition(condition: FieldText, fields: Fields) -> None:
    try:
        steps = parse(condition.text).steps
    except ExpressionError as error:
        fields.fault(condition.offset, str(error))
    else:
        if not any(isinstance(step, Call) and step.name in COMPARISONS for step in steps):
            message = "A goal is a condition, such as “abs(mean - 0.3) < 0.01”."
            fields.fault(condition.offset, message)


def _holds(goal: Reply, names: Values) -> bool:
    """A goal about a figure with no value, such as the mode of a flat density, is not met."""
    try:
        return bool(evaluate(goal.answer.text, names))
    except ExpressionError:
        return False


def _words(field: FieldText) -> list[str]:
    return [word for _, _, body in find_vals(field.text) for word in re.findall(r"\w+", body)]


def _numbers(fields: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, float]]:
    """An interval's ends are `name_low` and `name_high`. A chart's values go by their own names."""
    for name, value in fields.items():
        if isinstance(value, int | float) and math.isfinite(value):
            yield prefix + name, float(value)
        elif isinstance(value, tuple) and len(value) == 2:
            yield from _numbers({"low": value[0], "high": value[1]}, f"{prefix}{name}_")
        elif isinstance(value, BaseModel):
            yield from _numbers(vars(value), f"{prefix}{name}_")
        elif isinstance(value, dict):
            yield from _numbers(value, prefix)


def _written(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return exact(value) if isinstance(value, float) else str(value)
