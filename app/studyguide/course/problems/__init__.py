"""Marked problems: how they are written, checked, and given their numbers."""

from studyguide.course.problems.model import Excerpt, Problem, Reply, name_of
from studyguide.course.problems.variants import Variant, variant_of

__all__ = ["Excerpt", "Problem", "Reply", "Variant", "name_of", "variant_of"]
