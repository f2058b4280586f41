import json
import math

import numpy as np
import pytest

from studyguide.expressions import ExpressionError
from studyguide.web.views.explorer_view import thumbnail
from tests.explorers.asking import traces
from tests.explorers.declared.charts import (
    COUNTS,
    GRID,
    LINES,
    MEANS,
    PLANE,
    SCATTER,
    axis_range,
    draw,
    explorer_of,
)
from tests.probability.oracle import mp


def points(reply, index=0):
    return (np.array(reply["series"][index][axis], dtype=float) for axis in "xy")


def labels(reply):
    return [label["text"] for label in reply["view"]["frames"][0]["labels"]]


@pytest.mark.parametrize("source", [COUNTS, MEANS, LINES, PLANE, GRID], ids=range(5))
def test_every_series_has_a_label_a_place_in_the_table_and_a_sketch(source):
    reply = draw(source)
    names = [series["label"] for series in reply["series"]]
    assert labels(reply) == names
    columns = reply["table"]["columns"]
    assert all(any(column.startswith(name) for column in columns) for name in names)
    assert {len(row) for row in reply["table"]["rows"]} == {len(columns)}
    assert thumbnail(explorer_of(source)).count("<path") > len(names)


def test_a_normalised_likelihood_is_the_density_that_it_should_be():
    reply = draw(COUNTS)
    x, y = points(reply, 1)
    exact = [5**21 * mp.mpf(rate) ** 20 * mp.exp(-5 * rate) / mp.factorial(20) for rate in x]
    assert y == pytest.approx(np.array(exact, dtype=float), rel=1e-4)


def test_the_likelihood_of_a_thousand_counts_is_drawn():
    reply = draw("y = rpois(1000, 4)\nx from 3 to 5\ncurve: normalise(prod(dpois(y, x)))")
    x, y = points(reply)
    assert np.trapezoid(y, x) == pytest.approx(1, abs=1e-3)


def test_normalised_bars_sum_to_one():
    _, y = points(draw("k from 1 to 4\nbars: normalise(k)"))
    assert y == pytest.approx([0.1, 0.2, 0.3, 0.4])


def test_bars_can_stand_at_the_places_in_a_list():
    reply = draw(
        "sides = [4, 6, 8, 12, 20]\nx from 2 to 22\nbars: sides, normalise((sides >= 5) / sides)"
    )
    x, y = points(reply)
    assert x.tolist() == [4, 6, 8, 12, 20]
    assert y == pytest.approx([0, 20 / 51, 15 / 51, 10 / 51, 6 / 51])
    assert "highest at x = 6," in reply["view"]["sentence"]


def test_a_curve_is_named_at_its_peak_unless_another_covers_that():
    nested = draw("x from -3 to 3\ncurve: dnorm(x, 0, 2)\ncurve: dnorm(x)")
    assert [label["side"] for label in nested["view"]["frames"][0]["labels"]] == ["right", "above"]


def test_contours_share_the_column_of_the_second_axis():
    table = draw(PLANE)["table"]
    assert table["columns"] == ["Intercept", "Slope", "Prior", "Posterior"]
    a, b, prior = map(float, table["rows"][40][:3])
    assert prior == pytest.approx(float(mp.npdf(a) * mp.npdf(b)), rel=2e-3)


def test_a_dozen_exact_quantiles_over_a_thousand_bars_are_within_the_bound():
    lines = (f"bars: qbeta(0.95, k, a + {n}) - qbeta(0.05, k, a + {n})\n" for n in range(6))
    assert len(draw("a = 1.5 from 1 to 2\nk from 1 to 1001\n" + "".join(lines))["series"]) == 6


def test_a_shade_lies_under_the_series_that_it_names():
    reply = draw(COUNTS + 'shade: from 0 to 1 under "Prior"')
    posterior = mp.gammainc(22, 6 * 3, 6 * 5, regularized=True)
    for uid, area in {"shade0": posterior, "shade1": 1 - 2 / math.e}.items():
        shade = traces(reply)[uid]
        assert np.trapezoid(shade["y"], shade["x"]) == pytest.approx(float(area), abs=1e-3)


def test_points_far_from_zero_get_an_axis_of_their_own_size():
    reply = draw("x from 0 to 4\npoints: [1, 2, 9], [251, 256, 253]")
    bottom, top = axis_range(reply, "yaxis")
    assert 245 < bottom < 251 < 256 < top < 262
    assert traces(reply)["series0"]["x"] == [1, 2, None]
    assert reply["table"]["rows"] == [["1", "251"], ["2", "256"], ["9", "253"]]


