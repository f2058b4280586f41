"""What every kind of part has and does. The kinds themselves are in `kinds/`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from studyguide.course.problems.explorer_link import ExplorerLink
from studyguide.course.problems.marks import Mark, Verdict
from studyguide.course.problems.written import Fault, Fields, FieldText, Key, Reply
from studyguide.expressions import (
    ExpressionError,
    Named,
    Vector,
    evaluate,
    expand,
    fill_vals,
    settled,
)
from studyguide.expressions.algebra import Formula
from studyguide.expressions.notation import UnclearError
from studyguide.fingerprints import fingerprint

Values = Mapping[str, Named]
Results = Mapping[str, float | Formula]
"""Named answers, whether the author's or a student's."""
ChartSource = tuple[str, tuple[tuple[str, str, Vector], ...]]
"""A declared chart's text, and the columns of data that it reads."""
Typed = Mapping[str, str]
"""What is in a part's boxes, by each box's name. A part's only box is named ""."""


def numbers_in(values: Values) -> dict[str, float]:
    """The values that are not lists."""
    return {name: value for name, value in values.items() if not isinstance(value, Vector)}


@dataclass(frozen=True)
class Draw:
    """The numbers that one part is set with."""

    shown: Values  # the problem's own, which a question may show
    seed: tuple[str, int]  # of any shuffling
    results: Results = field(default_factory=dict)  # of the parts before
    # What `value_of` has worked out. Draws that differ only in their seed share it.
    known: dict[str, float] = field(default_factory=dict, compare=False, repr=False)

    def knowing(self, results: Results) -> "Draw":
        return Draw(self.shown, self.seed, {**self.results, **results})

    def value_of(self, expression: FieldText) -> float:
        """One of the author's expressions with these numbers. Raises `FaultError`."""
        if expression.text not in self.known:
            with at(expression.offset):
                self.known[expression.text] = settled(evaluate(expression.text, self.values))
        return self.known[expression.text]

    @property
    def values(self) -> Values:
        """With the earlier answers. A formula counts if the problem gives its variables values."""
        values, numbers = dict(self.shown), numbers_in(self.shown)
        for name, result in self.results.items():
            if not isinstance(result, Formula):
                values[name] = numbers[name] = result
            elif numbers.keys() >= set(result.names) and math.isfinite(value := result.at(numbers)):
                values[name] = numbers[name] = value
        return values

    def shuffled(self, reply: Reply) -> str:
        """A sort key."""
        return fingerprint(*self.seed, reply.name)


class FaultError(Exception):
    """An expression could not be computed with these numbers."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(offset, message)


@contextmanager
def at(offset: int) -> Iterator[None]:
    """Lays any error in an expression at that line of the problem."""
    try:
        yield
    except ExpressionError as error:
        raise FaultError(offset, str(error)) from error


def repeats(replies: Iterable[Reply], draw: Draw) -> Iterator[Reply]:
    """Those that, with these numbers, read the same as an earlier one."""
    seen = set()
    for reply in replies:
        text = "".join(fill_vals(reply.answer.text, lambda body: expand(body, draw.shown)).split())
        if text in seen:
            yield reply
        seen.add(text)


@dataclass(frozen=True, kw_only=True)
class Part(ABC):
    """One question of a problem. `templates/practice/kinds/` has a template named for its kind."""

    kind: ClassVar[str]
    written_with: ClassVar[tuple[str, ...]]  # the fields, any of which makes a part this kind
    also_takes: ClassVar[tuple[str, ...]] = ()
    is_self_marked: ClassVar[bool] = False

    name: str  # its id in the log: at first made from its question, then kept through corrections
    given: str  # the problem's stem
    question: FieldText
    answer: FieldText | None  # its `A:`
    steps: tuple[FieldText, ...]
    explorer: ExplorerLink | None
    card: str | None  # the anchor of the card that teaches it, if not the one it is on
    replies: tuple[Reply, ...] = ()

    # Parsing

    @classmethod
    def is_written(cls, fields: Fields) -> bool:
        return bool(fields.named(*cls.written_with))

    @classmethod
    @abstractmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        """The part, given what all kinds have in `common`. Faults go to `fields`."""

    @property
    def keys(self) -> Sequence[Key]:
        return ()

    @property
    def marks(self) -> int:
        return 1

    @property
    def asked(self) -> list[FieldText]:
        """The Markdown that students see from the start."""
        return [self.question]

    @property
    def told(self) -> list[FieldText]:
        """The Markdown that they see only on asking or answering."""
        explanations = (reply.explanation for reply in self.replies)
        return [*(each for each in explanations if each.text), *self.steps]

    # Validation

    @property
    def awaited_chart(self) -> ExplorerLink | None:
        """A declared chart that it can't be checked without, which only the whole course has."""
        return None

    def with_charts(self, sources: Mapping[str, ChartSource]) -> Self:
        """The part with what it needs of the course's declared charts."""
        return self

    def settled(self, draws: Sequence[Draw]) -> Self:
        """The part with whatever depends on all its variants, such as a count's tolerance."""
        return self

    def compute(self, draw: Draw) -> Results:
        """Works everything out, or raises `FaultError`. Returns the named answers."""
        return {}

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        """The reasons not to give a student these numbers."""
        return iter(())

    # Marking

    def listed(self, draw: Draw) -> list[Reply]:
        """What there is to choose from, in the order shown."""
        return []

    @property
    def apparatus(self) -> str:
        """What else the student is given to work with, such as a chart's fixed settings."""
        return ""

    def prefilled(self, draw: Draw) -> Typed:
        """What its boxes hold before anything is answered."""
        return {}

    def is_answered(self, draw: Draw, typed: Typed) -> bool:
        return any(text.strip() for text in typed.values())

    @abstractmethod
    def read(self, draw: Draw, typed: Typed) -> Any:
        """What the answer says, or `UnclearError`. This never looks at the right answer."""

    def query(self, draw: Draw, typed: Typed) -> Mark | None:
        """The question to ask, if the answer can't be read."""
        try:
            self.read(draw, typed)
        except UnclearError as error:
            return Mark.unread(error)
        return None

    @abstractmethod
    def mark(self, draw: Draw, reading: Any) -> Mark:
        """Marks what `read` gave."""

    def results_in(self, reading: Any) -> Results:
        """The student's own named answers, for later parts to follow."""
        return {}

    def followed(self, strict: Mark, own: Mark, verdict: Verdict) -> Mark:
        """The better of its marks by the right earlier answers and by the student's own."""
        if own.earned and not strict.earned:
            return replace(own, verdict=verdict)
        is_better = own.share > strict.share or (own.replies and not strict.replies)
        return own if is_better and strict.verdict is Verdict.WRONG else strict

    @abstractmethod
    def model_answer(self, draw: Draw) -> Typed:
        """An answer that earns every mark."""

    def figures(self, draw: Draw) -> Values:
        r"""Anything more that `\val` may show once the part is answered."""
        return {}
