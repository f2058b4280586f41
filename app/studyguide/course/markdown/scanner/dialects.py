"""Protects the inline constructs of Quarto, MyST, bookdown, d2l, Jekyll and Obsidian."""

import re
from html import unescape
from urllib.parse import unquote

from studyguide.course.folder.files import is_image
from studyguide.course.markdown.attributes import read_attributes
from studyguide.course.markdown.privacy.elements import html_reason
from studyguide.course.markdown.scanner.core import Rule, Scanner, dropping, protecting, replacing
from studyguide.course.markdown.scanner.includes import include
from studyguide.course.markdown.scanner.maths import formula
from studyguide.course.vocabulary import LABEL_PREFIXES

_LABEL = rf"(?i:{'|'.join(LABEL_PREFIXES)})[-:][\w:-]*\w"
_PICTURE_SERVICE = (
    r"https?://(?:latex\.codecogs\.com/[\w.]+\?|render\.githubusercontent\.com/render/math\?math=)"
)
_PICTURE_SETTINGS = re.compile(r"\\inline|\\dpi\{\d+\}|\\bg(?:_\w+|\{\w+\})|&mode=\w+")
_SILENT_TAGS = ("raw", "endraw", "toc", "pagebreak")
_PATH_TAGS = ("link", "post_url", "ref", "relref")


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
        scanner.protect(*found.span(), "citation", f"({content})")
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
    image = next((value for value in options.values() if is_image(value)), None)
    if image:
        captions = (options.get(key) for key in ("caption", "description", "alt", "title"))
        caption = scanner.scanned(found.start(), next(filter(None, captions), ""))
        scanner.protect(*found.span(), "image", image, caption)
    elif name in ("include", "include_relative") and not arguments.split(".")[-1].startswith("htm"):
        include(scanner, *found.span(), arguments)
    elif name in _PATH_TAGS:
        scanner.replace(*found.span(), arguments.strip("\"'"))
    elif name in _SILENT_TAGS:
        scanner.hide(*found.span())
    elif name == "cite":
        scanner.protect(*found.span(), "citation", f"({arguments})")
    else:
        said = max(
            re.findall(r'"([^"]*)"', arguments) or re.findall(r"'([^']*)'", arguments) or [""],
            key=len,
        )
        address = re.search(r"https?://[^\s\"']+", arguments)
        shown = said if " " in said else f"<{address[0]}>" if address else ""
        scanner.protect(*found.span(), "unsupported", scanner.scanned(found.start(), shown), name)


def _wiki(scanner: Scanner, found: re.Match[str]) -> None:
    target, _, text = found[2].replace("\\|", "|").partition("|")
    if not any(character.isalpha() for character in target):
        return  # a matrix, such as [[1, 2]]
    if found[1] and is_image(target):
        sized = re.fullmatch(r"[\dx]*", text)
        scanner.protect(*found.span(), "image", target.strip(), "" if sized else text)
    else:
        scanner.protect(*found.span(), "wiki", target.strip(), text.strip())


def _citation(scanner: Scanner, found: re.Match[str]) -> None:
    if label := re.fullmatch(rf"(-?)@({_LABEL})", found[1]):
        scanner.protect(*found.span(), "reference", label[2], "%s" if label[1] else "")
    elif re.search(rf"@{_LABEL}", found[1]):
        scanner.position = found.start() + 1
    else:
        scanner.protect(*found.span(), "citation", f"({re.sub(r'-?@', '', found[1])})")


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
    scanner.warn(found.start(), f"The template variable {found[0]} is not filled in.")


RULES: list[Rule] = [
    # MyST and d2l
    (r"(?:\{([a-z][\w:-]*+)\}|(?<!\w):([a-z_]++):)`([^`\n]++)`", _role),
    (r"^:end_tab:", replacing(":::")),
    (r"^\(([\w:. -]+)\)=[ \t]*$", protecting("anchor", "next")),
    (r"(?<![!\]])\[\]\(([^()\s]+)\)", protecting("link")),
    # Pandoc, Quarto and bookdown
    (r"\\@ref\((eq:[^()\n]+)\)", protecting("reference", "(%s)")),
    (r"\\@ref\(([^()\n]+)\)", protecting("reference", "%s")),
    (rf"(?<![\w/.])@({_LABEL})", protecting("reference")),
    (r"\[((?:[^\[\]@\n]*[ ;])?-?@\w[^\[\]\n]*+)\](?![(\[])", _citation),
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
    # Jekyll
    (r"^[ \t>]*+(\{:[^{}\n]*+\})[ \t]*$", _attribute_line),
    (r"\{%-?\s*+(\w++)((?:[^%{]|%(?!\})|\{(?!%))*+)%\}", _template_tag),
    (r"\{\{\s*site\.(?:baseurl|url)\s*\}\}", dropping),
    (r"\{\{\s*[\"']([^\"'{}]+)[\"']\s*\|[^{}]*\}\}", replacing(r"\1")),
    (r"\{\{ *[a-z][\w.]++ *\}\}", _variable),
]
