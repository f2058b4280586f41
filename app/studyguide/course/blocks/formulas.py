"""`::: formula` and `::: labelled`: key formulas, which also go on the formula sheet."""

from studyguide.course.blocks.fields import definitions
from studyguide.course.markdown.claims import Passage
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.formulas import formula as typeset
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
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


def _opening_maths(page: Page, block: Container) -> tuple[str, Passage]:
    lines = block.body.text.split("\n")
    maths, used = "", 0
    for line in lines:
        claim = page.scanned.sole_claim(line)
        if claim and claim.kind in ("display", "doubled", "maths"):
            maths += typeset(page, claim, display=True)
        elif line.strip():
            break
        used += 1
    if not maths:
        page.report.error(
            page.line(block.row), "Start this block with a formula, between $$ and $$."
        )
    return maths, Passage("\n".join(lines[used:]), block.body.row + used)


def _figure(
    page: Page, block: Container, classes: str, maths: str, caption: str, below: str
) -> str:
    title = phrase(page, block.title, block.row)
    place, pieces = page.place(page.line(block.row)), page.pieces
    if maths:
        page.gathered.formulas.append(
            lambda: KeyFormula(place, pieces.title(title), pieces.html(maths), pieces.html(caption))
        )
    heading = f'<figcaption class="formula-title">{title}</figcaption>' if title else ""
    return f'<figure class="{classes}">{heading}{maths}{below}</figure>'
