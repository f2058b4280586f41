"""`::: flashcards` and `::: glossary`, whose terms are flashcards too."""

import re

from studyguide.course.markdown.blocks.bodies import NamedExcerpt, definitions, fields
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.prose import render
from studyguide.course.model import Flashcard, Term
from studyguide.course.names import OWN_ID, anchor_of
from studyguide.messages import counted

_ALIASED = re.compile(r"([^()]*[^()\s]) +\(([^()]+)\)([^()]*)")


def flashcards(page: Page, block: Container) -> str:
    shown = [html for group in _groups(page, block) if (html := _flashcard(page, group))]
    if not shown:
        return ""
    count = counted(len(shown), "flashcard")
    summary = f'<summary class="control">Check yourself: {count}</summary>'
    return f'<details class="flashcards">{summary}{"".join(shown)}</details>'


def _groups(page: Page, block: Container) -> list[dict[str, Excerpt]]:
    groups: list[dict[str, Excerpt]] = []
    found = fields(block.body, ("Q", "A", "Id"))
    if not found:
        page.report.warn(page.line(block.row), "There are no flashcards here. Add “Q:” and “A:”.")
    for index, (name, excerpt) in enumerate(found):
        if not name:
            page.report.error(page.line(excerpt.row), "A flashcard starts with “Q:”.")
            continue
        if not groups or name in groups[-1] or _heads_next(found, index):
            groups.append({})
        groups[-1][name] = excerpt
    return groups


def _heads_next(found: list[NamedExcerpt], index: int) -> bool:
    """Whether this is an `Id:` set apart from the flashcard above and joined to the one below."""
    name, excerpt = found[index]
    if name != "Id" or not 0 < index < len(found) - 1 or found[index + 1].name != "Q":
        return False
    above = found[index - 1].excerpt
    apart = above.row + above.text.count("\n") + 1 < excerpt.row
    return apart and found[index + 1].excerpt.row == excerpt.row + 1


def _flashcard(page: Page, group: dict[str, Excerpt]) -> str:
    line = page.line(group.get("Q", next(iter(group.values()))).row)
    for name, part in (("Q", "question"), ("A", "answer")):
        if name not in group or not group[name].text.strip():
            page.report.error(line, f"This flashcard has no {part}. Add “{name}: …”.")
            return ""
    explicit_id = group["Id"].text.strip() if "Id" in group else None
    if explicit_id is not None and not OWN_ID.fullmatch(explicit_id):
        message = "A flashcard's id is up to 80 letters, digits and hyphens."
        page.report.error(page.line(group["Id"].row), message)
        explicit_id = None
    question, answer = render(page, group["Q"]), render(page, group["A"])
    _gather(page, line, (group["Q"], group["A"]), (question, answer), explicit_id, False)
    return (
        f'<div class="flashcard"><div class="flashcard-question">{question}</div>'
        '<details class="flashcard-answer"><summary class="control">Show answer</summary>'
        f"{answer}</details></div>"
    )


def glossary(page: Page, block: Container) -> str:
    entries = "".join(_term(page, *entry) for entry in definitions(block.body))
    if not block.body.text.strip():
        page.report.warn(page.line(block.row), "There are no terms here.")
    return f'<dl class="terms">{entries}</dl>' if entries else ""


def _term(page: Page, name: Excerpt, definition: Excerpt) -> str:
    line = page.line(name.row)
    if not definition.text.strip():
        page.report.error(line, "This term has no definition. Add a line that starts with “: ”.")
        return ""
    name_html, html = phrase(page, name.text, name.row), render(page, definition)
    place, stash = page.place(line), page.stash

    def term() -> Term:
        text = stash.title(name_html)
        return Term(
            place,
            text,
            anchor_of(text),
            _aliases(text),
            stash.html(name_html),
            stash.html(html),
            stash.text(html),
        )

    page.gathered.terms.append(term)
    _gather(page, line, (name, definition), (f"<p>{name_html}</p>", html), None, True)
    return f"<dt>{name_html}</dt><dd>{html}</dd>"


def _aliases(name: str) -> tuple[str, ...]:
    """“Product (chain) rule” is also “Product rule” and “chain rule”."""
    if not (found := _ALIASED.fullmatch(name)):
        return ()
    return tuple(start.strip() + found[3] for start in (found[1], *found[2].split(",")))


def _gather(
    page: Page,
    line: int,
    sides: tuple[Excerpt, Excerpt],
    html: tuple[str, str],
    explicit_id: str | None,
    from_term: bool,
) -> None:
    if page.stash.has_slots("".join(html)):
        page.report.error(line, "A flashcard or a term cannot hold an explorer or a problem.")
    place = page.place(line)
    question, answer = (page.scanned.restore(side.text).strip() for side in sides)
    finish = page.stash.html
    page.gathered.flashcards.append(
        lambda: Flashcard(
            place, question, answer, finish(html[0]), finish(html[1]), explicit_id, from_term
        )
    )
