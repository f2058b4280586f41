"""Parses a `::: problem` block into a Problem, and finds every fault in how it is written."""

import re
from collections.abc import Mapping, Sequence

from studyguide.course.blanks import find_blanks
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.names import OWN_ID
from studyguide.course.problems.explorer_link import ExplorerLink
from studyguide.course.problems.kinds import KINDS
from studyguide.course.problems.labels import problem_fields
from studyguide.course.problems.model import Problem
from studyguide.course.problems.part import Part
from studyguide.course.problems.validation import validate
from studyguide.course.problems.written import Fault, Fields, FieldText
from studyguide.course.references import Place
from studyguide.course.scope import Scope
from studyguide.expressions import Named
from studyguide.fingerprints import fingerprint

MAX_CHARACTERS = 20_000  # everything in a problem is computed again for each variant tried
MAX_PARTS = 12

_INNER_PROBLEM = re.compile(r"^ {0,3}:{3,}[ {.]*problem\b", re.MULTILINE)
_SHARED = ("values", "Given")
_IN_ANY_PART = ("Q", "Step", "Solution", "Explore", "Card")
_ONCE = (*_SHARED, "A", "Tolerance", "Explore", "Card", "Variables", "Solve", "Sliders")
_ADVICE = {
    "Correct": "A problem has either “A:” or choices, not both.",
    "Choice": "A problem has either “A:” or choices, not both.",
    "Mistake": "This needs an “A:”. Explain a choice as “Choice: … -> why”.",
    "Tolerance": "This needs an “A:”. Explain a choice as “Choice: … -> why”.",
}


def is_marked(body: str) -> bool:
    """False for an exercise in plain prose, which other tools also put in `::: problem`."""
    return bool(problem_fields(body))


def read_problem(
    body: str,
    attributes: Mapping[str, str],
    place: Place,
    scope: Scope,
    lecture_values: Mapping[str, Named],
) -> tuple[Problem | None, list[Diagnostic]]:
    """The problem is None if it could not be put to a student. `body` starts below `place`."""
    problem, faults = parse_problem(body, attributes, place, scope, lecture_values)
    problem, more = validate(problem) if problem else (None, [])
    return problem, [fault.at(place) for fault in sorted({*faults, *more})]


def parse_problem(
    body: str,
    attributes: Mapping[str, str],
    place: Place,
    scope: Scope,
    lecture_values: Mapping[str, Named],
) -> tuple[Problem | None, list[Fault]]:
    """The problem as written, before any numbers are tried."""
    if len(body) > MAX_CHARACTERS:
        return None, [Fault(0, f"A problem can be up to {MAX_CHARACTERS:,} characters long.")]
    if inner := _INNER_PROBLEM.search(body):
        message = "A problem cannot hold another. Move it below this one."
        return None, [Fault(body.count("\n", 0, inner.start()) + 1, message)]
    faults: list[Fault] = []
    entries = _entries(body, faults)
    shared, groups = _grouped(entries, faults)
    if len(groups) > MAX_PARTS:
        return None, [Fault(groups[MAX_PARTS].start, f"A problem has up to {MAX_PARTS} parts.")]
    for fields in (shared, *groups):
        _check_fields(fields)
    parts = tuple(filter(None, map(_part, groups)))
    _check_names(parts, shared)
    if "id" in attributes and not OWN_ID.fullmatch(attributes["id"]):
        shared.fault(0, "A problem's id is up to 80 letters, digits and hyphens.")
    if any(fault.severity == "error" for fault in faults):
        return None, faults

    words = set(re.findall(r"\w+", body))
    mentioned = {name: value for name, value in lecture_values.items() if name in words}
    title, first = attributes.get("title", ""), groups[0]
    right = first.replies("Correct")[0].answer if "Correct" in first else first["A"]
    problem = Problem(
        id=attributes.get("id")
        or fingerprint(shared["values"].text, _all_asked(shared, groups), right.text),
        label=attributes.get("id"),
        place=place,
        title=title,
        revision=fingerprint(title, mentioned, [(name, field.text) for name, field in entries]),
        source=body,
        scope=scope,
        lecture_values=mentioned,
        values=shared["values"],
        given=shared["Given"],
        parts=parts,
    )
    return problem, faults


