"""Renders links and images."""

import re
from collections.abc import Mapping
from html import escape
from urllib.parse import quote, unquote

from studyguide.course import references
from studyguide.course.folder.files import is_image
from studyguide.course.markdown import media
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.markdown.rendered import Link
from studyguide.course.names import anchor_of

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
    if target.startswith("doi:"):
        return f"https://doi.org/{target.removeprefix('doi:')}"
    if _ELSEWHERE.match(target):
        if (url := _labelled(page, target)) is None:  # such as MyST's [text](eq:sum)
            page.report.warn(line, f"Links to “{target.partition(':')[0]}:” are not allowed.")
        return url
    location, _, fragment = target.partition("#")
    path, fragment = unquote(location.partition("?")[0]), unquote(fragment)
    if not path:
        if fragment and (url := _heading(page, fragment, line)) is not None:
            return url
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
    url = _labelled(page, path)  # MyST's [text](label)
    if url is None and page.scope.shares_ids and path.endswith(".html"):
        # bookdown names each page that it makes after the id of its heading.
        url = _heading(page, fragment or path.removesuffix(".html"), line)
    if url is None:
        page.report.error(line, f"The link to “{path}” is dead. {answer.fault}")
    return url


def _labelled(page: Page, label: str) -> str | None:
    """Where a label is: None if nowhere, and "" if in a lecture yet to be released."""
    if label in page.labels:
        return page.url(page.labels[label])
    answer = page.scope.lookups.ask("label", label)
    return None if answer.fault else answer.url


def _heading(page: Page, name: str, line: int) -> str | None:
    answer = page.scope.lookups.ask("heading", name, "book" * page.scope.shares_ids)
    if answer.lecture:
        page.gathered.links.append(Link(line, answer.lecture, answer.anchor))
    return None if answer.fault else answer.url


def link(page: Page, target: str, html: str, line: int) -> str:
    return _link_html(address(page, target, line), html)


def _link_html(url: str | None, html: str) -> str:
    return (
        f'<a href="{escape(url)}">{html}</a>' if url else f'<span class="dead-link">{html}</span>'
    )


def image(page: Page, target: str, alt: str, options: Mapping[str, str], line: int) -> str:
    """`alt` is plain text."""
    target = page.scanned.restore(target).strip()
    name = unquote(target.partition("#")[0].partition("?")[0])
    described = escape(alt or name.rpartition("/")[2][:100])
    if _EMBEDDED.fullmatch(target):
        url, described = target, escape(alt)
    elif media.is_hosted_video(target):
        return embedded(page, target, alt, options, line)
    elif _WEB.match(target) and media.element_for(name):
        page.report.warn(line, "Video and audio from other sites show as links.")
        return _in_place_of_image(page, target, described)
    elif _WEB.match(target):
        page.report.warn(line, "Images from other sites show as links. Copy it into the course.")
        return _in_place_of_image(page, target, described)
    else:
        answer = page.scope.lookups.ask("link", name)
        if not answer.file:
            reason = answer.fault or "It is a lecture."
            noun = media.element_for(name) or "image"
            page.report.error(line, f"The {noun} “{name[:200]}” cannot be shown. {reason}")
            return page.stash.keep(f'<span class="missing-image">{described}</span>')
        if media.element_for(answer.file):
            return media.player(page, answer.file, alt, options, line)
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


def embedded(page: Page, target: str, title: str, options: Mapping[str, str], line: int) -> str:
    """What a frame, a video or the like shows, whether it is a file of the course or not."""
    name = target.partition("#")[0].partition("?")[0]
    if media.element_for(name) or is_image(name):
        return image(page, target, title, options, line)
    if frame := media.frame(page, target, title, options, line):
        return frame
    if url := address(page, target, line):
        page.report.warn(line, "A frame shows as a link, unless it is from one of embed_hosts.")
    return _link_html(url, escape(title or target))


def _in_place_of_image(page: Page, url: str, described: str) -> str:
    return described if page.in_link else f'<a href="{escape(url)}">{described}</a>'


def wiki_link(page: Page, placeholder: Placeholder) -> str:
    note, _, heading = placeholder.body.partition("#")
    words = placeholder.detail or " › ".join(filter(None, (note, heading.lstrip("^"))))
    if (
        note
        and not page.scope.has_wiki_links
        and page.scope.lookups.ask("link", note.strip()).fault
    ):
        page.report.warn(
            placeholder.line, f"{placeholder.source} names no lecture, and shows as written."
        )
        return escape(placeholder.source)
    target = quote(note.strip()) + ("" if heading.startswith("^") else f"#{quote(heading)}")
    return page.stash.keep(link(page, target, escape(words), placeholder.line))
