"""Every variant of every bundled problem has the right answer, and is worth a student's time."""

from contextlib import suppress
from inspect import signature
from itertools import combinations

import pytest

from studyguide.course.problems import variant_of
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions.notation import UnclearError
from studyguide.study.problems.marking import mark
from tests.content import answers


def variants(problem):
    return [variant_of(problem, number) for number in range(len(problem.seeds))]


@pytest.fixture(scope="module")
def numeric(course):
    return [problem for problem in course.problems.values() if problem.answer]


def test_each_answer_agrees_with_an_independent_solution(numeric):
    for problem in numeric:
        solve = getattr(answers, problem.id.replace("-", "_"))
        for variant in variants(problem):
            inputs = {name: variant.values[name] for name in signature(solve).parameters}
            assert variant.answer == pytest.approx(solve(**inputs), rel=1e-6), (problem.id, inputs)


def test_numeric_problems_vary_and_name_their_mistakes(numeric):
    assert len(numeric) >= 35
    assert [one.id for one in numeric if len(one.seeds) < 4 or len(one.replies) < 2] == []


def test_a_wrong_answer_is_never_two_mistakes_at_once(numeric):
    confused = {
        (problem.id, one.answer.text, other.answer.text)
        for problem in numeric
        for variant in variants(problem)
        for (one, value), (other, other_value) in combinations(variant.mistakes, 2)
        if problem.tolerance.is_near(value, other_value)
    }
    assert confused == set()


def test_every_problem_is_explained(course):
    for problem in course.problems.values():
        assert problem.title and len(problem.steps) >= 2, problem.id
        assert all(reply.explanation.text for reply in problem.replies), problem.id


def test_every_variant_opens_in_its_explorer(course):
    for problem in course.problems.values():
        for variant in variants(problem) if problem.explorer else ():
            explorer = BUILT_IN[problem.explorer.name]
            assert explorer.problems_with(variant.explorer_parameters) == [], problem.id


# The figure in the explorer's reply that a problem asks for.
SHOWN_AS = {
    "marginal-from-counts": "probability",
    "conditional-from-counts": "probability",
    "screening-result": "ppv",
    "negative-result": "npv",
    "second-test": "ppv",
    "bernoulli-variance": "variance",
    "sequence-likelihood": "likelihood",
    "log-likelihood-value": "log_likelihood",
    "mle-from-counts": "mle",
    "exactly-m": "p_range",
    "at-least-one": "p_range",
    "beta-mode": "map",
    "posterior-mean": "mean",
    "map-estimate": "map",
    "next-answer": "mean",
    "area-under-a-ramp": "probability",
    "flip-entropy": "entropy",
    "forecast-cost": "cross_entropy",
    "kl-divergence": "kl",
    "find-the-boundary": "best_threshold",
    "penalty-strength": "strength",
    "ridge-one-weight": "map",
    "lasso-one-weight": "map",
}


@pytest.mark.parametrize("name", SHOWN_AS)
def test_the_explorer_shows_the_answer(course, name):
    problem = course.problems[name]
    explorer = BUILT_IN[problem.explorer.name]
    for variant in variants(problem):
        result = explorer.compute(explorer.form.read(variant.explorer_parameters))
        assert getattr(result, SHOWN_AS[name]) == pytest.approx(variant.answer, rel=1e-9)


def test_the_right_choice_is_never_the_longest(course):
    for problem in course.problems.values():
        if not problem.answer:
            right, wrong = (
                max(len(one.answer.text) for one in problem.replies if one.correct is correct)
                for correct in (True, False)
            )
            assert right <= wrong, problem.id


def test_a_student_who_rounds_is_never_wrong(numeric):
    for problem in numeric:
        for variant in variants(problem)[:12]:
            for style in (".1f", ".2f", ".3f", ".1%", ".2g", ".3g", ".2e"):
                with suppress(UnclearError):
                    typed = format(variant.answer, style)
                    assert mark(variant, typed).correct, (problem.id, variant.answer, typed)
            assert mark(variant, f"{variant.answer:.6g}").correct, problem.id
