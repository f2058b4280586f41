"""The small, safe language in which lessons, problems and charts compute their numbers."""

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import Expression, evaluate, parse
from studyguide.expressions.formats import settled, show, show_uncertain
from studyguide.expressions.values import expand, fill_vals, find_vals, read_values, run_values

__all__ = [
    "Expression",
    "ExpressionError",
    "evaluate",
    "expand",
    "fill_vals",
    "find_vals",
    "parse",
    "read_values",
    "run_values",
    "settled",
    "show",
    "show_uncertain",
]
