"""A slider task on a paper, whose boxes are never empty and whose chart is part of the question."""

import pytest

from tests.study.exams.candidate import Candidate

TASK = """# Tests

::: {.problem #even}
Q: Make a positive result as likely to be true as false.
Sliders: diagnostic sensitivity=0.9 false_positive_rate=0.1 prevalence=0.001 free=prevalence
Goal: abs(ppv - 0.5) < 0.01 -> Not yet.
A: prevalence=0.1
:::
"""
RIGHT = {"answer-prevalence": "0.1"}


@pytest.fixture
def tab(make_client, write_course):
    return Candidate(make_client(write_course({"a.md": TASK}))).start(lectures="a")


def test_a_slider_left_at_its_start_in_one_tab_does_not_undo_another(tab):
    stale = Candidate(tab.client).open(tab.url)
    tab.send(q1=RIGHT)
    assert "1 of 1" in stale.send("hand-in", q1={"answer-prevalence": "0.001"}).text


def test_a_slider_can_be_moved_back_to_its_start(tab):
    tab.send(q1=RIGHT).send(q1={"answer-prevalence": "0.001"})
    assert tab.answers == [{"answer-prevalence": "0.001"}]


def test_it_is_marked_on_the_chart_that_it_was_set_with(tab, write_course):
    tab.send(q1=RIGHT)
    write_course({"a.md": TASK.replace("rate=0.1", "rate=0.01").replace("ce=0.1", "ce=0.011")})
    tab.site.refresh()
    assert not tab.site.course.diagnostics
    assert "1 of 1" in tab.send("hand-in").text
