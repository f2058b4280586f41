"""The parser: CommonMark, with tables, definition lists and our rules."""

import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin

from studyguide.course.markdown import containers, tables
from studyguide.course.markdown.attributes import BRACED, BRACKETED, SPAN, read_attributes
from studyguide.course.markdown.containers import line_text
from studyguide.course.markdown.sanitiser import BLOCK_TAGS
from studyguide.course.vocabulary import CJK

DEEPEST = 40  # levels of token: a list and its item are two
_HTML_LINE = re.compile(rf"</?(?:{'|'.join(BLOCK_TAGS)}|section|aside)(?:[\s/>]|$)", re.IGNORECASE)
_INLINE_NOTE = re.compile(rf"\^{BRACKETED}")
_ATTRIBUTES = re.compile(BRACED)
_WRAPPED = re.compile(r"==(?=\S)([^=\n]+)(?<=\S)==|\^([\w+−-]{1,12})\^|~([\w+−-]{1,12})~(?!~)")
_CLOSE_SET = re.compile(
    rf"(?<=[{CJK}])\*\*([^*\s][^*\n]*+)(?<!\s)\*\*|\*\*([^*\s][^*\n]*+)(?<!\s)\*\*(?=[{CJK}])"
)
_ADDRESS = re.compile(r"://(?:[^\s<>()⸄]|\([^\s<>()]*\))+(?<![.,;:!?*_'\"\]])")
_SPACED_TARGET = re.compile(r"\]\(([^\s()<>\"]++ [^()<>\"\n]{1,200}\.[a-zA-Z]{2,4})\)")
_SIZED_TARGET = re.compile(r"\]\(([^\s()]++) =(\d+%?)?x[\d%]*\)")
_BRACKET = re.compile(r"\\.|[\[\]]")
_SCHEME = re.compile(r"(?<!\w)https?$")


class _Markdown(MarkdownIt):
    """Leaves addresses as they are written, for `links` to resolve and the sanitiser to judge."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def grammar() -> MarkdownIt:
    options = {"html": True, "xhtmlOut": False, "tasklists": True, "maxNesting": DEEPEST}
    markdown = _Markdown("commonmark", options).enable(["table", "strikethrough"])
    markdown.disable(["fence", "html_block"]).use(deflist_plugin)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    for rule in (
        containers.fenced,
        containers.admonition,
        containers.footnote,
        _placeholder,
        _html,
    ):
        markdown.block.ruler.before("table", rule.__name__, rule, {"alt": interrupts})
    markdown.block.ruler.before("table", "text_reference", containers.text_reference)
    markdown.block.ruler.before("blockquote", "alert", containers.alert)
    markdown.block.ruler.before("table", "caption", _caption, {"alt": ["blockquote"]})
    markdown.block.ruler.before("code", "drawn_table", tables.drawn)
    markdown.inline.ruler.after("text", "lone_bracket", _lone_bracket)
    markdown.inline.ruler.before("emphasis", "close_set", _close_set)
    markdown.inline.ruler.before("link", "span", _span)
    for inline_rule in (_attributes, _inline_note, _wrapped, _address):
        markdown.inline.ruler.push(inline_rule.__name__, inline_rule)
    return markdown


def with_strict_targets(text: str) -> str:
    """CommonMark for Pandoc's `![](my plot.png)` and HackMD's `![](plot.png =300x)`."""
    return _SPACED_TARGET.sub(r"](<\1>)", _SIZED_TARGET.sub(r"](\1){width=\2}", text))


def _placeholder(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A code fence or a label, alone on its line."""
    placeholder = state.env["scanned"].sole_placeholder(line_text(state, start))
    if not placeholder or placeholder.kind not in ("fence", "anchor"):
        return False
    if not silent:
        token = state.push("placeholder", "", 0)
        token.map, token.meta["placeholder"] = [start, start + 1], placeholder
        state.line = start + 1
    return True


def _caption(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Ends a table at its caption, which is then read as a paragraph."""
    is_caption = line_text(state, start).startswith((": ", "Table: "))
    return silent and is_caption and state.parentType == "table"


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph with no `<p>`, so that Markdown works inside HTML, as it does in Pandoc."""
    if not _HTML_LINE.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    if not silent:
        paragraph(state, start, end, False)
        state.tokens[-3].hidden = state.tokens[-1].hidden = True
    return True


def _lone_bracket(state: StateInline, silent: bool) -> bool:
    """A `[` that nothing closes is text. Every rule for links would search ahead to learn that."""
    opening = state.pos + (state.src[state.pos] in "!^")
    if not state.src.startswith("[", opening, state.posMax) or opening not in _unclosed(state.src):
        return False
    if not silent:
        state.pending += state.src[state.pos : opening + 1]
    state.pos = opening + 1
    return True


@lru_cache(maxsize=8)
def _unclosed(text: str) -> frozenset[int]:
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        if found[0] == "[":
            opened.append(found.start())
        elif found[0] == "]" and opened:
            opened.pop()
    return frozenset(opened)


def _span(state: StateInline, silent: bool) -> bool:
    """Pandoc's `[text]{.class}`."""
    if not (found := SPAN.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("span", "", 0)
        token.content, token.meta["attributes"] = found[1], read_attributes(found[2])
    state.pos = found.end()
    return True


def _attributes(state: StateInline, silent: bool) -> bool:
    """Attributes that follow an image, a link or a piece of code."""
    follows = state.pos > 0 and state.src[state.pos - 1] in ")]⸅" and not state.pending
    if (
        silent
        or not follows
        or not (found := _ATTRIBUTES.match(state.src, state.pos, state.posMax))
    ):
        return False
    if state.tokens:
        state.tokens[-1].meta["attributes"] = read_attributes(found[0])
    state.pos = found.end()
    return True


def _inline_note(state: StateInline, silent: bool) -> bool:
    if not (found := _INLINE_NOTE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("inline_note", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _wrapped(state: StateInline, silent: bool) -> bool:
    """Obsidian's `==highlight==`, and Pandoc's `2^nd^` and `H~2~O`."""
    if not (found := _WRAPPED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = found.lastindex or 0
        state.push("wrapped", ("mark", "sup", "sub")[kind - 1], 0).content = found[kind]
    state.pos = found.end()
    return True


def _close_set(state: StateInline, silent: bool) -> bool:
    """Bold in a script without spaces, which CommonMark misses if it ends in a mark or maths."""
    if not (found := _CLOSE_SET.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wrapped", "strong", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _address(state: StateInline, silent: bool) -> bool:
    """A bare web address."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    scheme = _SCHEME.search(state.pending[-6:])
    if not scheme or not (rest := _ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("link_open", "a", 1).attrs["href"] = scheme[0] + rest[0]
    state.push("text", "", 0).content = scheme[0] + rest[0]
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True
