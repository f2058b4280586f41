"""Exams, the time zone and embedding in course.toml."""

from datetime import date, timedelta

import pytest

from studyguide.course.folder.config import read_config
from studyguide.course.loading.library import load
from studyguide.course.model import Exam

LECTURES = {
    **dict.fromkeys(["a.md", "bayes/b.md", "c.md"], "x"),
    "bayes/secret.md": "---\ndraft: true\n---\nx",
}


def test_exams_cover_published_lectures_only(write_course):
    settings = """exam = 2030-06-01
[[exams]]
title = "Mid term"
date = 2030-03-04
minutes = 50
lectures = ["bayes/", "a.md", "bayes/secret.md"]
[[exams]]
title = "Resit"
"""
    course = load(write_course({"course.toml": settings, **LECTURES}))
    everything = ("a", "bayes-b", "c")
    assert course.diagnostics == ()
    assert course.exams == (
        Exam("mid-term", "Mid term", date(2030, 3, 4), 50, ("a", "bayes-b")),
        Exam("resit", "Resit", None, None, everything),
        Exam("exam", "Exam", date(2030, 6, 1), None, everything),
    )
    days = date(2030, 3, 4), date(2030, 3, 5), date(2030, 6, 2)
    assert [course.next_exam(day) for day in days] == [course.exams[0], course.exams[2], None]


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ('date = "4/3/2030"', "year first"),
        ('minutes = "50"', "whole number"),
        ("minutes = 0", "whole number"),
        ("minuts = 50", "“minutes”?"),
        ("lectures = [1]", "a list"),
        ('lectures = ["d.md"]', "no lecture “d.md”"),
        ('timezone = "UTC"', "above the first [[exams]]"),
        ("[[exams]]", "needs a title"),
    ],
)
def test_a_fault_in_an_exam_is_reported_at_its_line(write_course, line, phrase):
    settings = f'[[exams]]\ntitle = "A"\ndate = 2030-01-01\n[[exams]]\ntitle = "B"\n{line}'
    (fault,) = load(write_course({"course.toml": settings, **LECTURES})).diagnostics
    assert (fault.line, phrase in fault.message) == (6, True)


def test_a_misspelt_time_zone_releases_nothing_early():
    assert str(read_config('timezone = "america/new york"').timezone) == "America/New_York"
    config = read_config('timezone = "Europe/Londn"')
    assert "“Europe/London”?" in config.diagnostics[0].message
    assert config.timezone.utcoffset(None) == timedelta(hours=-12)


def test_only_plain_sites_may_embed_or_be_embedded():
    config = read_config(
        'embed_hosts = ["https://Player.example/", "a.example; script-src *", "*"]\n'
        'embedded_by = ["https://*.lms.example/", "lms.example", "https://a.example/courses/1"]'
    )
    assert config.embed_hosts == ("player.example",)
    assert config.embedded_by == ("https://*.lms.example",)
    assert len(config.diagnostics) == 4
