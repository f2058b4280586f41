"""Gives `column("data/rain.csv", "mm")` its numbers, from a file of the course."""

from functools import lru_cache

import numpy as np

from studyguide.course.csv_columns import read_csv_column
from studyguide.course.folder.files import SourceError
from studyguide.course.markdown.page import Page
from studyguide.expressions import ExpressionError, Vector
from studyguide.expressions.context import check_length

MAX_COLUMNS = 100
_SUFFIXES = (".csv", ".tsv", ".txt")


def read_column(page: Page, file: str, heading: str) -> Vector:
    """Read through the lecture's lookups, so that saving the file renders the lecture again."""
    if not file.lower().endswith(_SUFFIXES):
        raise ExpressionError(f"“{file}” is not a CSV file. Save it as one, ending in .csv.")
    if page.count("columns") > MAX_COLUMNS:
        raise ExpressionError(f"A lecture may read up to {MAX_COLUMNS} columns.")
    answer = page.scope.lookups.ask("data", file)
    if answer.fault:
        raise ExpressionError(f"“{file}” cannot be read. {answer.fault}")
    try:
        return _column(answer.text, heading)
    except SourceError as error:
        raise ExpressionError(f"{file}:{error.line}: {error}") from None


@lru_cache(maxsize=16)
def _column(text: str, heading: str) -> Vector:
    numbers = read_csv_column(text, heading)
    check_length(len(numbers))
    return Vector(np.array(numbers))
