"""`::: flashcards` and `::: glossary`, whose terms are flashcards too."""

import re
from collections.abc import Sequence

from studyguide.course.markdown.blocks.bodies import NamedExcerpt, definitions, fields
from studyguide.course.markdown.blocks.cloze import Cloze, ClozeError, Gap, is_cloze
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
    before = len(page.gathered.flashcards)
    shown = [html for group in _groups(page, block) if (html := _flashcard(page, group))]
    if not shown:
        return ""
    count = counted(len(page.gathered.flashcards) - before, "flashcard")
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
    written = {name for name, excerpt in group.items() if excerpt.text.strip()}
    is_own_macro = "A" in written and r"\blank" in page.scanned.macros_at(line)
    if "Q" in written and is_cloze(page.scanned, group["Q"].text) and not is_own_macro:
        try:
            return _cloze(page, group, line)
        except ClozeError as error:
            page.report.error(line, str(error))
            return ""
    for name, part in (("Q", "question"), ("A", "answer")):
        if name not in written:
            page.report.error(line, f"This flashcard has no {part}. Add “{name}: …”.")
            return ""
    html = render(page, group["Q"]), render(page, group["A"])
    _gather(page, line, _as_written(page, group["Q"], group["A"]), html, _id(page, group))
    return _folded(*html)


def _cloze(page: Page, group: dict[str, Excerpt], line: int) -> str:
    """Any `A:` is added to each back. The lecture has the sentence once, with every blank."""
    text, row = group["Q"]
    cloze, own_id = Cloze(page.scanned, text, line), _id(page, group)
    extra = render(page, group["A"]) if "A" in group else ""

    def sides(hidden: Sequence[Gap]) -> tuple[str, str]:
        front, back = Excerpt(cloze.front(hidden), row), Excerpt(cloze.back(hidden), row)
        return render(page, front), render(page, back) + extra

    for hidden in cloze.groups:
        label, number = own_id, hidden[0].number
        if own_id and number is not None:
            label = f"{own_id}-c{number}"
        elif own_id and len(cloze.groups) > 1:
            label = None
            message = "One id cannot name several blanks. Number them, as in {{c1::…}}."
            page.report.warn(page.line(group["Id"].row), message)
        _gather(page, line, cloze.wording(hidden), sides(hidden), label)
    return _folded(*sides(cloze.gaps))


def _id(page: Page, group: dict[str, Excerpt]) -> str | None:
    own_id = group["Id"].text.strip() if "Id" in group else None
    if own_id is not None and not OWN_ID.fullmatch(own_id):
        message = "A flashcard's id is up to 80 letters, digits and hyphens."
        page.report.error(page.line(group["Id"].row), message)
        return None
    return own_id


def _folded(question: str, answer: str) -> str:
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
    wording = _as_written(page, name, definition)
    _gather(page, line, wording, (f"<p>{name_html}</p>", html), None, from_term=True)
    return f"<dt>{name_html}</dt><dd>{html}</dd>"


def _aliases(name: str) -> tuple[str, ...]:
    """“Product (chain) rule” is also “Product rule” and “chain rule”."""
    if not (found := _ALIASED.fullmatch(name)):
        return ()
    return tuple(start.strip() + found[3] for start in (found[1], *found[2].split(",")))


def _as_written(page: Page, question: Excerpt, answer: Excerpt) -> tuple[str, str]:
    return page.scanned.restore(question.text).strip(), page.scanned.restore(answer.text).strip()


def _gather(
    page: Page,
    line: int,
    wording: tuple[str, str],
    html: tuple[str, str],
    explicit_id: str | None,
    from_term: bool = False,
) -> None:
    if page.stash.has_slots("".join(html)):
        page.report.error(line, "A flashcard or a term cannot hold an explorer or a problem.")
    place = page.place(line)
    finish = page.stash.html
    page.gathered.flashcards.append(
        lambda: Flashcard(place, *wording, finish(html[0]), finish(html[1]), explicit_id, from_term)
    )
