import contextlib
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.expressions import show
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import read_number

READ = {
    1 / 3: ["1/3", " 1 / 3 ", "1÷3", "⅓", "1⁄3", "1 in 3", "1 out of 3", "33 1/3%", "(100/3)%"],
    0.333: [
        *["0.333", ".333", "0,333", ",333", "33.3%", "33,3 %", "33.3 percent", "33.3 per cent"],
        *["+0.333", "=0.333", "p = 0.333", "P(A|B) ≈ 0.333", "~0.333", "about 0.333", "1/3 = .333"],
        *["0.333.", "0.333...", "0.333…", "０．３３３", "٠٫٣٣٣", "\u200b0.333\xa0", "0.333 bits"],
    ],
    0.001: [
        "1e-3",
        "1E-3",
        "1e−3",
        "1 e-3",
        "10^-3",
        "10^(-3)",
        "10^{-3}",
        "10**-3",
        "10⁻³",
        ".1%",
    ],
    0.00095: [
        *["9.5×10^-4", "9.5 x 10^-4", "9.5X10^−4", "9,5·10⁻⁴", "9.5*10**(-4)", "9,5e-4"],
        *["0.000 95", "9.5e-2%", "9.5×10^-2%", "9.5×10⁻² %", "9,500e-4"],
    ],
    0.4096: ["4*0.2*0.8^3", "4 × 0,2 × 0,8³", "4(0.2)(0.8)^3", "4x.2x.8^3", "4C1*20%*80%^3"],
    1 / 1054: ["1 in 1054", "1 in 1,054", "1 in 1 054", "1/1054", "1in1054"],
    -2.25: ["-2.25", "−2.25", "–2,25", "- 2.25", "-2 1/4", "−2¼", "-1.5^2", "-9/4 nats"],
    1000: ["1000", "1 000", "1\u202f000", "1'000", "1,000.0", "1.000,0", "1e3", "1000.", "01000"],
    1234567.5: ["1,234,567.5", "1.234.567,5", "1 234 567,5", "12,34,567.5"],
    1e6: ["1,000,000", "1.000.000", "10⁶"],
    1.5: ["1,5", "1.500", "1,50", "1,5000", "1½", "1 1/2", "3/2", "sqrt(2,25)", "√2.25"],
    120: ["5!", "choose(10,3)", "C(10, 3)", "10C3", "10 choose 3", "10!/(3!7!)", "5! = 120"],
    0.95: ["1-5%", "1 − 0.05", "19%/20%"],
    math.log(2): ["ln(2)", "log(2)", "LN(2)", "-ln(0,5)", "2ln(√2)"],
    3: ["log2(8)", "log₂(8)", "log(8, 2)", "log10(1000)", "[1+2]"],
    2 * math.exp(-2): ["2e^-2", "2*exp(-2)", "2exp(-2)", "2·e⁻²"],
    2 * math.pi: ["2π", "2 pi"],
    0: ["0", "-0", "0%", "0,0"],
}


@pytest.mark.parametrize(
    ("typed", "value"), [(typed, value) for value, ways in READ.items() for typed in ways]
)
def test_answers_are_read_as_people_type_them(typed, value):
    assert read_number(typed).value == pytest.approx(value, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("1,000", [1000, 1]),
        ("-12,345", [-12345, -12.345]),
        ("1/1,054", [1 / 1054, 1 / 1.054]),
        ("3:1", [3, 0.75]),
        ("100/3%", [1 / 3, 10000 / 3]),
        ("log(8,2)", [math.log(8.2), 3]),
    ],
)
def test_an_ambiguous_answer_is_asked_about_with_each_meaning(typed, meanings):
    with pytest.raises(UnclearError) as asked:
        read_number(typed)
    offered = [read_number(suggestion).value for suggestion in asked.value.suggestions]
    assert offered == pytest.approx(meanings)


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "",
            "  ",
            "%",
            "5%%",
            "no idea",
            "1 2",
            "0.3 0.4",
            "0, 333",
            "1.2.3",
            "1,23,4",
            "1e",
            "1e-",
        ],
        *["1/", "(1", "1/0", "1 in 0", "9^9^9", "1e999", "nan", "inf", "<0.5", "0.3 ="],
        *[
            "choice(1,2)",
            "__import__('os')",
            "<b>1</b>",
            "\0",
            "(" * 99 + "1" + ")" * 99,
            "1" * 201,
        ],
    ],
)
def test_nonsense_is_asked_about(typed):
    with pytest.raises(UnclearError, match=r"[.?]$"):
        read_number(typed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("33,3%", "0.333"),
        ("1/3", "1/3 ≈ 0.333333"),
        ("4*0.2*0.8^3", "4 × 0.2 × 0.8^3 = 0.4096"),
        ("0.99999949", "0.99999949"),
        ("-1 000", "−1000"),
        ("1e-9", "1 × 10⁻⁹"),
        ("log(2)", "ln(2) ≈ 0.693147"),
        ("log(8, 2)", "log(8, 2) = 3"),
    ],
)
def test_the_reading_is_shown_in_full(typed, shown):
    assert str(read_number(typed)) == shown


DECIMALS = st.decimals(min_value=-(10**7), max_value=10**7, places=4)


@given(DECIMALS, st.sampled_from([",.", ".,", " ,", " .", "'.", "\u202f,"]), st.booleans())
def test_any_country_s_digits_are_read(number, marks, grouped):
    typed = format(number, ",f" if grouped else "f").translate(str.maketrans(",.", marks))
    assert read_number(typed).value == float(number)


@given(DECIMALS)
def test_a_percentage_is_exactly_a_hundredth(number):
    assert read_number(f"{number}%").value == float(number / 100)


@given(st.integers(-(10**6), 10**6), st.integers(1, 10**6))
def test_fractions(top, bottom):
    assert read_number(f"{top}/{bottom}").value == float(Fraction(top, bottom))


@given(DECIMALS, st.integers(-99, 99), st.sampled_from(["e{}", "E{}", "×10^{}", " x 10^({})"]))
def test_powers_of_ten(number, exponent, style):
    read = read_number(f"{number}{style.format(exponent)}").value
    assert read == pytest.approx(float(number * Decimal(10) ** exponent), rel=1e-14, abs=0)


@given(st.floats(1e-200, 1e200), st.sampled_from(["", "6", "6%", "5e"]))
def test_any_number_that_the_site_shows_can_be_typed_back(value, style):
    assert read_number(show(value, style)).value == pytest.approx(value, rel=1e-3, abs=0)


@settings(max_examples=400)
@given(st.text("0123456789., %/^*()-+eCx!√½²⁻⁄:='", max_size=12) | st.text(max_size=20))
def test_any_text_is_a_finite_number_or_a_question(typed):
    with contextlib.suppress(UnclearError):
        reading = read_number(typed)
        assert math.isfinite(reading.value)
        assert str(reading)
