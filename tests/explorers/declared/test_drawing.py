import math

import numpy as np
import pytest

from studyguide.expressions.function import Function
from tests.explorers.asking import traces
from tests.explorers.declared.charts import NORMAL, POISSON, axis_range, draw, explorer_of
from tests.probability.oracle import close, mp


def curve_of(expression, span="-1 to 1"):
    reply = draw(f"x from {span}\ncurve: {expression}")
    series = reply["series"][0]
    return reply, np.array(series["x"]), np.array(series["y"], dtype=float)


def test_bars_are_exact_and_the_sentence_is_computed():
    reply = draw(POISSON, **{"lambda": 2.5})
    expected = [close(mp.exp(-2.5) * 2.5**k / mp.factorial(k)) for k in range(31)]
    assert reply["series"] == [{"label": "Probability", "x": list(range(31)), "y": expected}]
    assert reply["view"]["sentence"] == "The mean is 2.5, and P(0) is 8.2%."
    assert reply["table"]["rows"][2] == ["2", "0.2565"]
    assert traces(reply)["series0"]["hovertext"][2] == "k = 2: 0.2565"


def test_a_curve_with_its_mark_and_shading():
    reply = draw(NORMAL, mu=1, variance=4)
    series, drawn = reply["series"][0], traces(reply)
    assert series["y"] == [close(mp.npdf(x, 1, 2)) for x in series["x"]]
    assert drawn["marks"]["x"] == [1, 1, None]
    assert np.trapezoid(drawn["shade0"]["y"], drawn["shade0"]["x"]) == pytest.approx(
        0.6827, abs=1e-3
    )
    assert reply["view"]["sentence"] == ""


def test_the_frame_holds_still_until_a_curve_outgrows_it():
    usual, flatter, taller = (draw(NORMAL, variance=each) for each in (1, 9, 0.01))
    assert axis_range(flatter, "yaxis") == axis_range(usual, "yaxis")
    assert axis_range(taller, "yaxis")[1] > 3.99
    assert axis_range(taller, "xaxis") == axis_range(usual, "xaxis")


def test_the_author_can_fix_the_frame():
    assert axis_range(draw(NORMAL + "vertical: from 0 to 2", variance=0.01), "yaxis") == [0, 2]


def test_a_peak_between_grid_points_has_its_true_height():
    reply, _, y = curve_of("dnorm(x, 0.1234, 0.0005)")
    assert np.nanmax(y) == pytest.approx(797.9, rel=0.01)
    assert axis_range(reply, "yaxis")[1] > 797.9


def test_undefined_points_are_gaps():
    _, x, y = curve_of("sqrt(x)")
    assert (np.isnan(y) == (x < 0)).all()


@pytest.mark.parametrize("pole", ["0.3", "0.3033"])
def test_a_pole_breaks_the_line_and_leaves_the_axis_readable(pole):
    reply, _, y = curve_of(f"1 / (x - {pole})")
    assert not (y[:-1] * y[1:] < 0).any()
    assert max(map(abs, axis_range(reply, "yaxis"))) <= 500


def test_a_wild_curve_costs_a_bounded_number_of_points():
    assert len(curve_of("sin(1 / x) + sin(9999 * x)")[1]) < 1000


def test_values_with_nothing_to_draw_say_why():
    reply = draw(NORMAL, variance=0)
    assert reply["series"] == []
    assert traces(reply) == {}
    assert "sd must be above 0" in reply["view"]["sentence"]


def test_a_number_that_the_sentence_cannot_compute_is_called_undefined():
    assert draw(NORMAL + r"says: \val{1 / (mu - 1)}.", mu=1)["view"]["sentence"] == "undefined."


def test_tied_bars_are_both_named():
    assert "k = 2 and 3" in draw(POISSON.partition("says")[0])["view"]["sentence"]


def test_named_parts_keep_their_colours_and_titles_stay_text():
    source = 'x from 0 to 1 "<b>x</b>"\ncurve: x "Posterior"\ncurve: 1 "Prior"\ncurve: 2 "Other"'
    figure = explorer_of(source).panels[0].figure()
    colours = [trace.line.color for trace in figure.data[:3]]
    assert colours == ["var(--posterior)", "var(--prior)", "var(--likelihood)"]
    assert figure.layout.xaxis.title.text == "&lt;b&gt;x&lt;/b&gt;"


def test_series_and_the_table_share_the_named_values(monkeypatch):
    explorer = explorer_of(
        "title: Shared\ns = 1 from 0 to 2\nk from 1 to 3\nslow = s * tanh(k)\n"
        + "".join(f'bars: {n} * slow "Times {n}"\n' for n in (1, 2, 3))
    )
    asked, call = [], Function.__call__
    monkeypatch.setattr(Function, "__call__", lambda *it: asked.append(it) or call(*it))
    reply = explorer.reply_fields(explorer.form.read({"s": 2}), with_table=True)
    assert reply["series"][2].y == pytest.approx([6 * math.tanh(k) for k in (1, 2, 3)])
    assert len(asked) == 1
