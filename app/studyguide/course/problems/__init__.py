"""Marked problems: how they are written, checked, given their numbers and marked."""

from studyguide.course.problems.marks import Mark, Verdict
from studyguide.course.problems.model import Problem
from studyguide.course.problems.part import Draw, Part
from studyguide.course.problems.variants import Answers, Variant, variant_of
from studyguide.course.problems.written import FieldText, Reply

__all__ = [
    "Answers",
    "Draw",
    "FieldText",
    "Mark",
    "Part",
    "Problem",
    "Reply",
    "Variant",
    "Verdict",
    "variant_of",
]
