"""Everything that is gathered while one lecture, or one fragment, is rendered."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from markdown_it.token import Token

from studyguide.course import limits, references
from studyguide.course.diagnostics import Report
from studyguide.course.folder.bibliography import Work
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.grammar import grammar, with_strict_targets
from studyguide.course.markdown.placeholders import Excerpt, Placeholder, Scanned
from studyguide.course.markdown.rendered import Link
from studyguide.course.markdown.stash import Stash
from studyguide.course.maths.expansion import Expander
from studyguide.course.maths.numbering import Numbering
from studyguide.course.model import Chart, ExplorerSlot, Flashcard, KeyFormula, Term
from studyguide.course.names import UniqueNames, anchor_of
from studyguide.course.problems import Problem
from studyguide.course.references import Place
from studyguide.course.scope import Scope, Target
from studyguide.course.translations import translated
from studyguide.expressions import ExpressionError, Named

_HEADING_ID = re.compile(r"^#.*\{[^{}#\n]*+#([\w:.-]+)", re.MULTILINE)


@dataclass
class Gathered:
    """What blocks contribute to their lecture. Functions are called once all labels are known."""

    flashcards: list[Callable[[], Flashcard]] = field(default_factory=list)
    terms: list[Callable[[], Term]] = field(default_factory=list)
    formulas: list[Callable[[], KeyFormula]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    embeds: list[tuple[int, ExplorerSlot]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    works: set[Work] = field(default_factory=set)  # that are cited
    awaits_wording: bool = False


@dataclass
class Page:
    scope: Scope
    scanned: Scanned
    report: Report
    # How each kind of block is rendered. Prose knows no block, as markdown-it knows no plugin.
    container: Callable[["Page", Container], str]
    fence: Callable[["Page", Placeholder], str]
    labels: Mapping[str, str] = field(default_factory=dict)
    values: dict[str, Named] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.stash = Stash()
        self.gathered = Gathered()
        self.expander = Expander()
        self.numbering = Numbering()
        self.counts: Counter[str] = Counter()
        self.depth = 0
        self.in_link = False
        self.in_embed = False  # where ids are another lecture's, and must take none of ours
        self.open_tags: Counter[str] = Counter()  # the author's own, in this card
        self.card = ""  # the anchor of the card being written
        self.heading_levels: list[int] = []  # of the headings above this point in the card
        self.footnotes: dict[str, Excerpt] = {}
        self.cited: dict[Excerpt, int] = {}  # the footnotes that this card refers to
        self.anchors: set[str] = set()
        self._labelled: dict[str, int] = {}
        self.heading_ids = frozenset(_HEADING_ID.findall(self.scanned.text))
        self._names = UniqueNames(self.heading_ids)  # these have first pick
        self._link_definitions: dict[str, Any] = {}

    @cached_property
    def section_labels(self) -> set[str]:
        """Those written as MyST's `(name)=`."""
        anchors = (one for one in self.scanned.placeholders if one.kind == "anchor")
        return {one.body for one in anchors if one.detail == "next"}

    def parse(self, excerpt: Excerpt, inline: bool = False) -> list[Token]:
        """Tokens whose `map` counts rows of the whole scanned text."""
        env = {
            "row": excerpt.row,
            "scanned": self.scanned,
            "footnotes": self.footnotes,
            "references": self._link_definitions,
        }
        text = with_strict_targets(excerpt.text)
        tokens = (grammar().parseInline if inline else grammar().parse)(text, env)
        for token in tokens:
            if token.map:
                token.map = [row + excerpt.row for row in token.map]
        return tokens

    def line(self, row: int) -> int:
        return self.scanned.line(row)

    def place(self, line: int) -> Place:
        return Place(self.scope.path, line, self.scope.slug, self.card)

    def url(self, anchor: str) -> str:
        """In full, since flashcards and formulas are shown away from their lecture."""
        return f"{references.to_lecture(self.scope.slug)}#{anchor}"

    def word(self, english: str) -> str:
        return translated(english, self.scope.language)

    def count(self, what: str) -> int:
        self.counts[what] += 1
        return self.counts[what]

    def report_expression(self, line: int, error: ExpressionError) -> None:
        has_hint = self.count("faulty expressions") <= limits.HINTS
        self.report.error(line, error.message if has_hint else error.fault)

    def anchor(self, words: str) -> str:
        """A new id, made from a heading's words."""
        anchor = self._names.take("_" * self.in_embed + anchor_of(words))
        self.anchors.add(anchor)
        return anchor

    def label(self, name: str, line: int, number: str = "", noun: str = "") -> str:
        """Record a label that the author gave, and return its id in the page."""
        anchor = self.labels.get(name)
        if self.in_embed:
            anchor = self.anchor(name)
            self.scope.targets.setdefault(name, Target(anchor, number, noun))
            return anchor
        if line - self._labelled.get(name, -9) == 1 and noun:  # `(name)=` above `:label: name`
            self.scope.targets[name] = Target(self.scope.targets[name].anchor, number, noun)
            return self.anchor(name)
        if name in self._labelled:
            self.report.error(
                line, f"The id “{name}” is already used on line {self._labelled[name]}."
            )
            return self.anchor(name)
        if anchor is None or anchor in self.anchors:
            anchor = self.anchor(name)
        self._names.reserve(anchor)
        self.anchors.add(anchor)
        self._labelled[name] = line
        self.scope.targets[name] = Target(anchor, number, noun)
        return anchor

    def nested(self, line: int, render: Callable[[], str]) -> str:
        if self.depth >= limits.NESTING:
            self.report.error(line, f"Blocks may be nested up to {limits.NESTING} deep.")
            return ""
        self.depth += 1
        html = render()
        self.depth -= 1
        return html
