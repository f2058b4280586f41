import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.explorers.declared import build, name_of
from studyguide.explorers.parameters import ParameterError
from studyguide.expressions import ExpressionError
from tests.explorers.declared.charts import (
    COUNTS,
    GRID,
    LINES,
    MEANS,
    NORMAL,
    PLANE,
    POISSON,
    draw,
    explorer_of,
)

SOUND = "a = 1 from 0 to 2\nx from 0 to 1\ncurve: a * x\n"


def test_a_declaration_gives_the_controls():
    explorer = explorer_of(POISSON)
    rate = explorer.form.by_name["lambda"]
    assert (explorer.name, explorer.title) == ("poisson", "The Poisson distribution")
    assert (rate.default, rate.control.label, rate.control.step) == (3, "Rate λ", 0.1)
    assert (rate.control.start, rate.control.end) == (0.1, 20)


def test_what_is_left_out_is_filled_in():
    explorer = explorer_of(NORMAL)
    assert explorer.name == "a-bell-curve"
    assert explorer.form.by_name["mu"].control.step == 0.1
    assert [(each.label, each.values) for each in explorer.presets] == [
        ("Wide", {"mu": 1, "variance": 4})
    ]


def test_a_count_is_recognised_and_moves_in_ones():
    source = "n = 4 from 1 to 9\np = 1 from 0 to 1\nk from 0 to n\nbars: dbinom(k, n, p)"
    form = explorer_of(source).form
    assert [each.control.step for each in form.by_name.values()] == [1, 0.01]
    with pytest.raises(ParameterError, match="n must be a whole number"):
        form.read({"n": "2.5"})


def test_a_count_is_recognised_when_only_a_named_value_needs_it():
    form = explorer_of(SOUND + "n = 4 from 1 to 9\nm = mean(runif(n))\nmark: m").form
    assert form.by_name["n"].control.step == 1


def test_typed_values_stay_in_range_unless_the_author_widens_it():
    with pytest.raises(ParameterError, match="lambda must be"):
        draw(POISSON, **{"lambda": 25})
    widened = POISSON.replace("step 0.1", "log typed 0 to 100")
    assert draw(widened, **{"lambda": 25})["values"] == {"lambda": 25}
    assert explorer_of(widened).form.by_name["lambda"].control.log


@pytest.mark.parametrize("name", ["μ", "model_config", "copy", "slider1", "e", "log", "title"])
def test_a_slider_can_have_any_name(name):
    source = f"{name} = 1 from 0 to 2\nx from 0 to 1\ncurve: {name} * x"
    assert draw(source, **{name: 2})["series"][0]["y"][-1] == 2


