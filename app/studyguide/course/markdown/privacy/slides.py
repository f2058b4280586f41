"""Finds speaker notes, excluded slides, removed notebook cells and blocks of settings."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from studyguide.course.markdown.attributes import Attributes, read_attributes
from studyguide.course.markdown.privacy.conditions import Conditions
from studyguide.course.markdown.privacy.cuts import Cut, NumberedText
from studyguide.course.markdown.privacy.policy import NOTES, UNPUBLISHED, Policy
from studyguide.course.vocabulary import is_near_miss

_EXCLUDED = "Its slide is excluded."

_SLIDE_BREAK = re.compile(r"^-{3,4}[ \t]*$", re.MULTILINE)
_REMARK_BREAK = re.compile(r"^---?$", re.MULTILINE)
_REVEAL_BREAK = re.compile(r"^(?:-{2,4}[ \t]*$|[ \t]*</(?:section|textarea)>)", re.MULTILINE)
_CARD = re.compile(r"^#{1,2} ", re.MULTILINE)
_PROPERTIES = re.compile(r"(?:\A|^---[ \t]*\n)\s{0,9}((?:[\w-]+[ \t]*:.*\n)++)(---)?", re.MULTILINE)
_REVEAL_ATTRIBUTES = re.compile(r"<!--\s*\.(slide|element):?([^<>]*+)>")
_REVEAL_SETTINGS = ("slideoptions", "revealoptions", "verticalseparator", "notesseparator")
_REVEAL_NOTES = re.compile(r"^[ \t]*(?:speaker )?notes?:", re.MULTILINE | re.IGNORECASE)
_BARE_NOTES = re.compile(r"^Notes?:[ \t]*$", re.MULTILINE)
_CELL = re.compile(
    r"^\+\+\+(.*(?:\n:[\w-]+:.*)*+(?:\n---(?:\n(?!---)[\w -].*){1,20}\n---)?)"
    r"|^<!-- ?#region\b(.*)",
    re.MULTILINE,
)
_CELL_END = re.compile(r"^(?:\+\+\+|`{3,}\{(?:code|raw)-cell\})", re.MULTILINE)
_REGION_END = re.compile(r"^<!-- ?#endregion", re.MULTILINE)
_TAGS = re.compile(r"tags\W{1,4}(\[[^\[\]]*|(?:\s*-.*)+|.*)")
_SLIDE_TYPE = re.compile(r"slide_type\W+(notes|skip)")
_METADATA = re.compile(
    r"(?<=\n\n)---\n(?:[a-z][\w-]*:(?: .*)?\n(?:[ -] .*\n)*+){1,50}+(?:---|\.\.\.)$", re.MULTILINE
)


class Slides:
    """`source` is the text with its code and comments blanked out."""

    def __init__(self, text: NumberedText, source: str, policy: Policy) -> None:
        self._text, self._source, self._policy = text, source, policy
        self._outputs = policy.conditions.outputs()
        self._found: dict[re.Pattern[str], list[int]] = {}

    def cuts(self) -> Iterator[Cut]:
        yield from self._remark_notes()
        yield from self._excluded_slides()
        yield from self._reveal_notes()
        yield from self._reveal_attributes()
        yield from self._cells()
        for found in _METADATA.finditer(self._source):
            yield Cut(*found.span(), "It is a block of settings.")

    def _remark_notes(self) -> Iterator[Cut]:
        is_deck = bool(re.search("xaringan|moon_reader|remark", self._outputs))
        # Elsewhere, "??? tip" is a callout of MkDocs.
        opener = r"^[ \t]*\?{3,}.*" if is_deck else r"^ {0,3}\?{3}[ \t]*$"
        ends = _REMARK_BREAK if is_deck or self._starts(_REMARK_BREAK) else _CARD
        for found in re.finditer(opener, self._source, re.MULTILINE):
            yield Cut(found.start(), self._next(ends, found.end()), NOTES)

    def _excluded_slides(self) -> Iterator[Cut]:
        """remark's `exclude: true`, and Slidev's `hide: true` between two rules."""
        for found in _PROPERTIES.finditer(self._source):
            for name, value in re.findall(r"([\w-]+)[ \t]*:(.*)", found[1]):
                value = value.strip().lower()
                # "Exclude: the outliers" is prose.
                is_setting = name == "exclude" or is_near_miss(value, "true")
                excludes = is_near_miss(name, "exclude") and is_setting and value != "false"
                if excludes or (name in ("hide", "disabled") and value == "true"):
                    start = found.end(1) if excludes else found.end()
                    yield Cut(found.start(1), self._next(_SLIDE_BREAK, start), _EXCLUDED)

    def _reveal_notes(self) -> Iterator[Cut]:
        if not self._is_reveal(self._policy.conditions):
            return
        for found in _REVEAL_NOTES.finditer(self._source):
            end = self._next(_REVEAL_BREAK, found.end())
            if "reveal" in self._outputs or not self._starts(_REVEAL_BREAK):
                end = min(end, self._next(_CARD, found.end()))  # a heading starts a slide
            yield Cut(found.start(), end, NOTES)

    def _is_reveal(self, conditions: Conditions) -> bool:
        """Whether "Note:" opens a speaker's note here, as it does not in ordinary prose."""
        page = conditions.page
        declared = (
            "reveal" in self._outputs
            or any(key in page for key in (*_REVEAL_SETTINGS, "separator"))
            or re.search("slide|reveal", f"{page.get('type')} {page.get('layout')}".lower())
            or _REVEAL_ATTRIBUTES.search(self._source)
            or "data-markdown" in self._source
        )
        named = re.search(r"slide(?!r)|deck|reveal", self._policy.report.path.lower())
        likely = (named or _BARE_NOTES.search(self._source)) and self._starts(_SLIDE_BREAK)
        return bool(declared or (likely and not self._outputs))

    def _reveal_attributes(self) -> Iterator[Cut]:
        for found in _REVEAL_ATTRIBUTES.finditer(self._source):
            attributes, row = read_attributes(found[2].rstrip("-")), self._text.row(found.start())
            if not (reason := self._policy.marked(attributes, self._text.lines[row])):
                continue
            if found[1] == "element":
                is_below = self._text.margin(found.start()).end() == found.start()
                first = row - is_below
                while is_below and first > 0 and self._text.rows[first - 1].strip():
                    first -= 1
                yield self._text.cut_rows(max(0, first), row + 1, reason)
            else:
                breaks = self._starts(_SLIDE_BREAK)
                index = bisect_right(breaks, found.start())
                start = breaks[index - 1] if index else 0
                yield Cut(start, self._next(_SLIDE_BREAK, found.end()), _EXCLUDED)

    def _cells(self) -> Iterator[Cut]:
        """The Markdown cells of a notebook, as MyST and Jupytext write them."""
        for found in _CELL.finditer(self._source):
            metadata, line = found[1] or found[2] or "", self._text.line(found.start())
            tags = Attributes(_TAGS.findall(metadata))
            reason = self._policy.marked(tags, line, but=[UNPUBLISHED])
            if kind := _SLIDE_TYPE.search(metadata):
                reason = NOTES if kind[1] == "notes" else _EXCLUDED
            if reason:
                ends = _REGION_END if found[2] else _CELL_END
                yield Cut(found.start(), self._next(ends, found.end()), reason)

    def _starts(self, pattern: re.Pattern[str]) -> list[int]:
        if pattern not in self._found:
            self._found[pattern] = [found.start() for found in pattern.finditer(self._source)]
        return self._found[pattern]

    def _next(self, pattern: re.Pattern[str], position: int) -> int:
        starts = self._starts(pattern)
        index = bisect_left(starts, position)
        return starts[index] if index < len(starts) else len(self._source)
