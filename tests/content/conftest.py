import pytest

from studyguide.course.loading.library import load
from studyguide.settings import BUNDLED_COURSE


@pytest.fixture(scope="session")
def course():
    return load(BUNDLED_COURSE)


@pytest.fixture(scope="session")
def cards(course):
    """Every card of the bundled course, by "lecture#card"."""
    return {
        f"{lecture.slug}#{card.place.card}": card
        for lecture in course.lectures
        for card in lecture.cards
    }
