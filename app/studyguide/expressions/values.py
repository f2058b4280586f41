r"""Computed numbers in lessons: `values` blocks, and `\val{expression : format}` in text."""

import re
from collections.abc import Callable, Iterator, Mapping
from random import Random

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import evaluate, parse
from studyguide.expressions.formats import settled, show
from studyguide.expressions.syntax import NAME

_ASSIGNMENT = re.compile(rf"({NAME})\s*(?:=|<-)(.*)")
# One level of inner braces is taken in, so that a TeX habit like 2^{10} gets its own error.
_VAL = re.compile(r"\\val\{((?:[^{}]++|\{[^{}]*+\})*+)\}")


def read_values(
    block: str, names: Mapping[str, float], random: Random | None = None
) -> tuple[dict[str, float], list[ExpressionError]]:
    """`names` plus every `name = expression` line that works, and an error for each that doesn't.

    A line that fails only because an earlier one did is not reported again.
    """
    values, errors = dict(names), []
    failed: set[str] = set()
    for number, line in enumerate(block.split("\n"), start=1):
        if not (text := line.partition("#")[0].strip()):
            continue
        if not (assignment := _ASSIGNMENT.fullmatch(text)):
            errors.append(ExpressionError("Write each value as “name = expression”.", number))
            continue
        name, source = assignment.groups()
        try:
            expression = parse(source)
            if not expression.uses(failed):
                values[name] = expression.computed(values, random)
                failed.discard(name)
                continue
        except ExpressionError as error:
            errors.append(ExpressionError(error.message, number))
        failed.add(name)
        values.pop(name, None)  # an older value must not stand in for the one that failed
    return values, errors


def run_values(
    block: str, names: Mapping[str, float], random: Random | None = None
) -> dict[str, float]:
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


def expand(body: str, names: Mapping[str, float], tex: bool = False) -> str:
    r"""What `\val{body}` stands for. TeX comes as one group, so that `x^\val{n}` works."""
    source, _, format = body.partition(":")
    shown = show(settled(evaluate(source, names)), format, tex)
    return f"{{{shown}}}" if tex else shown
