r"""Computed numbers in lessons: `values` blocks, and `\val{expression : format}` in text."""

import re
from collections.abc import Callable, Iterator, Mapping
from random import Random

from studyguide.expressions.context import SMALL_BUDGET, ColumnReader, Context
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import parse
from studyguide.expressions.formats import settled, show
from studyguide.expressions.syntax import NAME, without_comment
from studyguide.expressions.vector import Named, Vector

MAX_VALUES = 2_000
_COST_OF_KEEPING = 500  # for each item, so that the budget bounds memory as well as time

_ASSIGNMENT = re.compile(rf"({NAME})\s*(?:=|<-)(.*)")
# One level of inner braces is taken in, so that a TeX habit like 2^{10} gets its own error.
_VAL = re.compile(r"\\val\{((?:[^{}]++|\{[^{}]*+\})*+)\}")


def read_values(
    block: str,
    names: Mapping[str, Named],
    random: Random | None = None,
    read_column: ColumnReader | None = None,
) -> tuple[dict[str, Named], list[ExpressionError]]:
    """`names` plus every `name = expression` line that works, and an error for each that doesn't.

    A line that fails only because an earlier one did is not reported again. A problem's draws
    come from `random`. A lesson has none, and draws the same every time.
    """
    context = Context(random=random, budget=SMALL_BUDGET) if random else Context(seed=0)
    context.read_column = read_column
    values, errors = dict(names), []
    failed: set[str] = set()
    for number, line in enumerate(block.split("\n"), start=1):
        if not (text := without_comment(line).strip()):
            continue
        if not (assignment := _ASSIGNMENT.fullmatch(text)):
            errors.append(ExpressionError("Write each value as “name = expression”.", number))
            continue
        name, source = assignment.groups()
        if len(values) >= MAX_VALUES and name not in values:
            errors.append(ExpressionError(f"There can be up to {MAX_VALUES:,} values.", number))
            break
        try:
            expression = parse(source)
            if not expression.uses(failed):
                value = expression.computed(values, context, _key(name, values))
                if isinstance(value, Vector):
                    context.spend(len(value), _COST_OF_KEEPING)
                values[name] = value
                failed.discard(name)
                continue
        except ExpressionError as error:
            errors.append(ExpressionError(error.fault, number, error.hint))
        failed.add(name)
        values.pop(name, None)  # an older value must not stand in for the one that failed
    return values, errors


def _key(name: str, values: Mapping[str, Named]) -> tuple[str, str]:
    """The key of a line's draws. It has the name's old value, so a repeated line draws anew."""
    old = values.get(name)
    return name, f"{old:.6g}" if isinstance(old, float) else repr(old)


def run_values(
    block: str, names: Mapping[str, Named], random: Random | None = None
) -> dict[str, Named]:
    """`names` plus the block's own values. Raises the block's first error."""
    values, errors = read_values(block, names, random)
    if errors:
        raise errors[0]
    return values


def find_vals(text: str) -> Iterator[tuple[int, int, str]]:
    r"""The start, end and body of each `\val{…}`."""
    return ((found.start(), found.end(), found[1]) for found in _VAL.finditer(text))


def fill_vals(text: str, written: Callable[[str], str]) -> str:
    r"""`text` with each `\val{body}` replaced by `written(body)`."""
    return _VAL.sub(lambda found: written(found[1]), text)


def expand(body: str, names: Mapping[str, Named], tex: bool = False) -> str:
    r"""What `\val{body}` stands for. TeX comes as one group, so that `x^\val{n}` works."""
    source, _, format = body.partition(":")
    value = parse(source).result(names)
    shown = show(value if isinstance(value, Vector) else settled(value), format, tex)
    return f"{{{shown}}}" if tex else shown
