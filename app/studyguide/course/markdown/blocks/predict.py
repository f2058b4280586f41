"""`:::: predict`: a question to commit to before the answer is revealed."""

import re

from studyguide.course.markdown.blocks.bodies import NamedExcerpt, fields
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.prose import render

# The fields end at the first blank line after a choice that no other field follows.
_CHOICE = re.compile(r"^ {0,3}(?:Choice|Correct):", re.MULTILINE | re.IGNORECASE)
_END = re.compile(r"\n[ \t]*\n(?!\s{0,9}(?:Choice|Correct|Why):)|\n(?=:::)", re.IGNORECASE)


def predict(page: Page, block: Container) -> str:
    text, row = block.body
    choice = _CHOICE.search(text)
    end = _END.search(text, choice.end()) if choice else None
    split = end.start() if end else len(text)
    found = fields(Excerpt(text[:split], row), ("Q", "Choice", "Correct", "Why"))
    names = [field.name for field in found]
    if names[:1] != ["Q"] or names.count("Correct") != 1 or "Choice" not in names:
        message = "A prediction needs “Q:”, then one “Correct:” and at least one other “Choice:”."
        page.report.error(page.line(block.row), message)
        return render(page, block.body)
    question = "".join(render(page, excerpt) for name, excerpt in found if name == "Q")
    choices = "".join(_choice(page, one) for one in found if one.name in ("Choice", "Correct"))
    why = "".join(render(page, excerpt) for name, excerpt in found if name == "Why")
    content = render(page, Excerpt(text[split:], row + text.count("\n", 0, split)))
    return (
        f'<div class="predict"><div class="predict-question">{question}</div>'
        f'<div class="predict-choices">{choices}</div>'
        '<details class="predict-reveal"><summary class="control">Skip and show me</summary>'
        f'<div class="predict-why">{why}</div>{content}</details></div>'
    )


def _choice(page: Page, field: NamedExcerpt) -> str:
    correct = "true" if field.name == "Correct" else "false"
    label = phrase(page, *field.excerpt)
    return f'<button type="button" class="predict-choice" data-correct="{correct}">{label}</button>'
