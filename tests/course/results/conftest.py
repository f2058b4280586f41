"""Loads a folder of sources and their stored results."""

import pytest

from studyguide.course.loading.library import load
from tests.course.reading import Reading


@pytest.fixture
def read(write_course):
    return lambda files: Reading(load(write_course(files)))
