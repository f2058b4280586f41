import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from studyguide.expressions import (
    Context,
    ExpressionError,
    TooCostlyError,
    evaluate,
    expand,
    items_of,
    parse,
    read_values,
    run_values,
    trapezoid_weights,
)
from studyguide.expressions.callables import CALLABLE
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.syntax import split_commas
from studyguide.expressions.typed import read_number

DATA = run_values("y = [3, 5, 4]", {})
RATES = np.linspace(0, 20, 2001)


def along(source, **settings):
    context = Context(seed=1, weights=trapezoid_weights(RATES), **settings)
    return parse(source).value(DATA | {"rate": RATES}, context)


def drawn(source, seed=1, **names):
    return items_of(parse(source).value(names, Context(seed)))


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("y", "3, 5, 4"),
        ("y[1] + y[length(y)]", "7"),
        ("[y, 1, y][5]", "3"),
        ("-y^2", "−9, −25, −16"),
        ("normalise(y) : frac", "1/4, 5/12, 1/3"),
        ("1000 * y : ,", "3,000; 5,000; 4,000"),
        ("seq(1, 100)", "1, 2, 3, 4, 5, …, 100"),
        ("seq(-0.3, 0.1, 0.1)", "−0.3, −0.2, −0.1, 0, 0.1"),
        ("y[y > 9]", "none"),
        ("normalise(exp([-2000, -2000]))", "0.5, 0.5"),
        ("prod(head(y, 0))", "1"),
        ("sum(y / 10 - mean(y / 10))", "0"),
        ("sd([0.1, 0.1, 0.1])", "0"),
        ("sum([0.1, 0.2]) == 0.3", "1"),
        ("[1 + 2] * 3", "9"),
        ("replicate(3, 7)", "7, 7, 7"),
    ],
)
def test_a_val_shows_lists(body, shown):
    assert expand(body, DATA) == shown


def test_a_list_in_maths_is_one_group():
    assert expand("y", DATA, tex=True) == r"{3,\ 5,\ 4}"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("y", "a list of 3, and one number is needed"),
        ("y[0]", "no item 0. Items count from 1."),
        ("y[4]", "A list of 3 has no item 4."),
        ("y[1.5]", "no item 1.5"),
        ("y + [1, 2]", "A list of 2 and a list of 3"),
        ("sum(log(y - 3))", "x must be above 0, not 0"),
        ("sum(1 / (y - 5))", "Division by zero."),
        ("sd(1)", "2 or more"),
        ("quantile(y, 95)", "probs must be from 0 to 1, not 95"),
        ("seq(1, 5, -1)", "never get from 1 to 5"),
        ("seq(1, 1e12)", "up to 100,000 items"),
        ("[1, 2", "“[” is never closed"),
        ("2[3]", "To multiply, write *"),
        ("normalise(2)", "needs a list"),
        ("rnorm(1)", "in a values block"),
        ('column("a.csv", "x")', "values block"),
        ("column(a, x)", "in quotes"),
        ("dweibull(1, 2)", "R's dweibull() is not supported."),
        ("t.test(y)", "R's t.test() is not supported."),
        ("c(1, 2)", "Write a list as [1, 2, 3]."),
        ("dnorm(1, sd = 2)", "Named arguments are not supported"),
        ("pnorm(1, lower.tail = FALSE)", "pnorm_upper"),
        ("maen(y)", "Did you mean “mean”?"),
    ],
)
def test_mistakes_get_a_sentence(source, message):
    with pytest.raises(ExpressionError) as caught:
        evaluate(source, DATA)
    assert message in caught.value.message


def test_a_list_has_a_dimension_apart_from_the_axis():
    posterior = along("normalise(prod(dpois(y, rate)) * dgamma(rate, 2, 1))")
    np.testing.assert_allclose(posterior, stats.gamma.pdf(RATES, 14, scale=1 / 4), atol=1e-9)


@pytest.mark.parametrize(
    "likelihood", ["prod(dnorm(many, rate, 9))", "exp(-sum((many - rate)^2) / 162)"]
)
def test_a_likelihood_too_small_for_a_float_is_still_normalised(likelihood):
    names = run_values("many = seq(-30, 50, 0.1)", {}) | {"rate": RATES}
    context = Context(weights=trapezoid_weights(RATES))
    posterior = parse(f"normalise(2 * {likelihood})").value(names, context)
    np.testing.assert_allclose(posterior, stats.norm.pdf(RATES, 10, 9 / 801**0.5), atol=1e-9)


def test_a_term_of_a_sum_keeps_its_scale_when_normalised():
    mixed = np.exp(-RATES - 3) + 1
    np.testing.assert_allclose(
        along("normalise(exp(-rate - 3) + 1)"), mixed / np.trapezoid(mixed, RATES)
    )


