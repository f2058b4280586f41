"""Parses a `::: problem` block into a Problem, and finds every fault in how it is written."""

import re
from collections.abc import Mapping

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.names import OWN_ID
from studyguide.course.problems.labels import problem_fields
from studyguide.course.problems.model import ExplorerLink, Fault, FieldText, Problem, Reply
from studyguide.course.problems.tolerance import EXACT, USUAL, Tolerance
from studyguide.course.problems.validation import validate
from studyguide.course.references import Place
from studyguide.course.scope import Scope
from studyguide.expressions import show
from studyguide.fields import Field
from studyguide.fingerprints import fingerprint

MAX_CHARACTERS = 20_000  # everything in a problem is computed again for each variant tried

_TOLERANCE = re.compile(
    r"(?P<sign>±|\+ ?/? ?[-−]|\\pm)?\s*"
    r"(?P<size>(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d\d?)?)\s*(?P<percent>%)?"
)
_WIDEST_SHARE = 0.5
_SETTING = re.compile(r"(\w+)=(\S+)")
_ONCE = ("values", "Q", "A", "Tolerance", "Correct", "Explore", "Card")
# An arrow in code or maths, such as R's `1 -> x`, belongs to the text. Prices are not maths.
_ARROW = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\$(?!\s)[^$]*(?<![\s\\])\$(?!\d)|\\\$|(->)")


def is_marked(body: str) -> bool:
    """False for an exercise in plain prose, which other tools also put in `::: problem`."""
    return bool(problem_fields(body))


def read_problem(
    body: str,
    attributes: Mapping[str, str],
    place: Place,
    scope: Scope,
    lecture_values: Mapping[str, float],
) -> tuple[Problem | None, list[Diagnostic]]:
    """The problem is None if it could not be put to a student. `body` starts below `place`."""
    if len(body) > MAX_CHARACTERS:
        message = f"A problem can be up to {MAX_CHARACTERS:,} characters long."
        return None, [Fault(0, message).at(place)]
    fields = _Fields(problem_fields(body))
    _check_shape(fields)
    words = set(re.findall(r"\w+", body))
    given = {name: value for name, value in lecture_values.items() if name in words}
    written = _assemble(fields, attributes, place, scope, given)
    is_sound = all(fault.severity == "warning" for fault in fields.faults)
    problem, faults = validate(written) if is_sound else (None, [])
    return problem, [fault.at(place) for fault in sorted(fields.faults + faults)]


class _Fields:
    """A problem's fields in the order written, and the faults found in them so far."""

    def __init__(self, fields: list[Field]) -> None:
        self.entries: list[tuple[str, FieldText]] = []
        self.faults: list[Fault] = []
        for field in fields:
            offset = field.row + 1
            if not field.name:
                self.fault(offset, "This text is in no field. Is “Q:” missing?")
                continue
            if field.label and field.label.lstrip() != f"{field.name}:":
                self.fault(offset, f"Write “{field.name}:”, not “{field.label.strip()}”.")
            elif field.label.startswith(("    ", "\t")):
                self.fault(offset, f"Write “{field.name}:” at the start of its line.")
            self.entries.append((field.name, _trimmed("\n".join(field.lines), offset)))

    def named(self, name: str) -> list[FieldText]:
        return [excerpt for label, excerpt in self.entries if label == name]

    def fault(self, offset: int, message: str) -> None:
        self.faults.append(Fault(offset, message))


def _check_shape(fields: _Fields) -> None:
    present = {name for name, _ in fields.entries}
    fault = fields.fault
    for name, excerpt in fields.entries:
        if not excerpt.text and name != "values":
            fault(excerpt.offset, f"“{name}:” is empty.")
    for name in _ONCE:
        for excerpt in fields.named(name)[1:]:
            label = "values block" if name == "values" else f"“{name}:”"
            fault(excerpt.offset, f"A problem has only one {label}.")
    if "Q" not in present:
        fault(0, "This problem has no question. Add “Q: …”.")
    if "A" in present:
        for excerpt in fields.named("Correct") + fields.named("Choice"):
            fault(excerpt.offset, "A problem has either “A:” or choices, not both.")
    elif "Correct" not in present:
        fault(0, "This problem has no answer. Add “A: expression” or “Correct: choice”.")
    else:
        if "Choice" not in present:
            fault(0, "Multiple choice needs at least one wrong “Choice:”.")
        for excerpt in fields.named("Mistake") + fields.named("Tolerance"):
            fault(excerpt.offset, "This needs an “A:”. Explain a choice as “Choice: … -> why”.")


