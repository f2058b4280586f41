"""Which problems a paper gets."""

from collections import Counter
from random import Random

import pytest

from studyguide.course.loading.library import load
from studyguide.study.exams.selection import choose
from tests.study.driver import problem


@pytest.fixture
def course(write_course):
    def lecture(number):
        count = 12 if number == 0 else 3
        return "".join(problem(f"p{number}-{at}") for at in range(count))

    return load(write_course({f"{name}.md": lecture(at) for at, name in enumerate("abcdef")}))


@pytest.mark.parametrize(("minutes", "counts"), [(1, [1]), (18, [1] * 6), (36, [2] * 6)])
def test_each_lecture_has_its_turn_until_the_time_is_used(course, minutes, counts):
    for seed in range(10):
        chosen = choose(course, "abcdef", minutes, Random(seed))
        assert list(Counter(one.problem.place.lecture for one in chosen).values()) == counts


def test_a_short_paper_is_not_all_from_one_end(course):
    for seed in range(10):
        first, last = (
            one.problem.place.lecture for one in choose(course, "abcdef", 6, Random(seed))
        )
        assert ord(last) - ord(first) >= 3


def test_problems_from_earlier_papers_come_last(course):
    chosen = choose(course, "b", 3, Random(0), earlier=["p1-0", "p1-2"])
    assert [one.problem.id for one in chosen] == ["p1-1"]
