r"""Numbers equations. KaTeX would count in CSS, where no `\eqref` could read the result."""

import re

_ENVIRONMENT = re.compile(
    r"\\begin\{(equation|displaymath|align|flalign|alignat|eqnarray|gather|multline)(\*?)\}"
    r"(.*)\\end\{\1\2\}",
    re.DOTALL,
)
_NEAREST = {"flalign": "align", "eqnarray": "align", "multline": "gather"}
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}|\(\\#(eq:[^()]*)\)")
_TAG = re.compile(r"\\tag\*?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))")
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)(?![a-zA-Z])")
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[-\d. ]+[a-z]{2}\])?|\\.|[{}&]", re.DOTALL)
_NUMBERED_WITHIN = re.compile(r"(\\(?:begin|end)\{(?:align|gather))\}")
_MIDDLE_COLUMN = re.compile(r"(?<!\\)&([^&]{0,30})(?<!\\)&")


def needs_display(tex: str) -> bool:
    return bool(_ENVIRONMENT.match(tex.strip()) or _TAG.search(tex))


class Numbering:
    """One lecture's equation counter."""

    def __init__(self) -> None:
        self._last = 0

    def number(self, tex: str, label: str = "") -> tuple[str, dict[str, str]]:
        r"""Display TeX with a `\tag` on each numbered row, and the tag for each label."""
        tags: dict[str, str] = {}
        outside, own = _take_labels(tex)
        labels = [label] if label else []
        found = _ENVIRONMENT.fullmatch(outside.strip())
        if not found:
            if any(mark[0] == "&" for mark in _outermost(outside)):
                outside = _aligned(outside)
            return self._row(_as_inner(outside), labels + own, False, tags), tags
        name, numbered = found[1], not found[2] and found[1] != "displaymath"
        if name in ("equation", "displaymath"):
            return self._row(_as_inner(found[3]), labels + own, numbered, tags), tags
        opening, closing = tex.index(r"\begin{"), tex.rindex(r"\end{")
        labels += _take_labels(tex[:opening] + tex[closing:])[1]
        rows = _rows(tex[tex.index("}", opening) + 1 : closing])
        body = ""
        for index, (row, line_break) in enumerate(rows, start=1):
            last = index == len(rows)
            row, own = _take_labels(_MIDDLE_COLUMN.sub(r"&\1", row) if name == "eqnarray" else row)
            # An equation labelled as a whole, or broken over lines, has one number at its end.
            each = numbered and (last or not (label or name == "multline"))
            body += self._row(row, own + (labels if last else []), each, tags) + line_break
        name = _NEAREST.get(name, name)
        return rf"\begin{{{name}*}}{body}\end{{{name}*}}", tags

    def _row(self, tex: str, labels: list[str], numbered: bool, tags: dict[str, str]) -> str:
        tex, unnumbered = _UNNUMBERED.subn("", tex)
        if own := _TAG.search(tex):
            tag = (own[1] or own[2] or "").replace("$", "")
        elif labels or (numbered and not unnumbered):
            self._last += 1
            tag = str(self._last)
            tex += rf" \tag{{{tag}}}"
        else:
            return tex
        tags.update(dict.fromkeys(labels, tag))
        return tex


def _take_labels(tex: str) -> tuple[str, list[str]]:
    return _LABEL.sub("", tex), [(one or other).strip() for one, other in _LABEL.findall(tex)]


def _as_inner(tex: str) -> str:
    """Environments within a larger formula, where they have no numbers of their own."""
    return _NUMBERED_WITHIN.sub(r"\1ed}", tex)


def _aligned(tex: str) -> str:
    tags = "".join(found[0] for found in _TAG.finditer(tex))
    return rf"\begin{{aligned}}{_TAG.sub('', tex)}\end{{aligned}}{tags}"


def _outermost(tex: str) -> list[re.Match[str]]:
    """The ampersands and line breaks that are in no group or inner environment."""
    found = []
    depth = 0
    for mark in _STRUCTURE.finditer(tex):
        depth += (mark[0] in ("{", r"\begin")) - (mark[0] in ("}", r"\end"))
        if depth == 0 and mark[0].startswith(("&", r"\\")):
            found.append(mark)
    return found


def _rows(tex: str) -> list[tuple[str, str]]:
    """Each row with the line break after it."""
    rows = []
    start = 0
    for mark in _outermost(tex):
        if mark[0] != "&":
            rows.append((tex[start : mark.start()], mark[0]))
            start = mark.end()
    return [*rows, (tex[start:], "")] if tex[start:].strip() else rows
