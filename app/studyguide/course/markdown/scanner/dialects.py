"""Protects the inline constructs of Quarto, MyST, bookdown, d2l, Jekyll and Obsidian."""

import re
from html import escape, unescape
from urllib.parse import unquote

from studyguide.course.folder.files import is_image
from studyguide.course.markdown.attributes import read_attributes
from studyguide.course.markdown.privacy.elements import html_reason
from studyguide.course.markdown.scanner.citations import LABEL, cite
from studyguide.course.markdown.scanner.comments import without_html_comments
from studyguide.course.markdown.scanner.core import Rule, Scanner, dropping, protecting, replacing
from studyguide.course.markdown.scanner.embeds import embed
from studyguide.course.markdown.scanner.includes import include
from studyguide.course.markdown.scanner.maths import formula
from studyguide.course.vocabulary import CALLOUTS, MEDIA

_PICTURE_SERVICE = (
    r"https?://(?:latex\.codecogs\.com/[\w.]+\?|render\.githubusercontent\.com/render/math\?math=)"
)
_PICTURE_SETTINGS = re.compile(r"\\inline|\\dpi\{\d+\}|\\bg(?:_\w+|\{\w+\})|&mode=\w+")
_SILENT_TAGS = ("raw", "endraw", "toc", "pagebreak", "tabs", "/tabs")
_PLAYERS = {"video": "", "youtube": "https://youtu.be/", "vimeo": "https://vimeo.com/"}
_ASIDE = re.compile(r"(?:side|margin)note")
# Where MyST, Jupyter Book and Sphinx keep what `{{ name }}` stands for.
_SUBSTITUTIONS = (
    *("substitutions", "myst.substitutions"),
    *("parse.myst_substitutions", "sphinx.config.myst_substitutions"),
)
_PATH_TAGS = ("link", "post_url", "ref", "relref")
# The shortcodes of Hugo's themes that wrap Markdown, and the callout that each is.
_BOXES = {
    **dict.fromkeys(("notice", "hint", "alert", "callout", "admonition"), "note"),
    **dict.fromkeys(("expand", "details", "spoiler"), "dropdown"),
    "tab": "tab",
}


def _role(scanner: Scanner, found: re.Match[str]) -> None:
    name, content = found[1] or found[2], found[3]
    if name == "math":
        formula(scanner, *found.span(), "maths", content)
    elif name == "label":
        scanner.protect(*found.span(), "anchor", content, "previous")
    elif name == "begin_tab":
        scanner.replace(*found.span(), f":::{{tab}} {content}")
    elif name in ("width", "height"):
        scanner.hide(*found.span())
    elif name.startswith(("cite", "footcite")):
        cite(scanner, *found.span(), name, content)
    elif name in ("eq", "eqref", "ref", "numref", "prf:ref"):
        titled = re.fullmatch(r"(.*\S)\s*<([^<>]+)>", content)
        text = titled[1] if titled else "(%s)" if name.startswith("eq") else ""
        scanner.protect(*found.span(), "reference", titled[2] if titled else content, text)
    else:
        scanner.protect(*found.span(), "role", content, name)


def _template_tag(scanner: Scanner, found: re.Match[str]) -> None:
    """A Liquid tag, or a shortcode of Quarto or Hugo."""
    name, arguments = found[1], found[2].strip(" -\n")
    options = read_attributes(arguments).options
    first = "".join(arguments.split()[:1]).strip("\"'")
    is_layout = found[0].startswith("{%") and first.endswith((".html", ".htm", ".liquid"))
    image = next((value for value in options.values() if is_image(value)), None)
    if _is_box(scanner, found):
        _box(scanner, found, name, arguments)
    elif image:
        captions = (options.get(key) for key in ("caption", "description", "alt", "title"))
        caption = scanner.scanned(found.start(), next(filter(None, captions), ""))
        scanner.protect(*found.span(), "image", image, caption)
    elif name in ("include", "include_relative") and not is_layout:
        include(scanner, *found.span(), arguments)
    elif name in _PATH_TAGS:
        scanner.replace(*found.span(), arguments.strip("\"'"))
    elif name in _SILENT_TAGS:
        scanner.hide(*found.span())
    elif name == "cite":
        cite(scanner, *found.span(), name, arguments.partition(" -")[0].replace('"', ""))
    elif name == "bibliography":
        scanner.replace(*found.span(), "::: bibliography\n:::")
    elif name in _PLAYERS and (source := options.get("src") or options.get("id") or first):
        target = source if "/" in source or "." in source else _PLAYERS[name] + source
        scanner.protect(*found.span(), "media", target, options.get("title", ""))
    elif name in ("var", "meta", "param") and _substituted(
        scanner, found, f"variables.{first}" if name == "var" else first
    ):
        return
    else:
        said = max(
            re.findall(r'"([^"]*)"', arguments) or re.findall(r"'([^']*)'", arguments) or [""],
            key=len,
        )
        address = re.search(r"https?://[^\s\"']+", arguments)
        shown = said if " " in said else f"<{address[0]}>" if address else ""
        if shown and _ASIDE.search(f"{name} {first}"):
            scanner.replace(*found.span(), f"^[{scanner.scanned(found.start(), shown)}]")
        else:
            tag = f"{name} {first}" if name == "include" else name
            scanner.protect(
                *found.span(), "unsupported", scanner.scanned(found.start(), shown), tag
            )


