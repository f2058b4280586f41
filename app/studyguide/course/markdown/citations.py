"""Citations, as author and year, and the list of the works that they cite."""

import re
from collections.abc import Iterable
from html import escape

from studyguide.course.folder.bibliography import Work
from studyguide.course.folder.index import Answer
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.markdown.sanitiser import sanitise
from studyguide.course.names import anchor_of
from studyguide.course.scope import Scope
from studyguide.course.translations import translated
from studyguide.course.vocabulary import CITATION_KEY

# Stands for the works cited anywhere in the course, which no one lecture can know.
WHOLE_LIST = '<ul class="references" data-whole-course></ul>'

_DOI = re.compile(r"(?:doi:)?(10\.\d{4,9}/.+)")  # which MyST takes in place of a key
_ITEM = re.compile(
    rf"(?P<before>.*?)(?P<unnamed>-?)@\{{?(?P<key>{CITATION_KEY})\}}?(?P<after>.*)", re.DOTALL
)


def citation(page: Page, placeholder: Placeholder) -> str:
    """Its body is as in Pandoc, `see @key, p. 3; @other`, and its detail is the form.

    A "mention" is a bare `@word`, which is a citation only if some work has that key.
    """
    form, items = placeholder.detail, []
    for written in placeholder.body.split(";"):
        if not (item := _ITEM.fullmatch(written.strip())):
            items.append(escape(written.strip()))
            continue
        answer = _looked_up(page.scope, item["key"])
        if answer.works:
            cited = _cited(page, answer.works[0], item, "year" if item["unnamed"] else form)
        elif doi := _DOI.fullmatch(item["key"]):
            cited = f'<a href="https://doi.org/{escape(doi[1])}">doi:{escape(doi[1])}</a>'
            cited += escape(item["after"])
        elif form == "mention":
            return escape(placeholder.source)
        else:
            message = f"The citation “{item['key']}” shows as its key. {answer.fault}"
            page.report.warn(placeholder.line, message)
            cited = escape(item["key"] + item["after"])
        items.append(escape(item["before"]) + cited)
    html = "; ".join(items)
    return page.stash.keep(html if form else f"({html})")


def note_uncited(page: Page, written: str) -> None:
    """Pandoc's `nocite`: works to list though they are not cited. `@*` is all of them."""
    for key in re.findall(rf"@(\*|{CITATION_KEY})", written):
        page.gathered.works.update(_looked_up(page.scope, key).works)


def reference_list(page: Page) -> str:
    """This lecture's works, or the whole course's if it cites none. It is written only once."""

    def written() -> str:
        page.gathered.awaits_wording |= not page.gathered.works
        page.anchors.update(map(_anchor, page.gathered.works))
        return list_html(page.gathered.works) if page.gathered.works else WHOLE_LIST

    return page.stash.keep(written) if page.count("reference lists") == 1 else ""


def list_html(works: Iterable[Work]) -> str:
    ordered = sorted(set(works), key=lambda work: (anchor_of(" ".join(work.names)), work))
    items = (f'<li id="{escape(_anchor(work))}">{sanitise(work.html)}</li>' for work in ordered)
    return f'<ul class="references">{"".join(items)}</ul>'


def _looked_up(scope: Scope, key: str) -> Answer:
    return scope.lookups.ask("citation", key, "\n".join(scope.bibliographies))


def _cited(page: Page, work: Work, item: re.Match[str], form: str) -> str:
    page.gathered.works.add(work)
    names, after = (
        _names(work, page.scope.language),
        escape(item["after"].replace("--", "\N{EN DASH}")),
    )
    if form in ("text", "mention"):
        return f"{escape(names)} ({_linked(page, work, work.year)}{after})"
    words = {"year": work.year, "author": names}.get(form, f"{names} {work.year}")
    return _linked(page, work, words) + after


def _linked(page: Page, work: Work, words: str) -> str:
    if page.in_link:
        return escape(words)
    return f'<a class="citation" href="{escape(page.url(_anchor(work)))}">{escape(words)}</a>'


def _names(work: Work, language: str) -> str:
    if len(work.names) > 2 or work.names[-1] == "others":
        return f"{work.names[0]} et al."
    return f" {translated('and', language)} ".join(work.names)


def _anchor(work: Work) -> str:
    return f"_ref-{anchor_of(work.key)}"