def test_a_likelihood_is_a_surface_over_two_axes():
    mu, sigma = np.array([[3.0, 4.0, 5.0]]), np.array([[1.0], [2.0]])
    surface = parse("prod(dnorm(y, mu, sigma))").over(DATA | {"mu": mu, "sigma": sigma})
    expected = np.prod([stats.norm.pdf(y, mu, sigma) for y in (3, 5, 4)], axis=0)
    np.testing.assert_allclose(surface, expected)


def test_an_axis_can_index_a_list():
    values = parse("y[k]").value(DATA | {"k": np.arange(4.0)}, Context(weights=np.ones(4)))
    np.testing.assert_array_equal(values, [np.nan, 3, 5, 4])


def test_a_slider_keeps_the_underlying_draws():
    standard = drawn("rnorm(20)")
    np.testing.assert_allclose(drawn("rnorm(n, m, 2)", n=50.0, m=3.0)[:20], 3 + 2 * standard)
    assert (drawn("rnorm(20)", seed=2) != standard).all()
    assert drawn("rnorm(20) - rnorm(20)").all()


def test_each_curve_has_fresh_draws_and_the_first_has_the_usual_ones():
    curves = along("rnorm(1) + rate", copies=5)
    assert curves.shape == (5, RATES.size)
    assert len(set(curves[:, 0])) == 5
    np.testing.assert_array_equal(curves[0], along("rnorm(1) + rate"))


def test_replicates_are_independent():
    assert stats.kstest(drawn("replicate(5000, mean(rnorm(25)))") * 5, "norm").pvalue > 0.001
    nested = drawn("replicate(2000, sum(replicate(4, sum(rnorm(4)))))")
    assert stats.kstest(nested / 4, "norm").pvalue > 0.001
    assert along("mean(replicate(30, mean(rnorm(4, rate))))").shape == RATES.shape


def test_a_lesson_always_draws_the_same_and_a_problem_draws_for_each_variant():
    block = "a = runif(3)\nb = runif(3)\nfirst = b\nb = runif(3)"
    values = run_values(block, {})
    assert values == pickle.loads(pickle.dumps(run_values(block, {})))
    assert len({values["a"], values["first"], values["b"]}) == 3
    assert len({repr(run_values(block, {}, Random(seed))) for seed in range(10)}) == 10


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("rnorm(1e9)", "up to 100,000 items"),
        ("replicate(1e5, mean(rnorm(1e5)))", "One step would work on"),
        ("rnorm(5, 0, -1)", "sd must be above 0"),
        ("rnorm(2.5)", "whole number"),
        ("rnorm(2, [1, 2, 3])", "2 draws from a list of 3"),
        ("replicate(5, rnorm(2))", "one number from each repeat"),
        ("replicate(5, randint(1, 6))", "draws one number"),
    ],
)
def test_an_impossible_simulation_is_refused(source, message):
    _, [error] = read_values(f"x = {source}", {}, Random(0))
    assert message in error.message


def test_a_problem_cannot_keep_more_lists_than_its_variants_have_room_for():
    block = "\n".join(f"x{line} = seq(1, 30000)" for line in range(10))
    _, errors = read_values(block, {}, Random(0))
    assert "too much to compute" in errors[0].message


def test_cost_is_counted_before_it_is_incurred():
    assert along("dnorm(rate)", budget=1e6).shape == RATES.shape
    with pytest.raises(TooCostlyError):
        along("sum(qbeta(0.5, rate, seq(1, 900)))", budget=1e8)


@pytest.mark.parametrize("typed", ["rnorm(1)", "sum(seq(1, 9))", "replicate(1, 2)", "column(1)"])
def test_a_typed_answer_has_no_lists_draws_or_files(typed):
    with pytest.raises(UnclearError, match="can't use"):
        read_number(typed)


def test_a_typed_answer_may_use_any_distribution():
    assert read_number("qt(0.975, 9)").value == pytest.approx(2.262157163)


def test_commas_split_only_at_the_top():
    assert split_commas('[1, 2], column("a,(", "b")') == ["[1, 2]", 'column("a,(", "b")']


@settings(max_examples=600)
@given(st.sampled_from(sorted(filter(str.isidentifier, CALLABLE))), st.data())
def test_any_call_gives_finite_numbers_or_a_sentence(name, data):
    hard = ["0", "1", "-1", "0.5", "200", "1e-320", "1e10", "1e308", "y", "y[y > 9]", "y / 5"]
    arguments = [data.draw(st.sampled_from(hard)) for _ in CALLABLE[name].parameters]
    values, errors = read_values(f"x = {name}({', '.join(arguments)})", DATA, Random(0))
    assert errors or np.isfinite(items_of(values["x"])).all()
