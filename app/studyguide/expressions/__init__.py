"""The small, safe language in which lessons, problems and charts compute their numbers."""

from studyguide.expressions.context import Context, TooCostlyError, trapezoid_weights
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import Expression, evaluate, parse
from studyguide.expressions.formats import settled, show, show_uncertain
from studyguide.expressions.values import expand, fill_vals, find_vals, read_values, run_values
from studyguide.expressions.vector import Named, Value, Vector, items_of

__all__ = [
    "Context",
    "Expression",
    "ExpressionError",
    "Named",
    "TooCostlyError",
    "Value",
    "Vector",
    "evaluate",
    "expand",
    "fill_vals",
    "find_vals",
    "items_of",
    "parse",
    "read_values",
    "run_values",
    "settled",
    "show",
    "show_uncertain",
    "trapezoid_weights",
]
