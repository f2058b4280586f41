"""One part of a problem, as its kind's template needs it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from markupsafe import Markup

from studyguide.course.blanks import fill_blanks
from studyguide.course.markdown.rendering import render_fragment
from studyguide.course.maths.tex import MathsError
from studyguide.course.maths.typesetter import Tex, find_formulas, typeset
from studyguide.course.model import ExplorerSlot, Run
from studyguide.course.problems import Answers, Draw, FieldText, Mark, Part, Problem, Variant
from studyguide.course.problems.part import Typed
from studyguide.course.problems.variants import field_name, typed_in, variant_of
from studyguide.expressions import ExpressionError, algebra
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import read_number
from studyguide.fingerprints import fingerprint
from studyguide.web import urls
from studyguide.web.pages import render

EmbedExplorer = Callable[[ExplorerSlot, str], Markup]
_BLANK = re.compile(r"sgblank(\d+)x(?![^<]*>)")


@lru_cache(maxsize=4096)
def _asked(problem: Problem, number: int, text: str) -> tuple[Run, ...]:
    """A field of the question, rendered. Cached, since a class shares its variants."""
    return render_fragment(text, variant_of(problem, number).values, problem.scope).runs


@lru_cache(maxsize=4096)
def _told(problem: Problem, number: int, position: int, text: str) -> tuple[Run, ...]:
    """A hint or an explanation, rendered with the answers up to its part."""
    values = variant_of(problem, number).values_after(position)
    return render_fragment(text, values, problem.scope).runs


def _explorer_html(slot: ExplorerSlot, key: str, embed: EmbedExplorer | None) -> Markup:
    key = f"{slot.name}-{key}"
    url = urls.explorer(slot.name, **dict(slot.parameters))
    return render("practice/explorer.html", key=key, explorer=embed and embed(slot, key), url=url)


def maths(tex: str) -> Markup:
    try:
        return Markup(typeset(Tex(tex, False)))
    except MathsError:
        return Markup("<code>%s</code>") % tex


@lru_cache(maxsize=256)  # text is read as it is typed, and shown again when it is marked
def reading_html(typed: str, variables: tuple[str, ...] | None = None, solve: str = "") -> Markup:
    """How typed text is read: as a number, or with `variables` as a formula, or as working."""
    lines: list[object] = []
    with suppress(UnclearError, ExpressionError):
        if variables is None:
            lines = [str(read_number(typed))]
        elif solve:
            lines = [
                maths(one.tex) for one in algebra.read_working(typed, variables, solve).equations
            ]
        else:
            lines = [maths(algebra.read_formula(typed, variables).tex)]
    return render("practice/reading.html", lines=lines, is_number=variables is None, typed=typed)


@dataclass(frozen=True)
class PartView:
    variant: Variant
    position: int
    answers: Answers
    embed: EmbedExplorer | None
    suffix: str = ""  # of its fields' names, where one form has several problems
    mark: Mark | None = None
    locked: bool = False  # its answer can no longer be changed
    revealed: bool = False  # the right answer is shown
    on_paper: bool = False

    @property
    def part(self) -> Part:
        return self.variant.problem.parts[self.position]

    @property
    def draw(self) -> Draw:
        return self.variant.draws[self.position]

    @cached_property
    def typed(self) -> Typed:
        return typed_in(self.answers, self.position)

    @property
    def letter(self) -> str:
        return self.variant.problem.letter(self.position)

    @cached_property
    def id(self) -> str:
        own = f"-part{self.position + 1}" if self.letter else ""
        return f"sg-problem-{self.variant.problem.id}{self.suffix.replace('.', '-')}{own}"

    @property
    def explorer_url(self) -> str | None:
        link, values = self.part.explorer, self.variant.draws[self.position + 1].values
        return urls.explorer(link.name, **link.settings(values)) if link else None

    def name(self, box: str = "") -> str:
        return field_name(self.position, box) + self.suffix

    def asked(self, field: FieldText) -> Markup:
        """Text that is shown from the start, and so may use no answer."""
        problem = self.variant.problem
        return self._html(
            field, _asked(problem, self.variant.number % len(problem.seeds), field.text)
        )

    def told(self, field: FieldText, mark: Mark | None = None) -> Markup:
        """A hint, a solution, or the explanation of a `mark`."""
        problem = self.variant.problem
        if mark and mark.figures:
            values = {**self.variant.values_after(self.position), **mark.figures}
            return self._html(field, render_fragment(field.text, values, problem.scope).runs)
        number = self.variant.number % len(problem.seeds)
        return self._html(field, _told(problem, number, self.position, field.text))

    def _html(self, field: FieldText, runs: Sequence[Run]) -> Markup:
        """A rendered field. Without `embed`, its explorers are links to their own pages."""
        parts = []
        for index, run in enumerate(runs):
            if isinstance(run, str):
                parts.append(urls.resolve(run))
            elif isinstance(run, ExplorerSlot):
                place = (self.variant.problem.id, self.suffix, field.offset, index)
                parts.append(_explorer_html(run, fingerprint(*place, run.parameters), self.embed))
        return Markup().join(parts)

    def with_blanks(self, box: Callable[[int], str]) -> tuple[Markup, list[int]]:
        """The question with a `box` for each blank, and the numbers of those inside maths.

        No input can go inside a formula, so those are numbered there and answered below.
        """
        question = self.part.question

        def filled(in_maths: Sequence[int]) -> Markup:
            text = fill_blanks(
                question.text,
                lambda at, _: (
                    rf"\boxed{{\,?_{{{at + 1}}}\,}}" if at + 1 in in_maths else f"sgblank{at + 1}x"
                ),
            )
            return self.asked(replace(question, text=text))

        html = filled(())
        formulas = " ".join(formula.tex for _, _, formula in find_formulas(str(html)))
        if in_maths := [int(number) for number in re.findall(r"sgblank(\d+)x", formulas)]:
            html = filled(in_maths)
        return Markup(_BLANK.sub(lambda found: str(box(int(found[1]))), str(html))), in_maths

    def explorer(self, name: str, settings: dict[str, str]) -> Markup:
        key = fingerprint(self.id, self.variant.numbers)
        return _explorer_html(ExplorerSlot(name, tuple(settings.items())), key, self.embed)

    maths = staticmethod(maths)
    reading = staticmethod(reading_html)
