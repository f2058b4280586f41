"""Loads a whole book."""

import pytest

from studyguide.course.loading.library import load
from tests.course.reading import Reading


@pytest.fixture
def book(write_course):
    return lambda files: Reading(load(write_course(files)))
