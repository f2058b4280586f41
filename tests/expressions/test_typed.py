import contextlib
import json
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.expressions import show
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import read_number

CASES = json.loads((Path(__file__).parents[1] / "data/typed-numbers.json").read_text("utf-8"))
READ = [(case["typed"], case["value"]) for case in CASES if "value" in case]
UNCLEAR = [case["typed"] for case in CASES if "unclear" in case]


@pytest.mark.parametrize(("typed", "value"), READ)
def test_answers_are_read_as_people_type_them(typed, value):
    assert read_number(typed).value == pytest.approx(value, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("typed", "value"), [("£18", 18), ("-£1.50", -1.5), ("€ -0,5", -0.5), ("cost = $4", 4)]
)
def test_an_amount_may_have_its_currency_sign(typed, value):
    assert read_number(typed).value == value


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
    [*UNCLEAR, "", "  ", "__import__('os')", "\0", "(" * 99 + "1" + ")" * 99, "1" * 201],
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


@pytest.mark.parametrize("typed", ["no idea", "I don't know", "half", "p", "keine Ahnung", "5 k"])
def test_words_get_no_advice_about_multiplying(typed):
    with pytest.raises(UnclearError, match=r"^Words and letters"):
        read_number(typed)


@pytest.mark.parametrize(("typed", "number"), [("252 ways", "252"), ("3.5cm", "3.5")])
def test_a_number_with_a_unit_is_offered_without_it(typed, number):
    with pytest.raises(UnclearError) as asked:
        read_number(typed)
    assert asked.value.suggestions == (number,)


@pytest.mark.parametrize(
    ("number", "roundings", "others"),
    [
        (0.04395, ["0.04", "4%", "4.4e-2", "4×10^-2", "1 in 23", "0.0"], ["0.040", "1/25", "0.05"]),
        (251.7, ["252", "250", "300", "2.5e2"], ["251", "250.0", "200"]),
        (-0.125, ["-0.12", "−0,13"], ["0.12"]),
        (6, ["6.0"], ["10"]),
    ],
)
def test_a_reading_knows_what_it_may_be_a_rounding_of(number, roundings, others):
    found = [typed for typed in roundings + others if read_number(typed).is_rounding_of(number)]
    assert found == roundings
