"""Writes block tokens as safe HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import dedent

from markdown_it.token import Token

from studyguide.course.markdown import floats, headings
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.grammar import DEEPEST
from studyguide.course.markdown.highlighting import code_html
from studyguide.course.markdown.inline import inline, phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import PLACEHOLDER, Excerpt, Placeholder
from studyguide.course.markdown.sanitiser import sanitise

_BOLD = re.compile(r"(?<!\S)\*\*[^\W\d][^*\n]*+\*\*")


def render(page: Page, excerpt: Excerpt) -> str:
    """Safe, balanced HTML, in which our own HTML is still behind placeholders."""
    return page.nested(page.line(excerpt.row), lambda: write(page, page.parse(excerpt)))


def write(page: Page, tokens: Sequence[Token]) -> str:
    return sanitise("".join(_parts(page, tokens))).strip()


def footnotes(page: Page) -> str:
    """The notes referred to since this was last called."""
    items: list[str] = []
    while waiting := list(page.cited.items())[len(items) :]:  # a note may cite another
        items += (
            f'<li id="_note-{n}" value="{n}">{render(page, note)}</li>' for note, n in waiting
        )
    page.cited.clear()
    return f'<ol class="footnotes">{"".join(items)}</ol>' if items else ""


def _parts(page: Page, tokens: Sequence[Token]) -> Iterator[str]:
    index = 0
    while index < len(tokens):
        token = tokens[index]
        row = token.map[0] if token.map else 0
        if token.level >= DEEPEST - 1 and token.map:
            page.report.error(page.line(row), "Lists and quotes are nested too deeply here.")
        html, used = _special(page, tokens, index, row) or (_ordinary(page, tokens, index, row), 1)
        yield html
        index += used


def _special(page: Page, tokens: Sequence[Token], index: int, row: int) -> tuple[str, int] | None:
    """HTML for the several tokens that start here, and how many those are."""
    token = tokens[index]
    if token.type == "heading_open":
        heading = headings.heading_at(tokens, index)
        anchor, others = headings.identify(page, heading)
        html = phrase(page, heading.text, row)
        tag = f"h{headings.depth_in_card(page, heading.level)}"
        titled = f'<{tag} id="{escape(anchor)}">{html}</{tag}>' if html else ""
        return page.stash.keep(others + titled), 3
    if token.type != "paragraph_open" or token.hidden:
        return None
    content = tokens[index + 1]
    below = headings.label_at(tokens, index + 3, "previous")
    if figure := floats.figure(page, content, below, row):
        return figure, 4 if below else 3
    follows_table = index > 0 and tokens[index - 1].type in ("table_close", "drawn_table")
    part = floats.table_part(page, content.content, follows_table, row)
    return (part, 3) if part else None


def _ordinary(page: Page, tokens: Sequence[Token], index: int, row: int) -> str:
    token = tokens[index]
    match token.type:
        case "inline":
            return inline(page, token, compact=tokens[index - 1].tag in ("td", "th", "dt"))
        case "container":
            return page.container(page, token.meta["container"])
        case "placeholder":
            return (
                ""
                if headings.labels_a_heading(tokens, index)
                else _placeholder(page, token.meta["placeholder"])
            )
        case "drawn_table":
            return floats.table_html(page, token.meta["rows"], row)
        case "code_block":
            return _indented(page, token.content, row)
        case "th_open" | "th_close" if not tokens[index + token.nesting].content:
            return "<td>" if token.nesting > 0 else "</td>"  # an empty corner heads nothing
    if token.hidden:
        return "\n" if index and token.nesting > 0 and tokens[index - 1].hidden else ""
    if token.nesting < 0:
        return f"</{token.tag}>\n"
    attributes = "".join(f' {key}="{escape(str(value))}"' for key, value in token.attrs.items())
    if "checked" not in token.meta:
        return f"<{token.tag}{attributes}>"
    state = 'checked aria-label="Done"' if token.meta["checked"] else 'aria-label="To do"'
    return f"<li{attributes}>" + page.stash.keep(f'<input type="checkbox" disabled {state}> ')


def _placeholder(page: Page, placeholder: Placeholder) -> str:
    if placeholder.kind == "fence":
        return page.fence(page, placeholder)
    return page.stash.keep(anchor_html(page.label(placeholder.body, placeholder.line)))


def _indented(page: Page, text: str, row: int) -> str:
    """Indented text is code, unless it is maths, alone or within HTML, indented for looks."""
    placeholders = [
        page.scanned.sole_placeholder(line) for line in text.split("\n") if line.strip()
    ]
    kinds = {
        page.scanned.placeholders[int(number)].kind for number in PLACEHOLDER.pattern.findall(text)
    }
    is_display = any(placeholder and placeholder.kind == "display" for placeholder in placeholders)
    has_maths = bool(kinds & {"maths", "doubled", "display"})
    # Pandoc has lists that Markdown lacks, such as (a) and (i), whose paragraphs are indented.
    is_listed = page.scope.is_pandoc and (has_maths or bool(_BOLD.search(text)))
    if is_display or is_listed or (page.open_tags.total() and has_maths):
        return render(page, Excerpt(dedent(text), row))
    return page.stash.keep(code_html(page.scanned.restore(text).rstrip("\n")))
