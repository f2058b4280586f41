"""Marked problems: how they are written, checked, and given their numbers."""

from studyguide.course.problems.model import FieldText, Problem, Reply
from studyguide.course.problems.variants import Variant, variant_of

__all__ = ["FieldText", "Problem", "Reply", "Variant", "variant_of"]
