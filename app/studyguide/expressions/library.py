"""The operators, constants and functions of the language. Distributions follow R's conventions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from studyguide.expressions.function import (
    NOT_NEGATIVE,
    POSITIVE,
    PROBABILITY,
    REAL,
    SHAPE,
    SIZE,
    WHOLE,
    Function,
    pointwise,
)
from studyguide.probability import beta, binomial, gamma, normal, poisson
from studyguide.probability.reals import Array

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
# The functions whose result jumps as their argument passes a round number.
STEPWISE = ("floor", "ceil", "round", "pbinom", "pbinom_upper", "ppois", "ppois_upper")


def _indicator(compare: np.ufunc) -> Callable[..., Any]:
    """1 where the comparison holds, 0 where it fails, and undefined where either side is."""
    return lambda left, right: np.where(
        np.isnan(left) | np.isnan(right), np.nan, compare(left, right)
    )


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "<": _indicator(np.less),
    "<=": _indicator(np.less_equal),
    ">": _indicator(np.greater),
    ">=": _indicator(np.greater_equal),
    "==": _indicator(np.equal),
    "!=": _indicator(np.not_equal),
}


def _choose(n: float, k: float) -> float:
    if k < 0:
        return 0.0
    estimate = float(special.binom(n, k))
    # Whole-number arithmetic is exact, and quick while the answer is this small.
    return float(math.comb(int(n), int(k))) if n == int(n) and estimate < 1e18 else estimate


def _snapped(x: Array) -> Array:
    """x without the rounding noise that would make floor(0.29 * 100) equal 28."""
    nearest = np.rint(x)
    return np.where(np.abs(x - nearest) <= np.minimum(1e-15 * np.abs(x), 1e-6), nearest, x)


def _round(x: Array, digits: Array) -> Array:
    """Halves go away from zero, as they do by hand."""
    scale = 10.0**digits
    return np.asarray(np.copysign(np.floor(_snapped(np.abs(x) * scale + 0.5)), x) / scale)


def _counting(tail: Callable[..., float]) -> Callable[..., Array]:
    """A tail of a distribution over counts, which steps at each whole number."""
    return lambda q, *parameters: pointwise(tail)(_snapped(q), *parameters)


_BINOMIAL = {"size": SIZE, "prob": PROBABILITY}
_POISSON = {"lambda": NOT_NEGATIVE}
_BETA = {"shape1": SHAPE, "shape2": SHAPE}
_NORMAL = {"mean": REAL, "sd": POSITIVE}
_STANDARD = (0.0, 1.0)

FUNCTIONS = {
    "abs": Function(np.abs, {"x": REAL}),
    "sqrt": Function(np.sqrt, {"x": NOT_NEGATIVE}),
    "exp": Function(np.exp, {"x": REAL}),
    "log": Function(
        lambda x, base: np.log(x) / np.log(base), {"x": POSITIVE, "base": POSITIVE}, (math.e,)
    ),
    "ln": Function(np.log, {"x": POSITIVE}),
    "log2": Function(np.log2, {"x": POSITIVE}),
    "log10": Function(np.log10, {"x": POSITIVE}),
    "sin": Function(np.sin, {"x": REAL}),
    "cos": Function(np.cos, {"x": REAL}),
    "tan": Function(np.tan, {"x": REAL}),
    "tanh": Function(np.tanh, {"x": REAL}),
    "min": Function(lambda *values: np.min(values, axis=0), {"x": REAL}, repeats=True),
    "max": Function(lambda *values: np.max(values, axis=0), {"x": REAL}, repeats=True),
    "floor": Function(lambda x: np.floor(_snapped(x)), {"x": REAL}),
    "ceil": Function(lambda x: np.ceil(_snapped(x)), {"x": REAL}),
    "round": Function(_round, {"x": REAL, "digits": WHOLE}, (0.0,)),
    "choose": Function(pointwise(_choose), {"n": NOT_NEGATIVE, "k": WHOLE}),
    "factorial": Function(lambda n: special.gamma(n + 1), {"n": SIZE}),
    "gamma": Function(special.gamma, {"x": REAL}),
    "lgamma": Function(special.gammaln, {"x": POSITIVE}),
    "beta": Function(special.beta, {"a": POSITIVE, "b": POSITIVE}),
    "dbinom": Function(binomial.mass, {"x": WHOLE} | _BINOMIAL),
    "pbinom": Function(_counting(binomial.cdf), {"q": REAL} | _BINOMIAL),
    "pbinom_upper": Function(_counting(binomial.upper_tail), {"q": REAL} | _BINOMIAL),
    "dpois": Function(poisson.mass, {"x": WHOLE} | _POISSON),
    "ppois": Function(_counting(poisson.cdf), {"q": REAL} | _POISSON),
    "ppois_upper": Function(_counting(poisson.upper_tail), {"q": REAL} | _POISSON),
    "dbeta": Function(beta.density, {"x": REAL} | _BETA),
    "pbeta": Function(pointwise(beta.cdf), {"q": REAL} | _BETA),
    "pbeta_upper": Function(pointwise(beta.upper_tail), {"q": REAL} | _BETA),
    "qbeta": Function(pointwise(beta.quantile), {"p": PROBABILITY} | _BETA),
    "dnorm": Function(normal.density, {"x": REAL} | _NORMAL, _STANDARD),
    "pnorm": Function(pointwise(normal.cdf), {"q": REAL} | _NORMAL, _STANDARD),
    "pnorm_upper": Function(pointwise(normal.upper_tail), {"q": REAL} | _NORMAL, _STANDARD),
    "qnorm": Function(pointwise(normal.quantile), {"p": PROBABILITY} | _NORMAL, _STANDARD),
    "dgamma": Function(gamma.density, {"x": REAL, "shape": SHAPE, "rate": POSITIVE}, (1.0,)),
    "dexp": Function(
        lambda x, rate: gamma.density(x, 1.0, rate), {"x": REAL, "rate": POSITIVE}, (1.0,)
    ),
}
