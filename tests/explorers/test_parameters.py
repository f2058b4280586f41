import json
from pathlib import Path

import pytest

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.declared import build
from studyguide.explorers.parameters import ParameterError

BINOMIAL, POSTERIOR = BUILT_IN["binomial"], BUILT_IN["beta-posterior"]
TYPED = json.loads((Path(__file__).parents[1] / "data" / "typed-numbers.json").read_bytes())
ANY_NUMBER = "name: wide\ns = 0.5 from -1e9 to 1e9\nx from 0 to 1\ncurve: s * x"


def read(explorer, **given):
    return explorer.form.values(explorer.form.read(given))


def test_missing_parameters_take_their_defaults_and_unknown_ones_are_ignored():
    assert read(BINOMIAL, colour="red") == {"n": 8, "mu": 0.3, "low": 1, "high": 3}


@pytest.mark.parametrize("text", ["1e9", "1000000000", "1000000000.0", " 1E+09 "])
def test_a_count_may_be_written_as_any_whole_number(text):
    assert read(POSTERIOR, n=text)["n"] == 10**9


@pytest.mark.parametrize("case", TYPED, ids=lambda case: ascii(case["typed"]))
def test_a_number_is_read_as_a_problems_answer_is(case):
    form = build("wide", ANY_NUMBER).form
    parameters, errors = form.read_leniently({"s": case["typed"]})
    if case.get("unclear"):
        assert (errors.keys(), form.values(parameters)) == ({"s"}, {"s": 0.5})
    else:
        assert (errors, form.values(parameters)) == ({}, {"s": pytest.approx(case["value"], 1e-14)})


def test_minus_zero_is_zero():
    assert repr(read(BINOMIAL, mu="-0")["mu"]) == "0.0"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"n": "0"}, (0, 0)),
        ({"n": "2"}, (1, 2)),
        ({"high": "0"}, (0, 0)),
        ({"low": "6"}, (6, 6)),
    ],
)
def test_a_default_gives_way_to_what_is_given(given, expected):
    values = read(BINOMIAL, **given)
    assert (values["low"], values["high"]) == expected


@pytest.mark.parametrize(
    ("explorer", "given", "message"),
    [
        (POSTERIOR, {"n": "4", "m": "5"}, "m must be at most n, which is 4."),
        (POSTERIOR, {"n": "2.5"}, "n must be a whole number from 0 to 1,000,000,000."),
        (POSTERIOR, {"level": "1"}, "level must be a number above 0 and below 1."),
        (BINOMIAL, {"low": "5", "high": "4"}, "low must be at most high, which is 4."),
        (BINOMIAL, {"low": "9"}, "low must be at most n, which is 8."),
    ],
)
def test_a_refusal_names_the_parameter_and_its_limits(explorer, given, message):
    with pytest.raises(ParameterError) as refusal:
        explorer.form.read(given)
    assert str(refusal.value) == message


def test_a_lenient_reading_keeps_what_is_right():
    parameters, errors = POSTERIOR.form.read_leniently({"a": "7", "b": "x", "n": "1", "m": "5"})
    assert (parameters.a, parameters.b, parameters.n, parameters.m) == (7, 3, 1, 1)
    assert list(errors) == ["b", "m"]


def test_a_choices_dependent_defaults_can_still_be_overridden():
    values = read(BUILT_IN["joint-table"], table="group", duck_2="9")
    assert [values[cell] for cell in ("panda_1", "panda_2", "duck_1", "duck_2")] == [6, 1, 6, 9]


def test_an_author_is_told_of_every_problem_with_a_suggestion():
    assert BINOMIAL.problems_with({"N": "4", "mu": "2", "zeta": "1"}) == [
        "The binomial explorer has no parameter “N”. Did you mean “n”?",
        "The binomial explorer has no parameter “zeta”. It has n, mu, low, high.",
        "In the binomial explorer, mu must be a number from 0 to 1.",
    ]
