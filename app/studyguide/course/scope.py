"""What a piece of Markdown needs to know of its lecture and its course."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

from studyguide.course import limits
from studyguide.course.folder.files import SourceError
from studyguide.course.folder.index import Answer, Index
from studyguide.course.maths.definitions import Macro, Macros

Topic = Literal["link", "label", "heading", "text", "data", "note", "citation"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


@dataclass
class Lookups:
    """A lecture's questions to the index, with the answers.

    Its rendering stands for as long as the answers do. Once the index is taken away, they also
    serve the lecture's problems, which are rendered again for each student.
    """

    origin: str = ""
    index: Index | None = field(default=None, compare=False, repr=False)
    answers: dict[tuple[Topic, str, str], Answer] = field(default_factory=dict)

    def ask(self, topic: Topic, subject: str, fragment: str = "") -> Answer:
        question = topic, subject, fragment
        if self.index and question not in self.answers:
            if len(self.answers) >= limits.LINK_TARGETS:
                return Answer(f"A lecture may refer to up to {limits.LINK_TARGETS:,} places.")
            self.answers[question] = getattr(self.index, topic)(self.origin, subject, fragment)
        return self.answers.get(question) or Answer("It is not part of the course.")

    def text(self, target: str) -> str:
        """The text of a file to include."""
        answer = self.ask("text", target)
        if answer.fault:
            raise SourceError(answer.fault)
        return answer.text

    def still_hold(self, index: Index, topics: Collection[Topic] = TOPICS) -> bool:
        """Whether `index` answers the questions on these topics in the same way."""
        again = Lookups(self.origin, index)
        return all(
            again.ask(*question) == answer
            for question, answer in self.answers.items()
            if question[0] in topics
        )


@dataclass(frozen=True, slots=True)
class Book:
    """What the pages of another tool's project share. Paths are the course's.

    What is said of single pages is left out of its `repr`, and so of its fingerprint: a change to
    one page's entry must not make every page be rendered again.
    """

    macros: Macros = field(default_factory=dict, hash=False)
    # The macros that chapters hand on to those after them, in the book's order.
    handed_on: dict[str, Macros] = field(default_factory=dict, hash=False, repr=False)
    bibliographies: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()  # the classes and ids that its style sheets hide
    # As its contents give them.
    titles: dict[str, str] = field(default_factory=dict, hash=False, repr=False)
    language: str = ""
    shares_ids: bool = False  # whether `#id` finds a heading in any chapter
    is_vault: bool = False  # whether a note is called by its file's name

    def over(self, outer: "Book") -> "Book":
        """For a project inside another."""
        return Book(
            {**outer.macros, **self.macros},
            outer.handed_on | self.handed_on,
            (*self.bibliographies, *outer.bibliographies),
            outer.unseen + self.unseen,
            outer.titles | self.titles,
            self.language or outer.language,
            self.shares_ids or outer.shares_ids,
            self.is_vault or outer.is_vault,
        )

    def handed_to(self, path: str) -> Macros:
        macros: dict[str, Macro] = {}
        for chapter in takewhile(lambda chapter: chapter != path, self.handed_on):
            macros |= self.handed_on[chapter]
        return macros


@dataclass(frozen=True, slots=True)
class Defaults:
    """What a lecture's project settles for it. The lecture's own front matter may override it."""

    echo: bool = True  # whether code chunks show
    include: bool = True  # whether anything of a code chunk shows
    profiles: tuple[str, ...] = ()  # Quarto's, that are active by default
    # Settings that conditions may test, such as Quarto's `when-meta` and Liquid's `site.x`.
    metadata: dict[str, object] = field(default_factory=dict, hash=False)
    book: Book = field(default_factory=Book)
    language: str = "en"  # the course's
    embed_hosts: tuple[str, ...] = ()  # whose frames a lecture may show


class Target(NamedTuple):
    """Something that can be referred to by its label."""

    anchor: str
    number: str  # or its title, where it has no number
    noun: str = ""  # as in "Equation 3"

    def worded(self, wording: str) -> str:
        """In `wording`, %s stands for the number."""
        return (wording or f"{self.noun}\N{NO-BREAK SPACE}%s".strip()).replace("%s", self.number)


@dataclass(frozen=True, slots=True)
class Scope:
    path: str = ""
    slug: str = ""
    kramdown: bool = False  # whether $$…$$ amid text is inline
    macros: Macros = field(default_factory=dict, hash=False)
    targets: dict[str, Target] = field(default_factory=dict, hash=False)
    lookups: Lookups = field(default_factory=Lookups, hash=False)
    language: str = "en"
    bibliographies: tuple[str, ...] = ()  # as links to them would be written
    embed_hosts: tuple[str, ...] = ()
    shares_ids: bool = False
    has_wiki_links: bool = True  # false where its own tool would show `[[…]]` as it is

    @property
    def is_pandoc(self) -> bool:
        return self.path.lower().endswith((".qmd", ".rmd"))
