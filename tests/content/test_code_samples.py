"""The lessons' Python runs, and prints what its card says it will."""

import re

import pytest

from tests.content.reading import html_of, numbers_in

SAMPLE = re.compile(r"^## .*#([\w-]+)\}$|^```python\n((?s:.*?))^```$", re.MULTILINE)


def samples_in(course):
    for lecture in course.lectures:
        card = None
        source = (course.folder / lecture.path).read_text(encoding="utf-8")
        for anchor, code in SAMPLE.findall(source):
            card = anchor or card
            if code:
                yield f"{lecture.slug}#{card}", code


def rounds_to(value, shown):
    """To the last digit shown, of which there must be enough to tell: 0 is not 0.3."""
    if not re.fullmatch(r"[\d.]+", shown):
        return False
    places = len(shown.partition(".")[2])
    return round(value, places if places >= 3 else 12) == float(shown)


@pytest.mark.parametrize(
    ("address", "count"),
    [
        ("bayes-theorem#code", 2),
        ("binomial#code", 10),
        ("intervals#code", 4),
        ("information#log-loss", 2),
    ],
)
def test_a_sample_prints_the_figures_on_its_card(course, cards, capsys, address, count):
    exec(dict(samples_in(course))[address], {})
    printed = [float(word.strip("[]")) for word in capsys.readouterr().out.split()]
    prose = re.sub(r"<pre.*?</pre>", "", html_of(cards[address]), flags=re.DOTALL)
    shown = iter(numbers_in(prose))
    assert len(printed) == count
    assert [value for value in printed if not any(rounds_to(value, one) for one in shown)] == []


def test_no_sample_goes_untested(course):
    assert len(list(samples_in(course))) == 4
