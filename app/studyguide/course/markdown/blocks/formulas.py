"""`::: formula` and `::: labelled`: key formulas, which also go on the formula sheet."""

from studyguide.course.markdown.blocks.bodies import definitions
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.formulas import formula as typeset
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.prose import render
from studyguide.course.model import KeyFormula
from studyguide.course.vocabulary import PARTS


def formula(page: Page, block: Container) -> str:
    maths, rest = _opening_maths(page, block)
    caption = render(page, rest)
    below = f'<div class="formula-caption">{caption}</div>' if caption else ""
    return _figure(page, block, "formula", maths, caption, below)


def labelled(page: Page, block: Container) -> str:
    maths, rest = _opening_maths(page, block)
    parts, remarks = "", ""
    for name, meaning in definitions(rest):
        if not meaning.text:
            remarks += render(page, name)
            continue
        words = name.text.lower().replace("*", "").split()
        colour = next((f" {word}" for word in words if word in PARTS), "")
        term = phrase(page, name.text, name.row)
        parts += f'<div class="part{colour}"><dt>{term}</dt><dd>{render(page, meaning)}</dd></div>'
    if not parts:
        message = "Name the formula's parts: each on a line, and below it “: what it means”."
        page.report.error(page.line(block.row), message)
    below = f'<dl class="parts">{parts}</dl>' * bool(parts)
    below += f'<div class="formula-caption">{remarks}</div>' * bool(remarks)
    return _figure(page, block, "formula labelled", maths, below, below)


def _opening_maths(page: Page, block: Container) -> tuple[str, Excerpt]:
    lines = block.body.text.split("\n")
    maths, used = "", 0
    for line in lines:
        placeholder = page.scanned.sole_placeholder(line)
        if placeholder and placeholder.kind in ("display", "doubled", "maths"):
            maths += typeset(page, placeholder, display=True)
        elif line.strip():
            break
        used += 1
    if not maths:
        page.report.error(
            page.line(block.row), "Start this block with a formula, between $$ and $$."
        )
    return maths, Excerpt("\n".join(lines[used:]), block.body.row + used)


def _figure(
    page: Page, block: Container, classes: str, maths: str, caption: str, below: str
) -> str:
    title = phrase(page, block.title, block.row)
    place, stash = page.place(page.line(block.row)), page.stash
    if maths:
        page.gathered.formulas.append(
            lambda: KeyFormula(
                place,
                stash.title(title),
                stash.html(maths),
                stash.html(caption),
                stash.label(title),
            )
        )
    heading = f'<figcaption class="formula-title">{title}</figcaption>' if title else ""
    return f'<figure class="{classes}">{heading}{maths}{below}</figure>'
