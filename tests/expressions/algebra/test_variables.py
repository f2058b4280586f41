import numpy as np
import pytest

from studyguide.expressions import ExpressionError
from studyguide.expressions.algebra import Variables


def sample(text, **values):
    return Variables.parse(text).sample(values).columns


def test_points_keep_to_their_ranges_and_reach_the_corners():
    columns = sample("N from 2 to 30 step 1, m from 1 to N - 1 step 1")
    pairs = set(zip(columns["N"], columns["m"], strict=True))
    assert pairs <= {(n, m) for n in range(2, 31) for m in range(1, n)}
    assert pairs >= {(2, 1), (30, 1), (30, 29)}
    assert len(pairs) > 80


def test_no_step_means_continuous():
    (mu,) = sample("mu from 0 to 1").values()
    assert (mu.min(), mu.max()) == (0, 1)
    assert np.diff(np.sort(mu)).max() < 0.05


def test_ends_may_use_values_and_functions():
    columns = sample("lambda from min(a, 2) to 2 * a step 0.5,\n e from -lambda to 0", a=1, e=99)
    assert set(columns["lambda"]) == {1, 1.5, 2}
    assert (columns["e"] >= -columns["lambda"]).all()


def test_points_where_a_later_range_is_empty_are_left_out():
    assert sample("N from 1 to 5 step 1, m from 1 to N - 1 step 1")["N"].min() == 2


def test_the_points_are_the_same_each_time():
    assert list(sample("x from 0 to 1")["x"]) == list(sample("y from 0 to 1")["y"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Give each variable one"),
        ("N, m", "“N, m” is not a range"),
        ("a from 0 to 1 b from 0 to 1", "commas between"),
        ("x from 0 to 1, x from 1 to 2", "declared twice"),
        ("x_1 from 0 to 1, x1 from 1 to 2", "declared twice, once as “x_1”"),
        ("x from 1 to 0", "has no values from 1 to 0"),
        ("x from 0 to 1/0", "has no values"),
        ("x from 0 to 1 step 0", "must be above 0"),
        ("x from 0 to 2n", "In the range of “x”"),
        ("x from 0 to top", "Unknown name “top”"),
        ("m from 0 to N, N from 1 to 9", "declared before it"),
        (", ".join(f"x{n} from 0 to 1" for n in range(13)), "at most 12"),
    ],
)
def test_an_authors_mistake_is_explained(text, said):
    with pytest.raises(ExpressionError, match=said):
        sample(text)
