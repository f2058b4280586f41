"""Formulas and lines of working: reading them as students type them, and marking them by value."""

from studyguide.expressions.algebra.equivalence import Comparison, Outcome, compare
from studyguide.expressions.algebra.formula import Formula, read_answer
from studyguide.expressions.algebra.parser import read_formula
from studyguide.expressions.algebra.symbols import KeypadKey, keys
from studyguide.expressions.algebra.variables import TrialPoints, Variables
from studyguide.expressions.algebra.working import (
    Progress,
    UnclearLineError,
    Working,
    read_unknown,
    read_working,
)

__all__ = [
    "Comparison",
    "Formula",
    "KeypadKey",
    "Outcome",
    "Progress",
    "TrialPoints",
    "UnclearLineError",
    "Variables",
    "Working",
    "compare",
    "keys",
    "read_answer",
    "read_formula",
    "read_unknown",
    "read_working",
]
