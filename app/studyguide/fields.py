"""Splits text into `Name: text` fields, for flashcards, predictions, problems and charts."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

# A word before a colon, with any bullet, emphasis or number that an author may dress it in.
_LABEL = re.compile(r"([-+*_>#\s]{0,12}+\w{1,40}+(?: \w{1,12}+)?[*_ \t]{0,4}+[:：])[ \t]*")
_PLAIN_LABEL = re.compile(r" {0,3}(\w+)[ \t]?[:：]")
_FENCE = re.compile(r" {0,3}(`{3,}+|~{3,}+)[ \t]*+([^`]*)$")
_BLOCK = re.compile(r" {0,3}:{3,}+(.*)")
_BLOCK_WITH_FIELDS = re.compile(r"[\s{.]*(?:#[\w-]+\s+\.)?(?:flashcards|predict)\b")

Namer = Callable[[str], str | None]
"""Gives the field that a label such as `Q:` starts, or None if the line is ordinary text."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str  # empty for text that is in no field
    label: str  # as written
    row: int  # of its first line, from 0
    lines: list[str]  # the first without its label


def read_fields(text: str, name_of: Namer, fences: Collection[str] = ()) -> list[Field]:
    """Split text into fields, each of which runs until the next label.

    Labels inside code, or inside a block with fields of its own, start nothing. A code fence in one
    of the languages of `fences` is a field too, under that name.
    """
    fields: list[Field] = []
    current: Field | None = None
    fence, depth = "", 0
    for row, line in enumerate(text.split("\n")):
        if fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = ""
                if current and current.name in fences:
                    current = None
                    continue
        elif opening := _FENCE.match(line):
            fence, language = opening[1], opening[2].strip()
            if language in fences and not depth:
                fields.append(current := Field(language, "", row + 1, []))
                continue
        elif (block := _BLOCK.match(line)) and (depth or _BLOCK_WITH_FIELDS.match(block[1])):
            depth += 1 if block[1].strip() else -1
        elif not depth and (found := _LABEL.match(line)) and (name := name_of(found[1])):
            fields.append(current := Field(name, found[1], row, [line[found.end() :]]))
            continue
        if current is None and line.strip():
            fields.append(current := Field("", "", row, []))
        if current:
            current.lines.append(line)
    return fields


def word_of(label: str) -> str:
    """The word of an undecorated label, in lower case; otherwise nothing."""
    found = _PLAIN_LABEL.fullmatch(label)
    return found[1].lower() if found else ""


def one_of(*names: str) -> Namer:
    """A `Namer` that accepts these names, in upper or lower case."""
    by_word = {name.lower(): name for name in names}
    return lambda label: by_word.get(word_of(label))
