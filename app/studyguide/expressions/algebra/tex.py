"""Typesetting a formula with the fewest brackets that leave one meaning.

Only names from the author and numbers reach the TeX: never text that a student typed.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from studyguide.expressions.algebra.literals import Literal
from studyguide.expressions.algebra.symbols import Symbol
from studyguide.expressions.syntax import Call, Step

_RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_ENCLOSING = {
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
    "choose": r"\binom{%s}{%s}",
}
_FUNCTIONS = {
    name: f"\\{name}" for name in ("exp", "ln", "sin", "cos", "tan", "tanh", "min", "max")
}
_FUNCTIONS |= {"log": r"\ln", "log2": r"\log_{2}", "log10": r"\log_{10}"}
_FUNCTIONS |= {"gamma": r"\Gamma", "lgamma": r"\ln\Gamma", "beta": r"\mathrm{B}"}
_TALL = (r"\frac", r"\binom")


class _Binding(IntEnum):
    """How tightly a piece holds together, loosest first."""

    SUM = 1
    NEGATIVE = 2
    PRODUCT = 3
    FACTOR = 4
    ATOM = 5


class _Piece(NamedTuple):
    tex: str
    binding: _Binding

    def within(self, binding: _Binding) -> str:
        return self.tex if self.binding >= binding else _bracketed(self.tex)


def typeset(steps: Iterable[Step]) -> str:
    pieces: list[_Piece] = []
    for step in steps:
        if isinstance(step, Call):
            pieces[-step.arguments :] = [_call(step.name, pieces[-step.arguments :])]
        elif isinstance(step, str):
            pieces.append(_Piece(Symbol.named(step).tex, _Binding.ATOM))
        else:
            tex = (step if isinstance(step, Literal) else Literal.written(f"{step:.10g}")).tex
            pieces.append(_Piece(tex, _Binding.PRODUCT if " " in tex else _Binding.ATOM))
    return pieces[0].tex


def _call(name: str, arguments: list[_Piece]) -> _Piece:
    first, last = arguments[0], arguments[-1]
    match name:
        case "+" | "-":
            grouped = last.tex.startswith("-") or (name == "-" and last.binding == _Binding.SUM)
            term = _bracketed(last.tex) if grouped else last.tex
            return _Piece(f"{first.tex} {name} {term}", _Binding.SUM)
        case "*" if last == ("-1", _Binding.ATOM):
            return _Piece(f"-{first.within(_Binding.PRODUCT)}", _Binding.NEGATIVE)
        case "*":
            return _product(first, last)
        case "/":
            return _Piece(f"\\frac{{{first.tex}}}{{{last.tex}}}", _Binding.FACTOR)
        case "^":
            return _Piece(f"{first.within(_Binding.ATOM)}^{{{last.tex}}}", _Binding.FACTOR)
        case "factorial":
            return _Piece(f"{first.within(_Binding.ATOM)}!", _Binding.FACTOR)
        case "log" if len(arguments) == 2:
            return _Piece(f"\\log_{{{last.tex}}}{_bracketed(first.tex)}", _Binding.FACTOR)
    if name in _RELATIONS:
        return _Piece(f"\\left[{first.tex} {_RELATIONS[name]} {last.tex}\\right]", _Binding.ATOM)
    if name in _ENCLOSING:
        tex = _ENCLOSING[name] % tuple(each.tex for each in arguments)
        return _Piece(tex, _Binding.FACTOR if name == "sqrt" else _Binding.ATOM)
    function = _FUNCTIONS.get(name) or "\\operatorname{" + name.replace("_", r"\_") + "}"
    listed = ", ".join(each.tex for each in arguments)
    return _Piece(function + _bracketed(listed), _Binding.FACTOR)


def _product(first: _Piece, last: _Piece) -> _Piece:
    left, right = first.within(_Binding.NEGATIVE), last.within(_Binding.PRODUCT)
    # Side by side, 2 and 3 would be 23, and 2 and ½ would be two and a half.
    if right[0].isdigit() or (left[-1].isdigit() and right.startswith(r"\frac")):
        gap = r" \cdot "
    else:
        gap = r"\," if r"\mathrm" in left + right or left.endswith("!") else " "
    is_negative = first.binding == _Binding.NEGATIVE
    return _Piece(left + gap + right, _Binding.NEGATIVE if is_negative else _Binding.PRODUCT)


def _bracketed(tex: str) -> str:
    return f"\\left({tex}\\right)" if any(tall in tex for tall in _TALL) else f"({tex})"
