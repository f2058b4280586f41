"""An author's own tags, rewritten so that their links, images and ids work like any other."""

import re
from html import escape, unescape

from studyguide.course import limits
from studyguide.course.markdown import links
from studyguide.course.markdown.attributes import read_attributes
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.sanitiser import TAGS
from studyguide.course.vocabulary import words

_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(.*?)/?>", re.DOTALL)
_RENAMED = {
    **dict.fromkeys(("section", "article", "aside", "header", "footer", "main", "nav"), "div"),
    "h1": "h3",  # the two largest are the lecture's and the card's
    "h2": "h3",
    "font": "span",
    "big": "span",
    "label": "span",
    "tt": "code",
    "strike": "s",
}
_NEED_NO_CLOSING = words("a br col dd dt hr li p td th tr wbr")
_EMBEDS = ("iframe", "video", "audio", "source", "embed", "object")
_WRAPPERS = words("body head html link meta picture")  # whose loss loses nothing
_UNSUPPORTED = words(
    "base body button canvas circle defs ellipse form g head html input line link map marquee "
    "math meta noscript option param path picture polygon polyline pre rect select text "
    "textarea title track use"
)


def tag(page: Page, written: str, line: int) -> str:
    found = _TAG.fullmatch(page.scanned.restore(written))
    if not found:
        return ""  # a declaration or a processing instruction
    name = _RENAMED.get(found[2].lower(), found[2].lower())
    if name not in TAGS and name not in _UNSUPPORTED and name not in (*_EMBEDS, "img"):
        return escape(found[0])  # not HTML at all, as in "<your name>"
    if name in TAGS and name not in _NEED_NO_CLOSING and not _has_room(page, name, not found[1]):
        page.report.error(
            line, f"HTML may be nested up to {limits.OPEN_TAGS} deep. Close its tags."
        )
        return ""
    if name == "a":
        page.in_link = not found[1]
    if found[1]:
        return f"</{name}>" if name in TAGS else ""
    attributes = read_attributes(found[3])
    options = {key.lower(): unescape(value) for key, value in attributes.options.items()}
    if name == "img":
        return links.image(page, options.get("src", ""), options.get("alt", ""), options, line)
    if name not in TAGS:
        return _not_kept(page, name, options | dict.fromkeys(attributes.classes, ""), line)
    if "href" in options and (url := links.address(page, options.pop("href"), line)):
        options["href"] = url
    if label := attributes.id or options.get("name"):
        options["id"] = page.label(label, line)
    if "color" in options:
        options["style"] = f"color:{options['color']}"
    options["class"] = " ".join(attributes.classes)
    options |= {flag: "" for flag in ("open", "reversed") if flag in attributes.classes}
    kept = (
        f' {key}="{escape(value)}"' for key, value in options.items() if value or key != "class"
    )
    return f"<{name}{''.join(kept)}>"


def _has_room(page: Page, name: str, opens: bool) -> bool:
    """Keeps count of open elements, since sanitising takes time for each at every tag."""
    if opens and page.open_tags.total() >= limits.OPEN_TAGS:
        return False
    page.open_tags[name] = max(0, page.open_tags[name] + (1 if opens else -1))
    return True


def _not_kept(page: Page, name: str, options: dict[str, str], line: int) -> str:
    source = options.get("src") or options.get("data") or options.get("data-source")
    if name in _EMBEDS and source:
        return links.embedded(page, source.strip(), options.get("title", ""), options, line)
    if name in _WRAPPERS or (name == "source" and not source):
        return ""
    page.report.warn(line, f"<{name}> is not supported, and is left out.")
    return ""
