"""A two-by-two table of counts, read as marginal, joint and conditional probabilities."""

from itertools import product
from typing import Annotated, Literal

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.controls import Choice, OnBoard
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import UNDEFINED, resolving
from studyguide.explorers.parameters import Parameters
from studyguide.explorers.view import Fact, Frame, Table, TileLabel, View
from studyguide.expressions import show

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Pick = Literal["panda_1", "panda_2", "duck_1", "duck_2", "panda", "duck", "1", "2"]

_ROWS, _COLUMNS = ("panda", "duck"), ("1", "2")
_CELLS = tuple(f"{row}_{column}" for row, column in product(_ROWS, _COLUMNS))
_HEADINGS = {"colour": ("Red", "Black"), "group": ("Group 1", "Group 2")}
_COUNTS = {"colour": (4, 3, 6, 3), "group": (6, 1, 6, 3)}
_DEFAULTS = {name: dict(zip(_CELLS, counts, strict=True)) for name, counts in _COUNTS.items()}
_GIVENS = {"nothing": "Nothing", "column": "Its column", "row": "Its row"}


class Animals(Parameters):
    panda_1: Annotated[Count, OnBoard("Pandas in the first column")] = 4
    panda_2: Annotated[Count, OnBoard("Pandas in the second column")] = 3
    duck_1: Annotated[Count, OnBoard("Ducks in the first column")] = 6
    duck_2: Annotated[Count, OnBoard("Ducks in the second column")] = 3
    pick: Annotated[Pick, OnBoard("The cell, row or column asked about")] = "panda_1"
    given: Annotated[Literal["nothing", "column", "row"], Choice("Given", _GIVENS)] = "nothing"
    table: Annotated[
        Literal["colour", "group"],
        Choice("Sorted by", {"colour": "Colour", "group": "Group"}, _DEFAULTS),
    ] = "colour"


class Probabilities(Result):
    total: int
    numerator: int
    denominator: int
    probability: float | None = Field(
        description="Of what is picked; null when its denominator is 0."
    )
    independent: bool | None = Field(
        description="Whether each cell is exactly the product of its marginals; null if all are 0."
    )


def compute(given: Animals) -> Probabilities:
    total, numerator = _count(given, ""), _count(given, given.pick)
    denominator = _count(given, _condition(given))
    balanced = given.panda_1 * given.duck_2 == given.panda_2 * given.duck_1
    return Probabilities(
        total=total,
        numerator=numerator,
        denominator=denominator,
        probability=numerator / denominator if denominator else None,
        independent=balanced if total else None,
    )


def figure() -> go.Figure:
    edge = {"line": {"width": 3, "color": drawing.colour("surface")}}
    return drawing.figure(
        drawing.bars("rest", "muted", opacity=0.12, marker=edge),
        drawing.bars("denominator", "evidence", opacity=0.18, marker=edge),
        drawing.bars("numerator", "posterior", opacity=0.42, marker=edge),
        x="Each area is a probability",
        xaxis={"range": (-0.01, 1.01), "showline": False, "ticks": ""},
        yaxis={"range": (-0.01, 1.01), "visible": False},
        margin={"l": 2, "r": 2},
    )


def view(given: Animals, result: Probabilities) -> View:
    names = _names(given)
    row, column = _within(given.pick)[0].split("_")
    total = result.total
    both, apart = _count(given, f"{row}_{column}"), _count(given, row) * _count(given, column)
    digits = resolving(*sorted((both / total, apart / total**2))) if total else ""
    parts = [*_CELLS, *_ROWS, *_COLUMNS, ""]
    question = _question(given)
    return View(
        frames=[_frame(given, result)],
        headline=[Fact(question, _ratio(result.numerator, result.denominator), "posterior")],
        facts=[
            Fact(f"p({names[row]}, {names[column]})", _ratio(both, total, digits)),
            Fact(f"p({names[row]}) × p({names[column]})", _ratio(apart, total**2, digits)),
        ],
        text={
            **{f"name_{column}": names[column] for column in _COLUMNS},
            **{f"count_{part}": f"{_count(given, part):,}" for part in parts},
            **{f"lit_{part}": _lighting(given, part) for part in parts},
            "question": question,
            "numerator": f"{result.numerator:,}",
            "denominator": f"{result.denominator:,}",
            "answer": UNDEFINED if result.probability is None else show(result.probability),
        },
        sentence=_sentence(given, result),
    )


