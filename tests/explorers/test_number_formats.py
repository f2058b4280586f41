import pytest

from studyguide.explorers.number_formats import as_typed, exact, resolving, up_to_figures
from studyguide.expressions import show


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.95, "0.95"),
        (100, "100"),
        (0, "0"),
        (0.1 + 0.2, "0.3"),
        (1e-9, "1 × 10⁻⁹"),
        (10.05, "10.05"),
        (0.123456789012, "0.123456789012"),
        (1e9 + 0.001, "1000000000.001"),
        (0.9999999999999, "0.9999999999999"),
        (1 / 96, "0.0104167"),
        (100 + 1 / 3, "100.333"),
        (1e-6 / 3, "3.33333 × 10⁻⁷"),
    ],
)
def test_a_parameter_reads_as_it_was_typed(value, text):
    assert as_typed(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (12.0, "12"),
        (0.25, "0.25"),
        (1e-5, "0.00001"),
        (-2.5e-6, "-0.0000025"),
        (1e-7, "1e-07"),
        (1 / 96, "1/96"),
        (-2 / 3, "-2/3"),
        (1 / 123_457, "1/123457"),
        (2**0.5, "1.4142135623730951"),
    ],
)
def test_exact_text_is_short_and_loses_nothing(value, text):
    assert exact(value) == text


def test_trimming_zeros_never_makes_a_probability_certain():
    assert up_to_figures(0.9999995, 3, "%") == "99.99995%"
    assert up_to_figures(0.5, 3, "%") == "50%"


@pytest.mark.parametrize("width", [0.1, 1e-3, 1e-5, 1e-9, 1e-12])
def test_the_ends_of_a_narrow_interval_read_differently(width):
    low, high = 0.3, 0.3 + width
    format = resolving(low, high)
    assert float(show(high, format)) - float(show(low, format)) == pytest.approx(width, rel=0.1)
