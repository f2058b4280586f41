import pytest

from studyguide.course.maths.katex import render
from studyguide.expressions import ExpressionError
from studyguide.expressions.algebra import (
    Progress,
    UnclearLineError,
    Variables,
    read_answer,
    read_unknown,
    read_working,
)
from studyguide.expressions.notation import UnclearError

VARIABLES = Variables.parse("N from 2 to 30 step 1, m from 0 to N step 1")
SOLUTION = read_answer("m / N", VARIABLES.names, {})


def check(typed):
    working = read_working(typed, VARIABLES.names, "mu")
    for equation in working.equations:
        assert "katex" in render(equation.tex, display=False)
    return working.check(SOLUTION, VARIABLES.sample({}))


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        ("m/mu - (N-m)/(1-mu) = 0\nm(1-mu) = (N-m)mu\nm = N mu\nmu = m/N", (1, 2, 3, 4)),
        ("dl/dmu = m/mu - (N-m)/(1-mu) = 0\r\n\r\n=> m = Nμ\r\nSo μ̂ = m/N.", (1, 3, 4)),
        ("l(mu) = m ln mu + (N-m) ln(1-mu)\nl'(mu) = m/mu - (N-m)/(1-mu)\nmu_hat = m/N", (3,)),
        ("dl/dμ = m/μ - (N-m)/(1-μ)\nSet dl/dμ = 0\n∴ mu_ML = m/N", (2, 3)),
        ("L = mu^m (1-mu)^(N-m)\nln L = m ln mu + (N-m)ln(1-mu)\nm/N = mu", (3,)),
        ("ln p(D|mu) = m ln mu + (N-m)ln(1-mu)\n∂/∂μ ln p(D|μ) = 0\nMu = m/N", (3,)),
        ("SSE = m(1-mu)^2 + (N-m)mu^2\np(D|+) = 0.5\nmu = m/N", (3,)),
        ("d/dmu [m ln mu + (N-m) ln(1-mu)] = 0\nmu* = m/N", (2,)),
        ("L ∝ mu^m (1-mu)^(N-m)\nln L = m ln mu + (N-m)ln(1-mu) + const\nmu = m/N", (3,)),
        ("d²l/dμ² = -m/μ² - (N-m)/(1-μ)²\nl''(μ) = -N/(μ(1-μ))\nmu = m/N", (3,)),
        ("0 = dl/dmu = m/mu - (N-m)/(1-mu)\nmu = m/N", (1, 2)),
        ("mu = m/(m + N - m)\n= m/N", (1, 2)),
        ("m(1-mu) - (N-m)mu\n= m - N mu\n= 0\nmu = 2m/(2N) = m/N", (2, 3, 4)),
        ("1) m = N mu\n2. mu = m/N", (1, 2)),
        ("m - N mu = 0, so m = N mu ⇒ mu = m/N", (1,)),
        (r"\frac{\partial \ell}{\partial \mu} &= \frac{m}{\mu} - \frac{N-m}{1-\mu} = 0 \\" "\n"
         r"\implies \hat{\mu}_{ML} &= \frac{m}{N}", (1, 2)),
        ("m mu^(m-1) (1-mu)^(N-m) - (N-m) mu^m (1-mu)^(N-m-1) = 0\nmu = m/N", (1, 2)),
    ],
)  # fmt: skip
def test_sound_working_is_solved(typed, held):
    assert check(typed) == Progress(held, None, solved=True)


@pytest.mark.parametrize(
    ("typed", "failed"),
    [
        ("m/mu + (N-m)/(1-mu) = 0\nmu = m/N", 1),
        ("m(1-mu) = (N-m)mu\n\nm - mu = N mu - m mu\nmu = m", 3),
        ("dl/dmu = m/mu + (N-m)/(1-mu)\ndl/dmu = 0\nmu = m/N", 2),
        ("m = N mu\nmu = m/N = N/m", 2),
        ("mu = m/N\n= m/(N+1e-6)", 2),
        ("ln(-mu) = 0\nmu = m/N", 1),
    ],
)
def test_the_first_line_that_fails_is_pointed_out(typed, failed):
    progress = check(typed)
    assert (progress.failed, progress.solved) == (failed, False)
    assert all(line < progress.failed for line in progress.held)


@pytest.mark.parametrize("last", ["N mu = m", "mu = mu", "mu = 2mu - m/N", "0 = 0", "dl/dmu = 0"])
def test_working_that_stops_short_is_not_solved(last):
    progress = check(f"mu = m/N\n{last}")
    assert (progress.failed, progress.solved) == (None, False)


def test_the_result_is_there_to_follow_through():
    working = read_working("m = mu/N\nmu = mN", VARIABLES.names, "mu")
    assert working.result.at({"m": 2, "N": 5}) == 10


@pytest.mark.parametrize(
    ("typed", "line", "suggestions"),
    [
        ("m = N\n\nso mu = m/2N", 3, ("so mu = m/(2N)", "so mu = (m/2)N")),
        ("M = N mu\nmu = m/N", 1, ("m = N mu",)),
        ("n(1-mu) = N - m\nmu = m/N", 1, ("N(1-mu) = N - m",)),
        ("k(1-mu) = N - m\nmu = m/N", 1, ()),
        ("1/(m - N mu) = 0\nmu = m/N", 1, ()),
        ("Nk = m + 1\nmu = m/N", 1, ("N = m + 1",)),
        ("k mu = m\nmu = m/N", 1, ()),
        ("m = N mu\nm/N", 2, ()),
        ("m = N mu\np = m/N", 2, ()),
        ("= m/N", 1, ()),
        ("mu =", 1, ()),
        ("differentiate\nmu = m/N", 1, ()),
        ("mu > 0\nmu = m/N", 1, ()),
        ("mu/3 = 0.333m/N\nmu = m/N", 1, ()),
        ("mu = 9^9^9^9", 1, ()),
        ("mu = m/N + 10^30 - 10^30", 1, ()),
    ],
)
def test_an_unclear_line_is_asked_about_by_number(typed, line, suggestions):
    with pytest.raises(UnclearLineError, match=f"^Line {line}: ") as raised:
        check(typed)
    assert (raised.value.line, raised.value.suggestions) == (line, suggestions)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" \n", "Type your"),
        ("m = m\n" * 31, "up to 30"),
        ("mu = qbeta(0.5, m, N)\n" * 5, "up to 4"),
    ],
)
def test_empty_or_oversized_working_is_refused(typed, said):
    with pytest.raises(UnclearError, match=said):
        check(typed)


@pytest.mark.parametrize(
    "last", ["σ² = S/N", "sigma^2_ML = S/N", r"\hat{\sigma}^{2} = \frac{S}{N}"]
)
def test_a_variance_can_be_solved_for(last):
    variables = Variables.parse("N from 2 to 30 step 1, S from 0.5 to 40")
    typed = f"dl/dσ² = -N/(2σ²) + S/(2σ⁴) = 0\nN/σ = S/σ³\n{last}"
    working = read_working(typed, variables.names, "sigma^2")
    progress = working.check(read_answer("S / N", variables.names, {}), variables.sample({}))
    assert progress == Progress((1, 2, 3), None, solved=True)


def test_only_a_name_or_its_square_can_be_solved_for():
    with pytest.raises(ExpressionError, match="Give a name"):
        read_unknown("2 * mu")
