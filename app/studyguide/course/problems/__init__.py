"""Marked problems: how they are written, checked, and given their numbers."""

from studyguide.course.problems.model import Passage, Problem, Reply
from studyguide.course.problems.naming import name_of
from studyguide.course.problems.reading import is_marked, read_problem
from studyguide.course.problems.variants import Variant, variant_of

__all__ = [
    "Passage",
    "Problem",
    "Reply",
    "Variant",
    "is_marked",
    "name_of",
    "read_problem",
    "variant_of",
]
