"""Try a problem with many sets of numbers, and keep those that a student could fairly be given."""

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random

from studyguide.course.fragment import render_fragment
from studyguide.course.model import Diagnostic, Place
from studyguide.course.problems.checks import Fault, uncomputable, unfair
from studyguide.course.problems.dice import Dice
from studyguide.course.problems.model import Problem
from studyguide.course.problems.tolerance import EXACT, ROUNDING, Tolerance
from studyguide.course.problems.variants import Variant, variant_of
from studyguide.course.scope import Scope
from studyguide.expressions import read_values, show

# Up to this many combinations of draws are all tried; past it, this many of them.
TRIALS = 200

Values = Mapping[str, float]
_NOWHERE = Place("", 0, "", "")


def try_out(problem: Problem, may_be_exact: bool) -> tuple[Problem | None, list[Diagnostic]]:
    """The problem with its sound seeds, or None if no variant can be computed."""
    place = problem.place
    # Stripped of its surroundings, so that an edit elsewhere in the lecture repeats no trials.
    bare = replace(problem, place=_NOWHERE, scope=Scope())
    seeds, tolerance, faults = _run(bare, may_be_exact)
    diagnostics = [Diagnostic(place.path, place.line + at, message) for at, message in faults]
    if not seeds:
        return None, diagnostics
    problem = replace(problem, seeds=seeds, tolerance=tolerance)
    return problem, sorted([*diagnostics, *_typesetting_faults(variant_of(problem, 0))])


@lru_cache(maxsize=256)
def _run(problem: Problem, may_be_exact: bool) -> tuple[tuple[int, ...], Tolerance, list[Fault]]:
    tally = _Tally(problem.given)
    drawn: dict[int, Variant] = {}
    for seed, values, faults in _draws(problem):
        tally.tried += 1
        variant = Variant(problem, 0, values)
        if tally.passes(values, faults or uncomputable(variant)):
            drawn[seed] = variant

    answers = [variant.answer for variant in drawn.values() if variant.answer is not None]
    tolerance = EXACT if may_be_exact and all(map(_is_count, answers)) else problem.tolerance
    usual_size = statistics.median(map(abs, answers or [0]))
    fair = [
        seed
        for seed, variant in drawn.items()
        if tally.passes(variant.values, unfair(variant, tolerance, usual_size))
    ]
    return tuple(fair or drawn), tolerance, tally.faults()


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


def _typesetting_faults(variant: Variant) -> Iterator[Diagnostic]:
    place = variant.problem.place
    for passage in variant.problem.prose:
        fragment = render_fragment(passage.text, variant.values, variant.problem.scope)
        for fault in fragment.diagnostics:
            yield replace(fault, path=place.path, line=place.line + passage.offset + fault.line - 1)


class _Tally:
    """One report for each line, however many variants trip over it."""

    def __init__(self, given: Values) -> None:
        self.given = given
        self.tried = 0
        self.cases: dict[int, list[tuple[str, Values]]] = {}

    def passes(self, values: Values, faults: Iterable[Fault]) -> bool:
        by_line = dict(faults)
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
