"""Renders formulas and computed values."""

import re
from html import escape

from studyguide.course import limits
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.maths.definitions import Macros
from studyguide.course.maths.mathjax import for_katex
from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.maths.tex import MathsError
from studyguide.course.maths.typesetter import Tex, typeset
from studyguide.course.vocabulary import PARTS, words
from studyguide.expressions import ExpressionError, expand, find_vals

NAMED = '<span role="group" aria-label='

_REFERENCE = re.compile(r"\\(eq)?ref\{([^{}]*)\}")
_LABEL = re.compile(r"\\label\{[^{}]*\}")
_UNDEFINED = re.compile(r"Undefined control sequence: (\S+)")
# Offered as corrections, beside the author's own macros.
_COMMON = words(
    "alpha beta gamma delta epsilon varepsilon theta kappa lambda mu sigma tau phi psi omega "
    "Gamma Delta Theta Lambda Sigma Omega frac binom sqrt sum prod int infty partial nabla log "
    "exp left right text mathbb mathbf mathcal mathrm boldsymbol operatorname approx propto times "
    "cdot mid dots ldots cdots quad hat bar tilde overline underbrace rightarrow leq geq neq sim "
    "val"
)


def value(page: Page, placeholder: Placeholder) -> str:
    try:
        return escape(expand(placeholder.body, page.values))
    except ExpressionError as error:
        page.report_expression(placeholder.line, error)
        return page.stash.keep(f'<span class="value-error">{escape(placeholder.source)}</span>')


def formula(page: Page, placeholder: Placeholder, display: bool, alone: bool = False) -> str:
    """`alone` is for a formula with no words beside it, as in a table's header or a choice."""
    if page.count("formulas") > limits.FORMULAS:
        if page.counts["formulas"] == limits.FORMULAS + 1:
            page.report.error(
                placeholder.line, f"A lecture may have up to {limits.FORMULAS:,} formulas."
            )
        return page.stash.keep(_untypeset(placeholder))
    macros = page.scanned.macros_at(placeholder.line)
    try:
        tex = page.expander.expand(_with_values(page, placeholder, placeholder.body), macros)
        tex = for_katex(_with_values(page, placeholder, tex))  # macros may bring in more values
    except MathsError as error:
        page.report.error(placeholder.line, str(error))
        return page.stash.keep(_untypeset(placeholder))
    except ExpressionError:
        return page.stash.keep(_untypeset(placeholder))
    if not display:
        inner = page.stash.keep(
            lambda: _typeset(page, placeholder, _LABEL.sub("", tex), False, macros)
        )
        # MathML gives no accessible name to what holds it.
        name = escape(plain_maths(rf"\({tex}\)")) if alone else ""
        return page.stash.keep(f'{NAMED}"{name}">{inner}</span>') if name else inner
    tex, tags = page.numbering.number(tex, placeholder.detail)
    anchors = "".join(
        anchor_html(page.label(_apart(page, label), placeholder.line, tag, page.word("Equation")))
        for label, tag in tags.items()
    )
    inner = page.stash.keep(lambda: _typeset(page, placeholder, tex, True, macros))
    return page.stash.keep(f'{anchors}<span class="maths-scroll" tabindex="0">{inner}</span>')


def _apart(page: Page, label: str) -> str:
    """In Sphinx an equation may have the same label as a section."""
    return f"eq:{label}" if label in page.section_labels else label


def anchor_html(anchor: str) -> str:
    return f'<span class="anchor" id="{escape(anchor)}"></span>'


def _with_values(page: Page, placeholder: Placeholder, tex: str) -> str:
    parts, position, failure = [], 0, None
    for start, end, body in find_vals(tex):
        try:
            parts += [tex[position:start], expand(body, page.values, tex=True)]
        except ExpressionError as error:
            page.report_expression(_line_of(tex[start:end], placeholder), error)
            failure = error
        position = end
    if failure:
        raise failure
    return "".join(parts) + tex[position:]


def _typeset(page: Page, placeholder: Placeholder, tex: str, display: bool, macros: Macros) -> str:
    page.counts["effort"] += len(tex) ** 2
    if (
        page.counts["typeset"] > limits.TYPESET_CHARACTERS
        or page.counts["effort"] > limits.TYPESET_EFFORT
    ):
        page.report.error(placeholder.line, "This lecture has too much maths. Split it in two.")
        return _untypeset(placeholder)
    tex = _REFERENCE.sub(lambda found: _number(page, placeholder, found), tex)
    try:
        html = typeset(Tex(tex, display))
    except MathsError as error:
        page.report.error(*_explained(page, str(error), placeholder, macros))
        return _untypeset(placeholder)
    page.counts["typeset"] += len(html)
    return html


def _number(page: Page, placeholder: Placeholder, reference: re.Match[str]) -> str:
    label = reference[2]
    if target := page.scope.targets.get(label):
        number = target.number
    elif not page.scope.lookups.ask("label", label).fault:
        number = re.sub(r"^eq\W|[\W_]", " ", label).strip()  # its number is another lecture's
    else:
        hint, number = page.report.hint(label, page.scope.targets), "?"
        page.report.error(placeholder.line, f"Nothing here is labelled “{label}”.{hint}")
    return rf"\text{{({number})}}" if reference[1] else rf"\text{{{number}}}"


def _explained(
    page: Page, reason: str, placeholder: Placeholder, macros: Macros
) -> tuple[int, str]:
    if undefined := _UNDEFINED.match(reason):
        return _line_of(undefined[1], placeholder), _undefined(page, undefined[1], macros)
    tex = " ".join(placeholder.body.split())
    shown = tex if len(tex) <= 60 else f"{tex[:60]}…"
    reason = reason.replace("'EOF'", "the end of the formula").rstrip(".")
    return placeholder.line, f"The formula “{shown}” cannot be typeset: {reason}."


def _undefined(page: Page, command: str, macros: Macros) -> str:
    if _is_known_in_maths(command):
        return f"{command} cannot be used in text. End the \\text{{…}} before it."
    known = [*macros, *(f"\\{name}" for name in (*_COMMON, *PARTS))]
    # Any two short commands look alike, backslash and all.
    hint = page.report.hint(command, known, 0.75 if len(command) > 5 else 0.8)
    return f"Unknown TeX command {command}.{hint or ' You can define it in macros.tex.'}"


def _is_known_in_maths(command: str) -> bool:
    """KaTeX calls a symbol undefined when it is only out of place."""
    try:
        typeset(Tex(command, display=False))
    except MathsError as error:
        return not _UNDEFINED.match(str(error))
    return True


def _line_of(part: str, placeholder: Placeholder) -> int:
    return placeholder.line + placeholder.source.count(
        "\n", 0, max(0, placeholder.source.find(part))
    )


def _untypeset(placeholder: Placeholder) -> str:
    return f'<code class="maths-error">{escape(placeholder.body)}</code>'
