"""Writes a lecture's `title`, `draft` and `release`, leaving the rest of its text alone."""

import json
import re

from studyguide.authoring.errors import EditError
from studyguide.course.folder.front_matter import read_front_matter

LONGEST_TITLE = 200
_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_][\w ,'’()?!.&/-]*")


def clean_title(typed: str) -> str:
    """`typed` on one line. Raises EditError if it is blank or too long."""
    title = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", typed).split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise EditError(f"Give the lecture a title of up to {LONGEST_TITLE} characters.")
    return title


def new_lecture(title: str, draft: bool) -> str:
    settings = f"title: {_yaml(title)}\n" + "draft: true\n" * draft
    return f"---\n{settings}---\n\n## Introduction\n\nEach `##` section is a card.\n"


def retitled(text: str, old: str, new: str) -> str:
    """Change the title wherever it is written: in the front matter, a heading, or both."""
    head, body = _split(text)
    # A heading that was the title would become a card of its own if it kept the old words.
    heading = re.compile(rf"^(# +|% +|(?=.*\n=+ *$)){re.escape(old)}(?= *(?:\{{.*\}}|#*) *$)", re.M)
    body, headings = heading.subn(lambda line: line[1] + new, body, count=1)
    if headings and not _find_setting(head, "title"):
        return head + body
    return _with_setting(head, "title", yaml=_yaml(new), toml=_quoted(new)) + body


def as_draft(text: str) -> str:
    """Add `draft: true`, unless the text is a draft already."""
    if read_front_matter(text).draft:
        return text
    head, body = _split(text)
    return _with_setting(head, "draft", yaml="true", toml="true") + body


def as_private_as(present: str, text: str) -> str:
    """Give `text` the `draft` flag and the release date of the text that it is to replace."""
    front = read_front_matter(present)
    dates = [mark.date for mark in front.release_marks]
    if dates and dates != [mark.date for mark in read_front_matter(text).release_marks]:
        head, body = _split(text)
        date = max(dates)
        text = _with_setting(head, "release", yaml=_quoted(date), toml=_quoted(date)) + body
    return as_draft(text) if front.draft else text


def _split(text: str) -> tuple[str, str]:
    body = read_front_matter(text).body
    return text.removesuffix(body), body


def _find_setting(head: str, key: str) -> re.Match[str] | None:
    return re.search(rf"^{key}[ \t]*[:=].*(?:\n[ \t]+\S.*)*", head, re.MULTILINE | re.IGNORECASE)


def _with_setting(head: str, key: str, yaml: str, toml: str) -> str:
    """Set `key` in the front matter `head`, in whichever language that is written."""
    setting = f"{key} = {toml}" if head.lstrip().startswith("+++") else f"{key}: {yaml}"
    if found := _find_setting(head, key):
        return head[: found.start()] + setting + head[found.end() :]
    if opening := re.search(r"^[ \t]*(?:---|\+\+\+)[ \t]*\n", head, re.MULTILINE):
        return f"{head[: opening.end()]}{setting}\n{head[opening.end() :]}"
    return f"---\n{setting}\n---\n\n{head}"


def _yaml(title: str) -> str:
    return title if _NEEDS_NO_QUOTES.fullmatch(title) else _quoted(title)


def _quoted(title: str) -> str:
    return json.dumps(title, ensure_ascii=False)  # a JSON string is a YAML and a TOML string too
