"""Reading a formula as students type it. Where people would read it differently, we ask."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from studyguide.expressions.algebra.cursor import Cursor
from studyguide.expressions.algebra.evaluation import is_costly
from studyguide.expressions.algebra.formula import Formula
from studyguide.expressions.algebra.literals import NEGATION, Literal
from studyguide.expressions.algebra.markup import plain_formula
from studyguide.expressions.algebra.tokens import WORD, Token, spellings, tokenise
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.library import FUNCTIONS
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.syntax import Call, Step

MAX_COSTLY_CALLS = 4

# What names a result: mu_ML, σ^2, E[x], l'(mu), ln p(D|mu), dl/dmu or d/dmu (…).
LABEL = re.compile(
    rf"(?:(?:ln|log) ?)?\(?{WORD}[*']* ?(?:\^\(?[2*]\)? ?(?:_\w+ ?)?)?(?:\(.*\))?\)?"
    rf"|\(?\(?[d∂][^/]*/ ?\(?[d∂] ?{WORD}.*",
    re.IGNORECASE,
)
_EQUALS = re.compile(r"(?::?=+|≈)(?![^()]*\))")  # not the one in P(X = 1)
_ONE_TERM = re.compile(r"\w|\d+|\([^()]*\)")
_TIGHT_SUM = re.compile(r"[\w+-]+|\([^()]*\)")
_WHOLE_POWER = re.compile(r"(?:\^|\*\*)(?:\d|\(\d+\))")
_ATOMS = ("name", "number")
_LOGARITHMS = ("ln", "log", "log2", "log10")
_BESIDE_A_CHOICE = ("end", "(", ")", "*", "/")
_PRODUCT = Call("*", 2)


def read_formula(typed: str, variables: Iterable[str]) -> Formula:
    """Raises `UnclearError`, with a question for the student, unless there is just one meaning."""
    return _read_formula(typed, tuple(variables))


@lru_cache(maxsize=2048)  # an answer on a paper is read again at every save, and when it is shown
def _read_formula(typed: str, variables: tuple[str, ...]) -> Formula:
    text = plain_formula(typed).rstrip(".,; ")
    label, sign, rest = text.partition("∝")
    if sign and LABEL.fullmatch(label.strip()):
        text = rest  # as after “p(μ|x) =”
    if re.search("[<>≤≥≠\u0338]", text):
        raise UnclearError("A formula is wanted here, not an inequality.")
    *before, last = (side.strip() for side in _EQUALS.split(text))
    if before and before[0] and last and not LABEL.fullmatch(before[0]):
        raise UnclearError("Type one formula, not an equation.", before[0], last)
    formula = read_side(last, spellings(variables))
    check_cost([formula])
    return formula


def check_cost(formulas: Iterable[Formula]) -> None:
    if sum(is_costly(step) for formula in formulas for step in formula.steps) > MAX_COSTLY_CALLS:
        raise UnclearError(f"An answer can use up to {MAX_COSTLY_CALLS} distribution functions.")


def read_side(text: str, variables: Mapping[str, str]) -> Formula:
    """Plain text with no `=`, in which each key of `variables` spells the name that it maps to."""
    if not text:
        raise UnclearError("Type a formula.")
    return _Parser(text, tokenise(text, variables)).read()


class _Parser(Cursor):
    """Recursive descent, one method for each level of precedence, loosest first."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        super().__init__(text, tokens)
        self.in_bars = False
        self.steps: list[Step] = []

    def read(self) -> Formula:
        self.whole()
        if self.next.kind != "end":
            raise self.unexpected()
        return Formula(tuple(self.steps))

    def whole(self) -> None:
        """All that is between two brackets, which may be `N - 1 choose m - 1`."""
        first = self.position
        self.sum()
        if not (word := self.take("choose")):
            return
        self.sum()
        self.steps.append(Call("choose", 2))
        start, end = self.tokens[first].start, self.last.end
        pair = self.text[start : word.start].strip(), self.text[word.end : end].strip()
        plain = _TIGHT_SUM if word.end - word.start > 1 else _ONE_TERM
        if not all(map(plain.fullmatch, pair)):
            option = f"{self.text[:start]}C({', '.join(pair)}){self.text[end:]}"
            raise UnclearError("What is chosen from what? Write it as C(n, k).", option)

    def sum(self) -> None:
        self.product()
        while operator := self.take("+", "-"):
            self.product()
            self.steps.append(Call(operator.kind, 2))

    def product(self) -> None:
        start = self.next.start
        self.signed()
        while True:
            if self.take("*"):
                self.signed()
            elif self.take("/"):
                self.denominator(start)
                continue
            elif not self.adjacent_factor():
                return
            self.steps.append(_PRODUCT)

    def denominator(self, numerator: int) -> None:
        """Ask about 1/2x and a/(b)(c), but not a/(bc) x, where the brackets say what is below."""
        start, is_bracketed = self.next.start, self.next.kind == "("
        self.signed()
        is_closed = is_bracketed and self.next.start > self.last.end and self.next.kind != "("
        if self.factor_follows() and not is_closed:
            fraction = self.bracketed(numerator, self.last.end)
            question = f"Is “{self.rest_of_term()}” below the line, or beside the fraction?"
            raise UnclearError(question, self.bracketed(start, self.last.end), fraction)
        self.steps.append(Call("/", 2))

    def adjacent_factor(self) -> bool:
        if not self.factor_follows():
            return False
        if self.next.kind == "number" and not self.next.name and self.last.kind in _ATOMS:
            before, after = self.text[: self.last.end], self.text[self.next.start :]
            signs = "*^" if self.last.name else ("*", "+", "")
            question = f"What goes between “{self.shown(self.last)}” and “{self.shown(self.next)}”?"
            if self.tokens[self.position - 2].kind != "^":
                raise UnclearError(question, *(before + sign + after for sign in signs))
        self.power()
        return True

    def signed(self) -> None:
        if sign := self.take("+", "-"):
            with self.deeper():
                self.signed()
            self.steps += NEGATION if sign.kind == "-" else ()
        else:
            self.power()

    def power(self) -> None:
        base = self.next
        self.operand()
        if self.take("!"):
            if self.next.kind == "!":
                raise UnclearError("For a factorial of a factorial, write (n!)!.")
            self.steps.append(Call("factorial", 1))
        elif self.take("%"):
            self.steps += [Literal.written("100"), Call("/", 2)]
        if self.take("^"):
            first = self.position
            with self.deeper():
                self.signed()
            self.check_exponent(base, self.tokens[first : self.position])
            self.steps.append(Call("^", 2))

    def check_exponent(self, base: Token, exponent: list[Token]) -> None:
        """Ask about e^2x, e^-x/2, x^1/2 and p^n-1, but not x^2/2, x^2 y or p^m(1-p)."""
        if exponent[-1].kind == ")" or self.next.start > self.last.end:
            return
        start, end = exponent[0].start, self.last.end
        if self.next.kind in _ATOMS or (base.name == "e" and self.next.kind == "("):
            self.rest_of_term(spaces=False)
        elif self.may_extend(base, exponent):
            self.position += 1
            self.signed()
        else:
            return
        rest = self.text[end : self.last.end]
        options = self.bracketed(start, self.last.end), self.bracketed(start, end)
        raise UnclearError(f"Is “{rest}” part of the power?", *options)

    def may_extend(self, base: Token, exponent: list[Token]) -> bool:
        """Whether the operator that comes next is often meant as part of such an exponent."""
        if self.next.kind == "/":
            is_one = self.shown(exponent[-1]) == "1" and self.peek(1).kind == "number"
            return is_one or (base.name == "e" and exponent[0].kind == "-")
        is_symbolic = base.kind != "number" and exponent[-1].kind == "name"
        is_offset = self.peek(1).kind in _ATOMS and self.peek(2).kind != "^"
        return self.next.kind in ("+", "-") and is_symbolic and is_offset

    def operand(self) -> None:
        if self.next.kind in _ATOMS:
            is_choice = self.is_simple_choice()
            self.atom()
            if is_choice:
                self.position += 1
                self.atom()
                self.steps.append(Call("choose", 2))
        elif self.take("("):
            self.enclosed(")")
        elif self.take("|"):
            self.enclosed("|")
            self.steps.append(Call("abs", 1))
        elif function := self.take("function"):
            with self.deeper():
                self.call(function)
        else:
            raise self.unexpected()

    def atom(self) -> None:
        self.steps.append(self.next.name if self.next.kind == "name" else self.next.number)
        self.position += 1

    def is_simple_choice(self) -> bool:
        """Whether `N choose m` comes next, with nothing beside it that could belong to N or m."""
        if self.peek(1).kind != "choose" or self.peek(2).kind not in _ATOMS:
            return False
        after = self.peek(3)
        is_spaced = after.start > self.peek(2).end and after.kind not in ("+", "-")
        return self.last.kind in _BESIDE_A_CHOICE and (is_spaced or after.kind in _BESIDE_A_CHOICE)

    def enclosed(self, closer: str, *, is_list: bool = False) -> int:
        outer, self.in_bars = self.in_bars, closer == "|"
        count = 0
        with self.deeper():
            while count == 0 or (is_list and self.take(",", ";")):
                self.whole()
                count += 1
        if self.next.kind == "end":
            raise UnclearError(f"A closing “{closer}” is missing.", self.text + closer)
        if not self.take(closer):
            raise self.unexpected()
        self.in_bars = outer
        return count

    def call(self, function: Token) -> None:
        base = self.aside() if function.name == "log" and self.take("_") else []
        is_power = function.name != "exp" and _WHOLE_POWER.match(self.text, self.next.start)
        exponent = self.aside() if is_power and self.take("^") else []
        if opening := self.take("("):
            count = self.enclosed(")", is_list=True)
            may_group = self.peek(-3) is not opening  # the brackets in ln(x) group nothing
            if may_group and function.name in _LOGARITHMS and self.next.kind in ("^", "!"):
                raise self.inside_or_outside(function, opening)
        else:
            count = 1
            self.bare_argument(function)
        try:
            FUNCTIONS[function.name].check_count(self.shown(function), count + bool(base))
        except ExpressionError as error:
            raise UnclearError(error.message) from error
        self.steps += [*base, Call(function.name, count + bool(base))]
        self.steps += [*exponent, Call("^", 2)] if exponent else []

    def aside(self) -> list[Step]:
        """The steps of the 2 in log_2 x or sin^2 x, which are needed after those of x."""
        outer, self.steps = self.steps, []
        self.operand()
        aside, self.steps = self.steps, outer
        return aside

    def bare_argument(self, function: Token) -> None:
        """Ask about ln 2x, ln x/2 and ln x+1, but not ln x + 1 or ln x ln y."""
        start, is_spaced = self.next.start, self.next.start > self.last.end
        self.signed()
        end, operator = self.last.end, self.next
        is_drawn_in = operator.start == end and (is_spaced or function.name == "sqrt")
        if self.factor_follows() and operator.kind != "function":
            self.rest_of_term()
        elif operator.kind in ("+", "-", "*", "/") and self.peek(1).kind != "function":
            if not is_drawn_in and not (operator.kind == "/" and operator.start == end):
                return
            self.position += 1
            self.signed()
        else:
            return
        question = f"Is “{self.text[end : self.last.end].strip()}” inside the {function.name}?"
        before, stops = self.text[:start].rstrip(), (self.last.end, end)
        before += " " * before[-1].isdigit()
        options = (f"{before}({self.text[start:stop]}){self.text[stop:]}" for stop in stops)
        raise UnclearError(question, *options)

    def inside_or_outside(self, function: Token, opening: Token) -> UnclearError:
        """On paper, ln(N - m)! is the logarithm of a factorial. In code it is the reverse."""
        outside = self.bracketed(function.start, self.last.end)
        if not self.take("!") and self.take("^"):
            self.signed()
        question = f"Is the power or factorial inside the {function.name}, or outside it?"
        return UnclearError(question, self.bracketed(opening.start, self.last.end), outside)

    def rest_of_term(self, *, spaces: bool = True) -> str:
        """Skip the factors that stand side by side from here, and return their text."""
        start = self.next.start
        while self.factor_follows() and (spaces or self.next.start == self.last.end):
            self.power()
        return self.text[start : self.last.end]

    def factor_follows(self) -> bool:
        kind = self.next.kind
        return kind in (*_ATOMS, "function", "(") or (kind == "|" and not self.in_bars)
