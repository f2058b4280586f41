import time
from random import Random

import pytest

from studyguide.course.maths.katex import render
from studyguide.expressions import evaluate
from studyguide.expressions.algebra import Variables, compare, read_answer, read_formula
from studyguide.expressions.notation import UnclearError

VALUES = {"N": 7, "m": 3, "mu": 0.3, "a": 1.7, "b": 2.9, "c": 0.6, "x": 1.3, "y": 0.45}
VALUES |= {"x_1": 2.2, "a0": 3.1, "lambda": 0.8, "sigma": 1.9}

FORMS = {
    "2*x": [
        "2x",
        "2 x",
        "2.*x",
        "2×x",
        "2·x",
        "x*2",
        "(2)(x)",
        r"2\cdot x",
        "$2x$",
        r"\(2\,x\)",
        "２ｘ",
    ],
    "N*mu*(1-mu)": ["Nμ(1-μ)", "Nmu(1-mu)", "N mu (1 − mu)", r"N\mu\left(1-\mu\right)", "Nµ[1–µ]"],
    "a*b": ["ab", "a b", "ba", "a(b)", "(a)b", "{a}{b}", "a\u200bb"],
    "mu": ["μ", r"\mu", "Mu", "mu.", "𝜇", " = mu"],
    "m/N": ["mu_ML = m/N", "μ̂ = m÷N", r"\hat{\mu}_{\mathrm{ML}} = \frac{m}{N}", r"\dfrac mN"],
    "a/b": [
        "E[x] = a/b",
        "p(x|mu) = a/b",
        "sigma^2 = a/b",
        "Var(x)=a/b",
        r"\sigma^2_{ML} = a/b",
        "p(x|mu) ∝ a/b",
    ],
    "N!/(m!*(N-m)!)": [
        *("C(N,m)", "N choose m", "(N choose m)", "NCm", "nCr(N, m)", "Choose(N,m)", "C(7,3)"),
        *(r"\binom{N}{m}", r"{N \choose m}", "N!/(m!(N-m)!)", r"\frac{N!}{m!(N-m)!}", "7C3"),
    ],
    "choose(N-1,m-1)": ["N-1 choose m-1", "(N-1) choose (m-1)", "(N-1)C(m-1)"],
    "2*choose(N,m)": ["2C(N,m)", r"2\binom Nm", "2 choose(N, m)", "2*N choose m"],
    "choose(N,m)*mu^m*(1-mu)^(N-m)": [
        *("N choose m mu^m(1-mu)^(N-m)", "C(N,m)μ^m(1-μ)^(N-m)", "C(N,m)μᵐ(1-μ)ᴺ⁻ᵐ"),
        *(r"\binom{N}{m}\mu^m(1-\mu)^{N-m}", "dbinom(m,N,mu)", "N!/(m!(N-m)!) mu^m (1-mu)^(N-m)"),
    ],
    "x^2": ["x²", "x**2", "x^{2}", "xx", "xˆ2"],
    "x^2*y": ["x²y", "x^2 y", "x^{2}y", "yx^2"],
    "x^2/2": ["x^2/2", "x²/2", "½x²", r"\frac12x^2", "0,5x^2", ".5x^2", "5e-1x^2", "50%x^2"],
    "1.5*x": ["1½x", "1,5x", "1{,}5x"],
    "-(x^2)": ["-x^2", "−x²"],
    "1/x": ["x^-1", "x⁻¹"],
    "sqrt(x)": ["√x", "√(x)", "Sqrt(x)", "sqrt x", r"\sqrt{x}", r"\sqrt x", r"\sqrt(x)", "x^(1/2)"],
    "x^(1/3)": [r"\sqrt[3]{x}", r"x^\frac{1}{3}"],
    "sigma/sqrt(N)": ["σ/√N", "Sigma/sqrt(N)"],
    "1/sqrt(2*pi)": ["1/√(2π)", "1/sqrt(2pi)", r"\frac{1}{\sqrt{2\pi}}"],
    "exp(-x)": ["e^-x", "e^{-x}", "Exp(-x)", "exp -x", "e⁻ˣ", r"\exp\{-x\}", r"\mathrm{e}^{-x}"],
    "lambda*exp(-lambda*x)": ["λe^(-λx)", "lambda e^(-lambda x)", r"\lambda e^{-\lambda x}"],
    "log(x)": [
        "ln x",
        "lnx",
        "Ln(x)",
        "log x",
        r"\ln x",
        r"\log\left(x\right)",
        "ln|x|",
        "log_e x",
    ],
    "log(x)+1": ["ln x + 1", "ln(x)+1"],
    "log(x)/log(2)": [
        "log2(x)",
        "log_2 x",
        "log2 x",
        "log₂(x)",
        r"\log_{2} x",
        "log(x, 2)",
        "ln x/ln 2",
    ],
    "log(x)^2": ["ln^2 x", "ln(x)^2", "(ln x)^2", "ln x ln x"],
    "m*log(mu)+(N-m)*log(1-mu)": ["m ln mu + (N-m) ln(1-mu)", "mlnμ+(N-m)ln(1-μ)"],
    "abs(a-b)": ["|a-b|", r"\left|a-b\right|", "abs(a-b)", "||a|-|b||"],
    "gamma(a)*gamma(b)/gamma(a+b)": ["Γ(a)Γ(b)/Γ(a+b)", "B(a,b)", "Beta(a, b)"],
    "gamma(a)": ["Gamma(a)", r"\Gamma(a)", "(a-1)!"],
    "x_1*x": ["x_1x", "x1 x", "xx₁", "x_{1}x", "x₁x"],
    "a0^2": ["a0^2", "a_0^2", "a₀²", "a^2_0"],
    "a/b*c": ["a/b*c", "(a/b)c", r"\frac{a}{b}c"],
    "gamma(a)^2": ["Γ²(a)", "Γ(a)^2", "P(X = 1) = Γ(a)Γ(a)"],
    "a^N+b^N+2^N-1": ["a^N+b^N+2^N-1", "b^N + 2^N-1 + a^N"],
    "c*(1-x)": ["c(1-x)"],
}
QUESTIONS = {
    "1/2x": ["1/(2x)", "(1/2)x"],
    "a/bc": ["a/(bc)", "(a/b)c"],
    "1 + m/N(1-mu)": ["1 + m/(N(1-mu))", "1 + (m/N)(1-mu)"],
    "N!/m!(N-m)!": ["N!/(m!(N-m)!)", "(N!/m!)(N-m)!"],
    "e^2x": ["e^(2x)", "e^(2)x"],
    "e^-λx": ["e^(-λx)", "e^(-λ)x"],
    "e^-x^2/2": ["e^(-x^2/2)", "e^(-x^2)/2"],
    "x^1/2": ["x^(1/2)", "x^(1)/2"],
    "(1-mu)^N-m": ["(1-mu)^(N-m)", "(1-mu)^(N)-m"],
    "ln x+1": ["ln(x+1)", "ln(x)+1"],
    "ln 2x": ["ln(2x)", "ln(2)x"],
    "ln x/2": ["ln(x/2)", "ln(x)/2"],
    "√2π": ["sqrt(2π)", "sqrt(2)π"],
    "ln(N-m)!": ["ln((N-m)!)", "(ln(N-m))!"],
    "ln(1-mu)^m": ["ln((1-mu)^m)", "(ln(1-mu))^m"],
    "x2": ["x^2", "x*2"],
    "x 2": ["x*2", "x^2"],
    "1,000x": ["1000x", "1.000x"],
    "M/N": ["m/N"],
    "nmu(1-mu)": ["Nmu(1-mu)"],
    "MU": ["mu"],
    "E^x": ["e^x"],
    "lamda x": ["lambda x"],
    "2(x+1": ["2(x+1)"],
    "N mu = m": ["N mu", "m"],
    "N choose m + 1": ["C(N, m + 1)"],
    "NCm-1": ["C(N, m-1)"],
}