def _all_asked(shared: Fields, groups: Sequence[Fields]) -> str:
    return shared["Given"].text + "\n".join(fields["Q"].text for fields in groups)


def _entries(body: str, faults: list[Fault]) -> list[tuple[str, FieldText]]:
    entries = []
    for field in problem_fields(body):
        offset = field.row + 1
        if not field.name:
            faults.append(Fault(offset, "This text is in no field. Is “Q:” missing?"))
            continue
        if field.label and field.label.lstrip() != f"{field.name}:":
            faults.append(Fault(offset, f"Write “{field.name}:”, not “{field.label.strip()}”."))
        elif field.label.startswith(("    ", "\t")):
            faults.append(Fault(offset, f"Write “{field.name}:” at the start of its line."))
        entries.append((field.name, FieldText.trimmed("\n".join(field.lines), offset)))
    return entries


def _grouped(
    entries: list[tuple[str, FieldText]], faults: list[Fault]
) -> tuple[Fields, list[Fields]]:
    """The fields that all parts share, and each part's own: those from its `Q:` to the next."""
    shared = Fields(faults)
    shared.entries = [(name, field) for name, field in entries if name in _SHARED]
    groups = [Fields(faults, shared["Given"].text)]
    for name, field in entries:
        if name == "Q" and "Q" in groups[-1]:
            groups.append(Fields(faults, shared["Given"].text, len(groups)))
        if name == "Given" and "Q" in groups[0]:
            shared.fault(field.offset, "“Given:” goes above the first “Q:”.")
        if name not in _SHARED:
            groups[-1].entries.append((name, field))
    return shared, groups


def _check_fields(fields: Fields) -> None:
    for name, field in fields.entries:
        if not field.text and name != "values":
            fields.fault(field.offset, f"“{name}:” is empty.")
        blanks = find_blanks(field.text)
        if blanks and name != "Q":
            fields.fault(field.offset_of(blanks[0].start), r"A \blank belongs in a “Q:”.")
        elif field.text.count("\\blank{") > len(blanks):
            fields.fault(field.offset, r"A \blank here has no closing brace, or holds another.")
    for name in _ONCE:
        for field in fields.named(name)[1:]:
            label = "values block" if name == "values" else f"“{name}:”"
            each = "" if name in _SHARED else " for each “Q:”"
            fields.fault(field.offset, f"A problem has only one {label}{each}.")


def _part(fields: Fields) -> Part | None:
    fields.require("Q", "This problem has no question. Add “Q: …”.")
    if (kind := next((kind for kind in KINDS if kind.is_written(fields)), None)) is None:
        whose = "part" if fields.position else "problem"
        advice = "Add “A: expression” or “Correct: choice”."
        fields.fault(fields.start, f"This {whose} has no answer. {advice}")
        return None
    for name, field in fields.entries:
        if name not in (*_IN_ANY_PART, *kind.written_with, *kind.also_takes):
            stray = f"“{name}:” does not belong in this kind of part ({kind.kind})."
            is_plain = kind.kind in ("number", "choice")
            fields.fault(field.offset, _ADVICE.get(name, stray) if is_plain else stray)
    return kind.parse(
        fields,
        name=fingerprint(fields.position, fields["Q"].text),
        given=fields.given,
        question=fields["Q"],
        answer=next(iter(fields.named("A")), None),
        steps=tuple(fields.named("Step", "Solution")),
        explorer=ExplorerLink.read(fields, "Explore") if "Explore" in fields else None,
        card=fields["Card"].text.removeprefix("#") or None,
    )


def _check_names(parts: Sequence[Part], shared: Fields) -> None:
    """An answer's name must be new, or it would be unclear which a later part follows."""
    taken = set(re.findall(r"^\s*(\w+)\s*(?:=|<-)", shared["values"].text, re.MULTILINE))
    for key in (key for part in parts for key in part.keys if key.name):
        if key.name in taken:
            message = f"“{key.name}” is already a value or an answer. Give this one a new name."
            shared.fault(key.expression.offset, message)
        taken.add(key.name)
