"""Cases on which R and 50-digit arithmetic agree."""

import json
from pathlib import Path

import pytest

from studyguide.probability import beta, binomial, diagnostic, intervals
from tests.probability.oracle import close

CASES = json.loads((Path(__file__).parent.parent / "data/reference-values.json").read_bytes())


@pytest.mark.parametrize("case", CASES["binomial"])
def test_binomial(case):
    pmf = binomial.pmf(**case["query"])
    assert len(pmf) == case["query"]["n"] + 1
    for m, expected in case["pmf"].items():
        assert pmf[int(m)] == close(expected)
    assert binomial.mean(**case["query"]) == close(case["mean"])
    assert binomial.variance(**case["query"]) == close(case["variance"])


@pytest.mark.parametrize("case", CASES["beta-posterior"])
def test_beta_posterior(case):
    a, b, n, m, level = (case["query"][name] for name in ("a", "b", "n", "m", "level"))
    shapes = beta.posterior(a, b, n, m)
    assert shapes == (close(case["a_post"]), close(case["b_post"]))
    assert beta.mean(*shapes) == close(case["mean"])
    assert beta.median(*shapes) == close(case["median"])
    assert beta.mode(*shapes) == close(case["map"])
    assert binomial.mle(n, m) == close(case["mle"])
    assert intervals.credible(n, m, level, a, b) == tuple(map(close, case["credible"]))
    if n:
        assert intervals.clopper_pearson(n, m, level) == tuple(map(close, case["clopper_pearson"]))


@pytest.mark.parametrize("case", CASES["diagnostic"])
def test_diagnostic(case):
    expected = tuple(close(case[name]) for name in ("p_positive", "ppv", "npv"))
    assert diagnostic.diagnose(**case["query"]) == expected
