"""Lines of working that solve for an unknown. Each equation must hold at the solution."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from studyguide.expressions.algebra.equivalence import Outcome, compare, compare_sides
from studyguide.expressions.algebra.formula import Formula
from studyguide.expressions.algebra.markup import plain_formula
from studyguide.expressions.algebra.parser import LABEL, check_cost, read_side
from studyguide.expressions.algebra.symbols import Symbol
from studyguide.expressions.algebra.tokens import spellings
from studyguide.expressions.algebra.variables import TrialPoints
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.syntax import NAME, Call

MAX_LINES = 30
MAX_LENGTH = 3000

_ESTIMATES = ("", "ML", "MLE", "MAP", "ml", "mle", "map")
_UNKNOWN = re.compile(rf"({NAME}?)( ?\^ ?2|²)?")
_NUMBERING = re.compile(r"^(?:\(?\d{1,2}\)|\d{1,2}\.|step \d{1,2}[.:]?) (?=[\w(])", re.IGNORECASE)
_CONNECTIVE = re.compile(
    r"<?[=-]{1,2}>|[⇒⟹⇔⟺→∴]|;(?![^()]*\))|\bi\.e\.|"
    r"\b(?:so|then|thus|hence|therefore|and|giving|gives|set|setting|let|we get)\b",
    re.IGNORECASE,
)
_EQUALS = re.compile(":?=+")
_DERIVATIVE = re.compile(r"[dD∂].*/ ?\(?[d∂]")
# The usual names of what is maximised: L, l'(mu), ln p(D|mu), log-likelihood.
_FUNCTION = re.compile(
    r"(?:[lL](?:n|og)[ -]?)?\(?"
    r"(?:(?:[lLfgJQSU]|n?ll|N?LL|lik(?:elihood)?|posterior|score|[lL]oss|[SM]SE|RSS|Var)'*"
    r"(?:\([\w ,|;^]*\))?|[pPE]'*\([\w ,|;^]*(?:\| ?[-+])?\))\)?"
)
_CONSTANT = re.compile(r" ?\+ ?(const(?:ant)?|[cCK])$")
_LABEL_PIECES = {"∂": r"\partial", "ln": r"\ln", "log": r"\log", "'": "{}'"}
_STARRED = re.compile(r"(\w+)(?:\^?\*|\^\(\*\))")

Side = Formula | str
"""A formula, or a label such as `dl/dmu`, which names something and has no value of its own."""


class UnclearLineError(UnclearError):
    """A question about one line. Each suggestion is the whole of that line."""

    def __init__(self, line: int, question: str, *suggestions: str) -> None:
        super().__init__(f"Line {line}: {question}", *suggestions)
        self.line = line


@dataclass(frozen=True)
class Equation:
    line: int
    """Counted from 1, blank lines included."""
    sides: tuple[Side, ...]
    continues: bool
    """Whether it begins with `=`, and so carries on from the equation before."""

    @property
    def tex(self) -> str:
        sides = (each.tex if isinstance(each, Formula) else _label(each) for each in self.sides)
        return "= " * self.continues + " = ".join(sides)


@dataclass(frozen=True)
class Progress:
    held: tuple[int, ...]
    """The lines that were checked and hold. A line that only defines a label is not checked."""
    failed: int | None
    """The first line that does not hold."""
    solved: bool
    """Whether no line fails, and the last one gives the unknown."""


@dataclass(frozen=True)
class Working:
    unknown: str
    is_squared: bool
    """Whether it is the square of the unknown that is solved for, as with σ²."""
    equations: tuple[Equation, ...]

    @property
    def wanted(self) -> Formula:
        return Formula((self.unknown, 2.0, Call("^", 2)) if self.is_squared else (self.unknown,))

    @property
    def result(self) -> Formula | None:
        """What the last line says that the unknown is, rightly or not."""
        *_, (_, chain) = self._chains()
        formulas = [side for side in chain if isinstance(side, Formula)]
        if self.wanted not in formulas:
            return None
        return next((each for each in formulas[::-1] if self.unknown not in each.names), None)

    def check(self, solution: Formula, points: TrialPoints) -> Progress:
        """Raises `UnclearLineError` if a line is neither right nor wrong, as with 0.333 for 1/3."""
        root = Formula((*solution.steps, Call("sqrt", 1))) if self.is_squared else solution
        held: list[int] = []
        for line, left, right in self._claims():
            comparison = compare_sides(left, right, points, {self.unknown: root})
            if comparison.question:
                raise UnclearLineError(line, comparison.question)
            if comparison.outcome is Outcome.DIFFERENT:
                return Progress(_before(line, held), line, solved=False)
            held.append(line)
        last = self.equations[-1].line
        if (result := self.result) is None:
            return Progress(_before(last + 1, held), None, solved=False)
        comparison = compare(result, solution, points)
        if comparison.question:
            raise UnclearLineError(last, comparison.question)
        if comparison.outcome is Outcome.DIFFERENT:
            return Progress(_before(last, held), last, solved=False)
        return Progress(_before(last + 1, held), None, solved=True)

    def _chains(self) -> Iterator[tuple[Equation, list[Side]]]:
        """Each equation, with all the sides that are said to be equal by its end."""
        chain: list[Side] = []
        for equation in self.equations:
            chain = [*(chain if equation.continues else ()), *equation.sides]
            yield equation, chain

    def _claims(self) -> Iterator[tuple[int, Formula, Formula]]:
        """Each pair of formulas that a line says are equal, directly or through a label."""
        labelled: dict[str, Formula] = {}
        for equation, chain in self._chains():
            labels = [side.replace(" ", "") for side in chain if isinstance(side, str)]
            own = [side for side in equation.sides if isinstance(side, Formula)]
            formulas = [side for side in chain if isinstance(side, Formula)]
            earlier = formulas[: len(formulas) - len(own)][-1:]
            # Only `dl/dmu = 0` looks back: a label may well be reused, less a constant.
            if not earlier and own == [Formula((0.0,))]:
                earlier = [labelled[label] for label in labels if label in labelled]
            for left, right in pairwise([*earlier, *own]):
                yield equation.line, left, right
            if formulas:
                labelled |= dict.fromkeys(labels, formulas[0])


def read_unknown(solve: str) -> tuple[str, bool]:
    """The name in an author's `mu` or `sigma^2`, and whether it is squared."""
    if not (found := _UNKNOWN.fullmatch(solve.strip())):
        raise ExpressionError(f"“{solve}” can't be solved for. Give a name, such as mu or sigma^2.")
    return found[1], bool(found[2])


