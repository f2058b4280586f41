"""Recognises a draft, even when its front matter is misspelt, broken or out of place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

_YES = ("true", "yes", "on", "y", "1")
_NO = ("false", "no", "off", "n", "0")
_PUBLISH = ("published", "publish", "dg-publish")
_PRIVATE = ("private", "hidden", "unlisted", "unpublished")
_STATES = ("draft", *_PRIVATE)  # as values of `status` and `visibility`
_OTHER_WORDS = frozenset({"drift", "craft", "graft", "publisher", "publishes", "hook", "doc"})

_PAIR = re.compile(
    r"""(?:^|[{,])(?P<indent>[^\w\n#{,]{0,40})(?P<key>\w[\w -]{1,20}?)["']?[ \t]{0,40}"""
    r"""(?:[:=;]|[ \t](?=true|false))[ \t]*(?P<value>[^\n#,}]{0,80})""",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)
_MENTION = re.compile(r"\bdraft(?!\w|\W{0,4}(?:false|no)\b)|\bpublish\w*\W{0,4}(?:f|no)", re.I)
_FENCE = re.compile(r"[ \t>]*(`{3,}|~{3,})")
_RULE = re.compile(r"^\W{0,8}?(?:--|\+\+|[—–])|---[ \t]*$", re.MULTILINE)
_SETTING = re.compile(r"""[\w"' -]{1,40}[:=]|[ \t]|[<=>|]{7}|[{}]""")


class DraftMark(NamedTuple):
    """What makes a file a draft."""

    line: int  # counted from 0
    key: str
    written: str
    warning: str = ""  # if it had to be guessed at


def is_yes(value: str) -> bool:
    return value.lower() in _YES


def is_no(value: str) -> bool:
    return value.lower() in _NO


def is_near(written: str, name: str) -> bool:
    """Whether `written` is `name` but for its case, its hyphens or one slip of the fingers."""
    written, name = (word.lower().replace("_", "-") for word in (written, name))
    return written not in _OTHER_WORDS and OSA.distance(written, name, score_cutoff=1) <= 1


def without_comments(settings: str) -> str:
    return _COMMENT.sub("", settings)


def front_matter_mark(
    source: str, is_broken: bool = False, only_drafts: bool = False
) -> DraftMark | None:
    """It reads lines and not parsed settings, so that no slip elsewhere can hide a flag.

    With `only_drafts`, other words for privacy, such as `hidden`, do not count.
    """
    source = without_comments(source)
    for pair in _PAIR.finditer(source):
        key, value = pair["key"], pair["value"].strip("\"' \t")
        starts_line = pair[0][0] not in "{,"
        is_top = starts_line and not pair["indent"].strip("\"'")
        takes_any_word = is_top and not only_drafts
        is_plain = takes_any_word and _plainly_withholds(key.lower(), value.lower())
        is_slip = takes_any_word and _nearly_private(key.lower(), value.lower())
        if (
            is_plain
            or is_slip
            or _may_withhold(key.lower(), value.lower(), is_top and key.islower())
        ):
            written = f"{key}: {value}".strip()
            warning = "" if is_plain or written == "published: false" else _guess(written)
            return DraftMark(source.count("\n", 0, pair.start()), key, written, warning)
    if is_broken and (mention := _MENTION.search(source)):
        line = source.count("\n", 0, mention.start())
        return DraftMark(line, mention[0], mention[0], _guess(mention[0]))
    return None


def displaced_settings(body: str) -> Iterator[tuple[int, str]]:
    """What would be front matter, but for something above it or a missing line, with its line."""
    for number, (line, lines) in enumerate(_paragraphs(body)):
        text = "\n".join(lines)
        is_code = number > 0 and all(one.startswith(("    ", "\t")) for one in lines)
        is_ruled = _RULE.search(text) is not None
        if not is_code and (is_ruled or all(map(_SETTING.match, lines))):
            yield line, text


def displaced_mark(body: str) -> DraftMark | None:
    for line, text in displaced_settings(body):
        if mark := front_matter_mark(text, only_drafts=True):
            warning = (
                f"“{mark.written}” makes this a draft, though it is outside the front matter. "
                "That goes at the very top, between two lines of ---."
            )
            return mark._replace(line=line + mark.line, warning=warning)
    return None


def _plainly_withholds(key: str, value: str) -> bool:
    if key in ("status", "visibility"):
        return value in _STATES
    return is_no(value) if key in _PUBLISH else key in ("draft", *_PRIVATE) and is_yes(value)


def _nearly_private(key: str, value: str) -> bool:
    """A slip in one of the other words for privacy, or a word that plainly means the same."""
    if any(is_near(key, name) for name in ("status", "visibility")):
        return any(is_near(value, state) for state in _STATES)
    if key in ("visible", "public"):
        return value == "no" or is_near(value, "false")
    is_private = key == "hide" or any(is_near(key, name) for name in _PRIVATE)
    return is_private and (value == "yes" or is_near(value, "true"))


def _may_withhold(key: str, value: str, is_setting: bool) -> bool:
    """`is_setting` is false where the words might be prose, so that the value must be clear."""
    word = value.strip("[]().;:!“”‘’'\" ")
    if is_near(key, "draft") or key.replace("_", "-") in ("is-draft", "isdraft"):
        is_unclear = is_setting and key == "draft" and not is_no(word)
        return is_unclear or word == "yes" or is_near(word, "true")
    if any(is_near(key, name) for name in _PUBLISH):
        # `published` often holds a date.
        is_unclear = is_setting and key in _PUBLISH and word.isalpha() and not is_yes(word)
        return is_unclear or word in ("no", "not yet") or is_near(word, "false")
    return False


def _guess(written: str) -> str:
    return f"“{written}” is taken to mean “draft: true”. Write that, or “draft: false” to publish."


def _paragraphs(body: str) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines outside fenced code, with the number of its first."""
    lines = body.split("\n")
    opened, fence = 0, ""
    for number, line in enumerate(lines):
        if found := _FENCE.match(line):
            if not fence:
                opened, fence = number, found[1]
            elif found[1].startswith(fence) and not line[found.end() :].strip():
                lines[opened : number + 1] = [""] * (number + 1 - opened)
                fence = ""
    start = 0
    for number, line in enumerate([*lines, ""]):
        if not line.strip():
            if number > start:
                yield start, lines[start:number]
            start = number + 1
