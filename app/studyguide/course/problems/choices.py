"""The order of a part's choices: shuffled, as far as their wording allows."""

import re
from itertools import groupby

from studyguide.course.problems.part import Part
from studyguide.course.problems.written import Reply

_LETTERS, _DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "123456789"
_OPTION = r"(?:option|choice|answer)s?"
# “None of the above”, “All of these are true”, “Neither”: about the others, in whatever order.
_SUMMARY = re.compile(
    r"(?:none|all|both|neither|either|any|each|(?:all|any) (?:two|three|four))"
    rf"(?:$| (?:of )?(?:the |these |those )?(?:{_OPTION} )?(?:above|below)\b"
    rf"| of (?:these|those|them|the (?:others?|rest|following|previous|preceding|{_OPTION}))\b"
    r"| (?:are|is) (?:true|false|correct|right|wrong)$)"
    r"|(?:one|two|three|more than one|some) of the (?:above|below)\b"
    r"|(?:something else|other|some other \w+)$"
)
_ORDINAL = r"(?:first|second|third|fourth|fifth|last|previous|preceding|next|above)"
_NAMES_A_PLACE = re.compile(
    rf"\b{_ORDINAL} (?:two |three )?options?\b|\b(?:option|choice)s? (?:above|below)\b"
)
_IS_A_PLACE = re.compile(
    rf"\b{_ORDINAL} (?:two |three )?(?:answers?|choices)\b"
    rf"|^(?:only )?the {_ORDINAL} choice$|\b(?:as|the) above\b"
    rf"|^(?:both |only |neither )?(?:of )?the {_ORDINAL} "
    rf"(?:two|three|(?:and|n?or) (?:the )?{_ORDINAL})\b"
)
_NAMES_A_LABEL = re.compile(r"\b(?:[Oo]ption|[Cc]hoice)s? (?:\(([a-h])\)|\(?([A-H1-9])\b)")
_OWN_LABEL = re.compile(r"\W{0,3}([A-Za-z1-9])[.):]\W{0,2}\s")
_CONNECTIVES = re.compile(
    rf"\b(?:{_OPTION}|both|neither|either|all|none|of|only|and|n?or|but|not|are|is|true|correct)\b"
)


def arrange(part: Part) -> list[list[Reply]]:
    """The choices in runs, each of which may be shuffled within itself.

    A choice such as “None of the above” stays put, and the others shuffle on their side of it.
    Nothing is shuffled if any text refers to a choice by its letter or its position.
    """
    choices = list(part.replies)
    if _has_own_labels(choices):
        choices.sort(key=lambda one: one.answer.text.lstrip("(*_").lower())
        return [[choice] for choice in choices]
    choices = _in_reading_order(choices)
    if labels_for(part) or _refers_by_position(part):
        return [[choice] for choice in choices]
    runs: list[list[Reply]] = []
    for is_fixed, group in groupby(choices, _is_summary):
        run = list(group)
        runs += [[choice] for choice in run] if is_fixed else [run]
    return runs


def labels_for(part: Part) -> str:
    """The letters or digits to show beside the choices, if the text calls them by any."""
    if _has_own_labels(choices := list(part.replies)):
        return ""
    # Where the question brings in “option A”, or the choices are little but letters, those
    # letters name things in the subject.
    ordinary = [one for one in choices if not _is_about_others(one)]
    if len(ordinary) < 2 or _NAMES_A_LABEL.search(f"{part.given} {part.question.text}"):
        return ""
    named = [letter for one in choices for letter in _letters_in(one)] + [
        found[1] or found[2]
        for excerpt in (*part.asked, *part.told)
        for found in _NAMES_A_LABEL.finditer(excerpt.text)
    ]
    for labels in (_LETTERS, _DIGITS):
        if named and named[0].upper() in labels[: len(choices)]:
            return labels
    return ""


def _in_reading_order(choices: list[Reply]) -> list[Reply]:
    """As written, except that authors often put `Correct: None of the above` first."""
    first = choices[0]
    if re.search(r"\b(?:below|following)\b", _words(first)) or not _is_about_others(first):
        return choices
    # Anything that denies the others comes after anything that affirms them.
    place = len(choices) - 1
    while not _denies(first) and place > 1 and _denies(choices[place]):
        place -= 1
    return [*choices[1 : place + 1], first, *choices[place + 1 :]]


def _words(choice: Reply) -> str:
    return " ".join(re.findall(r"[^\W_]+|\$", choice.answer.text.lower()))


def _is_summary(choice: Reply) -> bool:
    return bool(_SUMMARY.match(_words(choice)))


def _denies(choice: Reply) -> bool:
    return _is_summary(choice) and _words(choice).startswith(("none", "neither"))


def _is_about_others(choice: Reply) -> bool:
    refers = _IS_A_PLACE.search(_words(choice)) or _NAMES_A_LABEL.match(choice.answer.text)
    return _is_summary(choice) or bool(refers or _letters_in(choice))


def _letters_in(choice: Reply) -> list[str]:
    """The letters of a choice that says no more than “Both A and C” or “(b) only”."""
    rest = _CONNECTIVES.sub("", _words(choice)).split()
    return rest if all(len(word) == 1 and word in "abcdefgh" for word in rest) else []


def _has_own_labels(choices: list[Reply]) -> bool:
    """Whether the author has written “a) …”, “b) …” and so on."""
    found = (_OWN_LABEL.match(one.answer.text) for one in choices)
    labels = "".join(sorted(label[1].upper() for label in found if label))
    return labels in (_LETTERS[: len(choices)], _DIGITS[: len(choices)])


def _refers_by_position(part: Part) -> bool:
    """The question is left out, since its “first option” is part of the story."""
    texts = (excerpt.text.lower() for excerpt in (*part.asked[1:], *part.told))
    choices = (_words(one) for one in part.replies if not _is_summary(one))
    return any(map(_NAMES_A_PLACE.search, texts)) or any(map(_IS_A_PLACE.search, choices))
