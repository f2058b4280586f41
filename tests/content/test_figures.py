"""The syllabus's figures, typed here, against what each card computes and shows."""

import re

import pytest

from studyguide.expressions import find_vals
from tests.content.reading import html_of, numbers_in

# In reading order, so that a figure in the wrong cell of a table is caught too.
FIGURES = {
    "rules-of-probability#joint": "4 3 7 6 3 9 10 6 16 4/16 0.25",
    "rules-of-probability#addition-rule": "7 10 4 13 16",
    "rules-of-probability#sum-rule": "7/16 9/16 10/16",
    "rules-of-probability#independence": "70/256 0.273 0.25",
    "rules-of-probability#conditional": "6 3 9 6 1 7 12 4 16 0.75 0.25 0.5 0.5",
    "rules-of-probability#product-rule": "3/4 1/4 3/16",
    "rules-of-probability#simpson": "95% 90% 60% 50% 67% 82% 0.67",
    "bayes-theorem#duck": "3/4 1/4 1/2 3/4 3/8 3/16 2/3 1/3 9/16 1/4 1/3",
    "bayes-theorem#how-you-draw": "1/3 0.6",
    "bayes-theorem#monty-hall": "1/6 1/3 0 1/3 2/3 0",
    "bayes-theorem#positive-test": "0.00001 0.95 0.01 1,054",
    "bayes-theorem#screening": "0.0000095 0.99999 0.0099999 0.0100094 0.000949 0.095% 1,054",
    "bayes-theorem#base-rate": "95 99,999 0.9999995",
    "bayes-theorem#odds": "95 0.001 0.087 0.01 0.490 0.1 0.913 1/96 0.083 0.896",
    "bernoulli#pictures": "0.85 0.15 0.55 0.45 0.25 0.75",
    "likelihood#mle": "0.25 27/256 0.1055 −2.249",
    "likelihood#small-samples": "0.4096 0.1536",
    "binomial#coefficient": "1 4 6 4 1 16",
    "binomial#shape": "0.2965",
    "binomial#scatter": "0.4096 0 0.4096 0.25 0.1536 0.5 0.0256 0.75 0.0016 1",
    "binomial#code": "0.4096 0.1678 0.3355 0.2936 0.1468 0.0459 0.0092 0.0011 0.00008 0.000003",
    "priors-and-map#slanted-polls": "0.92 0.022 0.30 1.4×10^−10 2.2×10^−6",
    "priors-and-map#density": "1/4 2/3",
    "priors-and-map#beta-shapes": "1.875",
    "priors-and-map#mean-mode": "−0.409",
    "priors-and-map#prior-wins": """
        199 286 0.4103 0.4099 8.5% 200 330 199/528 0.3769 0.3774 0.343 0.412 0.4350""",
    "priors-and-map#data-win": "18,923 4,033 97.5% 0.2131 4232 15176 0.2180 0.213 0.223",
    "priors-and-map#bias-remains": "0.060",
    "intervals#four-noes": "4 15 0.2105 0.2002 0.1765 0.143 0.267 0.080 0.377 0.996 0.989",
    "intervals#clopper-pearson": "0.527",
    "intervals#other-intervals": """
        90% 0.527  95% 0.602  90% 0.403  95% 0.490  90% 0.010 0.451  −0.106 0.606""",
    "intervals#coverage": "0.563 0.973",
    "intervals#kinds-of-prior": "0.029 0.971 0.267 97.1% 75.5%",
    "intervals#priors-compared": """
        0.057 0.027 0.095  0.077 0.044 0.117
        0.846 0.789 0.896  0.755 0.694 0.812
        0.229 0.123 0.352  0.218 0.134 0.315
        0.227 0.099 0.384  0.214 0.120 0.325
        0.203 0.078 0.362  0.201 0.108 0.312
        0.068 0.072""",
    "intervals#name-the-prior": "0.211 0.167 0.024",
    "intervals#parameterisation": "0.25 0.333",
    "random-variables#area": "0.3651",
    "information#entropy": "0.693",
    "information#binary-entropy": "0.15 0.610 0.2 0.722 0.45 0.993 0.75 0.811",
    "information#wasted-bits": "1 0.278 0.322",
    "information#mutual-information": "0.811 0.5 0.311",
    "information#log-loss": "0.432 0.280",
    "decisions#two-bells": "1 0.1587 0.7 0.3 1.424 0.1387",
}


@pytest.mark.parametrize("address", FIGURES)
def test_a_card_shows_its_figures(cards, address):
    shown = iter(numbers_in(html_of(cards[address])))
    assert [figure for figure in FIGURES[address].split() if figure not in shown] == []


def test_no_long_decimal_is_typed_into_a_lesson(course):
    """Inputs are round numbers, so three significant decimals can only be a result."""
    for lecture in course.lectures:
        source = (course.folder / lecture.path).read_text(encoding="utf-8")
        for start, end, _ in reversed(list(find_vals(source))):
            source = source[:start] + source[end:]
        assert re.findall(r"\d\.0*[1-9]\d\d+", source) == [], lecture.path


def test_the_bernoulli_bars_are_drawn_to_scale(course):
    source = (course.folder / "03-bernoulli.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([\d.]+) \|.*\{([\d.]+)cm\}.*\{([\d.]+)cm\}", source, re.MULTILINE)
    assert len(rows) == 3
    for mu, no, yes in rows:
        assert (float(no), float(yes)) == pytest.approx((1 - float(mu), float(mu)))
