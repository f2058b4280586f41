from random import Random

import pytest

from studyguide.expressions import ExpressionError, expand, find_vals, read_values, run_values


def test_a_block_builds_on_earlier_values_without_changing_them():
    earlier = {"n": 4.0}
    block = "# a poll\r\nm = 1  # yeses\r\n\r\nshare <- m / n\r\nn = n + 1\r\n"
    assert run_values(block, earlier) == {"n": 5, "m": 1, "share": 0.25}
    assert earlier == {"n": 4}


def test_every_bad_line_is_reported_once_and_the_rest_still_work():
    block = "a = 1/0\nb = a + 1\nc = 2\nnonsense\nd = cc\ne = 9^9^9\nf = e"
    values, errors = read_values(block, {"a": 7.0})
    assert values == {"c": 2}
    assert [error.line for error in errors] == [1, 4, 5, 6]
    with pytest.raises(ExpressionError, match="Division by zero"):
        run_values(block, {})


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("choice(0.001, 1/4, 7)", {0.001, 0.25, 7}),
        ("randint(-1, 2)", {-1, 0, 1, 2}),
        ("uniform(0.1, 0.7, 0.2)", {0.1, 0.3, 0.5, 0.7}),
        ("uniform(-0.3, 0.1, 0.1)", {-0.3, -0.2, -0.1, 0, 0.1}),
    ],
)
def test_draws_reach_exactly_their_values(source, expected):
    assert {run_values(f"x = {source}", {}, Random(seed))["x"] for seed in range(60)} == expected


def test_a_seed_repeats_its_draws():
    block = "x = randint(1, 1e9)\ny = randint(1, 1e9)"
    first = run_values(block, {}, Random(1))
    assert first == run_values(block, {}, Random(1))
    assert first["x"] != first["y"]


@pytest.mark.parametrize(
    "source", ["randint(5, 1)", "randint(0.5, 2)", "uniform(0, 1, 0)", "uniform(-1e308, 1e308, 1)"]
)
def test_an_impossible_draw_is_refused(source):
    with pytest.raises(ExpressionError):
        run_values(f"x = {source}", {}, Random(0))


def test_vals_are_found_wherever_they_are():
    text = r"\val{a} \frac{\val{b : %}}{2} \value{c} \val{2^{3}} \val{open"
    found = list(find_vals(text))
    assert [body for _, _, body in found] == ["a", "b : %", "2^{3}"]
    assert all(text[start:end] == rf"\val{{{body}}}" for start, end, body in found)


def test_unclosed_vals_are_passed_over():
    assert list(find_vals(r"\val{" * 100_000)) == []


def test_expanding():
    assert expand("p * 2 : .1%", {"p": 0.25}) == "50.0%"
    assert expand("12", {}, tex=True) == "{12}"


@pytest.mark.parametrize("body", ["0.7 + 0.2 + 0.1", "dbeta(0.3, 1, 1)", "49 * (1 / 49)"])
def test_rounding_noise_does_not_hide_a_one(body):
    assert expand(body, {}) == "1"
