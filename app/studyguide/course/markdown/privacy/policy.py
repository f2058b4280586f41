"""Decides whether a passage is private, from the names and options that it is marked with.

Every method gives the reason to withhold it, or "" if students may see it.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from studyguide.course.diagnostics import Report
from studyguide.course.markdown.attributes import Attributes
from studyguide.course.markdown.chunks import Chunk
from studyguide.course.markdown.privacy.conditions import Conditions, Truth, is_condition
from studyguide.course.vocabulary import is_near_miss, words

HIDDEN = "It is marked as hidden."
NOTES = "It is a speaker's note."
REMOVED = "Its cell is tagged for removal."
UNPUBLISHED = "It is marked as a draft, a comment or private."
UNDECIDED = "It has a condition that cannot be evaluated."
EXCLUDED = "Its condition leaves it out."

_MARKS = {
    **dict.fromkeys(("hidden", "hide", "d-none", "is-hidden", "invisible"), HIDDEN),
    **dict.fromkeys(("hidden-answer", "hidden-solution"), HIDDEN),
    **dict.fromkeys(("notes", "speaker", "speaker-notes", "presenter-notes"), NOTES),
    **dict.fromkeys(("instructor-notes", "teacher-notes", "revealjs-notes"), NOTES),
    **dict.fromkeys(("remove-cell", "remove-input"), REMOVED),
    **dict.fromkeys(("draft", "comment", "private", "secret"), UNPUBLISHED),
    **dict.fromkeys(("instructor", "instructor-only", "teacher-only", "staff-only"), UNPUBLISHED),
}
_CONDITIONAL = ("content-hidden", "content-visible")
# Too many words are one slip away from these.
_EXACT_ONLY = words("hide d-none speaker comment private secret instructor")
_NOT_SLIPS = words("note nodes votes noted note1 note2 note3 drift craft graft divisible visible")
_UNSEEN = re.compile(
    r"display\s*[:=]?\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?<![\w-])(?:opacity|font-size)\s*:\s*0(?![.\d]*[1-9])",
    re.IGNORECASE,
)
_AT_RULE = re.compile(r"@[^{}@]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_CHUNK_DEFAULTS = re.compile(r"opts_chunk\$set\(((?:[^()]|\([^()]{0,99}\)){0,1000})")
_FALSE = ("false", "f", "no", "off", "0")


@lru_cache(maxsize=1024)
def _mark_meant(name: str) -> str:
    """The mark of privacy that `name` is, or is a slip for."""
    plain = name.lower().replace("_", "-")
    if plain in _MARKS or plain in _CONDITIONAL:
        return plain
    if plain in _NOT_SLIPS:
        return ""
    for mark in ("hidden", *_CONDITIONAL):
        if mark.startswith(plain) and len(plain.removeprefix("content-")) >= 3 < len(mark):
            return "" if "content".startswith(plain) else mark  # cut short
    known = (mark for mark in (*_MARKS, *_CONDITIONAL) if mark not in _EXACT_ONLY)
    return next((mark for mark in known if is_near_miss(plain, mark)), "")


@dataclass
class Policy:
    """The policy for one lecture, whose own chunks and style sheets may add to it."""

    report: Report
    conditions: Conditions = field(default_factory=Conditions)
    echo: bool = True  # whether a chunk's code shows unless it says otherwise
    include: bool = True  # whether anything of a chunk does
    is_settled: bool = False  # for a part of a lecture whose conditions were evaluated with it
    is_borrowed: bool = False  # for another lecture's text, whose project may differ
    unseen: set[str] = field(default_factory=set)  # selectors that a style sheet hides

    def marked(self, attributes: Attributes, line: int, but: Collection[str] = ()) -> str:
        """For anything with attributes. The reasons in `but` do not apply to its kind."""
        marks = set()
        for name in _names(attributes):
            if (mark := _mark_meant(name)) and _MARKS.get(mark) not in but:
                marks.add(mark)
                if mark != name.replace("_", "-"):
                    self.report.error(line, f"“{name}” is taken to mean “{mark}”. Correct it.")
        if reasons := sorted(_MARKS[mark] for mark in marks if mark in _MARKS):
            return reasons[0]
        selectors = {f"#{attributes.id}", *(f".{name}" for name in attributes.classes)}
        if _is_unseen(attributes) or selectors & self.unseen:
            return HIDDEN
        if "content-hidden" in marks:
            return self.shown_if(self.conditions.quarto(attributes), line, wanted=False)
        if "content-visible" in marks or any(map(is_condition, attributes.options)):
            return self.shown_if(self.conditions.quarto(attributes), line)
        return ""

    def block(self, attributes: Attributes, argument: str, line: int) -> str:
        """For a fenced block, whose name may be a directive of Sphinx."""
        name = attributes.classes[0].lower() if attributes.classes else ""
        if reason := self.marked(attributes, line, but=[NOTES] * (name == "admonition")):
            return reason
        if name == "ifconfig" or (is_near_miss(name, "only") and (argument or name == "only")):
            return self.shown_if(self.conditions.sphinx(argument, name == "ifconfig"), line)
        if name == "solution" and self.conditions.sphinx_setting("hide_solutions"):
            return "The project hides its solutions."
        return ""

    def chunk(self, chunk: Chunk, line: int) -> str:
        """For all that a code fence gives, its picture or its child document included."""
        if reason := self.marked(Attributes(chunk.marks, options=chunk.options), line):
            return reason
        if not self._allows(chunk, "include", self.include or not chunk.runs, line):
            return "Its chunk is not included."
        if chunk.runs and "opts.label" in chunk.options and "echo" not in chunk.options:
            return UNDECIDED
        if chunk.argument and is_near_miss(chunk.language, "only"):
            return self.shown_if(None, line)
        if chunk.language == "eval-rst" and re.search(r"\.\. +(?:only|ifconfig)::", chunk.code):
            return UNDECIDED
        return ""

    def code(self, chunk: Chunk, line: int) -> str:
        """For the text written in a code fence."""
        if not self._allows(chunk, "echo", self.echo or not chunk.runs, line):
            return "Its chunk is not echoed."
        if chunk.language == "asis" and not chunk.allows("eval"):
            return "Its chunk is not evaluated."
        return HIDDEN if chunk.is_collapsed else ""

    def shown_if(self, truth: Truth, line: int, wanted: bool = True) -> str:
        if self.is_settled:
            return ""
        if truth is None or self.is_borrowed:
            self.report.warn(line, "This condition cannot be evaluated, so its text is withheld.")
            return UNDECIDED
        return "" if truth == wanted else EXCLUDED

    def note_chunk_defaults(self, code: str) -> None:
        """Follow knitr's `opts_chunk$set`. Only a plain yes will do, since code is never run."""
        for arguments in _CHUNK_DEFAULTS.findall(re.sub(r"(?m)^\s*#.*", "", code)):
            for option, value in re.findall(r"\b(echo|include)\s*=\s*([^,\s]+)", arguments):
                setattr(self, option, value in ("T", "TRUE"))

    def note_style_sheet(self, css: str) -> None:
        """Remember what the page's own CSS hides."""
        self.unseen.update(unseen_selectors(css))

    def _allows(self, chunk: Chunk, option: str, otherwise: bool, line: int) -> bool:
        for key in chunk.options:
            if key != option and is_near_miss(key, option) and not chunk.allows(key):
                self.report.error(line, f"“{key}” is taken to mean “{option}”. Correct it.")
                return False
        return chunk.allows(option, otherwise)


def unseen_selectors(css: str) -> Iterator[str]:
    """The classes and ids that a style sheet hides on every screen."""
    css = re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.DOTALL)
    for rule in _AT_RULE.sub("", css).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        if _UNSEEN.search(declarations):
            for selector in selectors.split(","):
                if simple := re.fullmatch(r"\w*([.#][\w-]+)", selector.strip()):
                    yield simple[1]


def _names(attributes: Attributes) -> list[str]:
    """Its classes and tags, and flags such as MyST's `:hidden:`, without stray punctuation."""
    options = attributes.options
    listed = (options.get(key, "") for key in ("class", "classes", "tags"))
    flags = (
        key
        for key, value in options.items()
        if _MARKS.get(_mark_meant(key)) == HIDDEN and value.lower() not in _FALSE
    )
    return re.findall(r"(?<![#\w-])\w[\w-]*", " ".join([*attributes.classes, *listed, *flags]))


def _is_unseen(attributes: Attributes) -> bool:
    options = {key.lower(): value for key, value in attributes.options.items()}
    visibility = options.get("visibility") or options.get("data-visibility", "")
    styles = " ".join([options.get("style", ""), *attributes.classes])
    return _mark_meant(visibility) == "hidden" or bool(_UNSEEN.search(styles))
