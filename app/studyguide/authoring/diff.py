"""Line-by-line diff, three-way merge and similarity of texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from os.path import commonprefix
from typing import Literal

from rapidfuzz.distance import Indel, Levenshtein

CONTEXT_LINES = 2


@dataclass(frozen=True, slots=True)
class Line:
    kind: Literal["same", "removed", "added"]
    number: int  # in the old text if removed, else in the new
    # A paragraph is often one long line, so the part of it that changed is singled out.
    before: str
    changed: str = ""
    after: str = ""


class _Matcher(SequenceMatcher[str]):
    """Matches lines with RapidFuzz, since difflib is very slow on a long, much-changed file."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks = Levenshtein.editops(self._old, self._new).as_matching_blocks()
        return [Match(block.a, block.b, block.size) for block in blocks]


def differences(old: str, new: str) -> list[list[Line]]:
    """The hunks in which two texts differ, each with a little context."""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    hunks = []
    for group in _Matcher(old_lines, new_lines).get_grouped_opcodes(CONTEXT_LINES):
        lines: list[Line] = []
        for change, old_start, old_end, start, end in group:
            gone, come = old_lines[old_start:old_end], new_lines[start:end]
            if change == "equal":
                lines += (Line("same", start + i, text) for i, text in enumerate(come, 1))
            else:
                lines += _marked("removed", old_start, gone, come)
                lines += _marked("added", start, come, gone)
        hunks.append(lines)
    return hunks


def _marked(
    kind: Literal["removed", "added"], start: int, lines: Sequence[str], others: Sequence[str]
) -> Iterator[Line]:
    for index, text in enumerate(lines):
        if len(lines) != len(others):
            yield Line(kind, start + index + 1, text)
            continue
        other = others[index]
        head = len(commonprefix([text, other]))  # noqa: RUF071 (these are not paths)
        tail = len(text) - len(commonprefix([text[head:][::-1], other[head:][::-1]]))  # noqa: RUF071
        yield Line(kind, start + index + 1, text[:head], text[head:tail], text[tail:])


def similarity(one: str, other: str) -> float:
    """The share of their words that two texts have in common and in order, from 0 to 1."""
    return Indel.normalized_similarity(one.split(), other.split())


def merge(original: str, mine: str, theirs: str) -> str | None:
    """Apply both sets of changes to `original`. None if they touch the same or adjacent lines."""
    lines = original.split("\n")
    combined: list[str] = []
    done = -1
    for start, end, replacement in sorted({*_changes(lines, mine), *_changes(lines, theirs)}):
        if start <= done:
            return None
        combined += [*lines[max(done, 0) : start], *replacement]
        done = end
    return "\n".join([*combined, *lines[max(done, 0) :]])


def _changes(lines: list[str], text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    changed = text.split("\n")
    for kind, start, end, new_start, new_end in _Matcher(lines, changed).get_opcodes():
        if kind != "equal":
            yield start, end, tuple(changed[new_start:new_end])