def _is_box(scanner: Scanner, tag: re.Match[str]) -> bool:
    """Some themes' shortcodes of these names wrap nothing, and are not closed."""
    name = tag[1].lstrip("/")
    if name not in _BOXES or not tag[0].startswith("{{") or tag[2].rstrip().endswith("/"):
        return False
    return scanner.find(re.compile(rf"\{{\{{[<%]\s*/{name}\b"), tag.start()) is not None


def _box(scanner: Scanner, found: re.Match[str], name: str, arguments: str) -> None:
    """Either end of a shortcode that wraps Markdown, as a fence on a line of its own."""
    fence = ":::"
    if kind := _BOXES.get(name):
        options = read_attributes(arguments).options
        unnamed = [word.strip('"') for word in re.findall(r'(?:\w+=)?"[^"]*"|\S+', arguments)]
        unnamed = [word for word in unnamed if not re.match(r"\w+=", word)]
        if kind == "note":
            style = options.get("style") or options.get("type") or (unnamed and unnamed.pop(0))
            kind = style if style in CALLOUTS else kind
        title = options.get("title") or options.get("summary") or "".join(unnamed[:1])
        fence += f"{{{kind}}} {' '.join(scanner.scanned(found.start(), title).split())}"
    margin = scanner.margin(found.start())
    before = "" if margin.end() == found.start() else f"\n{margin[0]}"
    after = "" if scanner.ends_line(found.end()) else f"\n{margin[0]}"
    scanner.replace(*found.span(), before + fence + after)


def _wiki(scanner: Scanner, found: re.Match[str]) -> None:
    target, _, text = found[2].replace("\\|", "|").partition("|")
    if not any(character.isalpha() for character in target):
        return  # a matrix, such as [[1, 2]]
    if found[1] and (is_image(target) or target.lower().endswith(tuple(MEDIA))):
        sized = re.fullmatch(r"[\dx]*", text)
        scanner.protect(*found.span(), "image", target.strip(), "" if sized else text)
    elif not (found[1] and embed(scanner, *found.span(), target.strip())):
        scanner.protect(*found.span(), "wiki", target.strip(), text.strip())


def _attribute_line(scanner: Scanner, found: re.Match[str]) -> None:
    """Kramdown's attributes for the block above, which may name it or hide it."""
    attributes = read_attributes(found[1])
    if scanner.context.policy.marked(attributes, scanner.line(found.start())):
        return  # left in place, to be removed with its block
    if name := attributes.id:
        scanner.protect(*found.span(1), "anchor", name, "previous")
    else:
        scanner.hide(*found.span())


def _footnote(scanner: Scanner, found: re.Match[str]) -> None:
    defines = found[2] and scanner.margin(found.start()).end() == found.start()
    if not defines:
        scanner.protect(found.start(), found.end(1) + 1, "footnote", found[1])


def _html_heading(scanner: Scanner, found: re.Match[str]) -> None:
    if html_reason(f"h{found[1]}", found[2], scanner.line(found.start()), scanner.context.policy):
        scanner.position = found.start() + 1  # left as HTML, to be removed as such
        return
    name = read_attributes(found[2]).id
    label = f" {{#{name}}}" if name else ""
    words = scanner.scanned(found.start(), found[3])
    scanner.replace(*found.span(), f"{'#' * int(found[1])} {words}{label}")


def _pictured_formula(scanner: Scanner, found: re.Match[str]) -> None:
    """Before GitHub had maths, notes asked a web service for a picture of each formula."""
    tex = unquote(unescape(found[1] or found[2])).replace("&space;", " ").replace("&plus;", "+")
    alone = scanner.margin(found.start()).end() == found.start() and scanner.ends_line(found.end())
    formula(scanner, *found.span(), "display" if alone else "maths", _PICTURE_SETTINGS.sub("", tex))


def _variable(scanner: Scanner, found: re.Match[str]) -> None:
    paths = [found[1].removeprefix("site.").removeprefix("page.")] if "." in found[1] else []
    if not _substituted(scanner, found, *paths, *(f"{at}.{found[1]}" for at in _SUBSTITUTIONS)):
        scanner.warn(found.start(), f"The template variable {found[0]} is not filled in.")


