"""Generated arguments over the whole of the API's ranges, weighted towards the hard corners."""

from hypothesis import strategies as st


def powers_of_ten(least, most):
    return st.floats(least, most).map(lambda exponent: 10.0**exponent)


probabilities = st.one_of(
    st.sampled_from([0.0, 1.0, 5e-324, 1e-300, 1 - 1e-16, 0.5]),
    st.floats(0, 1),
    powers_of_ten(-300, 0),
    powers_of_ten(-16, 0).map(lambda small: 1 - small),
)
shapes = st.sampled_from([0.001, 0.5, 1.0, 1000.0, 1e6]) | powers_of_ten(-3, 6)
levels = st.sampled_from([1e-300, 1e-12, 0.9, 1 - 1e-12, 1 - 1e-16]) | st.floats(0.01, 0.999)


@st.composite
def counts(draw, least=0):
    """n up to a billion, and m. One of m and n − m stays modest, or the oracle would crawl."""
    n = draw(st.sampled_from([least, 10**9]) | powers_of_ten(0, 9).map(int))
    few = min(n, draw(st.sampled_from([0, 1, 999]) | powers_of_ten(0, 5).map(int)))
    return n, draw(st.sampled_from([few, n - few]))