def test_the_two_lists_of_a_scatter_are_separate_draws():
    x, y = points(draw("x from -4 to 4\npoints: rnorm(500), rnorm(500)"))
    assert abs(np.corrcoef(x, y)[0, 1]) < 0.15


def test_a_histogram_is_a_density_that_counts_what_is_out_of_sight():
    reply = draw("x from 0 to 1\nhistogram 10: [0.05, 0.3, 0.3, 1, 7]")
    assert [float(row[1]) for row in reply["table"]["rows"]] == [2, 0, 0, 4, 0, 0, 0, 0, 0, 2]


@pytest.mark.parametrize(("divisor", "end"), [(1, 10), (10, 1)])
def test_counts_and_shares_get_a_bin_each(divisor, end):
    reply = draw(f"x from 0 to {end}\nhistogram: rbinom(9000, 10, 0.5) / {divisor}")
    x, y = np.array(reply["table"]["rows"], dtype=float).T
    assert x * divisor == pytest.approx(range(11))
    assert y / divisor == pytest.approx([math.comb(10, k) / 1024 for k in range(11)], abs=0.015)


def test_a_band_is_the_outline_of_where_it_is_defined():
    x, y = points(draw("x from -1 to 1\nband: from -sqrt(x) to 2 * sqrt(x)"))
    assert np.nanmin(x) == 0
    assert np.trapezoid(y[:-1], x[:-1]) == pytest.approx(2, abs=0.01)


def test_each_faint_curve_redraws_the_named_values_together():
    source = "a = rnorm(1)\nb = -a\nx from 0 to 1\ncurves 30: a + b * x"
    y = list(points(draw(source)))[1].reshape(30, -1)[:, :-1]
    assert len(set(y[:, 0])) == 30
    assert y[:, -1] == pytest.approx(0)


@pytest.mark.parametrize("sd", [1, 0.02])
def test_contours_of_a_bell_are_circles_however_narrow_it_is(sd):
    source = f"x from -6 to 6\ny from -6 to 6\ncontour: dnorm(x, 1.1, {sd}) * dnorm(y, -0.7, {sd})"
    x, y = points(draw(source))
    radii = np.hypot(x - 1.1, y + 0.7)
    rings = [ring[:-1] for ring in np.split(radii, np.flatnonzero(np.isnan(radii)) + 1)[:-1]]
    for ring, share in zip(rings, (0.1, 0.3, 0.5, 0.7, 0.9), strict=True):
        assert ring / sd == pytest.approx(math.sqrt(-2 * math.log(share)), abs=0.03)


def test_a_slider_keeps_the_draws_and_a_seed_changes_them():
    source = "s = 1 from 1 to 3\nx from -9 to 9\npoints: rnorm(50, 0, s)\nseed: 7"
    usual, wide, other = (next(points(draw(source, **it))) for it in ({}, {"s": 2}, {"seed": 8}))
    assert wide == pytest.approx(2 * usual)
    assert not set(other) & set(usual)
    seed = explorer_of(source).form.by_name["seed"]
    assert (seed.default, seed.control.again) == (7, "Draw again")
    assert "seed" not in explorer_of(COUNTS).form.by_name


def test_a_page_is_not_sent_again_what_a_slider_did_not_change():
    explorer = explorer_of(SCATTER)

    def scatter(known, **given):
        reply = json.loads(explorer.reply(explorer.form.read(given), known=known))
        assert "series" not in reply
        return traces(reply)["series0"]

    first = scatter([])
    moved = scatter([first["x"]["key"], first["y"]["key"]], rho=-0.5)
    assert moved["x"] == {"key": first["x"]["key"]}
    assert len(moved["y"]["values"]) == 5000


@pytest.mark.parametrize(
    ("sliders", "values"),
    [
        ("n = 5 from 1 to 9 typed 1 to 1e7\nk = 5", "n = 10,000,000"),
        ("n = 5 from 1 to 5000\nk = 5 from 1 to 5000", "n = 5000, k = 5000"),
    ],
)
def test_a_chart_that_a_student_could_make_slow_is_refused(sliders, values):
    with pytest.raises(ExpressionError, match="too much work") as caught:
        explorer_of(f"{sliders}\nx from 0 to 1\nhistogram: replicate(k, mean(runif(n)))")
    assert caught.value.line == 4
    assert values.replace(",", "") in caught.value.message.replace(",", "")
