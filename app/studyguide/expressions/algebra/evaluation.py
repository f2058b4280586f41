"""Running a formula's steps at many points at once, in scaled arithmetic."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce

import numpy as np
from scipy import special

from studyguide.expressions.algebra import scaled
from studyguide.expressions.algebra.literals import Literal
from studyguide.expressions.algebra.scaled import (
    Scaled,
    add,
    divide,
    from_floats,
    gamma,
    log,
    multiply,
    subtract,
)
from studyguide.expressions.library import FUNCTIONS, OPERATORS
from studyguide.expressions.syntax import Call, Step

UNDERFLOW = 1e-290
"""What a distribution function's 0 may really be."""

_ACCURACY = 1e-12  # of the library's special functions
_FEW = np.arange(20)
_EXACT = ("min", "max", "floor", "ceil", "round", *OPERATORS)
_TRIGONOMETRIC = ("sin", "cos", "tan", "tanh")
_HALF, _ONE, _TWO, _TEN = (from_floats(np.array([number])) for number in (0.5, 1.0, 2.0, 10.0))


def _choose(n: Scaled, k: Scaled) -> Scaled:
    below = multiply(gamma(add(k, _ONE), -1), gamma(add(subtract(n, k), _ONE), -1))
    by_gamma = multiply(gamma(add(n, _ONE)), below)
    # Choosing a few from very many cancels in the gammas, but is a short product.
    size, few = n.floats, np.minimum(k.floats, n.floats - k.floats)
    is_short = (n.error + k.error == 0) & (size < 1e12) & np.isin(few, _FEW) & (size % 1 == 0)
    value = special.binom(np.where(is_short, size, 0), np.where(is_short, few, 0))
    by_product = from_floats(value, 2 * few * scaled.ROUNDOFF * value)
    parts = (np.where(is_short, *pair) for pair in zip(by_product, by_gamma, strict=True))
    return Scaled(*parts)._replace(lost=by_gamma.lost)


# The steps whose arguments or results can be too large or too small for a float.
_SCALED: dict[str, Callable[..., Scaled]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": scaled.power,
    "abs": lambda x: x._replace(digits=np.abs(x.digits)),
    "sqrt": lambda x: scaled.power(x, _HALF),
    "exp": scaled.exp,
    "ln": log,
    "log": lambda x, base=None: log(x) if base is None else divide(log(x), log(base)),
    "log2": lambda x: divide(log(x), log(_TWO)),
    "log10": lambda x: divide(log(x), log(_TEN)),
    "gamma": gamma,
    "lgamma": lambda x: log(gamma(x)),
    "factorial": lambda n: gamma(add(n, _ONE)),
    "choose": _choose,
    "beta": lambda a, b: divide(multiply(gamma(a), gamma(b)), gamma(add(a, b))),
}


def is_costly(step: Step) -> bool:
    """Whether it calls a distribution function that is slow for large arguments."""
    if not isinstance(step, Call) or step.name.endswith("norm"):
        return False
    return step.name not in (*_SCALED, *_EXACT, *_TRIGONOMETRIC)


def evaluate(
    steps: Iterable[Step], variables: Mapping[str, Scaled], size: int, rounding: float = 0.0
) -> Scaled:
    """The value at each of `size` points. `rounding` is how much of each decimal's to allow for."""
    results: list[Scaled] = []
    with np.errstate(all="ignore"):
        for step in steps:
            if isinstance(step, Call):
                arguments = results[-step.arguments :]
                results[-step.arguments :] = [
                    _SCALED[step.name](*arguments)
                    if step.name in _SCALED
                    else _from_library(step.name, arguments)
                ]
            elif isinstance(step, str):
                results.append(variables[step])
            else:
                error = rounding * step.rounding if isinstance(step, Literal) else 0.0
                results.append(from_floats(np.array([step], float), error))
    return Scaled(*(np.broadcast_to(part, size) for part in results[0]))


def _from_library(name: str, arguments: list[Scaled]) -> Scaled:
    """Any other function, with its error found by moving each argument by its own."""
    function = OPERATORS.get(name) or FUNCTIONS[name]
    floats = [each.floats for each in arguments]
    value = np.asarray(function(*floats), float)
    error = np.zeros_like(value)
    if name in _TRIGONOMETRIC:
        error += 4 * scaled.ROUNDOFF * np.abs(value)
    elif name not in _EXACT:
        error += _ACCURACY * np.abs(value) + UNDERFLOW
    for index, each in enumerate(arguments):
        if each.error.any():
            moved = floats[index] - np.copysign(each.float_error, floats[index])
            change = function(*floats[:index], moved, *floats[index + 1 :]) - value
            error += np.nan_to_num(np.abs(change))
    lost = reduce(np.logical_or, (each.lost | np.isinf(each.floats) for each in arguments))
    return scaled.scaled(value, error, lost=lost)
