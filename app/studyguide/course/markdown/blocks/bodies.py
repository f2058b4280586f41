"""The excerpts of a block: its `Name: text` fields, or its terms and their definitions."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, zip_longest
from textwrap import dedent
from typing import NamedTuple

from studyguide.course.markdown.placeholders import Excerpt
from studyguide.fields import one_of, read_fields

_DEFINITION = re.compile(r" {0,3}[:~][ \t]+")


class NamedExcerpt(NamedTuple):
    name: str  # empty for text that comes before any field
    excerpt: Excerpt


def fields(body: Excerpt, names: Sequence[str]) -> list[NamedExcerpt]:
    return [
        NamedExcerpt(field.name, _excerpt(field.lines, body.row + field.row))
        for field in read_fields(body.text, one_of(*names))
    ]


def definitions(body: Excerpt) -> list[tuple[Excerpt, Excerpt]]:
    """Each term with its definition: Pandoc's, after a colon, or MyST's, indented."""
    lines = body.text.split("\n")
    has_colons = any(map(_DEFINITION.match, lines))
    filled = [index for index, line in enumerate(lines) if line.strip()]
    starts = [
        index
        for index, following in zip_longest(filled, filled[1:])
        if not lines[index][0].isspace()
        and not _DEFINITION.match(lines[index])
        and (
            not has_colons
            or index == filled[0]
            or not lines[index - 1].strip()
            or (following is not None and _DEFINITION.match(lines[following]))
        )
    ]
    entries = []
    for start, stop in pairwise([*starts, len(lines)]):
        rest = [
            "  " + line[found.end() :] if (found := _DEFINITION.match(line)) else line
            for line in lines[start + 1 : stop]
        ]
        rest = list(dropwhile(lambda line: not line.strip(), rest))
        first = body.row + stop - len(rest)
        entries.append((Excerpt(lines[start].strip(), body.row + start), _excerpt(rest, first)))
    return entries


def _excerpt(lines: list[str], row: int) -> Excerpt:
    first, *rest = lines or [""]
    return Excerpt((first.strip() + "\n" + dedent("\n".join(rest))).rstrip(), row)
