"""What every built-in explorer promises, at the corners of its ranges and between them."""

import json
import math
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.controls import Answers, Slider
from studyguide.explorers.parameters import ParameterError

MOST_CORNERS = 256
every_explorer = pytest.mark.parametrize("explorer", BUILT_IN.values(), ids=BUILT_IN.keys())


def extremes(parameter):
    schema = parameter.schema
    if isinstance(parameter.control, Answers):
        return ["", "0" * parameter.control.most, "1" * parameter.control.most]
    if not parameter.numeric:
        return schema.get("enum", [False, True])
    low = (
        schema["minimum"] if "minimum" in schema else math.nextafter(schema["exclusiveMinimum"], 2)
    )
    high = (
        schema["maximum"] if "maximum" in schema else math.nextafter(schema["exclusiveMaximum"], 0)
    )
    return [low, high]


def near_extremes(parameter):
    values = [*extremes(parameter), parameter.default]
    if parameter.numeric:
        low, high = values[:2]
        if parameter.schema["type"] == "integer":
            values += [low + 1, high - 1, (low + high) // 2]
        else:
            values += [math.nextafter(low, high), math.nextafter(high, low), (low + high) / 2]
            values += [value for value in (1e-300, 1e-12, 1.0) if low <= value <= high]
    return values


def in_order(explorer, values):
    for name, parameter in reversed(explorer.form.by_name.items()):
        if isinstance(parameter.control, Slider):
            uppers = filter(None, (parameter.control.at_most, parameter.control.below))
            values[name] = min(values[each] for each in (name, *uppers))
    return {name: str(value) for name, value in values.items()}


def states(explorer):
    random, known = Random(1), explorer.form.by_name
    corners = list(product(*map(extremes, known.values())))
    chosen = random.sample(corners, min(len(corners), MOST_CORNERS))
    chosen += [[random.choice(near_extremes(each)) for each in known.values()] for _ in range(100)]
    yield from (in_order(explorer, dict(zip(known, values, strict=True))) for values in chosen)
    yield from (preset.values for preset in explorer.presets)


def refuse_constant(name):
    raise AssertionError(f"{name} is not JSON")


def check_frame(frame, figure):
    assert frame["traces"].keys() <= {trace["uid"] for trace in figure["data"]}
    for name in ("xaxis", "yaxis"):
        start, end = (figure["layout"][name] | frame["axes"].get(name, {}))["range"]
        assert start < end
    for label in frame["labels"]:
        assert None not in (label["x"], label["y"])


@every_explorer
def test_every_state_has_a_whole_finite_reply(explorer):
    figures = explorer.figures
    usual = json.loads(explorer.reply(explorer.form.read({})))["view"]
    for state in states(explorer):
        try:
            text = explorer.reply(explorer.form.read(state), with_table=True).decode()
            reply = json.loads(text, parse_constant=refuse_constant)
            explorer.result.model_validate(reply)
            view, table = reply["view"], reply["table"]
            assert not re.search(r"\b(nan|inf|None)\b", text)
            assert view["sentence"].endswith(".")
            assert len(view["facts"]) == len(usual["facts"])
            assert len(view["headline"]) == len(usual["headline"]) in (1, 2)
            assert view["text"].keys() == usual["text"].keys()
            assert {len(row) for row in table["rows"]} == {len(table["columns"])}
            for frame, figure in zip(view["frames"], figures, strict=True):
                check_frame(frame, figure)
        except Exception as error:
            error.add_note(f"with {state}")
            raise


@every_explorer
def test_a_value_out_of_range_is_refused_by_name(explorer):
    for name, parameter in explorer.form.by_name.items():
        wrong = ["nan", "inf", "-inf", "1e999", "many", "<b>"]
        if parameter.numeric:
            low, high = extremes(parameter)
            wrong += [
                "",
                repr(math.nextafter(low, -math.inf)),
                repr(math.nextafter(high, math.inf)),
            ]
        for value in wrong:
            with pytest.raises(ParameterError, match=f"^{name} must be "):
                explorer.form.read({name: value})


@every_explorer
def test_the_same_parameters_give_the_same_reply(explorer):
    assert explorer.reply(explorer.form.read({})) == explorer.reply(explorer.form.read({}))


@every_explorer
def test_a_reply_is_small(explorer):
    assert len(explorer.reply(explorer.form.read({}))) < 16_000


@every_explorer
def test_presets_name_real_parameters(explorer):
    assert explorer.presets
    for preset in explorer.presets:
        assert explorer.problems_with(preset.values) == []


@every_explorer
def test_each_slider_lies_within_its_limits(explorer):
    for parameter in explorer.form.by_name.values():
        if isinstance(parameter.control, Slider):
            low, high = extremes(parameter)
            assert low <= parameter.control.start < parameter.control.end <= high


@every_explorer
def test_every_parameter_and_field_is_documented(explorer):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    section = manual.partition(f"### `{explorer.name}`\n")[2].partition("\n#")[0]
    for name, parameter in explorer.form.by_name.items():
        assert re.search(rf"^\| `{name}` \|.*\| {re.escape(parameter.allowed)}", section, re.M), (
            name
        )
    for field in explorer.result.model_fields:
        assert f"`{field}`" in section