def _substituted(scanner: Scanner, found: re.Match[str], *paths: str) -> bool:
    """Put in the first of these settings that is given, if any is."""
    context = scanner.context
    text = next(filter(None, map(context.policy.conditions.text, paths)), "")
    context.characters_left -= len(text) + len(found[0])
    if not text or found[0] in context.including or context.characters_left < 0:
        return False
    scanner.splice(*found.span(), text, found[0])
    return True


def _player(scanner: Scanner, found: re.Match[str]) -> None:
    """Makes one tag of a `<video>` and its sources, without the words for old browsers."""
    inner = without_html_comments(found[3])
    tags = {name: re.search(rf"<{name}\b([^<>]*)>", inner) for name in ("source", "track")}
    named = {name: read_attributes(tag[1]).options.get("src") for name, tag in tags.items() if tag}
    added = "".join(f' data-{name}="{escape(unescape(src))}"' for name, src in named.items() if src)
    scanner.splice(*found.span(), f"<{found[1]}{found[2]}{added}></{found[1]}>")


RULES: list[Rule] = [
    # MyST and d2l
    (r"(?:\{([a-z][\w:-]*+)\}|(?<!\w):([a-z_]++):)`([^`\n]++)`", _role),
    (r"^:end_tab:", replacing(":::")),
    (r"^\(([\w:. -]+)\)=[ \t]*$", protecting("anchor", "next")),
    (r"(?<![!\]])\[\]\(([^()\s]+)\)", protecting("link")),
    # Pandoc, Quarto and bookdown
    (r"\\\\?@ref\((eq:[^()\n]+)\)", protecting("reference", "(%s)")),
    (r"\\\\?@ref\(([^()\n]+)\)", protecting("reference", "%s")),
    (rf"(?<![\w/.])@({LABEL})", protecting("reference")),
    (r"\[\^([^\[\]\s]++)\](:?)", _footnote),
    (r"^#\. ", replacing("1. ")),
    (r"\{\{[<%]\s*+(/?[\w-]++)((?:[^>%{]|[>%](?!\}\})|\{(?!\{[<%]))*+)[>%]\}\}", _template_tag),
    # Obsidian and MkDocs, which also takes a heading without its space
    (r"(!?)\[\[([^\[\]\n]++)\]\](?!\()", _wiki),
    (r"^--8<-- +(\"[^\"\n]+\")", lambda scanner, found: include(scanner, *found.span(), found[1])),
    (r"^(#{2,6}(?=[^\W\d])|#{1,6}(?=\N{NO-BREAK SPACE}))\N{NO-BREAK SPACE}?", replacing(r"\1 ")),
    # mdBook
    (r"\{\{#include +([^{}\n]+)\}\}", lambda scanner, it: include(scanner, *it.span(), it[1])),
    # GitHub, HackMD and Typora
    (r"^<h([12])(\s[^<>]*|)>((?:(?!<!--).){1,500}?)</h[12]>[ \t]*$", _html_heading),
    (
        rf"!\[[^\[\]\n]*+\]\({_PICTURE_SERVICE}((?:[^()\n]|\([^()\n]*+\))++)\)"
        rf'|<img\s[^<>]{{0,200}}?src="{_PICTURE_SERVICE}([^"\n]++)"(?:"[^"\n]*+"|[^<>"])*+>',
        _pictured_formula,
    ),
    (
        r"<(video|audio)\b([^<>]*+)>((?:(?!</?(?:video|audio)\b)[\s\S]){1,2000}+)</(?:video|audio)>",
        _player,
    ),
    # GitBook
    (r"\{% *hint style=\"(\w+)\"[^{}%]*%\}", replacing(r"::: \1")),
    (r"\{% *tab title=\"([^\"\n]*)\" *%\}", replacing(r":::{tab} \1")),
    (r"\{% *end(?:hint|tab) *%\}", replacing(":::")),
    (r"\{% *(?:end)?(?:tabs|code|content-ref|embed(?= *%))(?: [^{}%]*)?%\}", dropping),
    (r"\{% *page-ref page=\"([^\"\n]+)\" *%\}", protecting("link")),
    (r"\{% *embed url=\"([^\"\s]+)\"[^{}%]*%\}", protecting("media")),
    (r"\{% *file src=\"((?:[^\"\n/]*+/)*+([^\"\n/]++))\"[^{}%]*%\}", replacing(r"[\2](<\1>)")),
    # Jekyll
    (r"^[ \t>]*+(\{:[^{}\n]*+\})[ \t]*$", _attribute_line),
    (r"\{%-?\s*+(\w++)((?:[^%{]|%(?!\})|\{(?!%))*+)%\}", _template_tag),
    (r"\{\{\s*site\.(?:baseurl|url)\s*\}\}", dropping),
    (r"\{\{\s*[\"']([^\"'{}]+)[\"']\s*\|[^{}]*\}\}", replacing(r"\1")),
    (r"\{\{ *([a-z][\w.]++) *\}\}", _variable),
]
