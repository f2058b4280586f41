"""Chooses which of a chunk's stored outputs show, and lays them out with their caption."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from urllib.parse import quote

from studyguide.course.folder.front_matter import FrontMatter
from studyguide.course.markdown.chunks import Chunk
from studyguide.course.markdown.placeholders import OUTPUT
from studyguide.course.markdown.privacy.cuts import NumberedText
from studyguide.course.markdown.privacy.elements import html_cuts
from studyguide.course.markdown.scanner.core import Scanner
from studyguide.course.outputs import Output, Outputs, squashed
from studyguide.course.vocabulary import is_near_miss

_SHOWN = ("true", "t", "yes", "asis", "markup", "hold", "animate")
_SWITCHES = ("eval", "output", "results", "fig.show", "fig-show", "warning", "message")
_DEFAULTS = re.compile(r"opts_chunk\$set\(((?:[^()]|\([^()]{0,99}\)){0,1000})")
_DEFAULT = re.compile(r"""([\w.]+)\s*=\s*["']?([^,\s"']+)""")
_CAT = re.compile(r"\b(?:cat|writeLines)\(")
_ADVICE = {
    ".qmd": "Render it with “freeze: auto” under “execute”, and keep the _freeze folder.",
    ".rmd": "Knit it, and keep the page or the .md file that this makes, with its figures.",
    ".ipynb": "Run the notebook, and save it with its outputs.",
}
_PAIRING = "Pair it with a notebook by Jupytext, run that, and keep both files."


def note_defaults(scanner: Scanner, code: str) -> None:
    """Follow knitr's `opts_chunk$set`."""
    for arguments in _DEFAULTS.findall(re.sub(r"(?m)^\s*#.*", "", code)):
        scanner.context.result.chunk_defaults.update(_DEFAULT.findall(arguments))


def shown_outputs(scanner: Scanner, start: int, chunk: Chunk, shows_code: bool) -> list[Output]:
    """The source as it is now decides, whatever was stored. Absent results are reported."""
    stored = _stored(scanner, start, chunk)
    if not (stored or chunk.is_cell):
        return []
    _report_lost_prose(scanner, start, chunk, stored)
    if not _is_on(scanner, chunk, "eval"):
        return []
    refused = _refused_kinds(scanner, chunk, shows_code)
    if stored is None:
        stored = (Output("missing"),) if _leaves_a_gap(chunk) else ()
    elif {one.kind for one in stored} == {"code"} and chunk.label.startswith(("fig-", "tbl-")):
        stored = (*stored, Output("missing"))
    shown = [one for one in stored if one.kind not in refused]
    if any(one.kind in refused - {"code", "messages", "missing"} for one in stored):
        scanner.context.policy.report.withhold(scanner.line(start), "Its output is hidden.")
    if any(one.kind == "interactive" for one in shown):
        message = "An output here needs scripts, and cannot be shown. Store a still image as well."
        scanner.warn(start, message)
    if any(one.kind == "missing" for one in shown):
        _report_missing(scanner, start)
    # Code that shows speaks for itself, unless there is a caption to place.
    is_plain = shows_code and not (chunk.caption or chunk.float_label)
    return [one for one in shown if not (is_plain and one.kind == "missing")]


def laid_out(scanner: Scanner, start: int, chunk: Chunk, outputs: list[Output]) -> str:
    """Scanned Markdown. The caption goes with the last run of plots, or of tables."""
    is_table = chunk.float_label.startswith("tbl") or "tbl-cap" in chunk.options
    kinds = ("missing", "interactive", *(("html", "markdown", "text") * is_table), "image")
    runs = [(fits, list(run)) for fits, run in groupby(outputs, lambda one: one.kind in kinds)]
    last = max((index for index, (fits, _) in enumerate(runs) if fits), default=-1)
    blocks = []
    for index, (_, run) in enumerate(runs):
        text = "\n\n".join(_written(scanner, start, chunk, run))
        caption = chunk.caption or (run[-1].description if chunk.float_label else "")
        if index == last and (caption or chunk.float_label):
            caption = " ".join(scanner.scanned(start, caption).split())
            name = f":name: {chunk.float_label}\n" if chunk.float_label else ""
            directive = "table" if is_table else "cell-figure"
            text = f":::{{{directive}}} {caption}\n{name}\n{text}\n\n:::"
        blocks.append(text)
    # A blank line parts it from any paragraph above.
    text = "".join(f"\n{block}\n" for block in blocks)
    return folded("Show the output", text) if text and chunk.has_tag("hide-output") else text


def inline_value(scanner: Scanner, start: int, end: int, code: str) -> str | None:
    """What inline code gave, such as `r mean(x)`, on a line between these positions."""
    stored = {} if scanner.context.including else scanner.context.result.results.inline
    lines = range(scanner.line(start), scanner.line(end) + 1)
    values = {stored[line, code] for line in lines if (line, code) in stored}
    return values.pop() if len(values) == 1 else None


def margin_at(scanner: Scanner, start: int) -> str:
    """What keeps a line within the quote or the list item in which a fence opens."""
    return re.sub(r"[^>\t]", " ", scanner.text[scanner.margin(start).start() : start])


def folded(title: str, text: str) -> str:
    return f":::{{dropdown}} {title}\n\n{text}\n\n:::"


def _stored(scanner: Scanner, start: int, chunk: Chunk) -> Outputs | None:
    results = scanner.context.result.results
    if not scanner.context.including:
        return results.by_line.get(scanner.line(start))
    names = (chunk.label, squashed(chunk.code)) if chunk.runs else ()
    return next((found for found in map(results.named, names) if found is not None), None)


def _leaves_a_gap(chunk: Chunk) -> bool:
    return bool(chunk.caption or chunk.float_label or chunk.seems_to_draw or chunk.writes_prose)


def _refused_kinds(scanner: Scanner, chunk: Chunk, shows_code: bool) -> set[str]:
    off = {option for option in _SWITCHES if not _is_on(scanner, chunk, option)}
    refused = set() if shows_code else {"code", "messages"}  # warnings quote the code
    if "output" in off or chunk.has_tag("remove-output"):
        off.update(_SWITCHES)
        refused.add("error")
    if "results" in off or chunk.has_tag("remove-stdout"):
        refused |= {"text", "html", "markdown"}
    if off & {"fig.show", "fig-show"}:
        refused |= {"image", "interactive", "missing"}
    if off & {"warning", "message"} or chunk.has_tag("remove-stderr"):
        refused.add("messages")
    return refused


def _is_on(scanner: Scanner, chunk: Chunk, option: str) -> bool:
    """Only a plain yes will do, and a misspelt option can only hide."""
    for options in (chunk.options, scanner.context.result.chunk_defaults):
        said = [value for key, value in options.items() if is_near_miss(key, option)]
        is_on = all(value.lower().rstrip(",") in _SHOWN for value in said)
        if option in options or not is_on:
            return is_on
    conditions = scanner.context.policy.conditions
    inherited = FrontMatter("", settings=conditions.project).chunk_option(option, True)
    return FrontMatter("", settings=conditions.page).chunk_option(option, inherited)


def _report_missing(scanner: Scanner, start: int) -> None:
    """Once for a lecture, since one remedy serves all of its chunks."""
    if not scanner.context.result.lacks_results:
        scanner.context.result.lacks_results = True
        suffix = "." + scanner.context.policy.report.path.rpartition(".")[2].lower()
        advice = _ADVICE.get(suffix, _PAIRING)
        scanner.warn(start, f"This code's result is not stored, and code is never run. {advice}")


def _report_lost_prose(scanner: Scanner, start: int, chunk: Chunk, stored: Outputs | None) -> None:
    """For what an `asis` chunk writes with `cat()`, where no placeholder marks the gap."""
    if not (chunk.writes_prose and _CAT.search(chunk.code)):
        return
    if _is_on(scanner, chunk, "eval"):
        if stored is None or any(one.kind in ("markdown", "html", "missing") for one in stored):
            return
        reason = "it is not among the stored results"
    elif chunk.options.get("eval", "f").lower().rstrip(",") in ("false", "f", "no"):
        return
    else:
        reason = "its “eval” is code, which is never run"
    advice = "Write it as Markdown, outside the chunk."
    scanner.warn(start, f"The text that this chunk writes is left out: {reason}. {advice}")


def _written(scanner: Scanner, start: int, chunk: Chunk, run: list[Output]) -> Iterator[str]:
    placed = scanner.context.result.outputs
    for one in run:
        if one.kind == "markdown":
            yield scanner.scanned(start, one.body).strip("\n")
        elif one.kind == "code":
            yield scanner.placeholder(start, "fence", "", one.body, chunk.language)
        else:
            placed.append(_prepared(scanner, start, chunk, one))
            source = _as_markdown(placed[-1])
            yield scanner.placeholder(start, "fence", source, str(len(placed) - 1), OUTPUT)


def _as_markdown(output: Output) -> str:
    """For within a problem, which is rendered again from its source for each student."""
    if output.kind == "image":
        return f"![{output.description or 'Plot'}]({quote('/' + output.body)})"
    if output.kind == "html":
        return " ".join(output.body.split()).replace("$", "&#36;")
    text = escape(output.body or output.description).replace("\n", "&#10;")
    return f"<pre>{text}</pre>" if text else ""


def _prepared(scanner: Scanner, start: int, chunk: Chunk, output: Output) -> Output:
    if output.kind == "html":
        policy = scanner.context.policy
        html = NumberedText(output.body, [scanner.line(start)] * (output.body.count("\n") + 1))
        return output._replace(body=html.without(html_cuts(html, policy), policy.report).string)
    if output.kind == "image":
        # A caption may hold what is hidden, and is read out in any case.
        return output._replace(description=chunk.description)
    if output.kind == "missing" and chunk.seems_to_draw:
        return output._replace(description="This figure is not available.")
    return output._replace(description="")
