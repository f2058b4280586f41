"""Block rules for everything that wraps other Markdown: `:::`, `!!!`, `> [!note]`, footnotes.

Each makes one `container` token. Its body is parsed when, and only if, it is rendered.
"""

import re
from dataclasses import dataclass, field

from markdown_it.rules_block import StateBlock

from studyguide.course.markdown.attributes import Attributes, read_attributes
from studyguide.course.markdown.chunks import take_options
from studyguide.course.markdown.placeholders import Excerpt

_FENCE = re.compile(r"(:{3,}|/{3,}(?= \w|[ \t]*$))[ \t]*(.*)")
ANY_FENCE = re.compile(rf"[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?{_FENCE.pattern}")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}[ \t]*(.*)")
_NAMED = re.compile(r"([\w-]+)[ \t|]*\[?(.*?)\]?")
_BOOKDOWN_LABEL = re.compile(r"""\{\w+[, ] *(?:label *= *)?["']?([\w-]+)["']? *[,}]""")
_ADMONITION = re.compile(r"""(!!!|\?\?\?\+?|===\+?(?= +["'])) *([\w -]*+)(?:["'](.*)["']|(.*))""")
_ALERT = re.compile(r">[ \t]*\[!([\w-]+)[^\]]*\]([+-]?)[ \t]*(.*)")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]+)\]:[ \t]*(.*)")
TEXT_REFERENCE = r"(\(ref:[\w/-]+\))"
_TEXT_REFERENCE = re.compile(rf"{TEXT_REFERENCE} +(\S.*)")
_ROWS_AHEAD = 200
_CARD_HEADING = re.compile(r"#{1,2} ")