def read_working(typed: str, variables: Iterable[str], solve: str) -> Working:
    """Raises `UnclearError`: an `UnclearLineError` for the first line with no certain meaning."""
    return _read_working(typed, tuple(variables), solve)


@lru_cache(maxsize=512)  # working on a paper is read again at every save, and when it is shown
def _read_working(typed: str, variables: tuple[str, ...], solve: str) -> Working:
    unknown, is_squared = read_unknown(solve)
    lines = [(number, line) for number, line in enumerate(typed.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_LINES or len(typed) > MAX_LENGTH:
        raise UnclearError(f"Working can be up to {MAX_LINES} lines and {MAX_LENGTH:,} characters.")
    names = _with_estimates(unknown) | spellings([*variables, unknown])
    equations: list[Equation] = []
    for number, line in lines:
        try:
            equations += _read_line(number, plain_formula(line), names)
        except UnclearError as error:
            raise UnclearLineError(number, str(error), *error.suggestions) from error
    if not equations:
        raise UnclearError("Type your working, with one equation on each line.")
    sides = (side for equation in equations for side in equation.sides)
    check_cost(side for side in sides if isinstance(side, Formula))
    working = Working(unknown, is_squared, tuple(equations))
    _check_complete(working)
    return working


def _with_estimates(unknown: str) -> dict[str, str]:
    """The spellings of mu, μ̂ and mu_ML, all of which mean the unknown."""
    symbol = Symbol.named(unknown)
    subscripts = _ESTIMATES if symbol.subscript in _ESTIMATES else [symbol.subscript]
    accents = ("", "hat") if symbol.accent in ("", "hat") else [symbol.accent]
    forms = (Symbol(symbol.stem, accent, ending) for accent in accents for ending in subscripts)
    return {spelling: unknown for form in forms for spelling in form.spellings}


def _read_line(number: int, text: str, names: dict[str, str]) -> Iterator[Equation]:
    text = _NUMBERING.sub("", text)
    for clause in _CONNECTIVE.split(text):
        if not (clause := clause.strip(",: ").rstrip(". ")):
            continue
        if re.search("[<>≤≥≈\u0338]", clause):
            raise UnclearError("Write an equation, with =.")
        first, *others = (side.strip() for side in _EQUALS.split(_less_constant(clause, names)))
        if not all(others):
            raise UnclearError("Something is missing after “=”.")
        written = [first, *others] if first else others
        sides = tuple(_read_side(side, text, names, side is first) for side in written)
        yield Equation(number, sides, continues=not first)


def _less_constant(clause: str, names: dict[str, str]) -> str:
    """`L ∝ …` and `ln L = … + const` define a label as well as they would without the constant."""
    label, *definition = re.split(" ?[=∝] ?", clause)
    if len(definition) != 1 or label in names or not _FUNCTION.fullmatch(label):
        return clause
    constant = _CONSTANT.search(definition[0])
    stop = constant.start() if constant and constant[1] not in names else None
    return f"{label} = {definition[0][:stop]}"


def _read_side(text: str, line: str, names: dict[str, str], is_first: bool) -> Side:
    if (starred := _STARRED.fullmatch(text)) and starred[1] in names:
        text = starred[1]
    try:
        return read_side(text, names)
    except UnclearError as error:
        if _is_label(text, is_first):
            return text
        suggestions = (line.replace(text, each, 1) for each in error.suggestions)
        raise UnclearError(str(error), *suggestions) from error


def _is_label(text: str, is_first: bool) -> bool:
    """Whether an unreadable side names something. A slip such as `n(1-mu)` for N does not."""
    if _DERIVATIVE.search(text):
        return bool(LABEL.fullmatch(text))
    return is_first and bool(_FUNCTION.fullmatch(text))


def _check_complete(working: Working) -> None:
    """A lone formula says nothing, unless the next line carries it on with `=`."""
    equations = working.equations
    if equations[0].continues:
        raise UnclearLineError(equations[0].line, "What is on the left of the “=”?")
    unknown = Symbol.named(working.unknown).printed + "²" * working.is_squared
    for equation, following in zip(equations, [*equations[1:], None], strict=True):
        is_carried = equation.continues or (following and following.continues)
        if len(equation.sides) == 1 and not is_carried:
            example = f"… = 0 or {unknown} = …"
            raise UnclearLineError(equation.line, f"Write an equation, such as {example}")


def _before(line: int, held: list[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(number for number in held if number < line))


def _label(text: str) -> str:
    """TeX for a label, from nothing but the characters that are safe in it."""
    pieces = re.findall(r"[A-Za-z]+|[α-ω]|\^[0-9]|[0-9()/|,'+*∂-]", text)
    return " ".join(_label_piece(piece) for piece in pieces)


def _label_piece(piece: str) -> str:
    if piece in _LABEL_PIECES or piece.startswith("^"):
        return _LABEL_PIECES.get(piece, "{}" + piece)
    if len(piece) > 1 and piece.startswith("d") and piece != "delta":
        return f"d {_label_piece(piece[1:])}"
    return Symbol.named(piece).tex if piece.isalpha() else piece
