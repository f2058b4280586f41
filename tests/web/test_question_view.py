"""A question's shared HTML is just what rendering it afresh would give."""

import re
from functools import partial

import pytest

from studyguide.course.loading.library import load
from studyguide.course.problems import variant_of
from studyguide.study.exams.sitting import Response
from studyguide.study.problems.marking import model_answers
from studyguide.web.views import explorer_view, problem_view, question_view
from tests.study.exams.candidate import COURSE, Candidate


@pytest.fixture
def folder(write_course):
    return write_course(COURSE)


def test_each_variant_keeps_its_own_numbers_order_and_position(folder):
    course = load(folder)
    embed = partial(explorer_view.embed, course)
    # An explorer's ids are a hash of the suffix, and need only differ within a page.
    for problem in (one for one in course.problems.values() if not one.has_explorers):
        for number in range(12):
            variant, suffix = variant_of(problem, number), f".q{number + 1}"
            blank = question_view.inputs_html(course, Response(variant, {}), suffix, {})
            assert blank == problem_view.inputs_html(variant, {}, embed, suffix)
            right = Response(variant, model_answers(variant))
            fresh = problem_view.marked_html(variant, right.answers, right.marks, embed, suffix)
            assert question_view.marked_html(course, right, suffix) == fresh


def test_the_placeholder_is_never_sent_and_no_answer_is_taken_for_it(make_client, folder):
    tab = Candidate(make_client(folder)).start(exam="final")
    blank = tab.html
    tab.send("hand-in-anyway", q1={"answer": "sgposition q2"})
    assert 'value="sgposition q2"' in tab.html
    assert not re.search("q[0-9a-f]{32}", blank + tab.html)
