"""The labels of a problem's fields, and the slips that authors make in them.

A label that went unrecognised would be shown as part of the field above it, answer and all. So a
near miss starts a field too, and the parser reports it.
"""

import re
from difflib import get_close_matches

from studyguide.fields import Field, read_fields

NAMES = ("Q", "A", "Tolerance", "Mistake", "Correct", "Choice", "Step", "Explore", "Card")
_MEANT = {name.lower(): name for name in NAMES} | {
    "question": "Q",
    "answer": "A",
    "hint": "Step",
    "solution": "Step",
    "wrong": "Choice",
    "option": "Choice",
    "explorer": "Explore",
}
_SUSPECT = _MEANT | {
    "ans": "A",
    "correct answer": "Correct",
    "right answer": "Correct",
    "final answer": "A",
    "answer key": "A",
    "incorrect": "Choice",
    "explanation": "Step",
    "worked solution": "Step",
}
_PLAIN = re.compile(r" {0,3}([A-Za-z]+):")
_SECOND_ITEM = re.compile(r"^[-+*_ ]{0,12}b[*_ ]{0,4}:", re.IGNORECASE | re.MULTILINE)
# What a question may well say itself: "a: …", "**Hint:** …", "Step 1: …", "Options:".
_PROSE = re.compile(r"[aq]\d*|(?:hint|question|option|choice|card)s?\d*|step(?:s|\d+)")


def problem_fields(body: str) -> list[Field]:
    """Its fields, misspelt ones included. Empty for an exercise in plain prose."""
    plain = read_fields(body, _plain_name, fences=["values"])
    loose = read_fields(body, _nearest_name, fences=["values"])
    if not any(field.name for field in plain) and not _looks_marked(loose, body):
        return []
    if not _gives_answer(plain):
        return loose
    # The problem is whole without its near misses, so some of them are just its text.
    hosts = {
        row: field.name for field in plain for row in range(field.row, field.row + len(field.lines))
    }
    slips = {field.label for field in loose if not _is_prose(field.label, hosts.get(field.row, ""))}
    return read_fields(
        body,
        lambda label: _nearest_name(label) if label in slips else _plain_name(label),
        fences=["values"],
    )


def _plain_name(label: str) -> str | None:
    if not (found := _PLAIN.fullmatch(label)) or found[1] in ("q", "a"):
        return None
    return _MEANT.get(found[1].lower())


def _nearest_name(label: str) -> str | None:
    word = _bare(label).rstrip("0123456789")
    # Two letters swapped in a short word leave too little alike for difflib.
    swaps = [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)]
    as_long = [known for known in _SUSPECT if abs(len(known) - len(word)) <= 1]
    spellings = [word, *swaps, *get_close_matches(word, as_long, n=1, cutoff=0.8)]
    return next((_SUSPECT[each] for each in spellings if each in _SUSPECT), None)


def _bare(label: str) -> str:
    return re.sub(r" (?=\d)", "", " ".join(re.findall(r"[^\W_]+", label.lower())))


def _gives_answer(fields: list[Field]) -> bool:
    return any(field.name in ("A", "Correct") for field in fields)


def _looks_marked(fields: list[Field], body: str) -> bool:
    """Whether there is an answer to keep back. With no question, “a:” and “b:” are a list."""
    if _SECOND_ITEM.search(body) and all(field.name != "Q" for field in fields):
        fields = [field for field in fields if _bare(field.label) != "a"]
    return _gives_answer(fields)


def _is_prose(label: str, host: str) -> bool:
    """Whether a near miss, written within the field `host`, is more likely that field's text."""
    if host in ("Step", "Mistake"):  # which students don't see until they have asked or tried
        return _bare(label) in _SUSPECT or bool(_PROSE.fullmatch(_bare(label)))
    return host == "Q" and bool(_PROSE.fullmatch(_bare(label)))
