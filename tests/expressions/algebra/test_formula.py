import math

import pytest

from studyguide.course.maths.katex import render
from studyguide.expressions import ExpressionError
from studyguide.expressions.algebra import keys, read_answer, read_formula

NAMES = ["a", "b", "x", "N", "m", "mu", "x_1", "mu_hat", "sigma_ML", "rate", "λ"]


@pytest.mark.parametrize(
    ("source", "tex"),
    [
        ("(a + b) / (N)", r"\frac{a + b}{N}"),
        ("((N) * mu) * (1 - mu)", r"N \mu (1 - \mu)"),
        ("a - (b - x) + (a + b)", "a - (b - x) + a + b"),
        ("-(a + b) * x", "-(a + b) x"),
        ("a * -b - -x", "a (-b) - (-x)"),
        ("(-a)^2 + -a^2", "(-a)^{2} + (-a^{2})"),
        ("(a^b)^x * a^b^x", "(a^{b})^{x} a^{b^{x}}"),
        ("(a / b)^2", r"\left(\frac{a}{b}\right)^{2}"),
        ("x * 2 * (1 / 2)", r"x \cdot 2 \cdot \frac{1}{2}"),
        ("(N - m)! * (2 * m)!", r"(N - m)!\,(2 m)!"),
        ("choose(N, m) * sqrt(2 * pi)", r"\binom{N}{m} \sqrt{2 \pi}"),
        ("log(x) + log(x, 2)", r"\ln(x) + \log_{2}(x)"),
        ("x_1 + mu_hat + sigma_ML + λ", r"x_{1} + \hat{\mu} + \sigma_{\mathrm{ML}} + \lambda"),
        ("rate * e^x", r"\mathrm{rate}\,e^{x}"),
        ("abs(x) / gamma(a)", r"\frac{\left|x\right|}{\Gamma(a)}"),
        ("pbinom_upper(m, N, mu)", r"\operatorname{pbinom\_upper}(m, N, \mu)"),
    ],
)
def test_authors_and_students_are_typeset_alike(source, tex):
    assert read_answer(source, NAMES, {}).tex == read_formula(source, NAMES).tex == tex
    assert "katex" in render(tex, display=False)


def test_values_are_shown_as_numbers():
    answer = read_answer("k * x + c^2 + tiny", ["x"], {"k": 3, "c": -0.5, "tiny": 2e-9, "x": 9})
    assert answer.tex == r"3 x + (-0.5)^{2} + 2 \times 10^{-9}"


def test_a_students_own_formula_or_number_is_followed_through():
    own = read_formula("(m+1)/N", ["N", "m"])
    variance = read_answer("mle * (1 - mle)", ["N", "m"], {"mle": own})
    assert variance.at({"N": 10, "m": 1}) == pytest.approx(0.16)
    assert read_answer("mle * x", ["x"], {"mle": 0.25}).at({"x": 2}) == 0.5
    assert read_answer("mle * x", ["x"], {"mle": own, "N": 10, "m": 4}).at({"x": 2}) == 1


def test_a_value_cannot_replace_a_students_constant():
    assert read_formula("e", ["x"]).substitute({"e": 5}).at({}) == math.e


def test_no_value_is_nan():
    assert math.isnan(read_formula("1/x", ["x"]).at({"x": 0}))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("mew", "Unknown name"),
        ("2x", "operator is missing"),
        ("randint(1, 6) * x", "can't use randint"),
        ("earlier", "An earlier answer uses “N”"),
    ],
)
def test_an_authors_mistake_is_explained(source, said):
    with pytest.raises(ExpressionError, match=said):
        read_answer(source, ["x"], {"earlier": read_formula("N", ["N"])})


def test_each_variables_key_types_that_variable():
    row = keys(NAMES)
    assert [key.label for key in row[5:9]] == ["μ", "x₁", "μ̂", "σ_ML"]
    for name, key in zip(NAMES, row, strict=False):
        assert read_formula(key.text, NAMES).names == {name}
    assert ("=", "=") in keys(NAMES, equations=True)
    assert ("=", "=") not in row
