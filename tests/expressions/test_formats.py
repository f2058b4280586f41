import math
from decimal import Decimal
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.expressions import ExpressionError, show, show_uncertain


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (0, "", "0"),
        (-0.0, ".2", "0.00"),
        (100, "", "100"),
        (18923, "", "18923"),
        (18923.4, "", "18923"),
        (0.1 + 0.2, "", "0.3"),
        (0.000949108, "", "0.0009491"),
        (0.0000095, "", "0.0000095"),
        (-2.2493, "", "−2.249"),
        (9.99996, "", "10"),
        (1.4e-10, "", "1.4 × 10⁻¹⁰"),
        (2.0**70, "", "1.181 × 10²¹"),
        (0.48969, "3", "0.490"),
        (0.0996, "2", "0.10"),
        (18923, "3", "18900"),
        (0.125, ".2", "0.13"),
        (0.37499999999999994, ".2", "0.38"),
        (0.03125, "3", "0.0313"),
        (0.0009765625, "", "0.0009766"),
        (0.015625, "", "0.01563"),
        (math.pi, "15", "3.14159265358979"),
        (0.07, "%", "7%"),
        (1, "%", "100%"),
        (0.000949108, "2%", "0.095%"),
        (0.97513, ".1%", "97.5%"),
        (1053.6, ",", "1,054"),
        (1234.5, ",.2", "1,234.50"),
        (0.00002236, "2e", "2.2 × 10⁻⁵"),
        (1234, ".1e", "1.2 × 10³"),
        (27 / 256, "frac", "27/256"),
        (-0.375 / 0.5625, "frac", "−2/3"),
        (4, "frac", "4"),
        (0.000949, ".2", "0.00095"),
        (0.3, ",", "0.3"),
        (0.00001, ".0%", "0.001%"),
        (0.9999994949, "", "0.9999995"),
        (0.9999994949, ".2", "0.9999995"),
        (0.9999994949, ".1%", "99.99995%"),
        (math.inf, "", "∞"),
        (math.nan, "%", "undefined"),
    ],
)
def test_text(value, format, text):
    assert show(value, format) == text


@pytest.mark.parametrize(
    ("value", "format", "tex"),
    [
        (-0.5, "%", r"-50\%"),
        (1e7, ",", "10{,}000{,}000"),
        (1.4e-10, "", r"1.4\times 10^{-10}"),
        (9 / 16, "frac", r"\frac{9}{16}"),
    ],
)
def test_tex(value, format, tex):
    assert show(value, format, tex=True) == tex


@pytest.mark.parametrize("format", ["percent", ".2f", "0", "99", "%%"])
def test_an_unknown_format_is_refused(format):
    with pytest.raises(ExpressionError, match="format"):
        show(1, format)


def test_an_irrational_number_is_not_passed_off_as_a_fraction():
    with pytest.raises(ExpressionError, match="not a fraction"):
        show(math.pi, "frac")


def test_an_uncertain_event_is_never_shown_as_certain():
    assert [show_uncertain(p) for p in (0.0, 0.25, 1.0)] == ["almost 0", "0.25", "almost 1"]
    assert show_uncertain(1.0, ".1%") == "almost 100%"


def read_back(text):
    plain = normalize("NFKC", text).replace(",", "").replace("−", "-").replace(" × 10", "e")
    return float(Decimal(plain.removesuffix("%")) / (100 if "%" in text else 1))


@settings(max_examples=400)
@given(
    st.floats(1e-300, 1, exclude_max=True) | st.floats(1e-15, 0.1).map(lambda gap: 1 - gap),
    st.sampled_from(["", "1", "3", "15", ".0", ".2", ".15", "%", "1%", ".0%", ",", "e", "1e"]),
)
def test_a_probability_is_never_rounded_to_an_end(probability, format):
    assert 0 < read_back(show(probability, format)) < 1


@settings(max_examples=400)
@given(st.floats(1e-300, 1e300), st.sampled_from([1, -1]))
def test_the_default_is_right_to_four_figures(size, sign):
    assert read_back(show(sign * size)) == pytest.approx(sign * size, rel=5.001e-4, abs=0)


@settings(max_examples=400)
@given(st.floats(0, 2e4) | st.floats(0, 1) | st.integers(1, 10**6).map(lambda n: n / 10**5))
def test_the_fast_path_changes_nothing(value):
    assert show(value) == show(value, " ")
