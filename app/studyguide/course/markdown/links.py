"""Renders links, images and references to labels."""

import re
from collections.abc import Mapping
from html import escape
from urllib.parse import quote, unquote

from studyguide.course import references
from studyguide.course.folder.files import is_image
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.markdown.rendered import Link
from studyguide.course.names import anchor_of
from studyguide.course.vocabulary import LABEL_PREFIXES

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|[/\\]{2}")
_WEB = re.compile(r"(?:https?:)?//|mailto:|tel:|ftp:", re.IGNORECASE)
_OUR_PAGES = re.compile(
    r"/(?:(?:lectures|explore|flashcards|practice|progress|glossary|formulas|search|today)"
    r"(?:[/?#][^.]*|\?.*|/[\w-]+\?.*)?)?"
)
_EMBEDDED = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=\s]+")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(%|px|em|in|cm)?")


def address(page: Page, target: str, line: int) -> str | None:
    """Where a link leads on this site, or None if it is dead."""
    target = re.sub(r"\\([()])", r"\1", page.scanned.restore(target).strip())
    if _WEB.match(target):
        return target
    if _ELSEWHERE.match(target):
        page.report.warn(line, f"Links to “{target.partition(':')[0]}:” are not allowed.")
        return None
    location, _, fragment = target.partition("#")
    path, fragment = unquote(location.partition("?")[0]), unquote(fragment)
    if not path:
        anchor = fragment and (page.labels.get(fragment) or anchor_of(fragment))
        page.gathered.links.append(Link(line, page.scope.path, anchor))
        return page.url(anchor)
    if _OUR_PAGES.fullmatch(target) and not path.startswith("/lectures/"):
        return references.to_page(target)
    answer = page.scope.lookups.ask("link", path, fragment)
    if answer.lecture:
        page.gathered.links.append(Link(line, answer.lecture, answer.anchor))
    if not answer.fault:
        return answer.url
    if path in page.labels:
        return page.url(page.labels[path])  # MyST's [text](label)
    if not (labelled := page.scope.lookups.ask("label", path)).fault:
        return labelled.url
    page.report.error(line, f"The link to “{path}” is dead. {answer.fault}")
    return None


def link(page: Page, target: str, html: str, line: int) -> str:
    if url := address(page, target, line):
        return f'<a href="{escape(url)}">{html}</a>'
    return f'<span class="dead-link">{html}</span>'


def image(page: Page, target: str, alt: str, options: Mapping[str, str], line: int) -> str:
    """`alt` is plain text."""
    target = page.scanned.restore(target).strip()
    name = unquote(target.partition("#")[0].partition("?")[0])
    described = escape(alt or name.rpartition("/")[2][:100])
    if _EMBEDDED.fullmatch(target):
        url, described = target, escape(alt)
    elif _WEB.match(target):
        page.report.warn(line, "Images from other sites show as links. Copy it into the course.")
        return _in_place_of_image(page, target, described)
    else:
        answer = page.scope.lookups.ask("link", name)
        if not answer.file:
            reason = answer.fault or "It is a lecture."
            page.report.error(line, f"The image “{name[:200]}” cannot be shown. {reason}")
            return page.stash.keep(f'<span class="missing-image">{described}</span>')
        url = references.to_file(answer.file)
        if not is_image(answer.file):
            page.report.warn(
                line, f"“{name}” is not a PNG, JPEG, GIF, SVG or WebP; it shows as a link."
            )
            return _in_place_of_image(page, url, described)
    if not alt:
        page.report.warn(
            line, "Describe this image for those who cannot see it: ![description](…)."
        )
    width = _LENGTH.fullmatch(options.get("width", "").strip())
    style = f' style="width:{width[1]}{width[2] or "px"}"' if width else ""
    return page.stash.keep(f'<img src="{escape(url)}" alt="{described}" loading="lazy"{style}>')


def _in_place_of_image(page: Page, url: str, described: str) -> str:
    return described if page.in_link else f'<a href="{escape(url)}">{described}</a>'


def wiki_link(page: Page, placeholder: Placeholder) -> str:
    note, _, heading = placeholder.body.partition("#")
    words = placeholder.detail or " › ".join(filter(None, (note, heading.lstrip("^"))))
    if placeholder.source.startswith("!"):
        page.report.warn(placeholder.line, "An embedded note shows as a link to it.")
    target = quote(note.strip()) + ("" if heading.startswith("^") else f"#{quote(heading)}")
    return page.stash.keep(link(page, target, escape(words), placeholder.line))


def reference(page: Page, placeholder: Placeholder) -> str:
    """`placeholder.detail` is the text to show, in which %s stands for the number."""
    return page.stash.keep(lambda: _resolved(page, placeholder))


def _resolved(page: Page, placeholder: Placeholder) -> str:
    label = placeholder.body.strip()
    targets = page.scope.targets
    # Quarto capitalises with @Fig-name, and bookdown puts "fig:" before a chunk's name.
    names = (label, label[:1].lower() + label[1:], label.partition(":")[2])
    target = next((targets[name] for name in names if name in targets), None)
    prefix, *rest = re.split(r"[-:_]", label, maxsplit=1)
    noun = LABEL_PREFIXES.get(prefix.lower(), "")
    words = re.sub(r"[-:_]+", " ", rest[0] if noun and rest else label)
    if "%s" not in (placeholder.detail or "%s"):
        words = placeholder.detail
    else:  # before a bare number, the author has written the noun
        words = f"{'' if placeholder.detail == '%s' else noun} “{words}”".strip()
    if target:
        url = page.url(target.anchor)
        words = target.worded(placeholder.detail) if target.number else words
    elif label in page.anchors:
        url = page.url(label)  # bookdown refers to any heading by its words
    elif page.scanned.chunk_labels.intersection(names):
        page.report.warn(placeholder.line, f"“{label}” is the output of code, which is never run.")
        return escape(words)
    elif not (url := (answer := page.scope.lookups.ask("label", label)).url):
        if not answer.fault:  # its lecture is still to be released
            return escape(words)
        hint = page.report.hint(label, targets)
        page.report.error(placeholder.line, f"Nothing in the course is labelled “{label}”.{hint}")
        return f'<span class="dead-link">{escape(words)}</span>'
    elif "%s" in (placeholder.detail or "%s"):
        return awaiting_wording(page, url, words, placeholder.detail)
    return f'<a href="{escape(url)}">{escape(words)}</a>'


def awaiting_wording(page: Page, url: str, words: str, wording: str = "") -> str:
    """A link that will take its target's title or number, and shows `words` until then."""
    page.gathered.awaits_wording = True
    return f'<a href="{escape(url)}" data-wording="{escape(wording)}">{escape(words)}</a>'


def untitled_link(page: Page, target: str, line: int) -> str:
    """MyST's `[](lecture.md)`."""
    url = address(page, target, line)
    words = page.scanned.restore(target)
    return page.stash.keep(awaiting_wording(page, url, words)) if url else escape(words)