def table(given: Animals, result: Probabilities) -> Table:
    names = _names(given)
    rows = [
        [names.get(row, "Total")]
        + [_ratio(_count(given, f"{row}_{column}"), result.total) for column in (*_COLUMNS, "")]
        for row in (*_ROWS, "")
    ]
    return Table(
        ("Animal", *_HEADINGS[given.table], "Total"), rows, "Joint and marginal probabilities."
    )


def _within(part: str) -> list[str]:
    """The cells in a part of the table, named by its row, its column, both, or neither for all."""
    return [cell for cell in _CELLS if set(part.split("_")) <= {"", *cell.split("_")}]


def _count(given: Animals, part: str) -> int:
    return sum(getattr(given, cell) for cell in _within(part))


def _condition(given: Animals) -> str:
    if given.pick not in _CELLS or given.given == "nothing":
        return ""
    row, column = given.pick.split("_")
    return row if given.given == "row" else column


def _lighting(given: Animals, part: str) -> str:
    if part == given.pick or part in _within(given.pick):
        return "numerator"
    condition = _condition(given)
    return "denominator" if part == condition or part in _within(condition) else ""


def _names(given: Animals) -> dict[str, str]:
    return {
        "panda": "Panda",
        "duck": "Duck",
        **dict(zip(_COLUMNS, _HEADINGS[given.table], strict=True)),
    }


def _question(given: Animals) -> str:
    names, condition = _names(given), _condition(given)
    asked = ", ".join(names[part] for part in given.pick.split("_") if part != condition)
    return f"p({asked} | {names[condition]})" if condition else f"p({asked})"


def _ratio(numerator: int, denominator: int, digits: str = "") -> str:
    if not denominator:
        return UNDEFINED
    return f"{numerator:,}/{denominator:,} = {show(numerator / denominator, digits)}"


def _sentence(given: Animals, result: Probabilities) -> str:
    if result.independent is None:
        return "The table is empty, so every probability is undefined."
    kind = "conditional" if _condition(given) else "joint" if given.pick in _CELLS else "marginal"
    value = "undefined, as no animal meets its condition"
    if result.probability is not None:
        value = show(result.probability)
    if kind == "marginal" and given.given != "nothing":
        value += " (pick a cell for a conditional one)"
    verb, verdict = ("equal", "independent") if result.independent else ("differ from", "dependent")
    return (
        f"The {kind} probability {_question(given)} is {value}; "
        f"the joint probabilities {verb} the products of their marginals, "
        f"so animal and {given.table} are {verdict}."
    )


def _frame(given: Animals, result: Probabilities) -> Frame:
    """A mosaic: columns as wide as their probabilities, each split by its conditionals."""
    names, tiles, labels, ticks = _names(given), {}, [], {}
    left = 0.0
    for column in (each for each in _COLUMNS if _count(given, each)):
        width, bottom = _count(given, column) / result.total, 0.0
        # A thin column's name is kept clear of the edge, which would cut it off.
        ticks[min(max(left + width / 2, 0.07), 0.93)] = names[column]
        for row in reversed(_ROWS):
            height = _count(given, f"{row}_{column}") / _count(given, column)
            tiles[f"{row}_{column}"] = (left, bottom, width, height)
            if height:
                text = f"{names[row]} {show(width * height)}"
                x, y = left + width / 2, bottom + height / 2
                labels.append(
                    TileLabel(text, x, y, side="on", tile=(width, height), short=names[row])
                )
            bottom += height
        left += width
    traces: dict[str, dict[str, object]] = {}
    for uid, lighting in (("rest", ""), ("denominator",) * 2, ("numerator",) * 2):
        lit = [tile for cell, tile in tiles.items() if _lighting(given, cell) == lighting]
        traces[uid] = {
            "x": [x + width / 2 for x, _, width, _ in lit],
            **{key: [tile[at] for tile in lit] for at, key in enumerate(("base", "width", "y"), 1)},
        }
    return Frame(
        traces, {"xaxis": {"tickvals": list(ticks), "ticktext": list(ticks.values())}}, labels
    )


EXPLORER = Explorer(
    name="joint-table",
    title="Joint, marginal and conditional",
    summary="Edit the counts, then pick a cell or a total to see which animals it counts.",
    position=10,
    parameters=Animals,
    result=Probabilities,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure)],
    board="controls",
    presets=[
        Preset("p(Panda, Red)", {}),
        Preset("p(Panda)", {"pick": "panda"}),
        Preset("p(Duck | Group 2)", {"table": "group", "pick": "duck_2", "given": "column"}),
        Preset("p(Group 2 | Duck)", {"table": "group", "pick": "duck_2", "given": "row"}),
        Preset("Independent", {"panda_1": 3, "panda_2": 1, "duck_1": 9, "duck_2": 3}),
    ],
)
