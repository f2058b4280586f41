import pytest

from studyguide.explorers.wording import as_typed, resolving, up_to_figures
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
    ],
)
def test_a_parameter_reads_as_it_was_typed(value, text):
    assert as_typed(value) == text


def test_trimming_zeros_never_makes_a_probability_certain():
    assert up_to_figures(0.9999995, 3, "%") == "99.99995%"
    assert up_to_figures(0.5, 3, "%") == "50%"


@pytest.mark.parametrize("width", [0.1, 1e-3, 1e-5, 1e-9, 1e-12])
def test_the_ends_of_a_narrow_interval_read_differently(width):
    low, high = 0.3, 0.3 + width
    format = resolving(low, high)
    assert float(show(high, format)) - float(show(low, format)) == pytest.approx(width, rel=0.1)
