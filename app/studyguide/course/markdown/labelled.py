"""References to labels: links that take their words from what they lead to."""

import re
from html import escape

from studyguide.course.folder.index import Answer
from studyguide.course.markdown.links import address
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.markdown.rendered import Link
from studyguide.course.translations import translated
from studyguide.course.vocabulary import LABEL_PREFIXES, THEOREM_PREFIXES


def reference(page: Page, placeholder: Placeholder) -> str:
    """`placeholder.detail` is the text to show, in which %s stands for the number."""
    return page.stash.keep(lambda: _resolved(page, placeholder))


def untitled_link(page: Page, target: str, line: int) -> str:
    """MyST's `[](lecture.md)` and `[](#label)`."""
    words = page.scanned.restore(target)
    if (label := words.removeprefix("#")) in page.labels:
        return reference(page, Placeholder("reference", line, words, label))
    url = address(page, target, line)
    return page.stash.keep(lambda: _awaiting_wording(page, url, words)) if url else escape(words)


def _resolved(page: Page, placeholder: Placeholder) -> str:
    label, wording = placeholder.body.strip(), placeholder.detail
    # Quarto capitalises with @Fig-name, and bookdown puts "fig:" before a chunk's name.
    names = [label, label[:1].lower() + label[1:]]
    if wording == "(%s)" and f"eq:{label}" in page.scope.targets:
        names = [f"eq:{label}"]  # a section has its name too
    own = [*names, label.partition(":")[2]]
    words = _stand_in(page, label, wording)
    targets = page.scope.targets
    if target := next((targets[name] for name in names if name in targets), None):
        return _link(page.url(target.anchor), target.worded(wording) if target.number else words)
    if label in page.anchors:
        return _link(page.url(label), words)  # bookdown refers to any heading by its words
    answer = Answer("here") if page.labels.keys() & names else _elsewhere(page, names)
    if answer.url:
        if answer.lecture != page.scope.path and _is_always_shown(label):
            page.gathered.links.append(Link(placeholder.line, answer.lecture, answer.anchor))
        if "%s" in (wording or "%s"):
            return _awaiting_wording(page, answer.url, words, wording)
        return _link(answer.url, words)
    if not answer.fault:  # its lecture is still to be released
        return escape(words)
    if target := targets.get(own[-1]):
        return _link(page.url(target.anchor), target.worded(wording) if target.number else words)
    if page.scanned.chunk_labels.intersection(own):
        page.report.warn(placeholder.line, f"“{label}” is the output of code, which is never run.")
        return escape(words)
    if page.labels.keys() & names:
        page.report.warn(placeholder.line, f"What is labelled “{label}” is not shown to students.")
        return escape(words)
    hint = page.report.hint(label, targets, 0.8)
    page.report.error(placeholder.line, f"Nothing in the course is labelled “{label}”.{hint}")
    return f'<span class="dead-link">{escape(words)}</span>'


def _elsewhere(page: Page, names: list[str]) -> Answer:
    ask = page.scope.lookups.ask
    answers = (ask("label", name) for name in names)
    found = next((answer for answer in answers if not answer.fault), None)
    return found or ask("heading", names[0], "book" * page.scope.shares_ids)


def _is_always_shown(label: str) -> bool:
    """Whether its absence from its page is a mistake. A figure may be one that code would draw."""
    return re.split(r"[-:]", label)[0].lower() in ("sec", "eq", *THEOREM_PREFIXES.values())


def _stand_in(page: Page, label: str, wording: str) -> str:
    """The words for a reference whose target has no number, or has none yet."""
    if "%s" not in (wording or "%s"):
        return wording
    prefix, *rest = re.split(r"[-:_]", label, maxsplit=1)
    noun = LABEL_PREFIXES.get(prefix.lower(), "")
    words = re.sub(r"[-:_]+", " ", rest[0] if noun and rest else label)
    noun = translated(noun.capitalize(), page.scope.language).lower()
    # Before a bare number, the author has written the noun.
    return f"{'' if wording == '%s' else noun} “{words}”".strip()


def _awaiting_wording(page: Page, url: str, words: str, wording: str = "") -> str:
    """A link that will take its target's title or number, and shows `words` until then."""
    page.gathered.awaits_wording = True
    return f'<a href="{escape(url)}" data-wording="{escape(wording)}">{escape(words)}</a>'


def _link(url: str, words: str) -> str:
    return f'<a href="{escape(url)}">{escape(words)}</a>'
