from hypothesis import given
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts
from tests.probability.oracle import close, mp


def product(answers, mu):
    return mp.fprod(mp.mpf(mu) if answer == "1" else 1 - mp.mpf(mu) for answer in answers)


@given(st.text("01", max_size=40), st.just(0.0) | st.floats(1e-30, 1))
def test_against_the_product_written_out(answers, mu):
    reply, exact = ask("likelihood", answers=answers, mu=mu), product(answers, mu)
    assert reply["likelihood"] == close(exact)
    assert reply["log_likelihood"] == close(mp.log(exact) if exact else None)
    assert reply["max_likelihood"] == close(product(answers, reply["mle"] or 0))
    assert reply["max_likelihood"] >= reply["likelihood"] * (1 - 1e-12)


def test_the_four_answers_read_as_in_the_lesson():
    reply = ask("likelihood", answers="0010", mu=0.25)
    assert list(facts(reply).values()) == ["0.1055", "−2.249", "0.25", "0.1055"]
    assert "is the MLE" in reply["view"]["sentence"]


def test_an_impossible_candidate_has_log_likelihood_minus_infinity():
    reply = ask("likelihood", answers="01", mu=0)
    assert facts(reply)["Log-likelihood at μ"] == "−∞"
    assert "impossible" in reply["view"]["sentence"]


def test_no_answers_have_no_mle():
    assert ask("likelihood", answers="")["mle"] is None
