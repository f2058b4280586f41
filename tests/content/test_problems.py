"""Every variant of every bundled problem has the right answer, and is worth a student's time."""

from collections import Counter
from importlib import import_module
from inspect import signature
from itertools import combinations

import numpy as np
import pytest

from studyguide.course.problems import Verdict, variant_of
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.controls import Slider
from studyguide.study.problems.marking import mark_parts, model_answers

COMPUTED = ("number", "blanks", "formula", "working", "sliders")


@pytest.fixture(scope="module")
def variants(course):
    return {
        problem.id: [variant_of(problem, number) for number in range(len(problem.seeds))]
        for problem in course.problems.values()
    }


@pytest.fixture(scope="module")
def solved(variants):
    """For each kind, its parts in every variant, each with its draw and its oracle's answer."""
    found = {kind: [] for kind in COMPUTED}
    for id_, its_variants in variants.items():
        for variant in its_variants:
            pairs = zip(variant.problem.parts, variant.draws, strict=False)
            if parts := [(part, draw) for part, draw in pairs if part.kind in COMPUTED]:
                for (part, draw), answer in zip(parts, answers_to(variant), strict=True):
                    found[part.kind].append((id_, part, draw, answer))
    return found


def answers_to(variant):
    lecture, name = (
        text.replace("-", "_") for text in (variant.problem.place.lecture, variant.problem.id)
    )
    answers = call(getattr(import_module(f"tests.content.oracles.{lecture}"), name), variant.values)
    return answers if isinstance(answers, tuple) else (answers,)


def call(function, values):
    return function(*(values[name.rstrip("_")] for name in signature(function).parameters))


def parts_of(course, kind):
    problems = course.problems.values()
    return [(one.id, part) for one in problems for part in one.parts if part.kind == kind]


@pytest.mark.parametrize("kind", ["number", "blanks"])
def test_each_number_agrees_with_an_independent_solution(solved, kind):
    for id_, part, draw, answer in solved[kind]:
        assert part.solution(draw) == pytest.approx(answer, rel=1e-6), (id_, draw.shown)


@pytest.mark.parametrize("kind", ["formula", "working"])
def test_each_formula_agrees_with_an_independent_solution(solved, kind):
    for id_, part, draw, answer in solved[kind]:
        points = part.variables.sample(draw.values)
        for point in map(points.at, range(6)):
            expected = pytest.approx(float(call(answer, point)), rel=1e-5, abs=1e-9)
            assert part.solution(draw).at(point) == expected, (id_, point)


def nearby(control, value):
    """Where a student might leave a slider, on either side of `value`."""
    steps = np.array([-9, -3, -1, 0, 1, 3, 9])
    if not isinstance(control, Slider):
        return [place for place in value + steps if place >= 0]
    places = (
        value * 1.1**steps if control.log else (round(value / control.step) + steps) * control.step
    )
    return [place for place in places.round(9) if control.start <= place <= control.end]


def test_slider_tasks_pass_just_what_an_independent_solution_does(solved):
    for id_, part, draw, is_met in solved["sliders"]:
        solution = {name: float(text) for name, text in part.model_answer(draw).items()}
        assert call(is_met, solution), (id_, draw.shown)
        for name in part.free:
            verdicts = set()
            for place in nearby(part.shown_explorer.form.by_name[name].control, solution[name]):
                state = solution | {name: place}
                typed = {name: f"{value:.12g}" for name, value in state.items()}
                if not part.query(draw, typed):
                    earned = part.mark(draw, part.read(draw, typed)).earned
                    assert earned == call(is_met, state), (id_, draw.shown, state)
                    verdicts.add(earned)
            assert True in verdicts, f"{id_} can't be met at the stops of its slider"


def test_the_model_answers_earn_every_mark(variants):
    for id_, (variant, *_) in variants.items():
        marks = mark_parts(variant, model_answers(variant), final=True)
        for part, mark in zip(variant.problem.parts, marks, strict=True):
            assert part.is_self_marked or mark.verdict is Verdict.CORRECT, id_


def test_every_kind_of_part_is_well_used(course):
    kinds = Counter(part.kind for problem in course.problems.values() for part in problem.parts)
    assert kinds.keys() == {*COMPUTED, "choice", "order", "own"}
    assert min(kinds.values()) >= 4


def test_every_built_in_explorer_has_a_slider_task(course):
    assert set(BUILT_IN) <= {part.start.name for _, part in parts_of(course, "sliders")}


def test_the_review_has_questions_in_several_parts(course):
    assert sum(len(problem.parts) >= 3 for problem in course.by_slug["review"].problems) >= 6


def test_a_lone_number_varies_and_names_its_mistakes(course):
    lone = [one for one in course.problems.values() if [p.kind for p in one.parts] == ["number"]]
    assert len(lone) >= 35
    assert [one.id for one in lone if len(one.seeds) < 4 or len(one.replies) < 2] == []


def test_a_wrong_answer_is_never_two_mistakes_at_once(solved):
    confused = {
        (id_, one.answer.text, other.answer.text)
        for id_, part, draw, _ in solved["number"]
        for (one, value), (other, other_value) in combinations(part.mistakes(draw), 2)
        if part.tolerance.is_near(value, other_value)
    }
    assert confused == set()


def test_every_problem_is_explained(course):
    for problem in course.problems.values():
        assert problem.title and all(part.steps for part in problem.parts), problem.id
        assert sum(len(part.steps) for part in problem.parts) >= 2, problem.id
        for part in problem.parts:
            lines = part.lines if part.kind == "order" else []
            assert all(one.explanation.text for one in part.replies if one not in lines), problem.id


def test_every_variant_opens_in_its_explorer(variants):
    for id_, its_variants in variants.items():
        for variant in its_variants:
            for position, part in enumerate(variant.problem.parts):
                if part.explorer and part.explorer.name in BUILT_IN:
                    settings = part.explorer.settings(variant.values_after(position))
                    assert BUILT_IN[part.explorer.name].problems_with(settings) == [], id_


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
def test_the_explorer_shows_the_answer(variants, name):
    for variant in variants[name]:
        [part] = variant.problem.parts
        explorer = BUILT_IN[part.explorer.name]
        result = explorer.compute(explorer.form.read(part.explorer.settings(variant.values)))
        answer = part.solution(variant.draws[0])
        assert getattr(result, SHOWN_AS[name]) == pytest.approx(answer, rel=1e-9)


def test_the_right_choice_is_never_the_longest(course):
    for id_, part in parts_of(course, "choice"):
        right, wrong = (
            max(len(one.answer.text) for one in part.replies if one.correct is correct)
            for correct in (True, False)
        )
        assert right <= wrong, id_


def test_a_student_who_rounds_is_never_wrong(solved):
    for id_, part, draw, answer in solved["number"]:
        if draw.seed[1] < 12:
            for style in (".1f", ".2f", ".3f", ".1%", ".2g", ".3g", ".2e", ".6g"):
                typed = {"": format(answer, style)}
                mark = part.query(draw, typed) or part.mark(draw, part.read(draw, typed))
                assert mark.verdict is not Verdict.WRONG, (id_, answer, typed)
            assert mark.earned, id_