def test_layout_and_typography_make_no_difference():
    untidy = POISSON.replace('"Count"', "“Count”  # events").replace("\n", "\r\n\t\r\n  ")
    assert draw(f"# a comment\n{untidy}")["view"] == draw(POISSON)["view"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("curv: x", "Did you mean “curve”?"),
        ("curve: aa * x", "Did you mean “a”?"),
        ("curve: 2x", "To multiply"),
        ('curve: x "Open', "one pair of double quotes"),
        ("curve: 1 / (a - 1)", "Division by zero."),
        ("curve: 9^9^9", "too large"),
        ("curve: dpois(x, 3)", "must be a whole number"),
        ("curve: choice(1, 2)", "only be drawn in a problem"),
        ("b = 1 from 0", "Write a slider as"),
        ("b = 1 from 2 to 0", "must go upwards"),
        ("b = 5 from 0 to 2", "outside its range"),
        ("b = 1 from 0 to 2 step 0", "The step must"),
        ("b = 1 from 0 to 2 log", "must start above 0"),
        ("b = 1 from 0 to 2 typed 1 to 2", "must include"),
        ("b = 1 from 0 to 1e300", "within ±1e15"),
        ("_b = 1 from 0 to 2", "underscore"),
        ("a = 2", "defined twice"),
        ("b = 1 / (a - 1)", "Division by zero."),
        ("y from 0 to 1", "For a slider, give a starting value"),
        ("mark: x", "changes along the axis"),
        ("mark: log(a - 1)", "must be above 0"),
        ("shade: 0 to 1", "shade: from low to high"),
        (r"says: \val{b}", "Unknown name “b”"),
        (r"says: \val{a : percent}", "Unknown format"),
        ('preset: aa=1 "Typo"', "Did you mean “a”?"),
        ('preset: a=9 "Far"', "a must be a number from 0 to 2"),
        ("preset: a=1", "Its label"),
        ("name: binomial", "built-in explorer"),
        ("name: ../up", "letters, digits and hyphens"),
        ("points: x, a", "changes along the axis"),
        ("points: [1, 2], [1, 2, 3]", "have 2 and 3 items"),
        ("points: 1, 2, 3", "points: xs, ys"),
        ("points: rnorm(30000)", "at most 20,000 points"),
        ("histogram: [1, 1 / (a - 1)]", "Division by zero."),
        ("band: 0 to x", "band: from lower to upper"),
        ("curves 0: rnorm(1) * x", "from 1 to 100"),
        ("curve 20: x", "takes no number"),
        ("curve: [1, 2] * x", "is a list"),
        ("curve: normalise(0 * x)", "no area to normalise"),
        ("contour: x", "needs a second axis"),
        ('shade: from 0 to 1 under "a*x"', "Did you mean “a * x”?"),
        ('shade: from 0 to 1 "a * x"', 'under "Its label"'),
        ("seed: 1.5", "whole number"),
    ],
    ids=lambda value: value[:28],
)
def test_a_mistake_is_reported_at_its_line(line, message):
    with pytest.raises(ExpressionError) as caught:
        explorer_of(SOUND + line)
    assert message in caught.value.message
    assert caught.value.line == 4


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("curve: 1", "needs a horizontal axis"),
        ("x from 0 to 1", "needs a “curve:”"),
        ("x from 1 to 0\ncurve: x", "must go upwards"),
        ("k from 0 to 1e9\nbars: k", "1,001 whole numbers"),
        (SOUND + "title: A\ntitle: B", "only one"),
        (SOUND + "curve: x\n" * 6, "at most 6"),
        (SOUND + "".join(f"s{i} = 1 from 0 to 2\n" for i in range(8)), "at most 8 sliders"),
        (SOUND + "#" * 5000, "at most 5,000 characters"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_chart_that_is_incomplete_or_too_large_is_refused(source, message):
    with pytest.raises(ExpressionError) as caught:
        explorer_of(source)
    assert message in caught.value.message


def test_a_chart_needs_a_name():
    with pytest.raises(ExpressionError, match="needs a “name:”"):
        build(name_of(SOUND), SOUND)


def test_an_edit_changes_the_revision_that_caches_key_on():
    edited = explorer_of(POISSON.replace("k, lambda", "k, 2 * lambda"))
    assert edited.revision != explorer_of(POISSON).revision


@settings(max_examples=200)
@given(st.sampled_from([POISSON, NORMAL, COUNTS, MEANS, LINES, PLANE, GRID]), st.data())
def test_any_edit_gives_a_chart_or_a_located_error(source, data):
    words = source.replace("\n", " \n ").split(" ")
    odd = ["", "0", "-1", "1e-320", "1e15", "1e99", "1e308", '"', ":", "=", "(", "log", "typed"]
    for _ in range(data.draw(st.integers(1, 2))):
        words[data.draw(st.integers(0, len(words) - 1))] = data.draw(st.sampled_from(words + odd))
    source = " ".join(words)
    try:
        explorer = explorer_of(source)
    except ExpressionError as error:
        assert 1 <= error.line <= source.count("\n") + 1
    else:
        for end in ("start", "end"):
            state = {
                name: getattr(each.control, end, 2) for name, each in explorer.form.by_name.items()
            }
            reply = draw(source, **state)
            assert reply["series"] or reply["view"]["sentence"]
