"""One pass over a text, in which rules protect, replace or hide stretches of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from studyguide.course import limits
from studyguide.course.folder.files import SourceError
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.markdown.placeholders import PLACEHOLDER, Kind, Placeholder, Scanned
from studyguide.course.markdown.privacy import removal
from studyguide.course.markdown.privacy.cuts import NumberedText
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.maths.definitions import Macro, has_definitions, take_definitions

Action = Callable[["Scanner", re.Match[str]], None]
Rule = tuple[str, Action]

# Nothing inline runs past a blank line, or into a heading, a fence or a comment.
_PARAGRAPH_END = re.compile(r"\n[ \t>]*(?:\n|#{1,6} |```|~~~|:::|<!--)|\Z")


def protecting(kind: Kind, detail: str = "") -> Action:
    """The action of protecting a whole match, with its first group as the body."""
    return lambda scanner, found: scanner.protect(*found.span(), kind, found[1], detail)


def replacing(template: str) -> Action:
    return lambda scanner, found: scanner.replace(*found.span(), found.expand(template))


def dropping(scanner: Scanner, found: re.Match[str]) -> None:
    scanner.hide(*found.span())


class Rules:
    """At each place, the first rule whose pattern matches has its turn."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.each = [(re.compile(pattern, re.MULTILINE), rule) for pattern, rule in rules]
        choices = "|".join(f"(?:{pattern})(?P<_{n}>)" for n, (pattern, _) in enumerate(rules))
        self.any = re.compile(rf"(?:^|(?=[$\\`<%{{@\[:!^]))(?:{choices})", re.MULTILINE)


@dataclass
class Surroundings:
    """What the scanners of a lecture and of the files it includes have in common."""

    rules: Rules
    policy: Policy
    read: Callable[[str], str]  # the text of a file to include; raises SourceError
    note: Callable[[str], str]  # the text of a lecture to embed, or ""
    result: Scanned = field(default_factory=Scanned)
    including: list[str] = field(default_factory=list)
    broken_definitions: int = 0
    includes_left: int = limits.INCLUDES
    characters_left: int = limits.FILE_BYTES