@pytest.mark.parametrize(("typed", "meant"), [(t, m) for m, forms in FORMS.items() for t in forms])
def test_a_typed_form_is_read_as_meant(typed, meant):
    assert read_formula(typed, VALUES).at(VALUES) == pytest.approx(evaluate(meant, VALUES))


@pytest.mark.parametrize(("typed", "suggestions"), QUESTIONS.items())
def test_doubt_is_a_question_whose_suggestions_can_be_read(typed, suggestions):
    with pytest.raises(UnclearError) as raised:
        read_formula(typed, VALUES)
    assert list(raised.value.suggestions) == suggestions
    for suggestion in suggestions:
        read_formula(suggestion, VALUES)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "Type a formula"),
        ("mu =", "Type a formula"),
        ("k + 1", "“k” is not in this question"),
        ("x + K", "“K” is not in this question"),
        ("beta", "“beta” is not in this question"),
        ("x +", "missing after “\\+”"),
        ("x)", "no “\\(” to close"),
        ("x <= 1", "inequality"),
        ("x ≠ 1", "inequality"),
        ("N!!", "factorial of a factorial"),
        ("2 3", "What goes between"),
        ("2 1/2", "What goes between"),
        ("choose(N)", "Write choose"),
        ("gamma x", "not in this question"),
        (r"\frac{m}", "missing after"),
        (r"\href{a}{b}", "can't be used"),
        ("uniform(0, 1)", "not in this question"),
        ("qbeta(0.5, a, b)" * 5, "up to 4 distribution"),
        ("1e999", "too large"),
        ("x" * 501, "up to 500"),
        ("(" * 100 + "x" + ")" * 100, "nest at most"),
        ("{" * 100 + "x" + "}" * 100, "nest at most"),
        ("-" * 200 + "x", "nest at most"),
        ("x^" * 100 + "x", "nest at most"),
        ("√" * 200 + "x", "up to|nest at most"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, said):
    with pytest.raises(UnclearError, match=said):
        read_formula(typed, VALUES)


