"""Tries a problem with many sets of numbers, and keeps those that are fair to give a student."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random

from studyguide.course.problems.model import Fault, FieldText, Problem
from studyguide.course.problems.tolerance import EXACT, ROUNDING, Tolerance
from studyguide.course.problems.variants import Dice, Variant
from studyguide.course.references import Place
from studyguide.course.scope import Scope
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions import ExpressionError, expand, fill_vals, find_vals, read_values, show

# Up to this many combinations of draws are all tried; past it, this many of them.
TRIALS = 200

Values = Mapping[str, float]
_NOWHERE = Place("", 0, "", "")


def validate(problem: Problem) -> tuple[Problem | None, list[Fault]]:
    """The problem with its sound seeds, or None if no variant can be computed."""
    # Stripped of its surroundings, so that an edit elsewhere in the lecture repeats no trials.
    seeds, tolerance, faults = _run_trials(replace(problem, place=_NOWHERE, scope=Scope()))
    return replace(problem, seeds=seeds, tolerance=tolerance) if seeds else None, faults


@lru_cache(maxsize=256)
def _run_trials(problem: Problem) -> tuple[tuple[int, ...], Tolerance, list[Fault]]:
    findings = _Findings(problem.given)
    drawn: dict[int, Variant] = {}
    for seed, values, faults in _draws(problem):
        findings.tried += 1
        variant = Variant(problem, 0, values)
        if findings.passes(values, faults or _uncomputable(variant)):
            drawn[seed] = variant

    answers = [variant.answer for variant in drawn.values() if variant.answer is not None]
    if not problem.tolerance.stated and all(map(_is_count, answers)):
        problem = replace(problem, tolerance=Tolerance(stated=False))
        drawn = {seed: Variant(problem, 0, variant.values) for seed, variant in drawn.items()}
    fair = [
        seed for seed, variant in drawn.items() if findings.passes(variant.values, _unfair(variant))
    ]
    return tuple(fair or drawn), problem.tolerance, findings.faults()


def _is_count(answer: float) -> bool:
    """A count is right or wrong: 251 is not nearly the 252 ways to choose five from ten."""
    # Any number that is large enough is whole, to within rounding.
    return abs(answer) < 1 / ROUNDING and EXACT.accepts(round(answer), answer)


def _draws(problem: Problem) -> Iterator[tuple[int, Values, list[Fault]]]:
    """Each distinct set of values, with its seed and the lines that could not be computed."""
    seen = set()
    period, sampler = 1, Random(0)  # seeds that are `period` apart draw the same values
    for turn in range(TRIALS):
        if turn == period:
            return
        seed = turn if period <= TRIALS else -1 if turn == 1 else sampler.getrandbits(256)
        dice = Dice(seed)
        values, errors = read_values(problem.values.text, problem.given, dice)
        period = math.lcm(period, dice.combinations)
        if (drawn := tuple(values.items())) not in seen:
            seen.add(drawn)
            above = problem.values.offset - 1
            yield seed, values, [Fault(above + error.line, str(error)) for error in errors]


def _uncomputable(variant: Variant) -> Iterator[Fault]:
    """A fault for each expression that has no value in this variant."""
    problem = variant.problem
    if problem.answer:
        for expression in (problem.answer, *(reply.answer for reply in problem.replies)):
            try:
                variant.compute(expression)
            except ExpressionError as error:
                yield Fault(expression.offset, str(error))
    for excerpt in problem.prose:
        for start, _, body in find_vals(excerpt.text):
            try:
                expand(body, variant.values)
            except ExpressionError as error:
                yield Fault(excerpt.offset + excerpt.text.count("\n", 0, start), str(error))
    if link := problem.explorer:
        try:
            parameters = variant.explorer_parameters
        except ExpressionError as error:
            yield Fault(link.offset, str(error))
        else:
            # Any other name is a chart, which only the whole course can vouch for.
            if link.name in BUILT_IN and (wrong := BUILT_IN[link.name].problems_with(parameters)):
                yield Fault(link.offset, " ".join(wrong))


def _unfair(variant: Variant) -> Iterator[Fault]:
    """A fault for each wrong answer that could not be told from the right one."""
    shown: set[str] = set()
    for choice in (reply for reply in variant.problem.replies if variant.answer is None):
        if (text := _filled(choice.answer, variant)) in shown:
            yield Fault(choice.answer.offset, "This choice reads the same as an earlier one.")
        shown.add(text)
    if (answer := variant.answer) is None:
        return
    tolerance = variant.problem.tolerance
    for mistake, value in variant.mistakes:
        is_close = tolerance.accepts(value, answer) or tolerance.accepts(answer, value)
        if is_close and (tolerance.stated or not variant.rivals(value)):
            clash = f"The answer, {show(answer)}, is within tolerance of this mistake"
            yield Fault(mistake.answer.offset, f"{clash}, {show(value)}.")


def _filled(excerpt: FieldText, variant: Variant) -> str:
    text = fill_vals(excerpt.text, lambda body: expand(body, variant.values))
    return "".join(text.split())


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
