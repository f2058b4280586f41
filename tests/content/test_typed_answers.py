"""Answers to the bundled problems as students type them, and the verdicts that they deserve."""

import pytest

from studyguide.course.problems import Verdict, variant_of
from studyguide.study.problems.marking import mark_parts

# The first parts of each problem, in its first variant. A semicolon starts a new line.
RIGHT = {
    "ppv-formula": ["sr+f(1-r)", "rs/(rs+f-fr)", "sr/(sr+f(1-r)) = 1/2; sr = f(1-r); r = f/(s+f)"],
    "derive-variance": ["2μ-1", "1-(2mu-1)^2"],
    "derive-mle": [
        "m ln μ + (N-m) ln(1-μ)",
        "dl/dmu = m/mu - (N-m)/(1-mu) = 0; m(1-mu) = (N-m)mu; m = Nmu; mu_hat = m/N",
        "-m/μ² - (N-m)/(1-μ)²",
    ],
    "build-the-binomial": ["μ²(1-μ)^(N-2)", "C(N,2) mu^2 (1-mu)^(N-2)"],
    "variance-of-the-share": ["μ(1-μ)/N", "s = sqrt(μ(1-μ)/N); s² = μ(1-μ)/N; N = μ(1-μ)/s²"],
    "derive-the-tie": [
        "C(N,m) μ^m (1-μ)^(N-m) = C(N,m-1) μ^(m-1) (1-μ)^(N-m+1); (N-m+1)μ = m(1-μ); μ = m/(N+1)"
    ],
    "evidence-as-area": ["1/3", "3μ^2", "0.75"],
    "derive-conjugacy": ["μ^(m+a-1)(1-μ)^(N-m+b-1)", "b' = b+N-m"],
    "derive-map": ["(m+a-1)/mu - (N-m+b-1)/(1-mu) = 0; mu_MAP = (m+a-1)/(N+a+b-2)"],
    "derive-the-weight": ["(a+m)/(a+b+N) = wm/N + (1-w)a/(a+b); w = N/(a+b+N)"],
    "derive-clopper-pearson": ["μ^N = t; N ln μ = ln t; μ = t^(1/N)"],
    "map-in-log-odds": ["a/μ - b/(1-μ) = 0; a(1-μ) = bμ; μ = a/(a+b)"],
    "scale-a-ramp": ["c = 2/L^2", "t^2/L^2 = 0.5; t = L/√2"],
    "honest-forecast": ["-(p log q + (1-p) log(1-q))", "-p/q + (1-p)/(1-q) = 0; q = p"],
    "derive-the-boundary": [
        "k e^(-x^2/2) = e^(-(x-d)^2/2); ln k - x^2/2 = -(x-d)^2/2; x = (d^2 + 2 ln(k))/(2d)"
    ],
    "derive-the-threshold": ["a(1-p) = bp; a = p(a+b); p = a/(a+b)"],
    "best-guess": ["p(1-g)^2 + (1-p)g^2", "-2p(1-g) + 2(1-p)g = 0; g = p"],
    "derive-waiting-rate": ["N ln w - wS", "N/w - S = 0; w = N/S"],
    "derive-ridge": [
        "(y-w)^2/(2σ^2) + w^2/(2τ^2)",
        "λ = σ²/τ²",
        "-2(y-w) + 2λw = 0; w(1+lambda) = y; w = y/(1+λ)",
    ],
    "review-first-success": [
        "N log(mu) + (T-N) log(1-mu)",
        "N/mu = (T-N)/(1-mu); mu = N/T",
        "(a+N)/(a+b+T)",
    ],
    "review-shrinking": [
        "dJ/dw = Nw - S = 0; w = S/N",
        "Nw - S + (w-c)/τ^2 = 0; w = (Sτ^2 + c)/(Nτ^2 + 1)",
    ],
    "review-spam": ["0.104", "77%", "4.37"],
}

# A slip in the first part, and a second part that is right for it.
FOLLOWED = {
    "tea-or-coffee": ["0.85", "0.15"],
    "ppv-formula": ["sr + f", "sr/(sr+f)"],
    "derive-variance": ["mu", "mu(1-mu)^2 + (1-mu)(1+mu)^2"],
    "build-the-binomial": ["mu^2", "N(N-1)mu^2/2"],
    "evidence-as-area": ["1/4", "4mu^2"],
    "review-spam": ["0.11", "0.727"],
}


def verdicts(problem, typed):
    names = ["answer", "answer2", "answer3"]
    answers = {name: text.replace("; ", "\n") for name, text in zip(names, typed, strict=False)}
    return [mark.verdict for mark in mark_parts(variant_of(problem, 0), answers) if mark]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes_as_it_is_typed(course, name):
    assert verdicts(course.problems[name], RIGHT[name]) == [Verdict.CORRECT] * len(RIGHT[name])


@pytest.mark.parametrize("name", FOLLOWED)
def test_a_slip_is_followed_through(course, name):
    assert verdicts(course.problems[name], FOLLOWED[name]) == [Verdict.WRONG, Verdict.FOLLOWED]
