"""Marked problems: how they are written, checked, and given their numbers."""

from studyguide.course.problems.model import Passage, Problem, Reply
from studyguide.course.problems.naming import name_of
from studyguide.course.problems.variants import Variant, variant_of

__all__ = ["Passage", "Problem", "Reply", "Variant", "name_of", "variant_of"]
