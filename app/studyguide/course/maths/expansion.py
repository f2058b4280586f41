"""Expands authors' macros, so that a formula stands alone: in a cache, in search, in Anki."""

import re

from studyguide.course import limits
from studyguide.course.maths.definitions import Macro, Macros
from studyguide.course.maths.mathjax import MATHJAX_MACROS
from studyguide.course.maths.tex import MathsError

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#\d|[a-zA-Z0-9]|\s+|.", re.DOTALL)
_COMMAND = re.compile(r"\\[a-zA-Z]+|\\.", re.DOTALL)


class Expander:
    """One lecture's expansions, which share an allowance."""

    def __init__(self) -> None:
        self._tokens_left = limits.MACRO_TOKENS

    def expand(self, tex: str, macros: Macros) -> str:
        _check_length(tex)
        if not any(name in macros or name in MATHJAX_MACROS for name in _COMMAND.findall(tex)):
            return tex
        waiting = _TOKEN.findall(tex)[::-1]
        done: list[str] = []
        expansions = 0
        while waiting:
            token = waiting.pop()
            macro = macros.get(token) or MATHJAX_MACROS.get(token)
            if macro is None or macro.final:
                _append(done, macro.body if macro else token)
                continue
            expansions += 1
            if expansions > limits.MACRO_EXPANSIONS:
                raise MathsError(
                    f"Macros were expanded over {limits.MACRO_EXPANSIONS:,} times in this formula. "
                    f"Is {token} defined in terms of itself?"
                )
            self._substitute(macro, _arguments(token, macro, waiting), waiting)
        return _check_length("".join(done))

    def _substitute(self, macro: Macro, arguments: dict[str, list[str]], into: list[str]) -> None:
        if self._tokens_left < 0:
            raise MathsError("This lecture's macros expand to too much text.")
        for token in reversed(_TOKEN.findall(macro.body)):
            tokens = arguments.get(token, [token])
            into.extend(reversed(tokens))
            self._tokens_left -= len(tokens) + 1
            if len(into) > limits.FORMULA_CHARACTERS:
                raise _too_long()


def _arguments(name: str, macro: Macro, waiting: list[str]) -> dict[str, list[str]]:
    if macro.starred and waiting[-1:] == ["*"]:
        waiting.pop()
    arguments = {}
    for number in range(1, macro.arguments + 1):
        while waiting and waiting[-1].isspace():
            waiting.pop()
        if number == 1 and macro.default is not None:
            given = waiting[-1:] == ["["]
            argument = _group(name, waiting, "]") if given else _TOKEN.findall(macro.default)
        elif not waiting or waiting[-1] == "}":
            raise MathsError(f"{name} is missing an argument; it takes {macro.arguments}.")
        else:
            argument = _group(name, waiting, "}") if waiting[-1] == "{" else [waiting.pop()]
        arguments[f"#{number}"] = argument
    return arguments


def _group(name: str, waiting: list[str], closer: str) -> list[str]:
    waiting.pop()
    inside: list[str] = []
    depth = 0
    while waiting:
        token = waiting.pop()
        if token == closer and depth == 0:
            return inside
        depth += (token == "{") - (token == "}")
        inside.append(token)
    raise MathsError(f"An argument of {name} has no closing “{closer}”.")


def _append(done: list[str], token: str) -> None:
    if done and token[:1].isalpha() and done[-1].startswith("\\") and done[-1][-1].isalpha():
        done.append(" ")  # or `\alpha` and `x` would read as `\alphax`
    done.append(token)


def _check_length(tex: str) -> str:
    if len(tex) > limits.FORMULA_CHARACTERS:
        raise _too_long()
    return tex


def _too_long() -> MathsError:
    return MathsError(
        f"A formula may be up to {limits.FORMULA_CHARACTERS:,} characters long, "
        "with its macros expanded."
    )