class Scanner:
    def __init__(self, context: Surroundings, source: NumberedText) -> None:
        self.context = context
        self._source = removal.from_source(source, context.policy)
        self.text = self._source.string
        self.position = 0
        self.closers: set[int] = set()  # where fences close that were rewritten as `:::`
        self.stray_maths_until = 0  # how far TeX may run on from a formula that is not closed
        self._copied = 0
        self._output: list[str] = []
        self._lines = self._source.lines[:1]
        self._ahead: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def run(self) -> NumberedText:
        rules = self.context.rules
        while found := rules.any.search(self.text, self.position):
            self.position = max(found.end(), found.start() + 1)
            pattern, rule = rules.each[int(str(found.lastgroup)[1:])]
            if own := pattern.match(self.text, found.start()):
                rule(self, own)
            if self.position > len(self.text):
                break
        self._copy(len(self.text))
        return NumberedText("".join(self._output), self._lines)

    def find(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """The next match. Remembering it keeps a text full of unclosed openers linear."""
        since, found = self._ahead.get(pattern, (len(self.text) + 1, None))
        if start < since or (found and found.start() < start):
            found = pattern.search(self.text, start)
            self._ahead[pattern] = start, found
        return found

    def next(self, pattern: re.Pattern[str], start: int) -> int:
        found = self.find(pattern, start)
        return found.start() if found else len(self.text)

    def paragraph_end(self, start: int) -> int:
        return self.next(_PARAGRAPH_END, start)

    def line(self, position: int) -> int:
        return self._source.line(position)

    def margin(self, position: int) -> re.Match[str]:
        """The indentation and quote marks of this position's line."""
        return self._source.margin(position)

    def ends_line(self, position: int) -> re.Match[str] | None:
        return self._source.ends_row(position)

    def replace(self, start: int, end: int, text: str) -> None:
        self._copy(start)
        self._output.append(text)
        self._lines += [self.line(start)] * text.count("\n")
        self._copied = self.position = end

    def placeholder(self, start: int, kind: Kind, source: str, body: str, detail: str = "") -> str:
        """Record what a new placeholder stands for, and return its text."""
        placeholders = self.context.result.placeholders
        placeholders.append(Placeholder(kind, self.line(start), source, body, detail))
        return PLACEHOLDER.make(len(placeholders) - 1)

    def protect(self, start: int, end: int, kind: Kind, body: str, detail: str = "") -> None:
        self.replace(start, end, self.placeholder(start, kind, self.text[start:end], body, detail))

    def hide(self, start: int, end: int) -> None:
        """Leave no trace, not even a blank line that would split a table or a list."""
        margin, rest = self.margin(start), self.ends_line(end)
        if rest and margin.end() >= start and margin.start() >= self._copied:
            self.replace(margin.start(), rest.end(), "")
            self._lines[-1] = self.line(rest.end())
        else:
            self.replace(start, end, "")

    def withhold(self, start: int, end: int, reason: str) -> None:
        self.context.policy.report.withhold(self.line(start), reason)
        self.hide(start, end)

    def splice(self, start: int, end: int, text: str, name: str = "") -> None:
        """Put `text` here, itself scanned. `name` is the file it is from."""
        text = self.scanned(start, text, name).strip("\n")
        self.replace(start, end, text.replace("\n", "\n" + self.margin(start)[0]))

    def scanned(self, position: int, text: str, name: str = "") -> str:
        context = self.context
        if len(context.including) >= limits.NESTING:
            self.error(position, f"Includes may be nested up to {limits.NESTING} deep.")
            return ""
        context.including.append(name)
        lines = [self.line(position)] * (text.count("\n") + 1)  # all on the including line
        text = Scanner(context, NumberedText(text, lines)).run().string
        context.including.pop()
        return text

    def public(self, position: int, text: str, name: str, policy: Policy) -> Scanned:
        """Scan the whole of another file apart from this one, to see what of it is public."""
        context = self.context
        result = Scanned(macros=[(0, context.result.macros[-1][1])])
        apart = replace(context, policy=policy, result=result, including=[*context.including, name])
        if len(apart.including) > limits.NESTING:
            raise SourceError(f"Includes may be nested up to {limits.NESTING} deep.")
        front = read_front_matter(text)
        scan_whole(apart, front.body, front.body_line)
        context.includes_left, context.characters_left = apart.includes_left, apart.characters_left
        self.macros_from(position).update(result.macros[-1][1])
        return result

    def define(self, tex: str, position: int) -> str:
        """Put the macros defined in `tex` in force, and return the rest of it."""
        if not has_definitions(tex):
            return tex
        macros = self.macros_from(position)
        rest, faults = take_definitions(tex, macros)
        for offset, message in faults:
            self.error(self._source.start(self._source.row(position) + offset), message)
        return rest

    def macros_from(self, position: int) -> dict[str, Macro]:
        """The macros in force from here on, to be added to."""
        timeline = self.context.result.macros
        macros = dict(timeline[-1][1])
        if len(timeline) > limits.MACROS:
            timeline.pop()  # each entry is a copy, so their number is bounded
        timeline.append((self.line(position), macros))
        return macros

    def error(self, position: int, message: str) -> None:
        self.context.policy.report.error(self.line(position), message)

    def warn(self, position: int, message: str) -> None:
        self.context.policy.report.warn(self.line(position), message)

    def _copy(self, end: int) -> None:
        self._output.append(self.text[self._copied : end])
        source = self._source
        self._lines += source.lines[source.row(self._copied) + 1 : source.row(end) + 1]


def scan_whole(context: Surroundings, text: str, first_line: int) -> None:
    """Leave a file's text in `context.result`, without what the policy withholds."""
    source = NumberedText(text, list(range(first_line, first_line + text.count("\n") + 1)))
    public = removal.from_scanned(Scanner(context, source).run(), context.policy)
    context.result.text, context.result.lines = public.string, public.lines
