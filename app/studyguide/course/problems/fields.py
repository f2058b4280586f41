"""Split a problem's body into its `Name: text` fields and its values fence."""

import re
from dataclasses import dataclass, field

from studyguide.course.problems.model import Passage

NAMES = ("Q", "A", "Tolerance", "Mistake", "Correct", "Choice", "Step", "Explore", "Card")
# Words that authors reach for, which would otherwise be shown to students as part of a field.
MEANT = {
    "question": "Q",
    "answer": "A",
    "hint": "Step",
    "solution": "Step",
    "wrong": "Choice",
    "option": "Choice",
    "explorer": "Explore",
    **{name.lower(): name for name in NAMES if len(name) > 1},
}

LABEL = re.compile(r" {0,3}([A-Za-z]+):[ \t]*")
FENCE = re.compile(r" {0,3}(`{3,}|~{3,})[ \t]*([^`]*)$")
# An arrow in code or maths, such as R's `1 -> x`, belongs to the text. Prices are not maths.
ARROW = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\$(?!\s)[^$]*(?<![\s\\])\$(?!\d)|\\\$|(->)")


@dataclass
class Fields:
    entries: list[tuple[str, Passage]] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)  # offset, message

    def named(self, name: str) -> list[Passage]:
        return [passage for label, passage in self.entries if label == name]


def split_fields(body: str) -> Fields:
    fields = Fields()
    runs: list[tuple[str, int, list[str]]] = []
    lines: list[str] | None = None  # of the field being read
    fence, in_values = "", False
    for offset, line in enumerate(body.split("\n"), start=1):
        if fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = ""
                if in_values:
                    lines = None
                    continue
        elif opening := FENCE.match(line):
            fence, in_values = opening[1], opening[2].strip() == "values"
            if in_values:
                lines = []
                runs.append(("values", offset + 1, lines))
                continue
        elif (label := LABEL.match(line)) and (name := _field_name(label[1])):
            if name != label[1]:
                fields.faults.append((offset, f"Write “{name}:”, not “{label[1]}:”."))
            lines, line = [], line[label.end() :]
            runs.append((name, offset, lines))
        if lines is not None:
            lines.append(line)
        elif line.strip():
            fields.faults.append((offset, "This text is in no field. Is “Q:” missing?"))
            lines = []
    fields.entries = [(name, _trimmed("\n".join(run), offset)) for name, offset, run in runs]
    return fields


def split_arrow(passage: Passage) -> tuple[Passage, Passage]:
    """The two sides of `answer -> explanation`; the second is empty without an arrow."""
    text = passage.text
    arrow = next((match for match in ARROW.finditer(text) if match[1]), None)
    if arrow is None:
        return passage, Passage("", passage.offset)
    before, after = text[: arrow.start()], text[arrow.end() :]
    return _trimmed(before, passage.offset), _trimmed(after, passage.offset + before.count("\n"))


def _field_name(label: str) -> str | None:
    return label if label in NAMES else MEANT.get(label.lower())


def _trimmed(text: str, offset: int) -> Passage:
    kept = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(kept)) if kept else 0
    return Passage(kept.rstrip(), offset + skipped)