@pytest.mark.parametrize(
    ("typed", "values", "meant"),
    [
        ("mu", {"m": 2, "u": 3, "mu": 5}, 5),
        ("mu", {"m": 2, "u": 3}, 6),
        ("dexp(0)", {"d": 5}, 5),
        ("2e", {"e": 5}, 10),
        ("exp(0)ex", {"e": 2, "x": 3, "p": 7}, 6),
        ("π(1-pi)", {"pi": 0.5}, 0.25),
        ("π_1", {"pi_1": 0.5}, 0.5),
        ("beta(1+a)", {"beta": 2, "a": 3}, 8),
        ("beta(1, a)", {"beta": 2, "a": 4}, 0.25),
        ("γΓ(a)", {"gamma": 3, "a": 4}, 18),
        ("C(1+n)", {"C": 2, "n": 3}, 8),
        ("nN", {"n": 2, "N": 3}, 6),
        ("Sigma", {"sigma": 2, "Sigma": 3}, 3),
        (r"x̄ + \bar{x} + xbar + \overline x", {"x_bar": 2}, 8),
        ("μ₀ + mu0 + μ_0", {"mu_0": 2}, 6),
        ("ϑ + ϕ + ϵ", {"theta": 1, "phi": 2, "epsilon": 3}, 6),
        ("x12 + x1x2", {"x1": 2, "x2": 3, "x12": 5}, 11),
    ],
)
def test_the_variables_decide_the_reading(typed, values, meant):
    assert read_formula(typed, values).at(values) == pytest.approx(meant)


@pytest.mark.parametrize(
    ("typed", "names"), [("pi", ["p", "i"]), ("2e-3", ["e"]), ("abc", ["a", "ab", "bc", "c"])]
)
def test_the_variables_can_make_a_reading_doubtful(typed, names):
    with pytest.raises(UnclearError) as raised:
        read_formula(typed, names)
    assert len({read_formula(each, names) for each in raised.value.suggestions}) == 2


def test_any_jumble_is_asked_about_or_typeset_and_marked():
    pieces = [*"Nmxeab+-*/^()|!,.=_{}2 ²√πμC%", "ln", "log", "choose", "exp", "1.5", "Γ(", "max("]
    pieces += [r"\frac", r"\hat", r"\sqrt", "\\", "<b>", "̂", "٣", "₁"]
    points = Variables.parse(", ".join(f"{name} from 0 to 3" for name in VALUES)).sample({})
    answer, random, read = read_answer("x + 1234", VALUES, {}), Random(0), 0
    for _ in range(3000):
        try:
            formula = read_formula("".join(random.choices(pieces, k=random.randint(1, 7))), VALUES)
        except UnclearError:
            continue
        read += 1
        assert "katex" in render(formula.tex, display=False)
        assert compare(formula, answer, points).outcome.value != "equal"
    assert read > 50


@pytest.mark.parametrize("typed", ["ab" * 150, "c(" * 150, "x1" * 149 + "?", "d/d" * 99 + "=x"])
def test_the_longest_input_is_dealt_with_quickly(typed):
    start = time.process_time()
    with pytest.raises(UnclearError):
        read_formula(typed[:-1] + "q", VALUES)
    assert time.process_time() - start < 0.5
