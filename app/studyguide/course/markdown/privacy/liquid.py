"""Finds what Liquid's control tags keep from a page: branches not taken, comments and captures."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from studyguide.course.markdown.privacy.conditions import Truth
from studyguide.course.markdown.privacy.cuts import Cut, NumberedText
from studyguide.course.markdown.privacy.policy import EXCLUDED, UNDECIDED, Policy
from studyguide.course.vocabulary import is_near_miss

_TAG = re.compile(r"\{%-?\s*+(\w++|#)((?:[^%{]|%(?!\})|\{(?!%))*+)%\}")
_OPENERS = ("if", "unless", "case", "for", "capture", "comment")
_BRANCHES = ("elsif", "elif", "else", "when")
_SILENT = ("#", "assign", "liquid", "set")


@dataclass
class _Block:
    name: str
    opener: re.Match[str]
    branch: int  # where the present branch starts
    reason: str = ""  # to withhold that branch
    taken: Truth = False  # whether an earlier branch was


def liquid_cuts(text: NumberedText, source: str, policy: Policy) -> list[Cut]:
    """`source` is the text with any code that Liquid would not read blanked out."""
    cuts: list[Cut] = []
    captures: list[tuple[str, Cut]] = []
    blocks: list[_Block] = []
    previous = 0  # where the last tag starts
    for name, tag in _tags(source):
        block, line = blocks[-1] if blocks else None, text.line(tag.start())
        if block and name == f"end{block.name}":
            cut = Cut(blocks.pop().branch, tag.end(), block.reason)
            if block.name == "capture":
                captures.append((block.opener[2].strip(" -"), cut))
            cuts.append(cut if block.reason or block.name == "comment" else Cut(*tag.span()))
        elif block and block.name == "comment" and name != "comment":
            continue
        elif name in _OPENERS:
            blocks.append(_Block(name, tag, tag.start()))
            _enter(blocks[-1], name, tag, line, policy)
            cuts.append(Cut(*tag.span()))
        elif block and name in _BRANCHES:
            if block.reason:
                cuts.append(Cut(block.branch, tag.start(), block.reason))
            _enter(block, name, tag, line, policy)
            cuts.append(Cut(*tag.span()))
        elif name in _BRANCHES or (name.startswith("end") and name[3:] in _OPENERS):
            policy.report.error(line, f"This {{% {name} %}} belongs to no block.")
            opener = source.rfind("{%", previous, tag.start())  # which must be misspelt
            cuts.append(Cut(opener if opener >= 0 else previous, tag.end(), UNDECIDED))
        elif name in _SILENT:
            cuts.append(Cut(*tag.span()))
        previous = tag.start()
    for block in blocks:
        message = f"This has no closing {{% end{block.name} %}}, so the rest of the file is hidden."
        policy.report.error(text.line(block.opener.start()), message)
        cuts.append(Cut(block.opener.start(), len(source), "It is never closed."))
    return [*cuts, *_never_shown(captures, cuts, source)]


def _tags(source: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each tag outside `raw`, with the name that it means."""
    is_raw = False
    for tag in _TAG.finditer(source):
        name = tag[1].lower()
        if name in ("raw", "endraw"):
            is_raw = name == "raw"
        elif not is_raw:
            yield next((one for one in ("comment", "unless") if is_near_miss(name, one)), name), tag


def _enter(block: _Block, name: str, tag: re.Match[str], line: int, policy: Policy) -> None:
    """Start the branch that this tag opens."""
    argument, liquid = tag[2].strip(" \t\n-"), policy.conditions.liquid
    block.branch = tag.start()
    if name in ("capture", "comment", "case"):
        return
    if name == "when":
        subject, values = block.opener[2].strip(" -"), re.split(r",|\sor\s", argument)
        holds = liquid(" or ".join(f"{subject} == {value.strip()}" for value in values))
    else:
        holds = True if name == "else" else None if name == "for" else liquid(argument)
    if name == "unless" and holds is not None:
        holds = not holds
    if block.taken is False:
        block.reason, block.taken = policy.shown_if(holds, line), holds
    else:
        block.reason = EXCLUDED if block.taken else UNDECIDED


def _never_shown(captures: list[tuple[str, Cut]], cuts: list[Cut], source: str) -> Iterator[Cut]:
    """Captured text stays where it is written, provided that the page goes on to use it."""
    if not captures:
        return
    used: Counter[str] = Counter()
    position = 0
    for start, end, _ in sorted([*cuts, Cut(len(source), len(source))]):
        for tag in re.findall(r"\{[{%]([^{}]*)", source[position:start]):
            used.update(re.findall(r"[\w-]+", tag))
        position = max(position, end)
    for name, cut in captures:
        if not used[name]:
            yield cut._replace(reason="It is captured, and never shown.")
