"""Taking an expression's steps on single numbers. A step without a value raises a sentence."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import partial

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.formats import show
from studyguide.expressions.function import Function
from studyguide.expressions.library import OPERATORS
from studyguide.expressions.noise import Estimate, estimate, guarded

# NumPy takes far longer over two floats. These give what it would, and raise nothing.
_ON_FLOATS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else math.nan,
}


def scalar_step(
    functions: Mapping[str, Function], name: str, arguments: list[Estimate]
) -> Estimate:
    """The finite value of an operator, or of one of `functions`, with its error."""
    if quick := _ON_FLOATS.get(name):
        value = quick(arguments[0].value, arguments[1].value)
        if math.isfinite(value):
            return estimate(name, arguments, value)
    return guarded(name, arguments, partial(_finite, functions, name))


def _finite(functions: Mapping[str, Function], name: str, estimates: list[Estimate]) -> float:
    function = OPERATORS.get(name) or functions[name].at
    value = float(function(*[each.value for each in estimates]))
    if math.isfinite(value):
        return value
    # Noise alone may have left the domain, as a probability of 1.0000000000000002 has.
    arguments = [float(each.cleaned()) for each in estimates]
    if math.isfinite(value := float(function(*arguments))):
        return value
    if (name == "/" and arguments[1] == 0) or (name == "^" and arguments[0] == 0):
        raise ExpressionError("Division by zero.")
    shown = [show(argument) for argument in arguments]
    if name in OPERATORS:
        step = f" {name} ".join(shown)
    else:
        functions[name].check_domains(name, arguments)
        step = f"{name}({', '.join(shown)})"
    overflow = "too large" if name in OPERATORS else "too large, or infinite"
    raise ExpressionError(f"{step} is {'undefined' if math.isnan(value) else overflow}.")
