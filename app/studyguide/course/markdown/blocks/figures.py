"""MyST's figures and tables, and Quarto's `::: {#fig-name}`."""

from studyguide.course.markdown import links, tables
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.floats import caption_html, table_html
from studyguide.course.markdown.inline import plain
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.prose import render
from studyguide.course.markdown.sanitiser import sanitise


def figure(page: Page, block: Container) -> str:
    options, caption = block.attributes.options, block.body.text.strip()
    alt = plain(page, options.get("alt") or caption)
    picture = links.image(page, block.title, alt, options, page.line(block.row))
    return _captioned(page, block, "Figure", picture, caption)


def cell_figure(page: Page, block: Container) -> str:
    """What the scanner puts round the plots of a chunk that has a caption."""
    return _captioned(page, block, "Figure", render(page, block.body), block.title)


def player(page: Page, block: Container) -> str:
    """A video, a sound or a frame, with any caption."""
    options, caption = block.attributes.options, block.body.text.strip()
    target = page.scanned.restore(block.title or options.get("src", "")).strip()
    if block.attributes.classes[0] == "youtube" and "/" not in target:
        target = f"https://youtu.be/{target}"
    title = plain(page, options.get("alt") or options.get("title", ""))
    html = links.embedded(page, target, title, options, page.line(block.row))
    return _captioned(page, block, "Figure", html, caption)


def table(page: Page, block: Container) -> str:
    return _captioned(page, block, "Table", render(page, block.body), block.title)


def list_table(page: Page, block: Container) -> str:
    headed = block.attributes.options.get("header-rows", "0") != "0"
    html = table_html(page, tables.listed(block.body.text), block.body.row, headed)
    return _captioned(page, block, "Table", sanitise(html), block.title)


def floated(page: Page, block: Container, noun: str) -> str:
    """Any content, with its last paragraph as the caption."""
    content, gap, caption = block.body.text.rstrip().rpartition("\n\n")
    if not gap:
        content, caption = caption, ""
    return _captioned(page, block, noun, render(page, Excerpt(content, block.body.row)), caption)


def _captioned(page: Page, block: Container, noun: str, content: str, text: str) -> str:
    caption = caption_html(page, noun, block.attributes.id, text, block.row)
    below = f"<figcaption>{caption}</figcaption>" if caption else ""
    return f'<figure class="figure">{content}{below}</figure>'
