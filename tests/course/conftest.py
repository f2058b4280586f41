import pytest

from studyguide.course.loading.library import load
from tests.course.reading import Reading


@pytest.fixture
def read(write_course):
    """Reads `text` as the lecture a.md, in a course with any other files given."""
    return lambda text, others=None: Reading(load(write_course({"a.md": text, **(others or {})})))
