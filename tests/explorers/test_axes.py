from hypothesis import given
from hypothesis import strategies as st

from studyguide.explorers.axes import around, round_up


@given(st.floats(1e-200, 1e200))
def test_rounding_up_wastes_at_most_a_third_of_an_axis(value):
    assert value * (1 - 1e-12) <= round_up(value) <= value * 1.5


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_a_range_holds_what_it_surrounds_without_dwarfing_it(low, width):
    start, end = around(low, low + width)
    assert start <= low + 1e-9 and low + width - 1e-9 <= end
    assert end - start <= 3 * width
