"""Paragraphs that are really figures, tables or captions."""

import re

from markdown_it.token import Token

from studyguide.course.markdown.attributes import Attributes, split_attributes
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.inline import image, phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.tables import Rows

_CAPTION = re.compile(r"(?:Table)?: +(.*)", re.DOTALL)
_DRAWN_TABLE = re.compile(r"^\+[-=:+]{3,}\+$|^ *+-{3,}+(?: ++-{3,}+)+ *$", re.MULTILINE)
_ROW = re.compile(r"\|(.+\|.+)\|")


def figure(page: Page, paragraph: Token, label_below: str, row: int) -> str | None:
    """An image that stands alone and has a label or, in Pandoc, any caption."""
    children = paragraph.children or []
    if [child.type for child in children] != ["image"]:
        return None
    label = label_below or children[0].meta.get("attributes", Attributes()).id
    if not label and not (page.scope.is_pandoc and children[0].content.strip()):
        return None
    caption = caption_html(page, "Figure", label, children[0].content, row)
    content = f"{image(page, children[0], row)}<figcaption>{caption}</figcaption>"
    return page.stash.keep(f'<figure class="figure">{content}</figure>')


def table_part(page: Page, text: str, follows_table: bool, row: int) -> str | None:
    """A caption, one of kramdown's tables without a header, or one of Pandoc's drawn ones."""
    lines = text.split("\n")
    if follows_table and (found := _CAPTION.fullmatch(text)):
        words, attributes = split_attributes(found[1])
        return f'<p class="caption">{caption_html(page, "Table", attributes.id, words, row)}</p>'
    if _DRAWN_TABLE.search(text):
        page.report.warn(page.line(row), "This table is shown as written: its cells are unclear.")
        drawing = "\n".join(
            phrase(page, line, at) if line.strip("+-=: ") else line
            for at, line in enumerate(lines, row)
        )
        return page.stash.keep(f'<div class="code"><pre tabindex="0">{drawing}</pre></div>')
    if all(line.endswith("|") and _ROW.fullmatch(line) for line in map(str.strip, lines)):
        rows = [line.strip()[1:-1].split("|") for line in lines if line.strip("|-: ")]
        return table_html(page, rows, row, headed=False)
    return None


def table_html(page: Page, rows: Rows, row: int, headed: bool = True) -> str:
    def cell(text: str, index: int) -> str:
        tag = "th" if headed and text and not index else "td"
        return f"<{tag}>{phrase(page, text.strip(), row + index)}</{tag}>"

    html = [
        f"<tr>{''.join(cell(text, index) for text in cells)}</tr>"
        for index, cells in enumerate(rows)
    ]
    return f"<table><thead>{''.join(html[:headed])}</thead>{''.join(html[headed:])}</table>"


def caption_html(page: Page, noun: str, label: str, text: str, row: int) -> str:
    """A caption, numbered if it has a label by which to refer to it."""
    html = phrase(page, text, row)
    if not label:
        return html
    prefixed = f"{noun[:3].lower()}:{label}"
    if label in page.heading_ids and prefixed in page.labels:
        label = prefixed  # bookdown keeps a chunk's name apart from a heading's
    number, noun = str(page.count(noun)), page.word(noun)
    anchor = anchor_html(page.label(label, page.line(row), number, noun))
    return page.stash.keep(f"{anchor}{noun} {number}{': ' * bool(html)}{html}")
