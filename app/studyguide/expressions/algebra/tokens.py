"""Splitting a plain formula into tokens. The declared variables decide where a name ends."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from studyguide.expressions.algebra.literals import CONSTANTS, Literal
from studyguide.expressions.algebra.symbols import GREEK, Symbol
from studyguide.expressions.library import FUNCTIONS
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.numerals import meanings

WORD = r"[^\W\d_][\w\u0300-\u036f]*"

_WORD = re.compile(WORD)
_EXPONENT = r"(?:[eE]([-+]?[0-9]{1,3})(?![.,]?[0-9]))?"
_NUMBER = re.compile(rf"(\.?[0-9]+(?:[.,][0-9]+)*\.?){_EXPONENT}")
# Between the brackets of C(10,3), a comma parts the arguments.
_NUMBER_IN_A_LIST = re.compile(rf"(\.?[0-9]+(?:\.[0-9]+)*){_EXPONENT}")
_DIGITS = re.compile("[0-9]+")
_BRACKET = re.compile(r" ?\(")
_CALL = re.compile(r"(?:\^(?:[0-9]+|\([0-9]+\)))? ?\(")  # as after the Γ of Γ(a) or Γ^2(a)
# These take one argument, with or without brackets. The others need brackets.
_PREFIXES = ("sqrt", "exp", "ln", "log", "sin", "cos", "tan", "tanh")
_LONGER_PREFIX = re.compile(r"log(?:2|10)(?=\(| [^-+*/])|tanh", re.IGNORECASE)
_FUNCTIONS = {name: name for name in FUNCTIONS} | {"fact": "factorial"}
_FUNCTIONS |= dict.fromkeys(("binom", "binomial", "ncr", "comb"), "choose")
_TAKING_A_LIST = {
    name for name, each in FUNCTIONS.items() if each.repeats or len(each.parameters) > 1
} - {"log"}
_LETTERS = {"C": "choose", "c": "choose", "B": "beta", "Γ": "gamma", "Φ": "pnorm", "Phi": "pnorm"}


class Token(NamedTuple):
    kind: str
    """`name`, `number`, `function`, `choose`, `end`, or the symbol itself."""
    start: int
    end: int
    name: str = ""
    number: float = 0.0


def spellings(names: Iterable[str]) -> dict[str, str]:
    """The variable that each spelling stands for. A name as declared comes before any other."""
    names = list(names)
    table = {spelling: name for name in names for spelling in Symbol.named(name).spellings}
    return table | {name: name for name in names}


def tokenise(text: str, variables: Mapping[str, str]) -> list[Token]:
    return _Scanner(text, variables).scan()


class _Scanner:
    def __init__(self, text: str, variables: Mapping[str, str]) -> None:
        self.text = text
        self.variables = variables
        self.tokens: list[Token] = []
        self.callers: list[str] = []  # for each open bracket, the function before it, if any

    def scan(self) -> list[Token]:
        position = 0
        while position < len(self.text):
            if self.text[position] == " ":
                position += 1
                continue
            if word := _WORD.match(self.text, position):
                self.tokens += self.word(*word.span())
            else:
                self.tokens.append(self.number(position) or self.symbol(position))
            position = self.tokens[-1].end
        return [*self.tokens, Token("end", position, position)]

    def symbol(self, start: int) -> Token:
        if self.text.startswith("**", start):
            return Token("^", start, start + 2)
        if self.text[start] == "(":
            is_call = self.tokens and self.tokens[-1].kind == "function"
            self.callers.append(self.tokens[-1].name if is_call else "")
        elif self.text[start] == ")":
            del self.callers[-1:]
        return Token(self.text[start], start, start + 1)

    def number(self, start: int) -> Token | None:
        caller = self.callers[-1] if self.callers else ""
        in_a_list = caller in _TAKING_A_LIST
        if not (found := (_NUMBER_IN_A_LIST if in_a_list else _NUMBER).match(self.text, start)):
            return None
        numeral, exponent = found.groups()
        if not (numbers := meanings(numeral)):
            raise UnclearError(f"“{numeral}” could not be read as one number.")
        if "," in numeral and caller == "log":
            options = numeral.replace(",", "."), numeral.replace(",", ", ")
            question = "Is that a decimal comma, or does a base follow it?"
            raise self.ask(question, found.span(1), *options)
        if len(numbers) > 1:
            question = f"Does the comma in “{numeral}” mark thousands or decimals?"
            raise self.ask(question, found.span(1), *map(str, numbers))
        if exponent and (letter := self.text[found.end(1)]) in self.variables:
            options = (f"{numeral}*{found[0][len(numeral) :]}", f"({numeral}*10^{exponent})")
            raise self.ask(f"Is that {letter} the variable?", found.span(), *options)
        number = Literal.written(f"{numbers[0]:f}" + (f"e{exponent}" if exponent else ""))
        if math.isinf(number) or (numbers[0] and not number):
            raise UnclearError(f"The number {found[0][:20]} is too large or too small.")
        return Token("number", *found.span(), number=number)

    def word(self, start: int, end: int) -> list[Token]:
        """The reading in the fewest names: with m, u and mu declared, `mu` is one variable."""
        readings = self.readings(start, end)
        if not readings:
            raise self.unknown(start, end)
        if len(readings) > 1:
            options = (" ".join(map(self.unmistakable, each)) for each in readings)
            raise self.ask(
                f"Which do you mean by “{self.text[start:end]}”?", (start, end), *options
            )
        return readings[0]

    def readings(self, start: int, end: int, *, any_case: bool = False) -> list[list[Token]]:
        """The shortest reading of a word, and a second if it is as short."""
        best: dict[int, list[list[Token]]] = {end: [[]]}
        for position in reversed(range(start, end)):
            options = []
            for token in self.names_at(position, end, any_case):
                rests = best[end] if self.number_follows(token) else best.get(token.end, [])
                options += [[token, *rest] for rest in rests]
            fewest = min(map(len, options), default=0)
            best[position] = [each for each in options if len(each) == fewest][:2]
        if self.text[start:end] == "pi" and self.variables.keys() & {"p", "i", "pi"} == {"p", "i"}:
            return [*best[start], [*self.names_at(start, start + 1), *best[start + 1][0]]]
        return best[start]

    def number_follows(self, token: Token) -> bool:
        """Whether the word stops here for a number or a base, as in ln2, NC2 and log_2."""
        rest = self.text[token.end : token.end + 1]
        if token.kind not in ("function", "choose"):
            return False
        return rest.isdigit() or (rest == "_" and token.name == "log")

    def names_at(self, start: int, end: int, any_case: bool = False) -> Iterator[Token]:
        for spelling, name in self.variables.items():
            typed = self.text[start:end][: len(spelling)]
            stop = start + len(spelling)
            fits = typed.casefold() == spelling.casefold() if any_case else typed == spelling
            if fits and not self.is_a_list_call(start, stop):
                yield Token("name", start, stop, name)
        for stop in range(start + 1, min(end, start + max(map(len, _FUNCTIONS))) + 1):
            typed = self.text[start:stop]
            if typed in self.variables and not self.is_a_list_call(start, stop):
                continue
            constant = typed.lower() if any_case or typed == "Pi" else typed
            # An e within a word is more likely prose, as in “mean”, than Euler's number.
            if constant in CONSTANTS and (constant != "e" or stop == end):
                yield Token("number", start, stop, constant, CONSTANTS[constant])
            elif self.is_infix_choose(start, stop):
                yield Token("choose", start, stop)
            elif function := self.function(start, stop):
                yield Token("function", start, stop, function)

    def function(self, start: int, stop: int) -> str | None:
        typed = self.text[start:stop]
        name = _LETTERS.get(typed) or _FUNCTIONS.get(typed.lower())
        if name in _PREFIXES:
            longest = _LONGER_PREFIX.match(self.text, start)
            return name if not longest or longest.end() == stop else None
        if _LONGER_PREFIX.match(self.text, start) and name:
            return name
        if not _CALL.match(self.text, stop) or self.is_a_product(typed):
            return None
        return name if len(typed) > 1 or typed in "ΓΦ" or self.is_a_list_call(start, stop) else None

    def is_a_product(self, word: str) -> bool:
        """With d declared, `dexp(x)` is d times exp(x), and not R's name for a density."""
        first, rest = word[0], word[1:]
        return first in self.variables and (rest in self.variables or rest in _PREFIXES)

    def is_a_list_call(self, start: int, stop: int) -> bool:
        """`beta(a, b)` and `C(N, m)` are functions even where beta and C are variables."""
        if self.text[start:stop] not in ("B", "C", "c", "beta", "Beta"):
            return False
        if not (bracket := _BRACKET.match(self.text, stop)):
            return False
        depth = 0
        for character in self.text[bracket.end() :]:
            depth += (character == "(") - (character == ")")
            if depth < 0 or (depth == 0 and character == ","):
                return depth == 0
        return False

    def is_infix_choose(self, start: int, stop: int) -> bool:
        typed, before = self.text[start:stop], self.text[:start].rstrip()[-1:]
        is_between = (before.isalnum() or before == ")") and self.text[stop:].strip()[
            :1
        ] not in "+-)"
        if typed.lower() == "choose" or typed == "C":
            is_call = _BRACKET.match(self.text, stop) and "," in self.text[stop:]
            return is_between and not is_call
        return False

    def unknown(self, start: int, end: int) -> UnclearError:
        word, span = self.text[start:end], (start, end)
        if readings := self.readings(start, end, any_case=True):
            options = ("".join(map(self.in_its_case, each)) for each in readings)
            span = (start, readings[0][-1].end)
            return self.ask(f"Capitals matter. Which do you mean by “{word}”?", span, *options)
        if (digits := _DIGITS.search(word)) and self.readings(start, start + digits.start()):
            stem, rest = word[: digits.start()], word[digits.end() :]
            options = (f"{stem}{sign}{digits[0]} {rest}".strip() for sign in "^*")
            return self.ask(f"Is the {digits[0]} in “{word}” a power or a factor?", span, *options)
        if word.lower() in _FUNCTIONS and word not in GREEK:
            return UnclearError(f"Put brackets after “{word}”: {word}(…).")
        names = list(dict.fromkeys(self.variables.values()))
        listed = ", ".join(sorted(Symbol.named(name).printed for name in names))
        near = get_close_matches(word, [*names, *_PREFIXES], 2, 0.65)
        if word in ("x", "X") and self.tokens and self.text[end:]:
            near = ["*"]
        options = (self.text[:start] + option + self.text[end:] for option in near)
        return UnclearError(f"“{word}” is not in this question. Use {listed}.", *options)

    def in_its_case(self, token: Token) -> str:
        typed = self.text[token.start : token.end]
        if token.kind in ("function", "choose") or self.variables.get(typed) == token.name:
            return typed
        same = (each for each, name in self.variables.items() if name == token.name)
        return max(
            (each for each in same if each.casefold() == typed.casefold()), default=token.name
        )

    def unmistakable(self, token: Token) -> str:
        return "π" if token.name == "pi" else self.text[token.start : token.end]

    def ask(self, question: str, span: tuple[int, int], *options: str) -> UnclearError:
        before, after = self.text[: span[0]], self.text[span[1] :]
        return UnclearError(question, *dict.fromkeys(before + each + after for each in options))
