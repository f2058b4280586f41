"""Reduces an author's HTML to what is safe, and balanced, inside a card."""

import re

import nh3

from studyguide.course import references
from studyguide.course.markdown.placeholders import STASHED
from studyguide.course.vocabulary import PARTS, words

BLOCK_TAGS = words(
    "blockquote caption center col colgroup dd details div dl dt figcaption figure h1 h2 h3 h4 h5 "
    "h6 hr li ol p summary table tbody td tfoot th thead tr ul"
)
TAGS = BLOCK_TAGS | words(
    "a abbr b bdi br cite code del dfn em i ins kbd mark q rp rt ruby s samp small span strong "
    "sub sup time u var wbr"
)
_CELL = {"colspan", "rowspan", "scope", "align"}

_CLEANER = nh3.Cleaner(
    tags=TAGS,
    attributes={
        "*": {"id", "title", "lang", "dir", "style"},
        "a": {"href"},
        "ol": {"start", "type", "reversed"},
        "details": {"open"},
        "td": _CELL,
        "th": _CELL,
    },
    allowed_classes={"span": {*PARTS, "dead-link"}, "li": {"task-list-item"}, "p": {"caption"}},
    filter_style_properties={"text-align", "font-weight", "font-style", "text-decoration", "color"},
    url_schemes={"http", "https", "mailto", "tel", "ftp", references.SCHEME},
    link_rel=None,
    # What is stashed is HTML, and so has no place in an attribute.
    attribute_filter=lambda tag, name, value: None if STASHED.pattern.search(value) else value,
)
_TAG = re.compile(r'<(/?)(\w+)((?:[^>"]|"[^"]*")*)>')
# An author's colour was chosen for one background; half of the theme's ink suits it to both.
_COLOUR = re.compile(r'(?<=[";])color: *([#\w]+|\w+\([\d,.% ]+\))')
_LEGIBLE = r"color:color-mix(in oklab, \1, var(--ink))"
_VOID = ("br", "col", "hr", "wbr")
_PARENTS = {"li": ("ul", "ol"), "dt": ("dl",), "dd": ("dl",)}


def sanitise(html: str) -> str:
    if "<" not in html:
        return html
    open_tags = [""]

    def settle(tag: re.Match[str]) -> str:
        closes, name, attributes = tag.groups()
        if closes:
            return f"</{open_tags.pop()}>" + "</div>" * (name == "table")
        # A stray list item makes a browser close elements around it, ours included.
        if name in _PARENTS and open_tags[-1] not in _PARENTS[name]:
            name = "div"
        if name not in _VOID:
            open_tags.append(name)
        scroller = '<div class="table-scroll" tabindex="0">' * (name == "table")
        return f"{scroller}<{name}{_COLOUR.sub(_LEGIBLE, attributes)}>"

    return _TAG.sub(settle, _CLEANER.clean(html))