def _assemble(
    fields: _Fields,
    attributes: Mapping[str, str],
    place: Place,
    scope: Scope,
    given: Mapping[str, float],
) -> Problem:
    single = dict(reversed(fields.entries))
    values, question = (single.get(name, FieldText("", 0)) for name in ("values", "Q"))
    replies = _replies(fields)
    right = single.get("A") or next((one.answer for one in replies if one.correct), question)
    id_ = attributes.get("id") or fingerprint(values.text, question.text, right.text)
    if not OWN_ID.fullmatch(id_):
        fields.fault(0, "A problem's id is up to 80 letters, digits and hyphens.")
    title = attributes.get("title", "")
    return Problem(
        id=id_,
        label=attributes.get("id"),
        place=place,
        title=title,
        revision=fingerprint(
            title, given, [(name, excerpt.text) for name, excerpt in fields.entries]
        ),
        scope=scope,
        given=given,
        values=values,
        question=question,
        answer=single.get("A"),
        tolerance=_tolerance(single["Tolerance"], fields) if "Tolerance" in single else USUAL,
        replies=replies,
        steps=tuple(fields.named("Step")),
        explorer=_explorer_link(single["Explore"], fields) if "Explore" in single else None,
        card=single["Card"].text.removeprefix("#") if "Card" in single else None,
    )


def _replies(fields: _Fields) -> tuple[Reply, ...]:
    replies = []
    for name, excerpt in fields.entries:
        if name in ("Mistake", "Choice", "Correct") and excerpt.text:
            answer, explanation = _split_arrow(excerpt)
            id_ = fingerprint("".join(answer.text.split()))
            reply = Reply(answer, explanation, id_, correct=name == "Correct")
            if not reply.answer.text or (name == "Mistake" and not reply.explanation.text):
                fields.fault(excerpt.offset, f"Write “{name}: answer -> explanation”.")
            replies.append(reply)
    return tuple(replies)


def _tolerance(excerpt: FieldText, fields: _Fields) -> Tolerance:
    if excerpt.text.lower() == "exact":
        return EXACT
    if found := _TOLERANCE.fullmatch(excerpt.text):
        size = float(found["size"])
        if found["sign"] and not found["percent"]:
            return Tolerance(amount=size)
        if (share := size / 100 if found["percent"] else size) <= _WIDEST_SHARE:
            if share and not found["percent"]:
                percent = show(share, "%")
                advice = f"Write “{percent}” for that, or “±{found['size']}” for a fixed amount."
                message = f"A bare {found['size']} is read as {percent} of the answer. {advice}"
                fields.faults.append(Fault(excerpt.offset, message, "warning"))
            return Tolerance(share)
    fields.fault(
        excerpt.offset,
        "A tolerance is “exact”, an amount such as ±0.005, "
        f"or a share of the answer up to {_WIDEST_SHARE:.0%}, such as 2%.",
    )
    return USUAL


def _explorer_link(excerpt: FieldText, fields: _Fields) -> ExplorerLink:
    name, *words = excerpt.text.split() or [""]
    settings = [match for word in words if (match := _SETTING.fullmatch(word))]
    if len(settings) < len(words):
        message = "Write “Explore: name parameter=value …”, with no spaces inside a value."
        fields.fault(excerpt.offset, message)
    return ExplorerLink(name, tuple((match[1], match[2]) for match in settings), excerpt.offset)


def _split_arrow(excerpt: FieldText) -> tuple[FieldText, FieldText]:
    """The two sides of `answer -> explanation`; the second is empty without an arrow."""
    text = excerpt.text
    arrow = next((match for match in _ARROW.finditer(text) if match[1]), None)
    if arrow is None:
        return excerpt, FieldText("", excerpt.offset)
    before, after = text[: arrow.start()], text[arrow.end() :]
    return _trimmed(before, excerpt.offset), _trimmed(after, excerpt.offset + before.count("\n"))


def _trimmed(text: str, offset: int) -> FieldText:
    kept = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(kept)) if kept else 0
    return FieldText(kept.rstrip(), offset + skipped)
