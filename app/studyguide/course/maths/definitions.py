r"""Reads `\newcommand`, `\def`, `\DeclareMathOperator` and `\let`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from studyguide.course import limits
from studyguide.course.maths.tex import MathsError, group_end, without_comments

DEFINER = (
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|DeclareMathOperator"
    r"|DeclarePairedDelimiter|[gex]?def|let)(?![a-zA-Z])"
)
_NAME = r"\\(?:[a-zA-Z]+|.)"
_HEAD = re.compile(
    rf"(?:\\global\s*)?(?P<definer>{DEFINER})(?P<star>\*?)\s*"
    rf"(?:\{{\s*(?P<braced>{_NAME}|[a-zA-Z]+)\s*\}}|(?P<bare>{_NAME}))\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\[\]]*)\]\s*)?|(?P<parameters>(?:#\d)*)\s*=?\s*)"
)
_START = re.compile(rf"(?:\\global\s*)?{DEFINER}")
_TOKEN = re.compile(rf"\s*({_NAME}|[^\s{{}}$])")


@dataclass(frozen=True, slots=True)
class Macro:
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, which is then optional
    final: bool = False  # the body is KaTeX's own command, even if that is later redefined
    starred: bool = False  # may be followed by a star, which changes nothing


Macros = Mapping[str, Macro]


def define(tex: str, start: int, macros: dict[str, Macro]) -> int:
    """Add the definition written at `start` to `macros`, and return where it ends."""
    head = _HEAD.match(tex, start)
    if not head:
        raise MathsError(r"A macro is defined like this: \newcommand{\name}{meaning}.")
    if len(macros) >= limits.MACROS:
        raise MathsError(f"A lecture may have up to {limits.MACROS:,} macros.")
    definer, name = head["definer"], head["braced"] or head["bare"]
    name = name if name.startswith("\\") else f"\\{name}"  # MathJax does without the backslash
    try:
        body, end = _argument(tex, head.end(), name)
    except MathsError:
        macros.setdefault(name, Macro(rf"\operatorname{{{name[1:]}}}"))  # its uses are not at fault
        raise
    if definer == r"\let":
        macros[name] = macros.get(body) or Macro(body, final=True)
    elif definer == r"\DeclareMathOperator":
        macros[name] = Macro(rf"\operatorname{head['star']}{{{body}}}")
    elif definer == r"\DeclarePairedDelimiter":
        closer, end = _argument(tex, end, name)
        macros[name] = Macro(rf"\left{body} #1 \right{closer}", 1, starred=True)
    elif definer != r"\providecommand" or name not in macros:
        count = int(head["count"] or (head["parameters"] or "").count("#"))
        macros[name] = Macro(body, count, head["default"])
    return end


def _argument(tex: str, start: int, name: str) -> tuple[str, int]:
    if tex.startswith("{", start):
        if end := group_end(tex, start):
            return without_comments(tex[start + 1 : end - 1]), end
    elif token := _TOKEN.match(tex, start):
        return token[1], token.end()
    raise MathsError(f"The definition of {name} is not finished. Is a closing brace missing?")


def has_definitions(tex: str) -> bool:
    return _START.search(tex) is not None


def take_definitions(tex: str, macros: dict[str, Macro]) -> tuple[str, list[tuple[int, str]]]:
    """Add every definition to `macros`. Returns the other TeX, and faults by line from 0."""
    rest: list[str] = []
    faults: list[tuple[int, str]] = []
    position = 0
    while (found := _START.search(tex, position)) and len(faults) < limits.BROKEN_DEFINITIONS:
        rest.append(tex[position : found.start()])
        try:
            position = define(tex, found.start(), macros)
        except MathsError as error:
            faults.append((tex.count("\n", 0, found.start()), str(error)))
            position = found.end()
    return "".join(rest) + tex[position:], faults
