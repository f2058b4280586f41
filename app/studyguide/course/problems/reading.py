"""Turn a `::: problem` block into a Problem, with every fault in it."""

import re
from collections.abc import Mapping

from studyguide.course.model import Diagnostic, Place
from studyguide.course.names import OWN_ID
from studyguide.course.problems.fields import Fields, split_arrow, split_fields
from studyguide.course.problems.model import ExplorerLink, Passage, Problem, Reply
from studyguide.course.problems.tolerance import EXACT, USUAL, Tolerance
from studyguide.course.problems.trials import try_out
from studyguide.course.scope import Scope
from studyguide.fingerprints import fingerprint

PERCENTAGE = re.compile(r"(\d+\.?\d*|\.\d+)\s*(%?)")
SETTING = re.compile(r"(\w+)=(\S+)")
WORD = re.compile(r"\w+")
ONCE = ("values", "Q", "A", "Tolerance", "Correct", "Explore", "Card")
WIDEST = 0.5
MAX_CHARACTERS = 20_000  # everything in a problem is computed again for each variant tried


def is_marked(body: str) -> bool:
    """False for an exercise in plain prose, which other tools also put in `::: problem`."""
    return bool(split_fields(body).entries)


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
        return None, [Diagnostic(place.path, place.line, message)]
    fields = split_fields(body)
    _check_shape(fields)
    words = set(WORD.findall(body))
    given = {name: value for name, value in lecture_values.items() if name in words}
    problem = _assemble(fields, attributes, place, scope, given)
    if fields.faults:
        faults = sorted(fields.faults)
        return None, [Diagnostic(place.path, place.line + at, text) for at, text in faults]
    return try_out(problem, may_be_exact=not fields.named("Tolerance"))


def _check_shape(fields: Fields) -> None:
    present = {name for name, _ in fields.entries}
    fault = fields.faults.append
    for name, passage in fields.entries:
        if not passage.text and name != "values":
            fault((passage.offset, f"“{name}:” is empty."))
    for name in ONCE:
        for passage in fields.named(name)[1:]:
            label = "values block" if name == "values" else f"“{name}:”"
            fault((passage.offset, f"A problem has only one {label}."))
    if "Q" not in present:
        fault((0, "This problem has no question. Add “Q: …”."))
    if "A" in present:
        for passage in fields.named("Correct") + fields.named("Choice"):
            fault((passage.offset, "A problem has either “A:” or choices, not both."))
    elif "Correct" not in present:
        fault((0, "This problem has no answer. Add “A: expression” or “Correct: choice”."))
    else:
        if "Choice" not in present:
            fault((0, "Multiple choice needs at least one wrong “Choice:”."))
        for passage in fields.named("Mistake") + fields.named("Tolerance"):
            fault((passage.offset, "This needs an “A:”. Explain a choice as “Choice: … -> why”."))


def _assemble(
    fields: Fields,
    attributes: Mapping[str, str],
    place: Place,
    scope: Scope,
    given: Mapping[str, float],
) -> Problem:
    single = dict(reversed(fields.entries))
    values, question = (single.get(name, Passage("", 0)) for name in ("values", "Q"))
    replies = _replies(fields)
    right = single.get("A") or next((one.answer for one in replies if one.correct), question)
    id_ = attributes.get("id") or fingerprint(values.text, question.text, right.text)
    if not OWN_ID.fullmatch(id_):
        fields.faults.append((0, "A problem's id is up to 80 letters, digits and hyphens."))
    title = attributes.get("title", "")
    return Problem(
        id=id_,
        place=place,
        title=title,
        revision=fingerprint(
            title, given, [(name, passage.text) for name, passage in fields.entries]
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


def _replies(fields: Fields) -> tuple[Reply, ...]:
    replies = []
    for name, passage in fields.entries:
        if name in ("Mistake", "Choice", "Correct") and passage.text:
            reply = Reply(*split_arrow(passage), correct=name == "Correct")
            if not reply.answer.text or (name == "Mistake" and not reply.explanation.text):
                fields.faults.append((passage.offset, f"Write “{name}: answer -> explanation”."))
            replies.append(reply)
    return tuple(replies)


def _tolerance(passage: Passage, fields: Fields) -> Tolerance:
    if passage.text.lower() == "exact":
        return EXACT
    if match := PERCENTAGE.fullmatch(passage.text):
        share = float(match[1]) / (100 if match[2] else 1)
        if share <= WIDEST:
            return Tolerance(share)
    message = f"A tolerance is “exact”, or a share of the answer up to {WIDEST:.0%}, such as 2%."
    fields.faults.append((passage.offset, message))
    return USUAL


def _explorer_link(passage: Passage, fields: Fields) -> ExplorerLink:
    name, *words = passage.text.split() or [""]
    settings = [match for word in words if (match := SETTING.fullmatch(word))]
    if len(settings) < len(words):
        message = "Write “Explore: name parameter=value …”, with no spaces inside a value."
        fields.faults.append((passage.offset, message))
    return ExplorerLink(name, tuple((match[1], match[2]) for match in settings), passage.offset)
