"""Finds private blocks and sections in scanned text, allowing for slips in their fences."""

import re
from collections.abc import Iterator
from itertools import takewhile

from studyguide.course.diagnostics import Report
from studyguide.course.markdown.attributes import BRACED, Attributes, read_attributes
from studyguide.course.markdown.chunks import take_options
from studyguide.course.markdown.containers import ANY_FENCE, pair_fences
from studyguide.course.markdown.privacy.cuts import Cut, NumberedText
from studyguide.course.markdown.privacy.fences import ANSWER, MARKING, QUESTION, read_opener
from studyguide.course.markdown.privacy.policy import NOTES, Policy

_CALLOUT = re.compile(r"(?:[-*+] +)?(?:(?:!!!|\?\?\?\+?) *([\w -]+(?= \")|[\w-]+)|\[!([\w-]+)\])")
_HEADING = re.compile(r"(#{1,6})(?!#)")
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
# Well-formed attributes anywhere in a heading, or a slip for them at its end.
_HEADING_ATTRIBUTES = re.compile(rf"{BRACED}|\{{[^{{}}]*+\}}?[ #]*$|(?<=[ (\[])\.[\w-]++[}})\]]?$")
_SPAN_ATTRIBUTES = re.compile(r"\](?:\([^()]*\))?\{[^{}]*\}")
_PYMDOWN_ATTRS = re.compile(r"(?:\w+:.*\n)*?attrs:(.*(?:\n.+)*)")
_YAML_PAIR = re.compile(r"""(?<![\w-])([\w-]++)["']?: *+("[^"]*"|'[^']*'|[^,{}\n]*)""")
_OPTION_ROWS = 30
_OUTSIDE = "It looks like part of a problem, but is not in a problem block."
_WITH_FIELDS = {"problem", "predict", "flashcards"}