@dataclass
class Container:
    row: int
    body: Excerpt
    attributes: Attributes = field(default_factory=Attributes)
    title: str = ""
    is_directive: bool = False  # named by another tool's syntax, not by a Pandoc class
    fault: str = ""
    fault_offset: int = 0  # rows below its own


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def fenced(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not (found := _FENCE.fullmatch(line_text(state, start))):
        return False
    if silent:
        return True
    row, info = state.env["row"] + start, found[2].rstrip(": \t")
    if not info:
        stray = Container(row, Excerpt("", row), fault=f"This {found[1]} closes no block.")
        return _push(state, start, start + 1, stray)
    if "closers" not in state.env:
        state.env["closers"] = pair_fences(state.src.split("\n"))
    closer = state.env["closers"].get(start, end)
    container = opened_by(info, row)
    if closer < end:
        stop, after = closer, closer + 1
    else:
        container.fault = f"This block has no closing {found[1][:3]}."
        container.fault_offset = _left_open(state, start, end) - start
        stop = after = _next_card(state, start, end)
    body = state.getLines(start + 1, stop, state.sCount[start], False)
    if container.is_directive:
        options, body = take_options(body)
        container.attributes.classes += options.pop("class", "").replace(",", " ").split()
        label = options.get("label") or options.get("name")
        container.attributes.id = container.attributes.id or label or ""
        container.attributes.options |= options
    container.body = Excerpt(body, row + 1)
    return _push(state, start, after, container)


def opened_by(info: str, row: int) -> Container:
    empty = Excerpt("", row)
    if named := _DIRECTIVE.fullmatch(info) or _NAMED.fullmatch(info):
        braced = named[2].startswith("{")
        attributes = read_attributes(named[2] if braced else "")
        attributes.classes.insert(0, named[1])
        return Container(row, empty, attributes, "" if braced else named[2], info.startswith("{"))
    attributes = read_attributes(info)
    if numbered := _BOOKDOWN_LABEL.match(info):
        attributes.id = numbered[1]
    return Container(row, empty, attributes)


def pair_fences(lines: list[str]) -> dict[int, int]:
    """The line on which each fence closes, found in one pass for the whole text."""
    closers, opened = {}, []
    for line, text in enumerate(lines):
        if found := ANY_FENCE.fullmatch(text):
            if found[2].strip(": \t"):
                opened.append(line)
            elif opened:
                closers[opened.pop()] = line
    return closers


def _left_open(state: StateBlock, start: int, end: int) -> int:
    """The block to blame: this one, unless one within has taken a fence of this one's length."""

    def colons(line: int) -> int:
        return len(line_text(state, line)) - len(line_text(state, line).lstrip(":"))

    for line in range(start + 1, min(end, start + _ROWS_AHEAD)):
        closer = state.env["closers"].get(line)
        if closer and closer < end and 0 < colons(line) < colons(closer) == colons(start):
            return line
    return start


def _next_card(state: StateBlock, start: int, end: int) -> int:
    """Where an unclosed block stops: one slip should not swallow the whole lecture."""
    line = start + 1
    while line < end and not _CARD_HEADING.match(state.src, state.bMarks[line]):
        line = state.env["closers"].get(line, line) + 1  # a heading in a closed block is its own
    return min(line, end)


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"`, folded with `???`, and its `=== "Tab"`."""
    found = _ADMONITION.fullmatch(line_text(state, start))
    if not found or state.is_code_block(start):
        return False
    marker, names = found[1], ["tab"] if found[1].startswith("=") else found[2].split()
    if not names:
        return False
    if silent:
        return True
    stop = _indented_until(state, start, end)
    indents = [state.sCount[line] for line in range(start + 1, stop) if not state.isEmpty(line)]
    row = state.env["row"] + start
    body = Excerpt(state.getLines(start + 1, stop, min(indents, default=0), False), row + 1)
    folding = {"collapse": "false" if marker.endswith("+") else "true"} if "?" in marker else {}
    # Without quotes, whatever follows the kind is the title.
    title = found[3] if found[3] is not None else " ".join(names[1:]) + found[4]
    attributes = Attributes(["admonition", names[0].lower()], options=folding)
    return _push(state, start, stop, Container(row, body, attributes, title, True))


def alert(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """GitHub's and Obsidian's `> [!note]`."""
    found = _ALERT.fullmatch(line_text(state, start))
    if not found or state.is_code_block(start):
        return False
    lines = []
    for line in range(start + 1, end):
        text = line_text(state, line)
        if not text.startswith(">") or state.sCount[line] < state.blkIndent:
            break
        lines.append(text[1:].removeprefix(" "))
    row = state.env["row"] + start
    folding = {"collapse": str(found[2] == "-").lower()} if found[2] else {}
    attributes = Attributes(["admonition", found[1].lower()], options=folding)
    container = Container(row, Excerpt("\n".join(lines), row + 1), attributes, found[3], True)
    return _push(state, start, start + 1 + len(lines), container)


def footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = _FOOTNOTE.fullmatch(line_text(state, start))
    if not found or silent:
        return bool(found)
    line = start + 1
    while line < end and line_text(state, line)[:1].isalpha():
        line += 1  # the first paragraph's lines need not be indented
    state.line = _indented_until(state, start, end, line)
    rest = state.getLines(start + 1, state.line, state.sCount[start] + 4, False)
    state.env["footnotes"][found[1]] = Excerpt(f"{found[2]}\n{rest}", state.env["row"] + start)
    return True


def text_reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """bookdown's `(ref:name) Text`, which is kept with the footnotes until `(ref:name)` is met."""
    found = _TEXT_REFERENCE.fullmatch(line_text(state, start))
    if not found or found[1] in state.env["footnotes"] or state.is_code_block(start):
        return False
    if not silent:
        state.env["footnotes"][found[1]] = Excerpt(found[2], state.env["row"] + start)
        state.line = start + 1
    return True


def _indented_until(state: StateBlock, start: int, end: int, first: int = 0) -> int:
    line = first or start + 1
    while line < end and (state.isEmpty(line) or state.sCount[line] > state.sCount[start]):
        line += 1
    return line


def _push(state: StateBlock, start: int, end: int, container: Container) -> bool:
    token = state.push("container", "", 0)
    token.map, token.meta["container"] = [start, end], container
    state.line = end
    return True
