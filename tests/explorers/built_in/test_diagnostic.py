from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts
from tests.probability.oracle import close

probabilities = st.floats(0, 1) | st.floats(-12, 0).map(lambda power: 10**power)
LEAVES = ("true_positives", "false_negatives", "false_positives", "true_negatives")


def head_counts(reply):
    text = reply["view"]["text"]
    return [int(text[name].replace(",", "")) for name in ("crowd", "sick", "healthy", *LEAVES)]


@given(probabilities, probabilities, probabilities)
def test_against_exact_arithmetic(prevalence, sensitivity, rate):
    reply = ask(
        "diagnostic", prevalence=prevalence, sensitivity=sensitivity, false_positive_rate=rate
    )
    sick, found, alarmed = map(Fraction, (prevalence, sensitivity, rate))
    positive = sick * found + (1 - sick) * alarmed
    assert reply["p_positive"] == close(positive)
    assert reply["ppv"] == close(sick * found / positive if positive else None)
    cleared = (1 - sick) * (1 - alarmed)
    assert reply["npv"] == close(cleared / (1 - positive) if positive < 1 else None)


@given(probabilities, probabilities, probabilities)
def test_the_tree_adds_up(prevalence, sensitivity, rate):
    reply = ask(
        "diagnostic", prevalence=prevalence, sensitivity=sensitivity, false_positive_rate=rate
    )
    crowd, sick, healthy, found, missed, alarms, cleared = head_counts(reply)
    assert (crowd, sick, healthy) == (sick + healthy, found + missed, alarms + cleared)
    assert min(found, missed, alarms, cleared) >= 0


def test_the_rare_disease_reads_as_in_the_lesson():
    reply = ask("diagnostic")
    assert head_counts(reply) == [10_000_000, 100, 9_999_900, 95, 5, 99_999, 9_899_901]
    assert list(facts(reply).values()) == ["0.0100094", "0.0009491", "0.9999995"]
    assert reply["view"]["text"]["unaffected"] == "0.99999"
    assert reply["view"]["text"]["rounding"] == ""
    assert "0.0949%, about 1 in 1,054" in reply["view"]["sentence"]


def test_rounded_head_counts_say_so():
    assert "nearest person" in ask("diagnostic", prevalence=1 / 96)["view"]["text"]["rounding"]


def test_even_odds_are_not_called_mostly_false_alarms():
    assert "false alarms" not in ask("diagnostic", prevalence=1 / 96)["view"]["sentence"]


def test_near_certainty_never_reads_as_certainty():
    assert facts(ask("diagnostic", prevalence=1e-20))["NPV: p(healthy | −)"] == "almost 1"
    assert facts(ask("diagnostic", sensitivity=1))["NPV: p(healthy | −)"] == "1"


def test_what_is_undefined_is_explained():
    never = ask("diagnostic", sensitivity=0, false_positive_rate=0)
    always = ask("diagnostic", sensitivity=1, false_positive_rate=1)
    assert "Nobody tests positive" in never["view"]["sentence"]
    assert "nobody tests negative" in always["view"]["sentence"]


def test_rounded_head_counts_still_give_the_ppv():
    reply = ask("diagnostic", prevalence=0.000123, sensitivity=0.01)
    *_, found, _, alarms, _ = head_counts(reply)
    assert abs(found / (found + alarms) / reply["ppv"] - 1) < 0.02
