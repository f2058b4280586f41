"""Tries a problem with many sets of numbers, and keeps those that are fair to give a student."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

from studyguide.course.problems.marks import Verdict
from studyguide.course.problems.model import Problem
from studyguide.course.problems.part import Draw, FaultError, Part, Values, at
from studyguide.course.problems.variants import Dice, Variant
from studyguide.course.problems.written import Fault, FieldText
from studyguide.course.references import Place
from studyguide.course.scope import Scope
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions import ExpressionError, expand, find_vals, read_values, show
from studyguide.fields import one_of, read_fields

# Up to this many combinations of draws are all tried; past it, this many of them.
TRIALS = 200

_NOWHERE = Place("", 0, "", "")
_CHART_FENCES = ("chart", "{chart}", "{.chart}")


def validate(problem: Problem) -> tuple[Problem | None, list[Fault]]:
    """The problem with its sound seeds, or None if no variant can be computed."""
    # Stripped of its surroundings, so that an edit elsewhere in the lecture repeats no trials.
    seeds, parts, faults = _run_trials(replace(problem, place=_NOWHERE, scope=Scope()))
    return replace(problem, seeds=seeds, parts=parts) if seeds else None, faults


@lru_cache(maxsize=256)
def _run_trials(problem: Problem) -> tuple[tuple[int, ...], tuple[Part, ...], list[Fault]]:
    findings = _Findings(problem.lecture_values)
    drawn: dict[int, Variant] = {}
    for seed, values, faults in _draws(problem):
        findings.tried += 1
        variant = Variant(problem, 0, values)
        if findings.passes(values, faults or _uncomputable(variant)):
            drawn[seed] = variant

    parts = tuple(
        part.settled([variant.draws[position] for variant in drawn.values()])
        for position, part in enumerate(problem.parts)
    )
    fair = [
        seed
        for seed, variant in drawn.items()
        if findings.passes(variant.values, _unfair(parts, variant))
    ]
    unknowable = _unknowable(parts, [drawn[seed] for seed in fair])
    return tuple(fair or drawn), parts, findings.faults() or list(islice(unknowable, 1))


def _draws(problem: Problem) -> Iterator[tuple[int, Values, list[Fault]]]:
    """Each distinct set of values, with its seed and the lines that could not be computed."""
    seen = set()
    period, sampler = 1, Random(0)  # seeds that are `period` apart draw the same values
    for turn in range(TRIALS):
        if turn == period:
            return
        seed = turn if period <= TRIALS else -1 if turn == 1 else sampler.getrandbits(256)
        dice = Dice(seed)
        values, errors = read_values(problem.values.text, problem.lecture_values, dice)
        period = math.lcm(period, dice.combinations)
        if (drawn := tuple(values.items())) not in seen:
            seen.add(drawn)
            above = problem.values.offset - 1
            yield seed, values, [Fault(above + error.line, str(error)) for error in errors]


def _uncomputable(variant: Variant) -> Iterator[Fault]:
    """A fault for each text, and the first for any answer, that has no value in this variant."""
    problem = variant.problem
    answers = {key.name for part in problem.parts for key in part.keys}
    for field in (problem.given, *(each for part in problem.parts for each in part.asked)):
        yield from _unshowable(field, variant.values, answers)
    try:
        for position, part in enumerate(problem.parts):
            values = variant.values_after(position)
            for field in part.told:
                yield from _unshowable(field, values, set())
            if link := part.explorer:
                with at(link.offset):
                    settings = link.settings(variant.draws[position + 1].values)
                # Any other name is a chart, which only the whole course can vouch for.
                if link.name in BUILT_IN and (wrong := BUILT_IN[link.name].problems_with(settings)):
                    yield Fault(link.offset, " ".join(wrong))
    except FaultError as error:
        yield error.fault


def _unshowable(field: FieldText, values: Values, secrets: set[str]) -> Iterator[Fault]:
    for start, body in _own_vals(field.text):
        try:
            expand(body, values)
        except ExpressionError as error:
            used = sorted(secrets.intersection(re.findall(r"\w+", body)))
            message = f"Showing “{used[0]}” here would give that answer away." if used else error
            yield Fault(field.offset_of(start), str(message))


@lru_cache(maxsize=256)
def _own_vals(text: str) -> tuple[tuple[int, str], ...]:
    r"""The start and body of each `\val` outside a chart, which has values of its own."""
    unindented = "\n".join(map(str.lstrip, text.split("\n")))
    charts = (one for one in read_fields(unindented, one_of(), _CHART_FENCES) if one.name)
    rows = {chart.row + below for chart in charts for below in range(len(chart.lines))}
    vals = ((start, body) for start, _, body in find_vals(text))
    return tuple(val for val in vals if text.count("\n", 0, val[0]) not in rows)


def _unfair(parts: Iterable[Part], variant: Variant) -> Iterator[Fault]:
    for part, draw in zip(parts, variant.draws, strict=False):
        yield from part.unfair(draw)


def _unknowable(parts: Sequence[Part], variants: Iterable[Variant]) -> Iterator[Fault]:
    """Variants that read the same and need different answers, as when a draw is never shown."""
    if any(part.kind == "sliders" for part in parts):
        return  # whose settings show values too
    firsts: dict[tuple[str, ...], Variant] = {}
    for variant in variants:
        asked = (variant.problem.given, *(field for part in parts for field in part.asked))
        bodies = (body for field in asked for _, body in _own_vals(field.text))
        first = firsts.setdefault(tuple(expand(body, variant.values) for body in bodies), variant)
        for part, one, other in zip(parts, first.draws, variant.draws, strict=False):
            if variant is not first and part.keys and not _suits(part, one, other):
                names = [name for name, value in one.shown.items() if other.shown[name] != value]
                used = re.findall(r"\w+", " ".join(key.expression.text for key in part.keys))
                name = next(filter(used.__contains__, names), names[0])
                message = (
                    f"The same question can have different answers, since “{name}” is "
                    rf"drawn at random. Show it in full, with \val{{{name}}}."
                )
                yield Fault(part.question.offset, message, "warning")


def _suits(part: Part, answered: Draw, marked: Draw) -> bool:
    """Whether the right answer for one draw is not wrong for the other."""
    typed = part.model_answer(answered)
    if typed == part.model_answer(marked) or part.query(marked, typed):
        return True
    return part.mark(marked, part.read(marked, typed)).verdict is not Verdict.WRONG


class _Findings:
    """Gathers the faults of all variants into one for each line."""

    def __init__(self, given: Values) -> None:
        self.given = given
        self.tried = 0
        self.cases: dict[int, list[tuple[str, Values]]] = {}

    def passes(self, values: Values, faults: Iterable[Fault]) -> bool:
        by_line = {fault.offset: fault.message for fault in faults}
        for offset, message in by_line.items():
            self.cases.setdefault(offset, []).append((message, values))
        return not by_line

    def faults(self) -> list[Fault]:
        found = []
        for offset, cases in sorted(self.cases.items()):
            message, values = cases[0]
            if len(cases) < self.tried:
                drawn = (pair for pair in values.items() if pair not in self.given.items())
                example = ", ".join(f"{name} = {show(value)}" for name, value in drawn)
                message += f" Found in {len(cases)} of {self.tried} variants tried"
                message += f", as when {example}." if example else "."
            found.append(Fault(offset, message))
        return found
