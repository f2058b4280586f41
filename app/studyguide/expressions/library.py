"""The operators, constants and functions that work on one number at a time."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from studyguide.expressions.distributions import DISTRIBUTIONS, FAMILIES
from studyguide.expressions.function import (
    NOT_NEGATIVE,
    POSITIVE,
    REAL,
    SIZE,
    WHOLE,
    Function,
    snapped,
)
from studyguide.probability.reals import Array, Pointwise

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
# The functions whose result jumps as their argument passes a round number.
STEPWISE = {"floor", "ceil", "round"} | {
    f"p{name}{tail}"
    for name, family in FAMILIES.items()
    if family.is_discrete
    for tail in ("", "_upper")
}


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


def _round(x: Array, digits: Array) -> Array:
    """Halves go away from zero, as they do by hand."""
    scale = 10.0**digits
    return np.asarray(np.copysign(np.floor(snapped(np.abs(x) * scale + 0.5)), x) / scale)


_ARITHMETIC = {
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
    "floor": Function(lambda x: np.floor(snapped(x)), {"x": REAL}),
    "ceil": Function(lambda x: np.ceil(snapped(x)), {"x": REAL}),
    "round": Function(_round, {"x": REAL, "digits": WHOLE}, (0.0,)),
    "choose": Function(Pointwise(_choose), {"n": NOT_NEGATIVE, "k": WHOLE}, cost=2000),
    "factorial": Function(lambda n: special.gamma(n + 1), {"n": SIZE}),
    "gamma": Function(special.gamma, {"x": REAL}),
    "lgamma": Function(special.gammaln, {"x": POSITIVE}),
    "beta": Function(special.beta, {"a": POSITIVE, "b": POSITIVE}),
}
# Names such as pt and df are left out: in a formula they are products.
_IN_FORMULAS = """
    dbinom pbinom pbinom_upper dpois ppois ppois_upper dbeta pbeta pbeta_upper qbeta
    dnorm pnorm pnorm_upper qnorm dgamma dexp
"""

FUNCTIONS = _ARITHMETIC | {name: DISTRIBUTIONS[name] for name in _IN_FORMULAS.split()}
"""Those that a student's formula can use."""
ELEMENTWISE = {
    **_ARITHMETIC,
    **DISTRIBUTIONS,
    "pmin": _ARITHMETIC["min"],
    "pmax": _ARITHMETIC["max"],
}
"""Those that a student's calculation can use. Given lists, they work item by item."""