class Blocks:
    def __init__(self, text: NumberedText, policy: Policy) -> None:
        self._text, self._policy = text, policy
        self._rows = [row.lstrip(" \t>") for row in text.rows]
        self._closers = pair_fences(text.rows)
        self._paired = set(self._closers.values())
        self._conflicted = set(_conflicted(text.rows))

    def cuts(self) -> Iterator[Cut]:
        yield from self._loose_problems()
        row = settled = 0  # `settled` is the row after the last fence or card heading
        last: tuple[int, str] | None = None  # the card's last private block, and its reason
        while row < len(self._rows):
            fence = ANY_FENCE.fullmatch(self._text.rows[row])
            stop = row + 1
            if self._is_closer(row):
                if row not in self._paired:
                    yield from self._left_outside(last, settled, row)
                    last = None
            elif found := (self._fenced(row, fence[2]) if fence else self._unfenced(row)):
                stop, reason = found
                yield self._text.cut_rows(row, stop, reason)
                last = (row, reason) if fence else last
            elif fence and row not in self._closers:
                yield from self._spilled(row, fence[2])
            elif 0 < self._level(row) <= 2 and not (last and self._closed_by_fewer(last[0])):
                last, settled = None, row
            row, settled = stop, stop if fence else settled

    def _left_outside(self, last: tuple[int, str] | None, first: int, stray: int) -> Iterator[Cut]:
        """A fence that closes nothing suggests that a block ended early, or lost its opening."""
        if last:
            yield self._text.cut_rows(last[0], stray, last[1])
        elif answers := [row for row in range(first, stray) if ANSWER.match(self._rows[row])]:
            asked = (row for row in range(first, answers[0]) if QUESTION.match(self._rows[row]))
            yield self._text.cut_rows(next(asked, first), stray, _OUTSIDE)

    def _loose_problems(self) -> Iterator[Cut]:
        """A problem with no fences of its own is taken to run to the next heading or fence."""
        row, quiet = 0, Policy(Report(""), self._policy.conditions)
        while row < len(self._rows):
            stop = row + 1
            if fence := ANY_FENCE.fullmatch(self._text.rows[row]):
                attributes, argument = read_opener(fence[2])
                has_fields = not _WITH_FIELDS.isdisjoint(attributes.classes)
                if has_fields or quiet.block(attributes, argument, 0):
                    stop = self._closers[row] + 1 if row in self._closers else self._prose_end(row)
            elif QUESTION.match(self._rows[row]):
                stop = self._prose_end(row)
                rows = self._rows[row:stop]
                if any(map(ANSWER.match, rows)) and any(map(MARKING.match, rows)):
                    message = "This looks like a problem. Put it between “::: problem” and “:::”."
                    self._policy.report.error(self._text.lines[row], message)
                    yield self._text.cut_rows(row, stop, _OUTSIDE)
            row = stop

    def _prose_end(self, start: int) -> int:
        return next(filter(self._ends_prose, range(start + 1, len(self._rows))), len(self._rows))

    def _ends_prose(self, row: int) -> bool:
        return bool(self._level(row) or ANY_FENCE.fullmatch(self._text.rows[row]))

    def _spilled(self, opener: int, info: str) -> Iterator[Cut]:
        """An unclosed problem ends at the next card, which may leave its answer on that card."""
        if "problem" not in read_opener(info)[0].classes:
            return
        below = range(opener + 1, len(self._rows))
        rows = list(takewhile(lambda row: not ANY_FENCE.fullmatch(self._text.rows[row]), below))
        cards = [row for row in rows if 0 < self._level(row) <= 2]
        if not cards:
            return
        start, stop, *_ = *cards, rows[-1] + 1
        if answers := [row for row in range(start, stop) if ANSWER.match(self._rows[row])]:
            yield self._text.cut_rows(
                answers[0], stop, "It looks like part of an unclosed problem."
            )

    def _closed_by_fewer(self, opener: int) -> bool:
        """Whether a block's closing fence is shorter than its opening one, and so in doubt."""
        rows = (self._rows[opener], self._rows[self._closers.get(opener, opener)])
        opening, closing = (len(row) - len(row.lstrip(":")) for row in rows)
        return closing < opening

    def _is_closer(self, row: int) -> bool:
        fence = ANY_FENCE.fullmatch(self._text.rows[row])
        return bool(fence and not fence[2].strip(": \t"))

    def _fenced(self, row: int, info: str) -> tuple[int, str] | None:
        attributes, argument = read_opener(info)
        stop = min(self._closers.get(row, len(self._rows)), row + _OPTION_ROWS)
        body = "\n".join(self._rows[row + 1 : stop])
        attributes.options |= take_options(body)[0] | _pymdown_attributes(body)
        line = self._text.lines[row]
        if not (reason := self._policy.block(attributes, argument, line)):
            return None
        if row not in self._closers:
            message = "This has no closing :::, so the rest of the file is hidden."
            self._policy.report.error(line, message)
        return self._closers.get(row, len(self._rows)) + 1, reason

    def _unfenced(self, row: int) -> tuple[int, str] | None:
        """A private section, or a private callout in the style of MkDocs or GitHub."""
        text, line = self._rows[row], self._text.lines[row]
        if callout := _CALLOUT.match(text):
            attributes = Attributes((callout[1] or callout[2]).split())
            if reason := self._policy.marked(attributes, line, but=[NOTES]):
                return (self._indented_end if callout[1] else self._quote_end)(row), reason
        elif level := self._level(row, loosely=True):
            own = _SPAN_ATTRIBUTES.sub("", text[-1000:].rstrip())
            for written in _HEADING_ATTRIBUTES.findall(own):
                if reason := self._policy.marked(read_attributes(written), line, but=[NOTES]):
                    if not re.fullmatch(BRACED, written.rstrip(" #")):
                        self._policy.report.warn(line, "Write attributes as in {.hidden}.")
                    return self._section_end(row, level), reason
        return None

    def _level(self, row: int, loosely: bool = False) -> int:
        """The level of the heading on this row, or 0. What only may be one ends no section."""
        text, below = self._rows[row], "".join(self._rows[row + 1 : row + 2])
        if row in self._conflicted and not loosely:
            return 0
        if found := _HEADING.match(text):
            return len(found[1]) if loosely or text[found.end() :][:1] in " \t" else 0
        if text and _UNDERLINE.fullmatch(below):
            apart = row == 0 or not self._rows[row - 1]
            if loosely or (apart and len(below.strip()) > 3 and below != "======="):
                return 1 if below.startswith("=") else 2
        return 0

    def _section_end(self, start: int, level: int) -> int:
        row, margin = start + 1, self._margin(start)
        while row < len(self._rows):
            own = self._margin(row)
            left_container = self._rows[row] and len(own) < len(margin) - 1
            left_quote = own.count(">") < margin.count(">")
            is_peer = len(own) <= len(margin) + 1 and own.count(">") == margin.count(">")
            if left_container or left_quote or row in self._paired:
                break
            if is_peer and 0 < self._level(row) <= level:
                break
            row = self._closers.get(row, row) + 1
        return row

    def _indented_end(self, start: int) -> int:
        row, depth = start + 1, len(self._margin(start))
        while row < len(self._rows) and (not self._rows[row] or len(self._margin(row)) > depth):
            row += 1
        if any(self._rows[start + 1 : row]):
            return row
        while row < len(self._rows) and self._rows[row] and not self._level(row):
            row += 1  # its author forgot to indent it
        return row

    def _quote_end(self, start: int) -> int:
        row, depth = start + 1, max(1, self._margin(start).count(">"))
        while row < len(self._rows) and (
            self._margin(row).count(">") >= depth
            or (self._rows[row] and not self._level(row) and row not in self._paired)
        ):
            row += 1
        return row

    def _margin(self, row: int) -> str:
        return self._text.rows[row].removesuffix(self._rows[row]).expandtabs(4)


def _pymdown_attributes(body: str) -> dict[str, str]:
    """What a block's opening lines give as `attrs: {class: hidden}`, on one line or several."""
    attrs = _PYMDOWN_ATTRS.match(body)
    return {
        key: value.strip("\"' ") for key, value in _YAML_PAIR.findall(attrs[1] if attrs else "")
    }


def _conflicted(rows: list[str]) -> Iterator[int]:
    """The rows within a merge conflict, of which one side may be private and the other not."""
    start = None
    for row, text in enumerate(rows):
        if text.startswith("<<<<<<<"):
            start = row
        elif text.startswith(">>>>>>>") and start is not None:
            yield from range(start, row)
            start = None
