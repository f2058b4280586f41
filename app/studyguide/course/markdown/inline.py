"""Writes the inside of a paragraph, a heading or a table cell."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it.token import Token

from studyguide.course import limits
from studyguide.course.blanks import find_blanks
from studyguide.course.markdown import citations, formulas, labelled, links, raw_html
from studyguide.course.markdown.attributes import Attributes
from studyguide.course.markdown.containers import TEXT_REFERENCE
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import PLACEHOLDER, Excerpt, Placeholder
from studyguide.course.markdown.sanitiser import sanitise
from studyguide.course.maths.plain_text import plain_maths

UNBROKEN = '<span class="unbroken">'

_PUNCTUATED = re.compile(rf"([(“‘]?){PLACEHOLDER.pattern.pattern}([.,;:?!)”’]*)")
_TEXT_REFERENCE = re.compile(TEXT_REFERENCE)
_EMBEDDED_WIDTH = re.compile(r"\|(\d+)(?:x\d+)?\]\]$")
_SHORT = 30
_WORD = re.compile(r"\w")
# Pandoc's lettered lists. As lines of a paragraph they keep their own letters.
_ITEM = re.compile(r"\((?:[a-z]|[ivx]{2,4}|\d\d?)\)(?: |$)|(?:[a-h]|[ivx]{1,4})[.)] ")
_DASH = re.compile(r"(?<![-<!|+])---(?![->|+])|(?<=\d)--(?=\d)|(?<= )--(?= )")
_COMPUTED = re.compile(r"r [^-+*/=<>]|\{(?:r|python|julia|ojs)\} ")
_ROLE_TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"}
_OTHER_BOOK = re.compile(r"\w+:(?!/)")
_PLAIN_ROLES = ("term", "abbr", "index", "guilabel")
_STRAY_BLANK = r"\blank{…} works only in a flashcard's or a problem's Q:. Here it shows as written."


def phrase(page: Page, text: str, row: int) -> str:
    """Safe HTML for one line of Markdown, such as a title."""
    return sanitise(_within(page, text, row, compact=True))


def inline(page: Page, token: Token, compact: bool = False) -> str:
    """HTML still to be sanitised. Where `compact`, there is no room for a display formula."""
    return "".join(_parts(page, token.children or [], token.map[0] if token.map else 0, compact))


def _within(page: Page, text: str, row: int, compact: bool) -> str:
    tokens = page.parse(Excerpt(text, row), inline=True)
    return page.nested(page.line(row), lambda: "".join(inline(page, t, compact) for t in tokens))


def _parts(page: Page, tokens: list[Token], row: int, compact: bool) -> Iterator[str]:
    link_closer = ""
    alone = not any(_WORD.search(PLACEHOLDER.pattern.sub("", token.content)) for token in tokens)
    for index, token in enumerate(tokens):
        line = page.line(row)
        match token.type:
            case "text" | "text_special":
                if find_blanks(token.content):
                    page.report.warn(line, _STRAY_BLANK)
                yield _text(page, token.content, compact, alone)
            case "softbreak" | "hardbreak":
                row += 1
                is_item = any(_ITEM.match(after.content) for after in tokens[index + 1 : index + 2])
                yield "<br>\n" if token.type == "hardbreak" or is_item else "\n"
            case "link_open":
                url = links.address(page, str(token.attrs["href"]), line)
                page.in_link = True
                link_closer = "</a>" if url else "</span>"
                yield f'<a href="{escape(url)}">' if url else '<span class="dead-link">'
            case "link_close":
                page.in_link = False
                yield link_closer
            case "image":
                yield image(page, token, row) + _figure_number(page, token, row)
            case "html_inline":
                yield raw_html.tag(page, token.content, line)
                row += token.content.count("\n")
            case "span":
                yield _span(page, token, row, compact)
            case "wrapped":
                yield f"<{token.tag}>{_within(page, token.content, row, compact)}</{token.tag}>"
            case "inline_note":
                yield _footnote(page, Excerpt(token.content, row))
            case "code_inline":
                yield f"<code>{escape(page.scanned.restore(token.content))}</code>"
            case _:
                yield f"<{'/' * (token.nesting < 0)}{token.tag}>"


def _text(page: Page, text: str, compact: bool, alone: bool) -> str:
    def written(found: re.Match[str]) -> str:
        before, placeholder, after = found[1], page.scanned.placeholders[int(found[2])], found[3]
        html = before + _placeholder(page, placeholder, compact, alone) + after
        # Punctuation must not wrap away from its formula, but a long one must be free to wrap.
        if (
            (before or after)
            and _is_inline(page, placeholder, compact)
            and len(placeholder.body) <= _SHORT
        ):
            return page.stash.keep(f"{UNBROKEN}{html}</span>")
        return html

    def referred(found: re.Match[str]) -> str:
        meaning = page.footnotes.get(found[0])
        if not meaning or page.count("text references") > limits.LINK_TARGETS:
            return found[0]
        return _within(page, meaning.text, meaning.row, compact=True)

    if not page.in_link:
        text = _DASH.sub(lambda dash: "—" if dash[0] == "---" else "\N{EN DASH}", text)
    return _TEXT_REFERENCE.sub(referred, _PUNCTUATED.sub(written, escape(text, quote=False)))


def _is_inline(page: Page, placeholder: Placeholder, compact: bool) -> bool:
    return placeholder.kind == "maths" or (
        placeholder.kind == "doubled" and (compact or page.scope.kramdown)
    )


def image(page: Page, token: Token, row: int) -> str:
    options = token.meta.get("attributes", Attributes()).options
    words = "".join(
        child.content or " " * ("break" in child.type) for child in token.children or []
    )
    alt = plain(page, options.get("fig-alt") or words)
    return links.image(page, str(token.attrs["src"]), alt, options, page.line(row))


def _figure_number(page: Page, token: Token, row: int) -> str:
    """The caption of an image that is labelled as a figure, but shares its paragraph."""
    label = token.meta.get("attributes", Attributes()).id
    if not label.startswith("fig"):
        return ""
    number, noun = str(page.count("Figure")), page.word("Figure")
    anchor = formulas.anchor_html(page.label(label, page.line(row), number, noun))
    words = phrase(page, token.content, row)
    caption = f"{noun} {number}{': ' * bool(words)}{words}"
    return page.stash.keep(f'{anchor}<br><span class="caption">{caption}</span><br>')


def plain(page: Page, text: str) -> str:
    """For an attribute: values computed, and formulas as ordinary symbols."""

    def written(found: re.Match[str]) -> str:
        placeholder = page.scanned.placeholders[int(found[1])]
        if placeholder.kind == "value":
            return page.stash.text(formulas.value(page, placeholder))
        is_maths = placeholder.kind in ("maths", "doubled", "display")
        return plain_maths(rf"\({placeholder.body}\)") if is_maths else placeholder.body

    text = _TEXT_REFERENCE.sub(lambda it: page.footnotes.get(it[0], Excerpt(it[0], 0)).text, text)
    return PLACEHOLDER.pattern.sub(written, text)


def _span(page: Page, token: Token, row: int, compact: bool) -> str:
    attributes: Attributes = token.meta["attributes"]
    tag = (
        "u"
        if "underline" in attributes.classes
        else "mark"
        if "mark" in attributes.classes
        else "span"
    )
    html = _within(page, token.content, row, compact)
    label = f' id="{escape(page.label(attributes.id, page.line(row)))}"' if attributes.id else ""
    return f'<{tag} class="{escape(" ".join(attributes.classes))}"{label}>{html}</{tag}>'


def _placeholder(page: Page, placeholder: Placeholder, compact: bool, alone: bool) -> str:
    match placeholder.kind:
        case "maths" | "display" | "doubled":
            return formulas.formula(
                page, placeholder, not _is_inline(page, placeholder, compact), alone
            )
        case "value":
            return formulas.value(page, placeholder)
        case "code":
            if _COMPUTED.match(placeholder.body):
                page.report.warn(
                    placeholder.line, r"Inline code is shown, not run. \val{…} computes."
                )
            code = (
                placeholder.body.replace(r"\|", "|") if compact else placeholder.body
            )  # as in a table
            return f"<code>{escape(code)}</code>"
        case "fence":
            return page.fence(page, placeholder)
        case "role":
            return _role(page, placeholder)
        case "reference":
            return labelled.reference(page, placeholder)
        case "citation":
            return citations.citation(page, placeholder)
        case "media":
            return links.embedded(page, placeholder.body, placeholder.detail, {}, placeholder.line)
        case "footnote":
            if note := page.footnotes.get(placeholder.body):
                return _footnote(page, note)
            page.report.warn(placeholder.line, f"The footnote {placeholder.source} has no text.")
            return escape(placeholder.source)
        case "anchor":
            return page.stash.keep(
                formulas.anchor_html(page.label(placeholder.body, placeholder.line))
            )
        case "link":
            return labelled.untitled_link(page, placeholder.body, placeholder.line)
        case "wiki":
            return links.wiki_link(page, placeholder)
        case "image":
            alt = plain(page, placeholder.detail)
            sized = _EMBEDDED_WIDTH.search(placeholder.source)
            options = {"width": sized[1]} if sized else {}
            picture = links.image(page, placeholder.body, alt, options, placeholder.line)
            if placeholder.source.startswith("!") or not placeholder.detail:
                return picture
            return f"{picture}<br><small>{_aside(page, placeholder, placeholder.detail)}</small>"
        case "unsupported":
            page.report.warn(
                placeholder.line, f"The template tag “{placeholder.detail}” is not supported."
            )
            return f" ({_aside(page, placeholder, placeholder.body)})" if placeholder.body else ""


def _aside(page: Page, placeholder: Placeholder, text: str) -> str:
    return _within(page, text, page.scanned.row(placeholder.line), compact=True)


def _role(page: Page, placeholder: Placeholder) -> str:
    titled = re.fullmatch(r"(.*\S)\s*<([^<>]+)>", placeholder.body)
    words = escape(titled[1] if titled else placeholder.body)
    if placeholder.detail == "doc" and _OTHER_BOOK.match(titled[2] if titled else placeholder.body):
        page.report.warn(placeholder.line, "A link to another Sphinx project shows as plain text.")
        return words
    if placeholder.detail == "doc" and not titled:
        return labelled.untitled_link(page, placeholder.body, placeholder.line)
    if placeholder.detail in ("doc", "download"):
        return links.link(page, titled[2] if titled else placeholder.body, words, placeholder.line)
    if tag := _ROLE_TAGS.get(placeholder.detail):
        return f"<{tag}>{words}</{tag}>"
    if placeholder.detail in _PLAIN_ROLES:
        return words
    page.report.warn(
        placeholder.line, f"The role “{placeholder.detail}” is not supported; it shows as code."
    )
    return f"<code>{words}</code>"


def _footnote(page: Page, note: Excerpt) -> str:
    if note not in page.cited:
        page.cited[note] = page.count("footnotes")
    number = page.cited[note]
    url = escape(page.url(f"_note-{number}"))
    return page.stash.keep(
        f'<sup class="footnote-ref"><a href="{url}" aria-label="Note {number}">{number}</a></sup>'
    )
