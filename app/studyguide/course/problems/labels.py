"""The labels of a problem's fields, and the slips that authors make in them.

A label that went unrecognised would be shown as part of the field above it, answer and all. So a
near miss starts a field too, and the parser reports it.
"""

import re
from difflib import get_close_matches
from functools import lru_cache

from studyguide.fields import Field, Namer, read_fields

NAMES = (
    *("Given", "Q", "A", "Tolerance", "Mistake", "Step", "Solution", "Explore", "Card"),
    *("Correct", "Choice", "Variables", "Solve", "Line", "Decoy", "Sliders", "Goal"),
)
_MEANT = {name.lower(): name for name in NAMES} | {
    "question": "Q",
    "answer": "A",
    "hint": "Step",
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
    "solve for": "Solve",
    "explanation": "Step",
    "worked solution": "Solution",
}
_PLAIN = re.compile(r" {0,3}([A-Za-z]+):")
_SECOND_ITEM = re.compile(r"^[-+*_ ]{0,12}b[*_ ]{0,4}:", re.IGNORECASE | re.MULTILINE)
# What a question may well say itself: "a: …", "**Hint:** …", "Step 1: …", "Options:".
_PROSE = re.compile(r"[aq]\d*|(?:hint|question|option|choice|card)s?\d*|step(?:s|\d+)")


def problem_fields(body: str) -> list[Field]:
    """Its fields, misspelt ones included. Empty for an exercise in plain prose."""
    prose = _ordinary_words(read_fields(body, _nearest_name, fences=["values"]))

    def read(name_of: Namer) -> list[Field]:
        return read_fields(
            body, lambda label: None if name_of(label) in prose else name_of(label), ["values"]
        )

    plain, loose = read(_plain_name), read(_nearest_name)
    if not any(field.name for field in plain) and not _looks_marked(loose, body):
        return []
    if not _is_whole(plain, loose, body):
        return loose
    # The problem is whole without its near misses, so some of them are just its text.
    hosts = {
        row: field.name for field in plain for row in range(field.row, field.row + len(field.lines))
    }
    slips = {field.label for field in loose if not _is_prose(field.label, hosts.get(field.row, ""))}
    return read(lambda label: _nearest_name(label) if label in slips else _plain_name(label))


def _ordinary_words(fields: list[Field]) -> set[str]:
    """The names that are only text here, as in a question that says “Goal: find the mean”."""
    names = [field.name for field in fields]
    has_ranges = any(one.name == "Variables" and " from " in " ".join(one.lines) for one in fields)
    is_asked = "Q" in names
    are_fields = {
        "Given": names.count("Q") > 1 or (is_asked and "Given" in names[: names.index("Q")]),
        "Variables": is_asked and has_ranges,
        "Solve": is_asked and has_ranges,
        "Goal": "Sliders" in names,
        "Line": is_asked and (names.count("Q") > 1 or not _gives_answer(fields)),
    }
    return {name for name, is_field in are_fields.items() if not is_field}


def _plain_name(label: str) -> str | None:
    if not (found := _PLAIN.fullmatch(label)) or found[1] in ("q", "a"):
        return None
    return _MEANT.get(found[1].lower())


@lru_cache(maxsize=1024)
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


def _is_whole(plain: list[Field], loose: list[Field], body: str) -> bool:
    """Whether it can be answered as it stands, with no misspelt answer left over."""
    if _gives_answer(plain):
        return True
    is_set = "\\blank{" in body or any(field.name in ("Line", "Solution") for field in plain)
    return is_set and (not _gives_answer(loose) or bool(_SECOND_ITEM.search(body)))


def _looks_marked(fields: list[Field], body: str) -> bool:
    """Whether there is an answer to keep back. With no question, “a:” and “b:” are a list."""
    if _SECOND_ITEM.search(body) and all(field.name != "Q" for field in fields):
        fields = [field for field in fields if _bare(field.label) != "a"]
    return _gives_answer(fields) or "\\blank{" in body


def _is_prose(label: str, host: str) -> bool:
    """Whether a near miss, written within the field `host`, is more likely that field's text."""
    if host in ("Step", "Solution", "Mistake"):  # unseen until a student has asked or tried
        return _bare(label) in _SUSPECT or bool(_PROSE.fullmatch(_bare(label)))
    return host in ("Q", "Given") and bool(_PROSE.fullmatch(_bare(label)))
